package programs

import (
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

const cloneKernel = "clCloneKernel"

// Each history starts with the source's argument set, and is followed by a launch of the source.
var cloneHistory = harness.NewAxis("history",
	of("none", func(t *harness.T, s subject) { s.clone().run(t) }),
	of("set_twice", func(t *harness.T, s subject) {
		s.next(t)
		s.clone().run(t)
	}),
	of("launched", func(t *harness.T, s subject) {
		s.run(t)
		s.clone().run(t)
	}),
	of("launched_and_set", func(t *harness.T, s subject) {
		s.run(t)
		s.next(t)
		s.clone().run(t)
	}),
	of("source_set_later", func(t *harness.T, s subject) {
		clone := s.clone()
		s.next(t)
		clone.run(t)
	}),
	of("clone_set_later", func(t *harness.T, s subject) {
		clone := s.cloned()
		clone.next(t)
		clone.run(t)
	}),
	of("others_of_clone_set", func(t *harness.T, s subject) { s.clone().changeAllBut(t, s.kind.parameter).run(t) }),
	of("clone_of_clone", func(t *harness.T, s subject) {
		clone := s.cloned()
		clone.clone().run(t)
		clone.next(t)
		clone.clone().run(t)
	}),
	of("cloned_again", func(t *harness.T, s subject) {
		first := s.clone()
		s.next(t)
		s.clone().run(t)
		first.run(t)
	}),
	of("source_released", func(t *harness.T, s subject) {
		t.PoisonFreedMemory(func() {
			source := s.kernel
			s.kernel = s.clone().kernel
			t.Must(source.Release())
			bind(t, s.probe) // takes the memory that was freed
		})
	}),
	of("clone_released", func(t *harness.T, s subject) {
		t.PoisonFreedMemory(func() {
			t.Must(s.clone().kernel.Release())
			bind(t, s.probe)
		})
	}),
	of("source_queued", func(t *harness.T, s subject) {
		setters := s.prepared(t, 2)
		behindLatch(t, s.queue, func() {
			s.launch(t)
			setters[0](s)
			clone := s.cloned()
			clone.launch(t)
			setters[1](clone)
			clone.launch(t)
		})
	}),
)

var _ = add(harness.Test{
	Name:  "clone",
	Rule:  harness.Rule{Call: cloneKernel, Text: "copies the latest value of each argument, and from then on neither kernel changes the other"},
	Needs: harness.Needs{cl21},
	Axes:  harness.Axes{kindAxis, cloneHistory, outputAxis},
	Run:   runHistory(cloneHistory),
})

var _ = add(harness.Test{
	Name:  "clone_types",
	Rule:  harness.Rule{Call: cloneKernel, Text: "copies arguments of each type"},
	Needs: harness.Needs{cl21},
	Axes:  harness.Axes{probeAxis},
	Run: func(t *harness.T) {
		source := bind(t, probeAxis.Of(t))
		clone := source.clone()
		source.changeAll(t)
		clone.run(t)
	},
})

var _ = add(harness.Test{
	Name:  "clone_pointer",
	Rule:  harness.Rule{Call: cloneKernel, Text: "gives a pointer argument of the clone the buffer or the NULL that it was last set to, whatever it was before"},
	Needs: harness.Needs{cl21},
	Axes:  harness.Axes{besideAxis, firstPointer, thenPointer},
	Pairs: harness.Axes{addressSpace, launchedOnce},
	// A clone that kept shared memory in place of NULL would take it for an object, and fail in another way each time.
	Where: func(c harness.Case) bool {
		return firstPointer.NameOf(c) != "svm" || !strings.HasPrefix(thenPointer.NameOf(c), "null")
	},
	Run: func(t *harness.T) { repointed(t).clone().run(t) },
})

var unsetClone = harness.NewAxis("then",
	of("set", func(t *harness.T, s subject) {
		clone := s.cloned()
		clone.next(t)
		clone.run(t)
	}),
	of("launched", func(t *harness.T, s subject) {
		clone := s.clone()
		s.next(t)
		negative.Refuse(t, func() error { return t.Launch(s.queue, clone.kernel, 1, nil) }, cl.ErrInvalidKernelArgs)
	}),
)

var _ = add(harness.Test{
	Name:  "clone_unset",
	Rule:  harness.Rule{Call: cloneKernel, Text: "leaves an argument unset that is unset in the source"},
	Needs: harness.Needs{cl21},
	Axes:  harness.Axes{kindAxis, unsetClone},
	Where: func(c harness.Case) bool {
		return unsetClone.NameOf(c) == "set" || slices.Contains([]string{"buffer", "int", "local"}, kindAxis.NameOf(c))
	},
	Run: func(t *harness.T) { unsetClone.Of(t)(t, newSubject(t, kindAxis.Of(t))) },
})

var _ = add(harness.Test{
	Name:  "clone_holds_no_buffer",
	Rule:  harness.Rule{Call: cloneKernel, Text: "takes no reference to a buffer that is an argument, so that its release destroys it"},
	Needs: harness.Needs{cl21},
	Run: func(t *harness.T) {
		buffer := bind(t, mixed).clone().arguments[mixed.find("global")].memory.Mem
		watch := destruction.Of(t, "the buffer", buffer)
		t.Must(buffer.Release())
		watch.MustCome()
	},
})

var _ = add(harness.Test{
	Name:  "clone_reference_count",
	Rule:  harness.Rule{Call: cloneKernel, Text: "gives another object, with the reference count of a new kernel"},
	Needs: harness.Needs{cl21},
	Run: func(t *harness.T) {
		source := newKernel(t, workItems, "no_arguments")
		fresh := harness.Must(cl.Value[uint32](source.Info(cl.InfoKernelReferenceCount)))
		t.Must(source.Retain())
		held := harness.Must(cl.Value[uint32](source.Info(cl.InfoKernelReferenceCount)))
		clone := harness.Must(source.Clone())
		harness.NotEqual(t, "the clone", clone, source)
		queries.Expect(t, clone.Info(cl.InfoKernelReferenceCount), fresh)
		queries.Expect(t, source.Info(cl.InfoKernelReferenceCount), held)
		t.Must(t.Launch(t.Queue(), clone, 1, nil))
	},
})

var _ = add(negative.Call[cl.Kernel]{
	Name: "clone_errors", Func: cloneKernel, Needs: harness.Needs{cl21}, HasErrcode: true,
	Valid:    func(t *harness.T) *cl.Kernel { return new(newKernel(t, workItems, "locate")) },
	Invoke:   func(k *cl.Kernel) error { return negative.ErrorOf(k.Clone()) },
	Mistakes: []negative.Mistake[cl.Kernel]{negative.If("null_kernel", "the kernel is NULL", cl.ErrInvalidKernel, func(_ *harness.T, k *cl.Kernel) { *k = 0 })},
}.Test())

var walkAxis = harness.Plain("walk", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)

var _ = add(harness.Test{
	Name: "argument_walk",
	Rule: harness.Rule{Call: setArg + ", " + cloneKernel, Text: "keeps the arguments of each kernel object apart, through any sequence of settings, clones, launches and releases"},
	Axes: harness.Axes{walkAxis},
	Run: func(t *harness.T) {
		const steps = 120
		p := mixed
		if walkAxis.Of(t)%3 == 0 && harness.Images.Met(t.Device) {
			p = pictured
		}
		first := bind(t, p)
		first.newOutput = walkAxis.Of(t)%2 == 0
		live := []*bound{first}
		for range steps {
			at := t.Fixed.Intn(len(live))
			switch b, step := live[at], t.Fixed.Intn(12); {
			case step < 5:
				b.change(t, t.Fixed.Intn(len(b.parameters)))
			case step < 9:
				b.launch(t)
			case step == 9 && t.Device.AtLeast(2, 1):
				live = append(live, b.clone())
			case step == 9:
				live = append(live, bind(t, p))
				live[len(live)-1].trial = first.trial
			case step == 10 && len(live) > 1:
				t.Must(b.kernel.Release())
				live = slices.Delete(live, at, at+1)
			default:
				b.check()
			}
		}
		live[0].run(t)
	},
})
