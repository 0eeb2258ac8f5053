package commandbuffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/queries"
)

// keepsObjects is from when a command buffer stays valid after the release of an object that it uses.
var keepsObjects = from(3)

var _ = add(harness.Test{
	Name: "references",
	Rule: harness.Rule{Call: spec.Calls(retainCall, releaseCall), Text: "count the references to a command buffer, which works until the last is gone"},
	Run: func(t *harness.T) {
		b := plainBatch(t)
		count := b.Info(cl.InfoCommandBufferReferenceCountKHR)
		for want := uint32(1); want < 4; want++ {
			queries.Expect(t, count, want)
			t.Must(b.Retain())
		}
		t.PoisonFreedMemory(func() {
			for want := uint32(3); want > 1; want-- {
				t.Must(b.Release())
				queries.Expect(t, count, want)
			}
			b.addSample(command.FillBuffer)
			b.finalize().replay()
			t.Must(b.Release())
			b.replay()
		})
	},
})

var _ = add(anyCommand.test("still runs if its command buffer is released while the replay is pending", harness.Test{
	Name:  "release_pending",
	Rule:  harness.Rule{Spec: spec.CommandBuffers},
	Needs: command.SlowKernel.Needs,
	Axes:  harness.Axes{anyCommand, axes.Event},
	Run: func(t *harness.T) {
		b := plainBatch(t)
		b.addSample(anyCommand.Of(t))
		b.finalize()
		var events cl.Events
		if axes.Event.Of(t) {
			events.Out = new(cl.Event)
		}
		t.Helper(func() { command.Slow(t, command.Place{}, 2*command.SlowRounds(t)).Start(b.queue, cl.Events{}) })
		t.PoisonFreedMemory(func() {
			b.start(events)
			t.Must(b.Release())
			t.Must(b.queue.Finish())
		})
		b.check()
	},
}))

// A command buffer does not keep the arguments of a kernel alive.
var transfer = commandsThat(func(c *command.Command) bool { return c.Takes(command.Object) && c.Kernel == nil })

var releasedSide = harness.Plain("released", "source", "destination")

var _ = add(transfer.test("keeps its memory objects alive for as long as its command buffer lives", harness.Test{
	Name:  "keeps_memory",
	Rule:  harness.Rule{Spec: spec.CommandBuffers},
	Needs: harness.Needs{keepsObjects},
	Axes:  harness.Axes{transfer, releasedSide},
	Where: func(c harness.Case) bool {
		return releasedSide.Of(c) != "source" || transfer.Of(c).From&command.Object != 0
	},
	Run: func(t *harness.T) {
		b := plainBatch(t)
		s := b.addSample(transfer.Of(t))
		gone := s.dst
		if releasedSide.Of(t) == "source" {
			gone = s.src
		}
		b.touched = slices.DeleteFunc(b.touched, func(c harness.Checker) bool { return c == gone.Whole })
		destroyed := destruction.Of(t, "the object", gone.Mem)
		t.PoisonFreedMemory(func() {
			t.Must(gone.Mem.Release())
			b.finalize()
			for range 2 {
				destroyed.MustWait("a command buffer that uses it was alive")
				b.replay()
			}
		})
	},
}))

var lifeStage = harness.NewAxis("after",
	harness.V("recording", func(*batch) {}),
	harness.V("finalizing", func(b *batch) { b.finalize() }),
	harness.V("replays", func(b *batch) {
		b.finalize().replay()
		b.t.Must(b.begin().Release())
		b.settle()
	}),
)

var _ = add(objectCommand.test("lets go of its memory objects, once and no more, when its command buffer is deleted", harness.Test{
	Name: "no_leak",
	Rule: harness.Rule{Spec: spec.CommandBuffers},
	Axes: harness.Axes{objectCommand, lifeStage},
	Run: func(t *harness.T) {
		b, c := plainBatch(t), objectCommand.Of(t)
		s := b.addSample(c)
		var watches []*destruction.Watch
		for _, memory := range s.memories {
			watches = append(watches, destruction.Of(t, "an object of the command", memory.Mem))
		}
		lifeStage.Of(t)(b)
		t.Must(b.Release())
		// A driver may hold on to its last command, and a kernel to its last arguments.
		next := newSample(t, c)
		perform(t, b.queue, next.On(t, next.src, next.dst))
		t.Must(b.queue.Release())
		for _, watch := range watches {
			watch.MustWait("the program still held it")
		}
		b.check()
		t.Check(next.dst)
		for i, memory := range s.memories {
			t.Must(memory.Mem.Release())
			watches[i].MustCome()
		}
	},
}))

