package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

func newUserEvent(t *harness.T) cl.Event { return harness.Must(t.Context().CreateUserEvent()) }

func expectStatus(t *harness.T, event cl.Event, want cl.ExecStatus) {
	queries.Expect(t, event.Info(cl.InfoEventCommandExecutionStatus), want)
}

var _ = add(harness.Test{
	Name: "user_event",
	Rule: harness.Rule{Call: "clCreateUserEvent", Text: "makes an event of the context, with the type CL_COMMAND_USER and no queue"},
	Axes: harness.Axes{identityQuery},
	Run: func(t *harness.T) {
		event := newUserEvent(t)
		identityQuery.Of(t)(t, event, origin{kind: cl.CommandUser})
		t.Must(event.SetStatus(cl.Complete))
		identityQuery.Of(t)(t, event, origin{kind: cl.CommandUser})
	},
})

var _ = add(clauseTest("user_event_status", "rule", harness.Rule{Call: "clSetUserEventStatus", Text: "alone changes the status of a user event"}, []clause{
	{"first", "finds a user event in the status CL_SUBMITTED", nil, func(t *harness.T) {
		event := newUserEvent(t)
		t.As(result.WrongQuery, func() {
			expectStatus(t, event, cl.Submitted)
			t.Pause()
			expectStatus(t, event, cl.Submitted)
		})
	}},
	{"complete", "completes a user event, and no other", nil, func(t *harness.T) {
		event, other := newUserEvent(t), newUserEvent(t)
		t.Must(event.SetStatus(cl.Complete))
		expectStatus(t, event, cl.Complete)
		harness.NotEqual(t, "the status of another user event", harness.Must(other.Status()), cl.Complete)
	}},
}))

var _ = add(harness.Test{
	Name: "user_event_waiters",
	Rule: harness.Rule{Call: "clSetUserEventStatus", Text: "lets every command run that waits for the event, on any queue"},
	Axes: harness.Axes{queueOrder},
	Run: func(t *harness.T) {
		jobs, queues := make([]job, 12), []cl.Queue{t.NewQueue(queueOrder.Of(t)), t.NewQueue(queueOrder.Of(t)), t.NewQueue(0)}
		for i := range jobs {
			jobs[i] = newRead(t).fed(t)
		}
		latch, events := t.Latch(), make([]cl.Event, len(jobs))
		for i, j := range jobs {
			events[i] = j.BeginBehind(latch, queues[i%len(queues)])
		}
		latch.Flush(queues...)
		holds(t, latch, queues[0], events...)
		latch.Open()
		for i, j := range jobs {
			harness.Equal(t, "long after, the status of a flushed command", awaitStatus(t, events[i]), cl.Complete)
			j.end(t, events[i])
		}
	},
})

var _ = add(negative.Call[cl.Context]{
	Name: "user_event_errors", Func: "clCreateUserEvent", HasErrcode: true,
	Valid:  func(t *harness.T) *cl.Context { return new(t.Context()) },
	Invoke: func(context *cl.Context) error { return negative.ErrorOf(context.CreateUserEvent()) },
	Mistakes: []negative.Mistake[cl.Context]{
		negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, context *cl.Context) { *context = 0 }),
	},
}.Test())

type statusArgs struct {
	event       cl.Event
	status, was cl.ExecStatus
}

func badStatus(name string, status cl.ExecStatus) negative.Mistake[statusArgs] {
	return negative.If(name, "the status is "+status.String(), cl.ErrInvalidValue, func(_ *harness.T, a *statusArgs) {
		a.status, a.was = status, harness.Must(a.event.Status())
	})
}

func setTwice(name string, first, second cl.ExecStatus) negative.Mistake[statusArgs] {
	return negative.If(name, "the status has been set before", cl.ErrInvalidOperation, func(t *harness.T, a *statusArgs) {
		t.Must(a.event.SetStatus(first))
		a.status, a.was = second, first
	})
}

var _ = add(negative.Call[statusArgs]{
	Name: "set_status_errors", Func: "clSetUserEventStatus",
	Valid:  func(t *harness.T) *statusArgs { return &statusArgs{event: newUserEvent(t), status: cl.Complete} },
	Invoke: func(a *statusArgs) error { return a.event.SetStatus(a.status) },
	Unharmed: func(t *harness.T, a *statusArgs) {
		if a.event != 0 {
			expectStatus(t, a.event, a.was)
		}
	},
	Mistakes: []negative.Mistake[statusArgs]{
		negative.If("null_event", "the event is NULL", cl.ErrInvalidEvent, func(_ *harness.T, a *statusArgs) { a.event = 0 }),
		negative.If("command_event", "the event is a command's", cl.ErrInvalidEvent,
			func(t *harness.T, a *statusArgs) { a.event = finishedEvent(t, t.Queue()) }).WrongKind(),
		badStatus("running", cl.Running), badStatus("submitted", cl.Submitted), badStatus("queued", cl.Queued), badStatus("positive", 100),
		setTwice("complete_twice", cl.Complete, cl.Complete),
		setTwice("failed_after_complete", cl.Complete, failure),
		setTwice("complete_after_failed", failure, cl.Complete).FailsEvent(),
	},
}.Test())
