package context

import (
	"errors"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/negative"
)

var _ = add(enqueueErrors()...)

// enqueueErrors has a test for each command whose errors the buffers and images suites leave out.
func enqueueErrors() (tests []harness.Test) {
	for _, c := range commands {
		if c.NoWaitList || c.Since == 0 && c.Kernel == nil && c.Takes(command.Object) {
			continue
		}
		tests = append(tests, negative.OfOperation(c, func(t *harness.T, a *negative.Enqueue) {
			j := jobOf(t, c.Command).fed(t)
			a.Args, a.Settle = &j.Args, func() { j.end(t, *a.Events.Out) }
			a.Unharmed = []harness.Checker{harness.CheckerFunc(func() { j.run(t, t.Queue()) })}
		}).Test())
	}
	return tests
}

type eventListArgs struct {
	queue  cl.Queue
	count  int
	events []cl.Event
}

func validEventList(t *harness.T) *eventListArgs {
	return &eventListArgs{t.Queue(), 2, []cl.Event{finishedEvent(t, t.Queue()), finishedEvent(t, t.Queue())}}
}

func eventListMistakes(own ...negative.Mistake[eventListArgs]) []negative.Mistake[eventListArgs] {
	return append([]negative.Mistake[eventListArgs]{
		negative.If("zero_count", "num_events is 0", cl.ErrInvalidValue, func(_ *harness.T, a *eventListArgs) { a.count = 0 }),
		negative.If("null_list", "the list is NULL", cl.ErrInvalidValue, func(_ *harness.T, a *eventListArgs) { a.events = nil }),
		negative.If("foreign_event", "an event belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *eventListArgs) {
			t.InForeignContext(func() { a.events[1] = finishedEvent(t, t.Queue()) })
		}),
	}, own...)
}

var _ = add(negative.Call[eventListArgs]{
	Name: "wait_for_events_errors", Func: "clWaitForEvents",
	Valid:  validEventList,
	Invoke: func(a *eventListArgs) error { return cl.WaitForEvents(a.count, a.events) },
	Mistakes: eventListMistakes(
		negative.If("null_in_list", "an event of the list is NULL", cl.ErrInvalidEvent, func(_ *harness.T, a *eventListArgs) { a.events[1] = 0 }),
		negative.If("foreign_user_event", "a user event belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *eventListArgs) {
			t.InForeignContext(func() { a.events[0] = axes.UserEvent(t, cl.Complete) })
		}),
	),
}.Test())

var _ = add(negative.Call[eventListArgs]{
	Name: "wait_for_events_1.1_errors", Func: "clEnqueueWaitForEvents",
	Valid: func(t *harness.T) *eventListArgs {
		a := validEventList(t)
		if errors.Is(a.queue.WaitForEvents11(a.count, a.events), cl.ErrInvalidOperation) {
			t.Skip("the driver refuses the call whatever its arguments, which context/barrier reports")
		}
		return a
	},
	Invoke: func(a *eventListArgs) error { return a.queue.WaitForEvents11(a.count, a.events) },
	Mistakes: eventListMistakes(
		negative.If("null_queue", "the queue is NULL", cl.ErrInvalidCommandQueue, func(_ *harness.T, a *eventListArgs) { a.queue = 0 }),
	),
}.Test())

var _ = add(negative.Call[negative.Enqueue]{
	Name: "marker_1.1_errors", Func: "clEnqueueMarker",
	Valid: func(t *harness.T) *negative.Enqueue {
		return &negative.Enqueue{Queue: t.Queue(), Events: cl.Events{Out: new(cl.Event)}}
	},
	Invoke: func(a *negative.Enqueue) error { return a.Queue.Marker11(a.Events.Out) },
	Mistakes: []negative.Mistake[negative.Enqueue]{
		negative.NullQueue,
		negative.If("null_event", "event is NULL", cl.ErrInvalidValue, func(_ *harness.T, a *negative.Enqueue) { a.Events.Out = nil }).
			AdvisoryOn(cl12[0].Met, "after OpenCL 1.1 the specification both lists this error and says that event may be NULL"),
	},
}.Test())

type callbackArgs struct {
	event  cl.Event
	status cl.ExecStatus
	notify func(cl.Event, cl.ExecStatus)
}

func badCallbackStatus(name string, status cl.ExecStatus) negative.Mistake[callbackArgs] {
	return negative.If(name, "the status is "+status.String(), cl.ErrInvalidValue, func(_ *harness.T, a *callbackArgs) { a.status = status })
}

var _ = add(negative.Call[callbackArgs]{
	Name: "callback_errors", Func: "clSetEventCallback",
	Valid: func(t *harness.T) *callbackArgs {
		return &callbackArgs{finishedEvent(t, t.Queue()), cl.Complete, func(cl.Event, cl.ExecStatus) {}}
	},
	Invoke: func(a *callbackArgs) error { return a.event.SetCallback(a.status, a.notify) },
	Mistakes: []negative.Mistake[callbackArgs]{
		negative.If("null_event", "the event is NULL", cl.ErrInvalidEvent, func(_ *harness.T, a *callbackArgs) { a.event = 0 }),
		negative.If("null_callback", "the callback is NULL", cl.ErrInvalidValue, func(_ *harness.T, a *callbackArgs) { a.notify = nil }),
		badCallbackStatus("queued", cl.Queued), badCallbackStatus("negative", -1), badCallbackStatus("positive", 100),
	},
}.Test())
