package axes

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
)

// The axes that [Submit] honours. A test that lacks one gets its first value.
var (
	Blocking = harness.NewAxis("blocking", harness.V("yes", true), harness.V("no", false))
	Event    = harness.NewAxis("event", harness.V("none", false), harness.V("given", true))
	Wait     = harness.NewAxis("wait",
		harness.V("none", waitList{}),
		harness.V("complete", waitList{before: 2}),
		harness.V("gate", waitList{latched: true}),
		harness.V("gate_first", waitList{latched: true, after: 2}),
		harness.V("gate_middle", waitList{before: 1, latched: true, after: 1}),
		harness.V("gate_last", waitList{before: 2, latched: true}),
		harness.V("gate_last_of_many", waitList{before: 34, latched: true}),
		harness.V("behind_gate", waitList{latched: true, indirect: true}),
	)
)

// waitList is a closed latch among complete events.
type waitList struct {
	before, after int
	latched       bool
	indirect      bool // the latch holds an earlier command of the queue instead
}

// Submit enqueues a command on an in-order queue as the case's Blocking, Event and Wait say,
// checks that it waits, and returns when it is complete and concluded.
func Submit(t *harness.T, queue cl.Queue, s *command.Step) {
	var events cl.Events
	var latch *harness.Latch
	t.Helper(func() { events.Wait, latch = Wait.OrFirst(t).make(t, queue) })
	if Event.OrFirst(t) {
		events.Out = new(cl.Event)
	}
	s.Blocking = s.CanBlock && Blocking.OrFirst(t)
	enqueue := func() {
		s.Start(queue, events)
		clear(events.Wait) // the driver had to copy the list
	}
	var done cl.Event // an event that completes with the command, if there is one
	switch {
	case latch == nil:
		enqueue()
	case s.Blocking:
		latch.OpenSoon()
		if enqueue(); s.Delivers() {
			latch.MustBeOpen()
		}
	default:
		latch.Guard(enqueue)
		done = eventOrMarker(t, latch, queue, events.Out)
		latch.Holds(queue, done)
		latch.Open()
	}
	if s.Blocking {
		s.End()
	}
	t.Helper(func() {
		if events.Out != nil {
			done = *events.Out
			harness.NotEqual(t, "the event", done, 0)
		}
		if done != 0 {
			t.Must(cl.Wait(done))
		} else if !s.Blocking || !s.Delivers() {
			t.Must(queue.Finish())
		}
	})
	if !s.Blocking {
		s.End()
	}
	s.Conclude(queue)
}

// eventOrMarker returns an event that cannot complete before the command does.
func eventOrMarker(t *harness.T, latch *harness.Latch, queue cl.Queue, own *cl.Event) (marker cl.Event) {
	if own != nil {
		harness.NotEqual(t, "the event", *own, 0)
		return *own
	}
	latch.Guard(func() { marker = command.Mark(t, queue) })
	return marker
}

// Hold enqueues a command that waits for the latch, and so holds back the rest of an in-order queue.
func Hold(t *harness.T, queue cl.Queue, latch *harness.Latch) {
	t.Helper(func() {
		scratch := harness.Must(t.Context().CreateBuffer(0, 4, nil))
		latch.Guard(func() {
			t.Must(queue.WriteBuffer(scratch, false, 0, 4, t.Host(4).Bytes, cl.Events{Wait: []cl.Event{latch.Event}}))
		})
	})
}

func (w waitList) make(t *harness.T, queue cl.Queue) (list []cl.Event, latch *harness.Latch) {
	complete := func(n int) {
		for range n {
			if len(list) == 1 {
				list = append(list, FinishedMarker(t, queue))
			} else {
				list = append(list, UserEvent(t, cl.Complete))
			}
		}
	}
	complete(w.before)
	if w.latched {
		if latch = t.Latch(); w.indirect {
			Hold(t, queue, latch)
		} else {
			list = append(list, latch.Event)
		}
	}
	complete(w.after)
	return list, latch
}

// FinishedMarker returns the event of a command that is complete.
func FinishedMarker(t *harness.T, queue cl.Queue) cl.Event {
	event := command.Mark(t, queue)
	t.Must(cl.Wait(event))
	return event
}

// UserEvent returns a user event that has been given a status.
func UserEvent(t *harness.T, status cl.ExecStatus) (event cl.Event) {
	t.Helper(func() {
		event = harness.Must(t.Context().CreateUserEvent())
		t.Must(event.SetStatus(status))
	})
	return event
}

// Occupy enqueues copies, so that later commands of an in-order queue are likely to be pending for a while.
// It is for where a latch will not do, as nothing may be released behind one.
func Occupy(t *harness.T, queue cl.Queue, copies, size int) {
	t.Helper(func() {
		scratch := harness.Must(t.Context().CreateBuffer(0, 2*size, nil))
		for range copies {
			t.Must(queue.CopyBuffer(scratch, scratch, 0, size, size))
		}
	})
}