// ownKernel records a kernel that nothing else holds.
func (b *batch) ownKernel(of cl.Program) (cl.Kernel, sample) {
	kernel, s := harness.Must(of.CreateKernel(command.AddOne.Name)), newSample(b.t, command.NDRangeKernel)
	b.record(s.ForRecording(b.t, command.Args{Src: s.src, Dst: s.dst, Launch: command.Launch{Kernel: kernel}}), cl.Recording{})
	return kernel, s
}

var releasedWhen = harness.NewAxis("when", harness.V("recording", false), harness.V("between_replays", true))

var _ = add(harness.Test{
	Name:  "keeps_kernel",
	Rule:  harness.Rule{Call: kernelCall, Text: "keeps its kernel and that kernel's program alive for as long as its command buffer lives", Spec: spec.CommandBuffers},
	Needs: harness.Needs{keepsObjects, harness.Compiler},
	Axes:  harness.Axes{releasedWhen},
	Run: func(t *harness.T) {
		b, own := plainBatch(t), t.Build(command.AddOne.Program)
		kernel, s := b.ownKernel(own)
		b.outlives(s, kernel, own)
	},
})

// outlives releases objects at the case's moment, and then replays and releases the command buffer.
func (b *batch) outlives(s sample, objects ...cl.Object) {
	t := b.t
	if releasedWhen.Of(t) {
		b.finalize().replay()
		s.renew(t, t.Queue())
	}
	t.PoisonFreedMemory(func() {
		for _, object := range objects {
			t.Must(object.Release())
		}
		if !releasedWhen.Of(t) {
			b.finalize()
		}
		b.await(b.begin())
		b.check()
		t.Must(b.Release())
	})
}

var _ = add(harness.Test{
	Name:  "keeps_queue",
	Rule:  harness.Rule{Call: createCall, Text: "keeps its queue alive for as long as the command buffer lives", Spec: spec.CommandBuffers},
	Needs: harness.Needs{keepsObjects},
	Axes:  harness.Axes{releasedWhen},
	Run: func(t *harness.T) {
		b := plainBatch(t)
		b.outlives(b.addSample(command.CopyBuffer), b.queue)
	},
})

var held = harness.NewAxis("holds", harness.V("copy", "copy"), harness.V("copy_on_substitute", "substitute"), harness.V("kernel", "kernel", harness.Compiler))

var _ = add(harness.Test{
	Name:  "frees_context",
	Rule:  harness.Rule{Call: releaseCall, Text: "lets go of queues and kernels, so that their context can be destroyed", Spec: spec.CommandBuffers},
	Needs: harness.Needs{harness.OpenCL(3, 0)},
	Axes:  harness.Axes{held},
	Run: func(t *harness.T) {
		t.UseOwnContext()
		destroyed, b := destruction.Of(t, "the context", t.Context()), plainBatch(t)
		objects, queue := []cl.Object{b.CommandBuffer, b.queue, t.Queue(), t.Context()}, b.queue
		var s sample
		if held.Of(t) == "kernel" {
			own, kernel := t.Build(command.AddOne.Program), cl.Kernel(0)
			kernel, s = b.ownKernel(own)
			objects = append(objects, kernel, own)
		} else if s = b.addSample(command.CopyBuffer); held.Of(t) == "substitute" {
			queue = newQueue(t, 0)
			objects = append(objects, queue)
		}
		b.finalize().start(cl.Events{}, queue)
		t.Must(queue.Finish())
		b.settle()
		for _, object := range append(objects, s.src.Mem, s.dst.Mem) {
			t.Must(object.Release())
		}
		destroyed.MustCome()
	},
})
