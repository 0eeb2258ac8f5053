package context

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
)

// feeder is where the command that is waited for runs.
type feeder int

const (
	noFeeder feeder = iota // the latch itself is in the list
	sameQueue
	otherQueue
	otherDevice
)

// waiting is a wait list with one event that is held back.
type waiting struct {
	feeder        feeder
	before, after int  // complete events around it
	twice         bool // it is in the list twice
	secondLatch   bool // the other events are latches too, and open first
	mode          cl.QueueMode
	withoutEvent  bool // there is a case that asks for no event as well
}

var waitAxis = harness.NewAxis("for",
	harness.V("user_event", waiting{withoutEvent: true}),
	harness.V("first_of_three", waiting{after: 2}),
	harness.V("middle_of_three", waiting{before: 1, after: 1}),
	harness.V("last_of_three", waiting{before: 2}),
	harness.V("last_of_many", waiting{before: 39}),
	harness.V("one_event_twice", waiting{twice: true}),
	harness.V("slowest_of_three", waiting{before: 1, after: 1, secondLatch: true}),
	harness.V("own_queue", waiting{mode: outOfOrder, feeder: sameQueue}, harness.OutOfOrder),
	harness.V("own_queue_among_others", waiting{mode: outOfOrder, feeder: sameQueue, before: 1, after: 1}, harness.OutOfOrder),
	harness.V("own_queue_in_order", waiting{feeder: sameQueue}),
	harness.V("other_queue", waiting{feeder: otherQueue, withoutEvent: true}),
	harness.V("other_queue_among_others", waiting{feeder: otherQueue, before: 1, after: 1}),
	harness.V("user_event_out_of_order", waiting{mode: outOfOrder}, harness.OutOfOrder),
	harness.V("other_queue_out_of_order", waiting{mode: outOfOrder, feeder: otherQueue, before: 1}, harness.OutOfOrder),
	harness.V("other_device", waiting{feeder: otherDevice}, harness.TwoDevices),
)

func (w waiting) around(held cl.Event, others []cl.Event) []cl.Event {
	if w.twice {
		others = append(others, held)
	}
	return slices.Insert(others, w.before, held)
}

// completeEvents makes the rest of the list. The first is a command's event, and the others are user events.
func (w waiting) completeEvents(t *harness.T) (events []cl.Event) {
	for i := range w.before + w.after {
		if i == 0 {
			events = append(events, finishedEvent(t, t.Queue()))
		} else {
			events = append(events, axes.UserEvent(t, cl.Complete))
		}
	}
	return events
}

var _ = add(commandAxis.Test("runs only when every event of its wait list is complete, and sees what their commands stored", harness.Test{
	Name: "wait_list",
	Axes: harness.Axes{commandAxis, waitAxis, axes.Event},
	Where: func(c harness.Case) bool {
		w := waitAxis.Of(c)
		suitsPeer := fedKind(commandAxis.Of(c).Command)&command.Buffer != 0 // a second device need not have the other kinds
		return hasWaitList(c) && (axes.Event.Of(c) || w.withoutEvent) && (w.feeder != otherDevice || suitsPeer)
	},
	Run: func(t *harness.T) {
		w := waitAxis.Of(t)
		queue, feeding := w.queues(t)
		j, others, latch := newJob(t), w.completeEvents(t), t.Latch()
		held := latch.Event
		if w.feeder == noFeeder {
			j.fed(t)
		} else {
			t.Helper(func() { held = j.feed.BeginBehind(latch, feeding) })
		}
		list := w.around(held, others)
		var event cl.Event
		if w.secondLatch {
			early := t.Latch()
			list[0], list[len(list)-1] = early.Event, early.Event
			early.Guard(func() { event = submit(t, latch, queue, j, list...) })
			early.Open()
		} else {
			event = submit(t, latch, queue, j, list...)
		}
		latch.Flush(feeding)
		holds(t, latch, queue, event)
		latch.Open()
		j.end(t, event)
		expectComplete(t, "an event of the wait list", held)
	},
}))

func (w waiting) queues(t *harness.T) (queue, feeding cl.Queue) {
	switch w.feeder {
	case otherQueue:
		return t.NewQueue(w.mode), t.NewQueue(0)
	case otherDevice:
		_, feeding = t.UseTwoDevices()
		return t.NewQueue(w.mode), feeding
	}
	queue = t.NewQueue(w.mode)
	return queue, queue
}

var waitedQueues = harness.NewAxis("queues",
	harness.V("in_order", func(t *harness.T) []cl.Queue { return []cl.Queue{t.NewQueue(0)} }),
	harness.V("out_of_order", func(t *harness.T) []cl.Queue { return []cl.Queue{t.NewQueue(outOfOrder)} }, harness.OutOfOrder),
	harness.V("three", func(t *harness.T) []cl.Queue { return []cl.Queue{t.NewQueue(0), t.NewQueue(0), t.NewQueue(0)} }),
)

var _ = add(harness.Test{
	Name: "wait_for_events",
	Rule: harness.Rule{Call: "clWaitForEvents", Text: "flushes the queues of its events, and returns only when all are complete"},
	Axes: harness.Axes{waitedQueues, heldAxis},
	Run: func(t *harness.T) {
		latch := t.Latch()
		b := newBacklog(t, latch, waitedQueues.Of(t)(t)...)
		latch.OpenSoon()
		t.Must(cl.Wait(b.events...))
		latch.MustBeOpen()
		b.mustBeDone(t)
	},
})

var _ = add(harness.Test{
	Name: "wait_for_user_event",
	Rule: harness.Rule{Call: "clWaitForEvents", Text: "returns only when another thread has completed a user event of its list"},
	Axes: harness.Axes{waitAxis},
	Where: func(c harness.Case) bool {
		w := waitAxis.Of(c)
		return w.feeder == noFeeder && w.mode == 0 && !w.secondLatch
	},
	Run: func(t *harness.T) {
		latch := t.Latch()
		list := waitAxis.Of(t).around(latch.Event, waitAxis.Of(t).completeEvents(t))
		latch.OpenSoon()
		t.Must(cl.Wait(list...))
		latch.MustBeOpen()
		t.Must(cl.Wait(list...)) // now that there is nothing to wait for
	},
})
