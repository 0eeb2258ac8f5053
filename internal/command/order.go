package command

import (
	"cmp"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// The commands that only order others.
var (
	Marker = add(Command{
		Name: "marker", Call: "clEnqueueMarkerWithWaitList", Event: cl.CommandMarker, Needs: since12, Role: Orders,
		Enqueue: func(q cl.Queue, _ *Args, e cl.Events) error { return q.Marker(e) },
	})
	Barrier = add(Command{
		Name: "barrier", Call: "clEnqueueBarrierWithWaitList", Event: cl.CommandBarrier, Needs: since12, Role: Orders,
		Enqueue: func(q cl.Queue, _ *Args, e cl.Events) error { return q.Barrier(e) },
	})
	Marker11 = add(Command{ // this call must have an event
		Name: "marker_1.1", Call: "clEnqueueMarker", Event: cl.CommandMarker, Role: Orders, NoWaitList: true,
		Enqueue: func(q cl.Queue, _ *Args, e cl.Events) error { return q.Marker11(cmp.Or(e.Out, new(cl.Event))) },
	})
	Barrier11 = add(Command{
		Name: "barrier_1.1", Call: "clEnqueueBarrier", Role: Orders, NoWaitList: true,
		Enqueue: func(q cl.Queue, _ *Args, _ cl.Events) error { return q.Barrier11() },
	})
	WaitForEvents11 = add(Command{
		Name: "wait_for_events_1.1", Call: "clEnqueueWaitForEvents", Role: Orders,
		Enqueue: func(q cl.Queue, _ *Args, e cl.Events) error { return q.WaitForEvents11(len(e.Wait), e.Wait) },
	})
)

// Mark enqueues a marker with the call of the device's version, and returns its event.
func Mark(t *harness.T, queue cl.Queue) (event cl.Event) {
	marker := Marker11
	if t.Device.AtLeast(1, 2) {
		marker = Marker
	}
	t.Helper(func() { event = marker.Plan(t, Args{}).Begin(queue) })
	return event
}
