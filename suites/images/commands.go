package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

var _ = add(anyOperation.Test("waits for its wait list and its queue, and is done when its event or a blocking call says so", harness.Test{
	Name:  "wait",
	Axes:  harness.Axes{anyOperation, axes.Wait, axes.Blocking, axes.Event},
	Where: func(c harness.Case) bool { return !axes.Blocking.Of(c) || anyOperation.Of(c).CanBlock },
	Run:   func(t *harness.T) { performAndCheck(t, anyOperation.Of(t)) },
}))

func finish(t *harness.T, s *command.Step, queue cl.Queue, event cl.Event) {
	t.Must(cl.Wait(event))
	s.End()
	s.Conclude(queue)
}

var _ = add(anyOperation.Test("gives an event with its own command type", harness.Test{
	Name: "event_type",
	Rule: harness.Rule{Spec: spec.Events},
	Axes: harness.Axes{anyOperation, imageType},
	Run: func(t *harness.T) {
		op := anyOperation.Of(t)
		event := plan(t, op, placeOf(t)).Begin(t.Queue())
		queries.Expect(t, event.Info(cl.InfoEventCommandType), op.Event)
	},
}))

var _ = add(anyOperation.Test("sees the pixels that a command on another queue stores, if it waits for that command", harness.Test{
	Name: "other_queue",
	Axes: harness.Axes{anyOperation, queueMode},
	// An unmap is planned with a map, which would overtake the command that is held back.
	Where: func(c harness.Case) bool { return anyOperation.Of(c).Role != command.Unmaps },
	Run: func(t *harness.T) {
		p := placeOf(t)
		p.queue = t.NewQueue(queueMode.Of(t))
		first := plan(t, fromBuffer, whole(t, p.Image))
		second := plan(t, anyOperation.Of(t), p)
		latch := t.Latch()
		var done cl.Event
		latch.Guard(func() { done = second.Begin(p.queue, first.Begin(t.Queue(), latch.Event)) })
		latch.Flush(t.Queue())
		latch.Holds(p.queue, done)
		latch.Open()
		finish(t, second, p.queue, done)
		t.Check(p)
	},
}))

var queueMode = harness.NewAxis("queue",
	harness.V("in_order", cl.QueueMode(0)), harness.V("out_of_order", cl.QueueOutOfOrderExecModeEnable, harness.OutOfOrder))

var _ = add(anyOperation.Test("works on an image with any access flags that do not forbid it", harness.Test{
	Name:  "access",
	Pairs: harness.Axes{anyOperation, imageType, axes.HostAccess, axes.KernelAccess},
	Where: func(c harness.Case) bool {
		return anyOperation.Of(c).AllowedBy(axes.HostAccess.Of(c) | axes.KernelAccess.Of(c))
	},
	Run: func(t *harness.T) { performAndCheck(t, anyOperation.Of(t)) },
}))

var failure = harness.Plain("fails", "before", "after")

var _ = add(harness.Test{
	Name: "read_after_failure",
	Rule: harness.Rule{Call: read.Call, Text: "does not run if an event of its wait list fails, before or after it is enqueued"},
	Axes: harness.Axes{failure},
	Run: func(t *harness.T) {
		t.UseDisposableContext()
		p := placeOf(t)
		s := plan(t, read, p)
		copy(s.Dst.Want.Memory, s.Dst.Bytes) // it must have no effect
		event := harness.Must(t.Context().CreateUserEvent())
		if failure.Of(t) == "before" {
			t.Must(event.SetStatus(-1))
		}
		// It is open whether the calls succeed once the event has failed.
		var done cl.Event
		err := s.Issue(p.queue, cl.Events{Wait: []cl.Event{event}, Out: &done})
		if failure.Of(t) == "after" {
			t.Must(err)
			t.Must(event.SetStatus(-1))
		}
		_ = p.queue.Flush()
		if err == nil {
			negative.AwaitTermination(t, done)
		}
		t.Pause()
		t.Check(s.Dst)
	},
})
