package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/operation"
)

// Nothing is promised of a context after an event has failed, so each case here costs a context.

const failure cl.ExecStatus = -1234

var _ = add(harness.Test{
	Name: "failed_status",
	Rule: harness.Rule{Call: "clSetUserEventStatus", Text: "gives a user event any negative status"},
	Run: func(t *harness.T) {
		t.UseDisposableContext()
		statuses, events := []cl.ExecStatus{failure, -1}, []cl.Event{newUserEvent(t), newUserEvent(t)}
		for i, event := range events {
			t.Must(event.SetStatus(statuses[i]))
			expectStatus(t, event, statuses[i])
		}
	},
})

var failedInList = harness.NewAxis("failed", harness.V("alone", waiting{}), harness.V("first", waiting{after: 2}), harness.V("last", waiting{before: 2}))

var _ = add(harness.Test{
	Name: "wait_for_failed",
	Rule: harness.Rule{Call: "clWaitForEvents", Text: "gives CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST if any of its events has failed"},
	Axes: harness.Axes{failedInList},
	Run: func(t *harness.T) {
		t.UseDisposableContext()
		w := failedInList.Of(t)
		others := w.completeEvents(t)
		list := w.around(axes.UserEvent(t, failure), others)
		negative.Refuse(t, func() error { return cl.Wait(list...) }, cl.ErrExecStatusErrorForEventsInWaitList)
	},
})

// failsFirst says that the event has failed before the call under test is made.
var failsFirst = harness.NewAxis("fails", harness.V("later", false), harness.V("first", true))

// dependent is a command whose effect the host can see without the context, which may no longer work.
var dependent = commands.Axis("command", func(op operation.Operation) bool {
	return op.Command == command.ReadBuffer || op.Command == command.ReadImage || op.Command == command.NativeKernel
})

var _ = add(harness.Test{
	Name: "failed_dependency",
	Rule: harness.Rule{Call: "clSetUserEventStatus", Text: "with a negative status keeps the commands that wait for the event from running"},
	Axes: harness.Axes{failsFirst, dependent},
	Run: func(t *harness.T) {
		t.UseDisposableContext()
		negative.MustNotRun(t, jobOf(t, dependent.Of(t).Command).Step, failure, failsFirst.Of(t))
	},
})

var failingEvent = harness.NewAxis("event",
	harness.V("user", func(t *harness.T, watch func(cl.Event)) {
		event := newUserEvent(t)
		watch(event)
		t.Must(event.SetStatus(failure))
	}),
	harness.V("already_failed", func(t *harness.T, watch func(cl.Event)) {
		event := axes.UserEvent(t, failure)
		setOnEndedEvent(t)
		watch(event)
	}),
	harness.V("terminated_command", func(t *harness.T, watch func(cl.Event)) {
		read, user := newRead(t), newUserEvent(t)
		watch(read.Begin(t.Queue(), user))
		t.Must(user.SetStatus(failure))
		_ = t.Queue().Flush() // the queue need not work any more
	}),
)

// A wrong status must not hide a callback that never comes.
var callbackOutcome = harness.Plain("check", "called", "status")

var _ = add(harness.Test{
	Name: "callback_on_failure",
	Rule: harness.Rule{Call: "clSetEventCallback", Text: "has a callback for CL_COMPLETE called with a negative status when the event fails"},
	Axes: harness.Axes{callbackOutcome, failingEvent},
	Run: func(t *harness.T) {
		t.UseDisposableContext()
		var w *watcher
		failingEvent.Of(t)(t, func(event cl.Event) { w = watch(t, event, cl.Complete) })
		got := w.await(t)
		if callbackOutcome.Of(t) == "called" {
			return
		}
		if failingEvent.NameOf(t) != "terminated_command" {
			t.AdvisoryFromHere("the specification states the status only for a command that is terminated, and a user event has none")
		}
		harness.AtMost(t, "the status that the callback got", got, -1)
	},
})
