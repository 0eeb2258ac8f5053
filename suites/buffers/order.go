package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

var (
	firstCommand  = operations.Axis("first", func(op operation.Operation) bool { return op.Role != command.Maps })
	secondCommand = operations.Axis("then", func(op operation.Operation) bool { return op.Role != command.Unmaps })
)

// link is what orders two commands: their one in-order queue, or else an event.
type link struct {
	queues  func(*harness.T) (first, second cl.Queue)
	byEvent bool
}

var linkage = harness.NewAxis("link",
	harness.V("in_order", link{func(t *harness.T) (_, _ cl.Queue) { return t.Queue(), t.Queue() }, false}),
	harness.V("two_queues", link{func(t *harness.T) (_, _ cl.Queue) { return t.NewQueue(0), t.Queue() }, true}),
	harness.V("out_of_order", link{func(t *harness.T) (_, _ cl.Queue) {
		queue := t.NewQueue(cl.QueueOutOfOrderExecModeEnable)
		return queue, queue
	}, true}, harness.OutOfOrder),
)

var _ = add(secondCommand.Test("runs after the command that it waits for, and sees its effect", harness.Test{
	Name:  "dependency",
	Rule:  harness.Rule{Spec: spec.ExecutionModel},
	Pairs: harness.Axes{linkage, firstCommand, secondCommand, axes.Flags},
	Run:   func(t *harness.T) { runLinked(t, linkage.Of(t)) },
}))

var _ = add(secondCommand.Test("sees the effect of a command on another device that it waits for", harness.Test{
	Name:  "two_devices",
	Needs: harness.Needs{harness.TwoDevices},
	Pairs: harness.Axes{firstCommand, secondCommand, axes.Flags, object},
	Run: func(t *harness.T) {
		runLinked(t, link{(*harness.T).UseTwoDevices, true})
	},
}))

// runLinked holds the first command back, so that a second one that does not wait gets ahead of it.
func runLinked(t *harness.T, l link) {
	firstQueue, secondQueue := l.queues(t)
	buffer, p := someRange(t, axes.Flags.Of(t))
	first := plan(t, firstCommand.Of(t), p)
	second := plan(t, secondCommand.Of(t), within(buffer, 200, 512))

	latch := t.Latch()
	firstDone := first.BeginBehind(latch, firstQueue)
	var wait []cl.Event
	if l.byEvent {
		wait = []cl.Event{firstDone}
	}
	var secondDone cl.Event
	latch.Guard(func() { secondDone = second.Begin(secondQueue, wait...) })
	latch.Flush(firstQueue)
	latch.Holds(secondQueue, secondDone)
	latch.Open()
	t.Helper(func() { t.Must(cl.Wait(firstDone, secondDone)) })

	first.End()
	second.Finish(secondQueue)
	first.Conclude(firstQueue)
	t.Check(buffer)
}

var _ = add(loneOperation.Test("keeps its own arguments and its place when many commands are queued at once", harness.Test{
	Name: "burst",
	Rule: harness.Rule{Spec: spec.QueueOrder},
	Axes: harness.Axes{loneOperation},
	Run: func(t *harness.T) {
		const commands = 70
		buffer := t.Buffer(0, 16*commands+100)
		steps := make([]*command.Step, commands)
		for i := range steps {
			steps[i] = plan(t, loneOperation.Of(t), within(buffer, 16*i, 40)) // each overlaps the next
		}
		for _, s := range steps {
			s.Start(t.Queue(), cl.Events{})
		}
		t.Helper(func() { t.Must(t.Queue().Finish()) })
		for _, s := range steps {
			s.Finish(t.Queue())
		}
		t.Check(buffer)
	},
}))

var _ = add(harness.Test{
	Name: "finish_flushed",
	Rule: harness.Rule{Call: "clFinish", Text: "waits for a read that clFlush has already submitted"},
	Run: func(t *harness.T) {
		buffer, p := someRange(t, cl.MemCopyHostPtr)
		s := plan(t, read, p)
		whileBusy(t, func() { s.Start(t.Queue(), cl.Events{}) })
		t.Must(t.Queue().Flush())
		t.Must(t.Queue().Finish())
		s.End()
		t.Check(buffer)
	},
})

var _ = add(harness.Test{
	Name:  "kernel_arguments_kept",
	Rule:  harness.Rule{Call: "clEnqueueNDRangeKernel", Text: "runs on the buffers and numbers that were its arguments when it was enqueued, whatever they are set to later"},
	Needs: kernelNeeds,
	Run: func(t *harness.T) {
		const rounds = 3 // a slow first launch opens the latch early
		for round := range rounds {
			first, second := t.Buffer(cl.MemCopyHostPtr, 64), t.Buffer(cl.MemCopyHostPtr, 64)
			held, later := plan(t, kernelStore, within(first, 8, 16)), plan(t, kernelStore, within(second, 40, 16))
			latch := t.Latch()
			latch.Guard(func() {
				held.Start(t.Queue(), cl.Events{Wait: []cl.Event{latch.Event}})
				later.Start(t.Queue(), cl.Events{})
			})
			if round == rounds-1 && !latch.StillClosed() {
				return
			}
			latch.Open()
			t.Check(first, second)
		}
	},
})

var _ = add(harness.Test{
	Name:  "read_before_marker",
	Rule:  harness.Rule{Call: "clEnqueueMarkerWithWaitList", Text: "without a wait list completes only when an earlier read of its out-of-order queue has delivered"},
	Needs: harness.Needs{harness.OpenCL(1, 2), harness.OutOfOrder},
	Run: func(t *harness.T) {
		_, p := someRange(t, cl.MemCopyHostPtr)
		queue, s := t.NewQueue(cl.QueueOutOfOrderExecModeEnable), plan(t, read, p)
		s.Start(queue, cl.Events{})
		t.Must(cl.Wait(command.Marker.Plan(t, command.Args{}).Begin(queue)))
		s.End()
	},
})
