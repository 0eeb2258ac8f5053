package context

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/queries"
)

// finishedEvent returns the event of a command that has completed on the queue.
func finishedEvent(t *harness.T, queue cl.Queue) (event cl.Event) {
	t.Helper(func() {
		event = command.Feed(t, newBuffer(t)).Begin(queue)
		t.Must(cl.Wait(event))
	})
	return event
}

var eventInfo = infoCall[cl.EventInfo]{
	name: "event_info", call: "clGetEventInfo", prefix: "CL_EVENT_",
	subject: func(t *harness.T) func(cl.EventInfo) cl.Query { return finishedEvent(t, t.Queue()).Info },
	rows: slices.Concat(
		infos(wordShape, nil, cl.InfoEventCommandQueue, cl.InfoEventContext),
		infos(int32Shape, nil, cl.InfoEventCommandType, cl.InfoEventCommandExecutionStatus, cl.InfoEventReferenceCount),
	),
}

var _ = add(eventInfo.tests()...)

// origin is where an event comes from.
type origin struct {
	kind  cl.CommandType
	queue cl.Queue
}

var identityQuery = harness.NewAxis("query",
	harness.V("command_type", func(t *harness.T, e cl.Event, o origin) { queries.Expect(t, e.Info(cl.InfoEventCommandType), o.kind) }),
	harness.V("command_queue", func(t *harness.T, e cl.Event, o origin) { queries.Expect(t, e.Info(cl.InfoEventCommandQueue), o.queue) }),
	harness.V("context", func(t *harness.T, e cl.Event, _ origin) { queries.Expect(t, e.Info(cl.InfoEventContext), t.Context()) }),
)

func checkIdentity(t *harness.T, j job, o origin) {
	event := j.fed(t).Begin(o.queue)
	identityQuery.Of(t)(t, event, o)
	j.end(t, event)
	identityQuery.Of(t)(t, event, o)
}

var _ = add(commandAxis.Test("gives an event with the call's command type, queue and context, before and after it completes", harness.Test{
	Name:  "event",
	Rule:  harness.Rule{Spec: spec.Events},
	Axes:  harness.Axes{identityQuery, commandAxis, blocking},
	Where: canDo,
	Run:   func(t *harness.T) { checkIdentity(t, newJob(t), origin{commandAxis.Of(t).Event, t.NewQueue(0)}) },
}))

var _ = add(harness.Test{
	Name:  "event_of_other_device",
	Rule:  harness.Rule{Call: "clGetEventInfo", Text: "gives the command type, queue and context of a command on a context's second device"},
	Needs: harness.Needs{harness.TwoDevices},
	Axes:  harness.Axes{identityQuery},
	Run: func(t *harness.T) {
		_, peer := t.UseTwoDevices()
		checkIdentity(t, jobOf(t, command.CopyBuffer), origin{cl.CommandCopyBuffer, peer})
	},
})

var _ = add(commandAxis.Test("gives an event whose status only moves forward, and not past CL_SUBMITTED while it waits for another event", harness.Test{
	Name:  "event_status",
	Rule:  harness.Rule{Spec: spec.Events},
	Axes:  harness.Axes{commandAxis},
	Where: hasWaitList,
	Run: func(t *harness.T) {
		j, queue, latch := newJob(t).fed(t), t.NewQueue(0), t.Latch()
		event, last := j.BeginBehind(latch, queue), cl.Queued
		opened := false
		poll := func() {
			status := harness.Must(event.Status())
			if !opened && latch.StillClosed() {
				harness.OneOf(t, "the status of a command that waits for an unset user event", status, cl.Queued, cl.Submitted)
			}
			harness.AtLeast(t, "the status", status, cl.Complete)
			harness.AtMost(t, "after "+last.String()+", the status", status, last)
			last = status
		}
		poll()
		holds(t, latch, queue)
		poll()
		latch.Open()
		opened = true
		t.Must(queue.Flush())
		for range 8 {
			poll()
		}
		j.end(t, event)
		poll()
		harness.Equal(t, "after a wait, the status", last, cl.Complete)
	},
}))

var _ = add(commandAxis.Test("runs after the events of its wait list when it blocks, too", harness.Test{
	Name:  "blocking",
	Axes:  harness.Axes{commandAxis, blocking},
	Where: func(c harness.Case) bool { return blocking.Of(c) && canDo(c) },
	Run: func(t *harness.T) {
		j, queue, other, latch := newJob(t), t.NewQueue(0), t.NewQueue(0), t.Latch()
		var fed cl.Event
		t.Helper(func() { fed = j.feed.BeginBehind(latch, other) })
		latch.Flush(other)
		latch.OpenSoon()
		event := j.Begin(queue, fed)
		t.Helper(func() { t.Must(cl.Wait(event)) }) // a blocking write may have set its data aside
		latch.MustBeOpen()
		j.end(t, event)
	},
}))
