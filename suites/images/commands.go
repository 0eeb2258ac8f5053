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
		done := second.BeginBehind(latch, p.queue, first.BeginBehind(latch, t.Queue()))
		latch.Flush(t.Queue())
		latch.Holds(p.queue, done)
		latch.Open()
		t.Must(cl.Wait(done))
		second.Finish(p.queue)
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
		negative.MustNotRun(t, plan(t, read, placeOf(t)), -1, failure.Of(t) == "before")
	},
})
