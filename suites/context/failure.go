package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/negative"
)

// Nothing is promised of a context after an event has failed, so each case here costs a context.

const failure cl.ExecStatus = -1234

func failedUserEvent(t *harness.T) cl.Event {
	event := newUserEvent(t)
	t.Must(event.SetStatus(failure))
	return event
}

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
		list := w.around(failedUserEvent(t), others)
		negative.Refuse(t, func() error { return cl.Wait(list...) }, cl.ErrExecStatusErrorForEventsInWaitList)
	},
})

// failsFirst says that the event has failed before the call under test is made.
var failsFirst = harness.NewAxis("fails", harness.V("later", false), harness.V("first", true))

// dependent is a command whose effect the host can see without the context, which may no longer work.
var dependent = axisOfCommands(command.ReadBuffer, command.ReadImage, command.NativeKernel)

var _ = add(harness.Test{
	Name: "failed_dependency",
	Rule: harness.Rule{Call: "clSetUserEventStatus", Text: "with a negative status keeps the commands that wait for the event from running"},
	Axes: harness.Axes{failsFirst, dependent},
	Run: func(t *harness.T) {
		t.UseDisposableContext()
		j := jobOf(t, dependent.Of(t))
		copy(j.Dst.Want.Memory, j.Dst.Bytes) // it must have no effect
		var event cl.Event
		var err error
		if failsFirst.Of(t) {
			err = j.Issue(t.Queue(), cl.Events{Wait: []cl.Event{failedUserEvent(t)}, Out: &event})
			_ = t.Queue().Flush() // the queue need not work any more
		} else {
			event = failUnder(t, j, func(cl.Event) {})
		}
		if err == nil { // the driver may refuse the command
			negative.AwaitTermination(t, event)
		}
		t.Pause()
		t.Check(j.Dst)
	},
})

// failUnder enqueues a command that waits for a user event, shows it to meanwhile, and fails the user event.
func failUnder(t *harness.T, j job, meanwhile func(cl.Event)) cl.Event {
	user := newUserEvent(t)
	event := j.Begin(t.Queue(), user)
	meanwhile(event)
	t.Must(user.SetStatus(failure))
	_ = t.Queue().Flush() // the queue need not work any more
	return event
}

var failingEvent = harness.NewAxis("event",
	harness.V("user", func(t *harness.T, watch func(cl.Event)) {
		event := newUserEvent(t)
		watch(event)
		t.Must(event.SetStatus(failure))
	}),
	harness.V("already_failed", func(t *harness.T, watch func(cl.Event)) {
		event := failedUserEvent(t)
		setOnEndedEvent(t)
		watch(event)
	}),
	harness.V("terminated_command", func(t *harness.T, watch func(cl.Event)) { failUnder(t, newRead(t), watch) }),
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
