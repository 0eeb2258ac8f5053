package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
)

// syncCall is a marker or a barrier.
type syncCall struct {
	*command.Command
	// list says that it waits for a list of events, and not for the queue's earlier commands.
	list bool
}

func aboutSync(axis *harness.Axis[syncCall]) func(harness.Case) harness.Rule {
	return func(c harness.Case) harness.Rule { return about(c, axis.Of(c).Call) }
}

func syncValue(name string, c *command.Command, list bool) harness.Value[syncCall] {
	return harness.V(name, syncCall{c, list}, c.Needs...)
}

var markerCall = harness.NewAxis("call",
	syncValue("marker", command.Marker, false), syncValue("barrier", command.Barrier, false), syncValue("marker_1.1", command.Marker11, false))

var _ = add(harness.Test{
	Name:   "marker",
	Rule:   harness.Rule{Call: "clEnqueueMarkerWithWaitList", Text: "without a wait list completes only after every earlier command of the queue"},
	Axes:   harness.Axes{markerCall, queueOrder, heldAxis, axes.Event},
	Clause: aboutSync(markerCall),
	Run: func(t *harness.T) {
		queue, latch := t.NewQueue(queueOrder.Of(t)), t.Latch()
		b := newBacklog(t, latch, queue)
		var marker cl.Event
		latch.Guard(func() { marker = markerCall.Of(t).Plan(t, command.Args{}).Begin(queue) })
		holds(t, latch, queue, marker)
		latch.Open()
		t.Helper(func() { t.Must(cl.Wait(marker)) })
		b.mustBeDone(t)
	},
})

var barrierCall = harness.NewAxis("call",
	syncValue("barrier", command.Barrier, false),
	syncValue("barrier_with_list", command.Barrier, true),
	syncValue("marker_with_list", command.Marker, true),
	syncValue("barrier_1.1", command.Barrier11, false),
	syncValue("wait_for_events_1.1", command.WaitForEvents11, true),
)

var _ = add(harness.Test{
	Name: "barrier",
	Rule: harness.Rule{Call: "clEnqueueBarrierWithWaitList", Text: "holds back all later commands of the queue until what it waits for is complete"},
	Axes: harness.Axes{barrierCall, queueOrder, axes.Event},
	Where: func(c harness.Case) bool {
		// A marker holds nothing back but through the order of its queue.
		orders := barrierCall.NameOf(c) != "marker_with_list" || queueOrder.Of(c) == 0
		return orders && (barrierCall.Of(c).Event != 0 || !axes.Event.Of(c))
	},
	Clause: aboutSync(barrierCall),
	Run: func(t *harness.T) {
		checkBarrier(t, barrierCall.Of(t), t.NewQueue(queueOrder.Of(t)), newRead(t), jobOf(t, command.CopyBuffer), newRead(t))
	},
})

var _ = add(commandAxis.Test("on an out-of-order queue waits for an earlier barrier", harness.Test{
	Name:  "after_barrier",
	Rule:  harness.Rule{Spec: spec.Barriers},
	Needs: harness.Needs{harness.OutOfOrder, cl12[0]},
	Axes:  harness.Axes{commandAxis},
	Run: func(t *harness.T) {
		checkBarrier(t, syncCall{Command: command.Barrier}, t.NewQueue(outOfOrder), newJob(t))
	},
}))

// checkBarrier puts a barrier between the two commands of each job.
func checkBarrier(t *harness.T, barrier syncCall, queue cl.Queue, jobs ...job) {
	var events cl.Events
	feeding := queue
	if barrier.list {
		feeding, events.Wait = t.NewQueue(0), []cl.Event{finishedEvent(t, t.Queue())}
	}
	if axes.Event.OrFirst(t) {
		events.Out = new(cl.Event)
	}
	latch := t.Latch()
	for _, j := range jobs {
		t.Helper(func() {
			if fed := j.feed.BeginBehind(latch, feeding); barrier.list {
				events.Wait = append(events.Wait, fed)
			}
		})
	}
	var later []cl.Event
	latch.Guard(func() {
		barrier.Plan(t, command.Args{}).Start(queue, events)
		for _, j := range jobs {
			later = append(later, j.Begin(queue))
		}
	})
	latch.Flush(feeding)
	holds(t, latch, queue, later...)
	latch.Open()
	for i, j := range jobs {
		j.end(t, later[i])
	}
}
