package commandbuffers

import (
	"bytes"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/queries"
)

var (
	dimensions = harness.Plain("dimensions", 1, 2, 3)
	geometry   = harness.NewAxis("sizes",
		harness.V("offset", func(*survey) {}),
		harness.V("no_offset", func(s *survey) { s.offset = nil }),
		harness.V("groups", func(s *survey) { s.global, s.local = &cl.Vec{6, 4, 2}, &cl.Vec{2, 2, 2} }),
		harness.V("any_groups", func(s *survey) { s.global, s.local = &cl.Vec{2, 2, 2}, nil }),
	)
)

var _ = add(harness.Test{
	Name:  "launch",
	Rule:  harness.Rule{Call: kernelCall, Text: "launches with its offset and its sizes at each replay"},
	Needs: surveys,
	Axes:  harness.Axes{geometry, dimensions},
	Where: func(c harness.Case) bool {
		return dimensions.Of(c) == 3 || !strings.HasSuffix(geometry.NameOf(c), "groups")
	},
	Run: func(t *harness.T) {
		b, s := plainBatch(t), newSurvey(t)
		s.dimensions = dimensions.Of(t)
		geometry.Of(t)(s)
		b.addSurvey(s, cl.Recording{})
		b.finalize().replay()
		b.replay()
	},
})

var _ = add(harness.Test{
	Name:  "captured_sizes",
	Rule:  harness.Rule{Call: kernelCall, Text: "copies its offset and its sizes, which the program then overwrites"},
	Needs: surveys,
	Run: func(t *harness.T) {
		b, s := plainBatch(t), newSurvey(t)
		b.overwrites, s.local = true, &cl.Vec{2, 2, 2}
		b.addSurvey(s, cl.Recording{})
		b.finalize().replay()
	},
})

var moment = harness.Plain("set", "while_recording", "when_finalized", "while_pending", "between_replays")

var _ = add(harness.Test{
	Name:  "captured_arguments",
	Rule:  harness.Rule{Call: kernelCall, Text: "captures the kernel's arguments: later changes reach the kernel, and not the recorded command"},
	Needs: surveys,
	Axes:  harness.Axes{changedArgument, moment},
	Run: func(t *harness.T) {
		b, recorded := plainBatch(t), newSurvey(t)
		later := *recorded
		setting := later.changed(changedArgument.Of(t))
		setAt := func(now string) {
			if moment.Of(t) == now {
				later.set(setting)
			}
		}
		t.PoisonFreedMemory(func() {
			b.addSurvey(recorded, cl.Recording{})
			setAt("while_recording")
			b.finalize()
			setAt("when_finalized")
			latch := t.Latch()
			b.beginBehind(latch)
			setAt("while_pending")
			latch.Open()
			b.settle()
			setAt("between_replays")
			b.replay()
		})
		t.Must(t.Queue().NDRangeKernel(later.kernel, later.dimensions, later.offset, later.global, later.local))
		later.apply()
		t.Check(later.cells, recorded.cells)
	},
})

var oneBatch = harness.NewAxis("into", harness.V("one_command_buffer", true), harness.V("two_command_buffers", false))

var _ = add(harness.Test{
	Name:  "kernel_twice",
	Rule:  harness.Rule{Call: kernelCall, Text: "gives each command the arguments that the kernel had when it was recorded"},
	Needs: surveys,
	Axes:  harness.Axes{changedArgument, oneBatch},
	Run: func(t *harness.T) {
		first, s := plainBatch(t), newSurvey(t)
		second, later := first, *s
		if !oneBatch.Of(t) {
			second = newBatch(t, first.queue, 0)
		}
		first.addSurvey(s, cl.Recording{})
		later.set(later.changed(changedArgument.Of(t)))
		later.offset = &cl.Vec{3, 2, 3} // so that some cells show each command alone
		second.addAsSet(&later, cl.Recording{})
		if second.finalize().replay(); second != first {
			first.finalize().replay()
		}
	},
})

var _ = add(harness.Test{
	Name:  "sampler",
	Rule:  harness.Rule{Call: kernelCall, Text: "records a kernel that has a sampler argument, and captures the sampler"},
	Needs: append(slices.Clip(surveys), harness.Images, harness.LittleEndian),
	Run: func(t *harness.T) {
		b, kernel := plainBatch(t), t.Kernel(program, "sample_outside")
		image, dst := sampleMemory(t, command.Image), command.Buffer.New(t, 4)
		edge := harness.Must(t.Context().CreateSampler(false, cl.AddressClampToEdge, cl.FilterNearest))
		border := harness.Must(t.Context().CreateSampler(false, cl.AddressClamp, cl.FilterNearest))
		poison := [16]uint8(bytes.Repeat([]byte{harness.PoisonByte}, 16))
		for i, value := range []any{dst.Mem, image.Mem, poison, poison, edge, poison, poison} {
			t.Must(kernel.SetArg(i, value))
		}
		t.Helper(func() { fillHeap(t) })
		t.PoisonFreedMemory(func() {
			t.MustReturn(func() { t.Must(b.NDRangeKernel(kernel, 1, nil, &cl.Vec{1, 1, 1}, &cl.Vec{1, 1, 1}, cl.Recording{})) })
			const samplerArg = 4
			t.Must(kernel.SetArg(samplerArg, border))
			b.effects = append(b.effects, func() { copy(dst.Want.Bytes(), image.Want.Element(cl.Vec{})) })
			b.watch(dst)
			b.finalize().replay()
			t.MustReturn(func() { t.Must(b.Release()) })
		})
		queries.Expect(t, edge.Info(cl.InfoSamplerAddressingMode), cl.AddressClampToEdge)
	},
})

// fillHeap has the driver keep many small copies of arguments, so that its next ones lie side by side.
// If it then takes its copy of a sampler's handle for the sampler, it finds poison for a lock, and fails at once instead of hanging.
func fillHeap(t *harness.T) {
	b, s := plainBatch(t), newSurvey(t)
	s.set(s.settings()...)
	for range 400 {
		t.Must(s.into(b.CommandBuffer, cl.Recording{}))
	}
}
