package images

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

var waits = overOperations("waits for its wait list and its queue, and is done when its event or a blocking call says so", harness.Test{
	Name: "wait",
	Axes: harness.Axes{anyOperation, axes.Wait, axes.Blocking, axes.Event},
	Where: func(c harness.Case) bool {
		return !axes.Blocking.Of(c) || slices.Contains(anyOperation.Of(c).axes, harness.AnyAxis(axes.Blocking))
	},
	Run: func(t *harness.T) { performAndCheck(t, anyOperation.Of(t)) },
})

// start enqueues an operation without blocking, and returns its event.
func start(t *harness.T, s step, queue cl.Queue, wait ...cl.Event) (event cl.Event) {
	s.Start(t, queue, cl.Events{Wait: wait, Out: &event})
	return event
}

func finish(t *harness.T, s step, event cl.Event) {
	t.Must(cl.Wait(event))
	s.End()
	s.conclude()
}

var eventType = overOperations("gives an event with its own command type", harness.Test{
	Name: "event_type",
	Rule: harness.Rule{Spec: spec.Events},
	Axes: harness.Axes{anyOperation, imageType},
	Run: func(t *harness.T) {
		op := anyOperation.Of(t)
		event := start(t, op.plan(t, placeOf(t)), t.Queue())
		queries.Expect(t, event.Info(cl.InfoEventCommandType), op.command)
	},
})

var otherQueue = overOperations("sees the pixels that a command on another queue stores, if it waits for that command", harness.Test{
	Name: "other_queue",
	Axes: harness.Axes{anyOperation, queueMode},
	// An unmap is planned with a map, which would overtake the command that is held back.
	Where: func(c harness.Case) bool { return anyOperation.Of(c).name != unmap.name },
	Run: func(t *harness.T) {
		p := placeOf(t)
		p.queue = t.NewQueue(queueMode.Of(t))
		first := fromBuffer.plan(t, whole(t, p.Image))
		second := anyOperation.Of(t).plan(t, p)
		gate := t.Gate()
		var done cl.Event
		gate.Guard(func() { done = start(t, second, p.queue, start(t, first, t.Queue(), gate.Event)) })
		gate.Flush(t.Queue())
		gate.Holds(p.queue, done)
		gate.Open()
		finish(t, second, done)
		t.Check(p)
	},
})

var queueMode = harness.NewAxis("queue",
	harness.V("in_order", cl.QueueMode(0)), harness.V("out_of_order", cl.QueueOutOfOrderExecModeEnable, harness.OutOfOrder))

var access = overOperations("works on an image with any access flags that do not forbid it", harness.Test{
	Name:  "access",
	Pairs: harness.Axes{anyOperation, imageType, axes.HostAccess, axes.KernelAccess},
	Where: func(c harness.Case) bool {
		return anyOperation.Of(c).uses.allowedBy(axes.HostAccess.Of(c) | axes.KernelAccess.Of(c))
	},
	Run: func(t *harness.T) { performAndCheck(t, anyOperation.Of(t)) },
})

var failure = harness.Plain("fails", "before", "after")

var readAfterFailure = harness.Test{
	Name: "read_after_failure",
	Rule: harness.Rule{Call: read.call, Text: "does not run if an event of its wait list fails, before or after it is enqueued"},
	Axes: harness.Axes{failure},
	Run: func(t *harness.T) {
		t.UseDoomedContext()
		p := placeOf(t)
		host, pitch, _ := hostSide(t, p)
		event := harness.Must(t.Context().CreateUserEvent())
		if failure.Of(t) == "before" {
			t.Must(event.SetStatus(-1))
		}
		// It is open whether the calls succeed once the event has failed.
		var read cl.Event
		err := p.queue.ReadImage(p.Mem, false, &p.origin, &p.region, pitch, host.Bytes, cl.Events{Wait: []cl.Event{event}, Out: &read})
		if failure.Of(t) == "after" {
			t.Must(err)
			t.Must(event.SetStatus(-1))
		}
		_ = p.queue.Flush()
		if err == nil {
			negative.AwaitTermination(t, read)
		}
		t.Pause()
		t.Check(host)
	},
}
