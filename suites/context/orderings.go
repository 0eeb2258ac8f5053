package context

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
)

// awaited is the wait list of one of several commands on an out-of-order queue.
type awaited int

const (
	noList awaited = iota
	theGate
	completeEvent
	openedGate // a user event that is set once all has been enqueued
	previousCommand
)

// ordering is a command and its wait list.
type ordering struct {
	*command.Command
	awaits awaited
}

func orderingValue(name string, c *command.Command, awaits awaited) harness.Value[ordering] {
	return harness.V(name, ordering{c, awaits}, c.Needs...)
}

var (
	firstOrdering = harness.NewAxis("first",
		orderingValue("gated_barrier", command.Barrier, theGate),
		orderingValue("gated_marker", command.Marker, theGate),
		orderingValue("gated_write", command.WriteBuffer, theGate),
	)
	secondOrdering = harness.NewAxis("second",
		orderingValue("barrier", command.Barrier, noList),
		orderingValue("barrier_on_complete", command.Barrier, completeEvent),
		orderingValue("barrier_on_user_event", command.Barrier, openedGate),
		orderingValue("barrier_on_previous", command.Barrier, previousCommand),
		orderingValue("barrier_1.1", command.Barrier11, noList),
		orderingValue("marker", command.Marker, noList),
		orderingValue("marker_on_complete", command.Marker, completeEvent),
		orderingValue("marker_1.1", command.Marker11, noList),
		orderingValue("write", command.WriteBuffer, noList),
	)
	thirdOrdering = secondOrdering.Named("third")
	lastOrdering  = harness.NewAxis("last",
		orderingValue("write", command.WriteBuffer, noList),
		orderingValue("read_on_complete", command.ReadBuffer, completeEvent),
		orderingValue("copy_on_previous", command.CopyBuffer, previousCommand),
		orderingValue("marker", command.Marker, noList),
		orderingValue("barrier", command.Barrier, noList),
	)
	queuePast = harness.NewAxis("queue", harness.V("new", false), harness.V("had_barrier", true))
)

func orderingsOf(c harness.Picker, three bool) []ordering {
	list := []ordering{firstOrdering.Of(c), secondOrdering.Of(c), lastOrdering.Of(c)}
	if three {
		return slices.Insert(list, 2, thirdOrdering.Of(c))
	}
	return list
}

// holdsLast reports whether the specification has the gate, which the first command waits for, hold back the last.
func holdsLast(list []ordering) (held bool) {
	fenced := false
	for i, o := range list {
		if o.awaits == previousCommand && list[i-1].Event == 0 {
			return false
		}
		held = fenced || o.awaits == theGate || o.awaits == previousCommand && held || o.awaits == noList && o.Role == command.Orders
		fenced = fenced || held && (o.Command == command.Barrier || o.Command == command.Barrier11)
	}
	return held
}

func orderingsTest(name string, three bool, test harness.Test) harness.Test {
	test.Name, test.Needs = name, harness.Needs{harness.OutOfOrder, cl12[0]}
	test.Rule = harness.Rule{
		Call: "clEnqueueBarrierWithWaitList, clEnqueueMarkerWithWaitList", Spec: spec.Barriers,
		Text: "on an out-of-order queue keeps its effect, whichever markers and barriers come before and after it",
	}
	test.Where = func(c harness.Case) bool { return holdsLast(orderingsOf(c, three)) }
	test.Run = func(t *harness.T) { checkOrderings(t, orderingsOf(t, three)) }
	return test
}

var _ = add(
	orderingsTest("two_orderings", false, harness.Test{Axes: harness.Axes{firstOrdering, secondOrdering, lastOrdering}}),
	orderingsTest("three_orderings", true, harness.Test{Axes: harness.Axes{firstOrdering}, Pairs: harness.Axes{secondOrdering, thirdOrdering, lastOrdering, queuePast}}),
)

func checkOrderings(t *harness.T, list []ordering) {
	queue, complete := t.NewQueue(outOfOrder), finishedEvent(t, t.Queue())
	if queuePast.OrFirst(t) {
		t.Must(cl.Wait(command.Barrier.Plan(t, command.Args{}).Begin(queue, complete)))
	}
	steps := make([]*command.Step, len(list))
	for i, o := range list {
		steps[i] = o.On(t, o.From.New(t, jobSize), o.To.New(t, jobSize))
	}
	latch, opened := t.Latch(), t.Latch()
	var event cl.Event
	latch.Guard(func() {
		opened.Guard(func() {
			for i, o := range list {
				wait := map[awaited][]cl.Event{theGate: {latch.Event}, completeEvent: {complete}, openedGate: {opened.Event}, previousCommand: {event}}[o.awaits]
				if o.Event == 0 {
					steps[i].Start(queue, cl.Events{})
				} else {
					event = steps[i].Begin(queue, wait...)
				}
			}
		})
		opened.Open()
	})
	holds(t, latch, queue, event)
	latch.Open()
	t.Helper(func() { t.Must(queue.Finish()) })
	for _, s := range steps {
		if s.End(); s.To == command.Buffer {
			t.Check(s.Dst)
		}
	}
}
