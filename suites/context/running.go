package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/past"
)

// waiter is a way for the host to learn that a command is complete.
type waiter struct {
	call string
	wait func(t *harness.T, queue cl.Queue, event cl.Event)
}

var waiters = []harness.Value[waiter]{
	harness.V("wait", waiter{"clWaitForEvents", func(t *harness.T, _ cl.Queue, event cl.Event) { t.Must(cl.Wait(event)) }}),
	harness.V("wait_among_others", waiter{"clWaitForEvents", func(t *harness.T, _ cl.Queue, event cl.Event) {
		t.Must(cl.Wait(command.Mark(t, t.Queue()), event, command.Mark(t, t.Queue())))
	}}),
	harness.V("finish", waiter{"clFinish", func(t *harness.T, queue cl.Queue, _ cl.Event) { t.Must(queue.Finish()) }}),
	harness.V("flush_and_finish", waiter{"clFinish", func(t *harness.T, queue cl.Queue, _ cl.Event) {
		t.Must(queue.Flush())
		t.Must(queue.Finish())
	}}),
	harness.V("marker", waiter{command.Marker11.Call, func(t *harness.T, queue cl.Queue, _ cl.Event) {
		t.Must(cl.Wait(command.Marker11.Plan(t, command.Args{}).Begin(queue)))
	}}),
	harness.V("marker_with_wait_list", waiter{command.Marker.Call, func(t *harness.T, queue cl.Queue, _ cl.Event) {
		t.Must(cl.Wait(command.Marker.Plan(t, command.Args{}).Begin(queue)))
	}}, cl12...),
	harness.V("barrier_and_read", waiter{command.Barrier11.Call, func(t *harness.T, queue cl.Queue, _ cl.Event) {
		t.Must(queue.Barrier11())
		fetch(t, newBuffer(t)).Block(queue).End()
	}}),
	harness.V("released_queue", waiter{"clReleaseCommandQueue", func(t *harness.T, queue cl.Queue, event cl.Event) {
		t.Must(queue.Release())
		t.Must(cl.Wait(event))
	}}),
	harness.V("status", waiter{"clGetEventInfo", func(t *harness.T, queue cl.Queue, event cl.Event) {
		t.Must(queue.Flush())
		awaitStatus(t, event)
		t.Must(cl.Wait(event)) // a query is no synchronization point
	}}),
}

var (
	waiterAxis = harness.NewAxis("by", waiters...)
	workState  = past.States(past.Unflushed, past.Flushed, past.Running, past.BehindRunning)
)

var _ = add(harness.Test{
	Name:   "await_work",
	Rule:   harness.Rule{Call: "clWaitForEvents, clFinish", Spec: spec.ExecutionModel, Text: "lets the host go on only when a slow command has ended, however far that had come"},
	Axes:   harness.Axes{waiterAxis, workState, queueOrder},
	Clause: func(c harness.Case) harness.Rule { return about(c, waiterAxis.Of(c).call) },
	Run: func(t *harness.T) {
		workState.Of(t).Try(t, func(plan func(_, _ command.Place) *past.Dependency) (caught bool) {
			queue, buffer := t.NewQueue(queueOrder.Of(t)), newBuffer(t)
			work := plan(buffer, buffer)
			work.Begin(queue)
			caught = work.Pending()
			waiterAxis.Of(t).wait(t, queue, work.Event)
			work.MustBeOver()
			t.Check(buffer)
			return caught
		})
	},
})
