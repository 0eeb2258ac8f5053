package programs

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/queries"
)

// holder makes a stamp kernel, and releases any other kernel object that it makes on the way.
type holder func(*harness.T, cl.Program) cl.Kernel

func stampKernel(_ *harness.T, program cl.Program) cl.Kernel {
	return harness.Must(program.CreateKernel("stamp"))
}

var holderAxis = harness.NewAxis("kernel",
	harness.V("by_name", holder(stampKernel)),
	harness.V("retained", holder(func(t *harness.T, program cl.Program) cl.Kernel {
		kernel := stampKernel(t, program)
		t.Must(kernel.Retain())
		t.Must(kernel.Release())
		t.Must(program.Retain())
		t.Must(program.Release())
		return kernel
	})),
	harness.V("one_of_all", holder(func(t *harness.T, program cl.Program) cl.Kernel {
		t.Must(program.CreateKernels(0, nil, new(uint32)))
		all := allKernels(t, program, plainStamp.kernels)
		t.Must(all["stamp_other"].Release())
		return all["stamp"]
	})),
	harness.V("clone", holder(func(t *harness.T, program cl.Program) cl.Kernel {
		source := stampKernel(t, program)
		t.Must(source.Retain())
		clone := harness.Must(source.Clone())
		t.Must(source.Release())
		t.Must(source.Release())
		return clone
	}), cl21),
)

var _ = add(harness.Test{
	Name: "program_released",
	Rule: harness.Rule{Call: "clReleaseProgram", Text: "leaves a program to its kernel objects until they are deleted"},
	Axes: harness.Axes{holderAxis},
	Run: func(t *harness.T) {
		program := built(t, unbuilt(t), cl.Build{})
		t.PoisonFreedMemory(func() {
			kernel := holderAxis.Of(t)(t, program)
			t.Must(program.Release())
			expectStampOf(t, t.Queue(), kernel, plainStamp.value)
			queries.Expect(t, kernel.Info(cl.InfoKernelProgram), program)
			t.Must(kernel.Release())
		})
	},
})

var _ = add(harness.Test{
	Name: "kernel_released",
	Rule: harness.Rule{Call: "clReleaseKernel", Text: "deletes a kernel with its last reference, so that its program can be built again"},
	Axes: harness.Axes{holderAxis},
	Run: func(t *harness.T) {
		program := built(t, unbuilt(t), cl.Build{})
		t.Must(holderAxis.Of(t)(t, program).Release())
		t.Must(program.BuildWith(otherStamp.on()))
	},
})

var releasedAxis = harness.Plain("released", "kernel", "kernel_then_program", "program_then_kernel")

var _ = add(harness.Test{
	Name: "released_in_flight",
	Rule: harness.Rule{Call: "clReleaseKernel, clReleaseProgram", Text: "leaves a kernel and its program to the launches that are enqueued"},
	Axes: harness.Axes{releasedAxis},
	Run: func(t *harness.T) {
		program := built(t, unbuilt(t), otherStamp.on())
		kernel := stampKernel(t, program)
		var outs []harness.Checker
		t.PoisonFreedMemory(func() {
			axes.Occupy(t, t.Queue(), 8, 1<<20)
			for range 3 {
				outs = append(outs, startStamp(t, t.Queue(), kernel, otherStamp.value))
			}
			for _, object := range map[string][]cl.Object{
				"kernel": {kernel}, "kernel_then_program": {kernel, program}, "program_then_kernel": {program, kernel},
			}[releasedAxis.Of(t)] {
				t.Must(object.Release())
			}
			t.Check(outs...)
		})
	},
})

var _ = add(harness.Test{
	Name: "argument_released_in_flight",
	Rule: harness.Rule{Call: "clReleaseKernel, " + ndRangeKernel, Text: "keeps each argument of a launch that is enqueued, though its kernel is released"},
	Axes: harness.Axes{kindAxis},
	Run: func(t *harness.T) {
		s := newSubject(t, kindAxis.Of(t))
		s.next(t)
		t.PoisonFreedMemory(func() {
			axes.Occupy(t, s.queue, 8, 1<<20)
			s.launch(t)
			t.Must(s.kernel.Release())
			if buffer := s.arguments[s.kind.parameter].memory; buffer != nil {
				t.Must(buffer.Mem.Release())
			}
			newSubject(t, s.kind).next(t) // takes the memory that was freed
			s.check()
		})
	},
})

// Each use leaves the references that are to be released, in their order.
var useAxis = harness.NewAxis("use",
	harness.V("unbuilt", func(t *harness.T) []cl.Object { return []cl.Object{unbuilt(t)} }),
	harness.V("failed", func(t *harness.T) []cl.Object { return []cl.Object{failed(t)} }),
	harness.V("launched", func(t *harness.T) []cl.Object {
		program := built(t, unbuilt(t), cl.Build{})
		all := allKernels(t, program, plainStamp.kernels)
		_ = t.Invalid(func() error { _, err := program.CreateKernel("unknown"); return err })
		out := startStamp(t, t.Queue(), all["stamp"], plainStamp.value)
		t.Check(out)
		return []cl.Object{out.Mem, program, all["stamp_other"], all["stamp"]}
	}),
	harness.V("linked", func(t *harness.T) []cl.Object {
		header, object := fromSource(t, "\n"), fromSource(t, callee)
		t.Must(object.Compile(cl.Build{}, 1, only(header), cl.TextsOf("a.h")))
		return []cl.Object{header, object, linked(t, asLibrary, object)}
	}, linker).Thorough(),
)

var _ = add(harness.Test{
	Name:  "context_released",
	Rule:  harness.Rule{Call: "clReleaseContext, clReleaseProgram", Text: "deletes a context when its last program and kernel are gone, and not before"},
	Needs: harness.Needs{cl30},
	Axes:  harness.Axes{useAxis},
	Run: func(t *harness.T) {
		t.UseOwnContext()
		watch := destruction.Of(t, "the context", t.Context())
		references := append([]cl.Object{t.Queue(), t.Context()}, useAxis.Of(t)(t)...)
		for i, reference := range references {
			if i == len(references)-1 {
				watch.MustWait("a program or a kernel of it was left")
			}
			t.Must(reference.Release())
		}
		watch.MustCome()
	},
})
