package programs

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
)

// launching is the arguments of a launch. The context suite has the errors of its queue and its wait list.
type launching struct {
	queue                 cl.Queue
	kernel                cl.Kernel
	dimensions            int
	offset, global, local *cl.Vec
	event                 *cl.Event
	// unharmed is the kernel that the call began with.
	unharmed *locator
	// suggest, if set, asks about the launch. The local size then takes the answer.
	suggest func(*launching) error
}

func validLaunch(t *harness.T) *launching {
	l := newLocator(t, newKernel(t, workItems, "locate"), pillar)
	return &launching{l.queue, l.kernel, 3, nil, new(pillar.global), new(*single), new(cl.Event), l, nil}
}

func stillLaunches(t *harness.T, a *launching) { a.unharmed.launch(t, pillar)() }

func finishLaunch(t *harness.T, a *launching) { t.Must(a.queue.Finish()) }

func unset(name string, p *probe, what string) negative.Mistake[launching] {
	return negative.If("unset_"+name, "its "+what+" argument has never been set", cl.ErrInvalidKernelArgs, func(t *harness.T, a *launching) {
		a.kernel, a.global = unbound(t, commonProbes(), p).changeAllBut(t, p.find(what)).withoutFirstOf(t, what), new(*single)
	})
}

// withoutFirstOf sets the count that goes with local memory, so that only one argument is unset.
func (b *bound) withoutFirstOf(t *harness.T, what string) cl.Kernel {
	if what == "local" {
		t.Must(b.kernel.SetArg(b.index(b.find(what))+1, uint32(0)))
	}
	return b.kernel
}

var kernelMistakes = []negative.Mistake[launching]{
	negative.If("null_kernel", "the kernel is NULL", cl.ErrInvalidKernel, func(_ *harness.T, a *launching) { a.kernel = 0 }),
	negative.If("foreign_queue", "the queue and the kernel belong to different contexts", cl.ErrInvalidContext, func(t *harness.T, a *launching) {
		t.InForeignContext(func() { a.queue = t.Queue() })
	}),
	unset("first", mixed, "char"), unset("last", mixed, "int"), unset("buffer", mixed, "global"), unset("local", mixed, "local"),
	unset("image", pictured, "image").Needs(harness.Images),
}

func wrongGroups(name, when string, code cl.Error, choose func(total int, each cl.Vec) (cl.Vec, bool)) negative.Mistake[launching] {
	return negative.If(name, when, code, func(t *harness.T, a *launching) {
		local, possible := choose(groupLimits(t, a.kernel))
		if !possible {
			t.Skip("the device's limits leave no such size")
		}
		a.global, a.local = new(local), &local
	})
}

func tooLong(name string, d int) negative.Mistake[launching] {
	return wrongGroups(name, "a work-group is longer than the device's limit for a dimension", cl.ErrInvalidWorkItemSize, func(_ int, each cl.Vec) (cl.Vec, bool) {
		local := *single
		local[d] = each[d] + 1
		return local, true
	}).Or(cl.ErrInvalidWorkGroupSize)
}

func required(t *harness.T) cl.Kernel {
	return newLocator(t, newKernel(t, workItems, "locate_fixed"), block).kernel
}

func otherThanRequired(name string, dimensions int, local cl.Vec) negative.Mistake[launching] {
	return negative.If(name, "the local size is not the one that the source requires", cl.ErrInvalidWorkGroupSize, func(t *harness.T, a *launching) {
		a.kernel, a.dimensions, a.global, a.local = required(t), dimensions, &cl.Vec{6, 6, 2}, &local
	})
}

func overflowing(name string, d int) negative.Mistake[launching] {
	return negative.If(name, "an offset and a size add up to more than a size_t holds", cl.ErrInvalidGlobalOffset, func(_ *harness.T, a *launching) {
		a.offset, a.global = new(cl.Vec), new(*single)
		a.offset[d], a.global[d] = -2, 4
	})
}

var before21 = harness.Requirement{What: "a version before OpenCL 2.1", Met: before(2, 1)}

var dimensionMistakes = []negative.Mistake[launching]{
	negative.If("no_dimensions", "the number of dimensions is 0", cl.ErrInvalidWorkDimension, func(_ *harness.T, a *launching) { a.dimensions = 0 }),
	negative.If("too_many_dimensions", "there are more dimensions than the device has", cl.ErrInvalidWorkDimension, func(t *harness.T, a *launching) {
		const room = 3 // in vectors, for a driver that reads them all
		if a.dimensions = int(deviceValue[uint32](t.Device, cl.InfoDeviceMaxWorkItemDimensions)) + 1; a.dimensions > 3*room {
			t.Skip("the device has more than %d dimensions", 3*room)
		}
		a.global, a.local = &slices.Repeat([]cl.Vec{*single}, room)[0], &slices.Repeat([]cl.Vec{*single}, room)[0]
	}),
}

var _ = add(negative.Call[launching]{
	Name: "launch_errors", Func: ndRangeKernel, Valid: validLaunch, Settle: finishLaunch, Unharmed: stillLaunches,
	Invoke: func(a *launching) error {
		return a.queue.NDRangeKernel(a.kernel, a.dimensions, a.offset, a.global, a.local, cl.Events{Out: a.event})
	},
	Mistakes: slices.Concat(kernelMistakes, dimensionMistakes, []negative.Mistake[launching]{
		negative.If("null_global", "the global size is NULL", cl.ErrInvalidGlobalWorkSize, func(_ *harness.T, a *launching) { a.global = nil }).Needs(before21),
		negative.If("zero_global", "a global size is 0", cl.ErrInvalidGlobalWorkSize, func(_ *harness.T, a *launching) { a.global[1] = 0 }).Needs(before21),
		overflowing("offset_overflows_x", 0), overflowing("offset_overflows_z", 2),
		negative.If("zero_local", "a local size is 0", cl.ErrInvalidWorkGroupSize, func(_ *harness.T, a *launching) { a.local[1] = 0 }).
			Or(cl.ErrInvalidWorkItemSize).AdvisoryOn(before(3, 1), onlyLatest),
		negative.If("local_above_global", "work-groups must be uniform, and the local size is above the global size", cl.ErrInvalidWorkGroupSize,
			func(_ *harness.T, a *launching) { a.global, a.local = &cl.Vec{2, 1, 1}, line.local }).Or(cl.ErrInvalidWorkItemSize),
		wrongGroups("group_too_large", "a work-group is larger than CL_KERNEL_WORK_GROUP_SIZE, though no dimension is too long", cl.ErrInvalidWorkGroupSize,
			func(total int, each cl.Vec) (cl.Vec, bool) {
				x := max(1, min(total, each[0]))
				return cl.Vec{x, total/x + 1, 1}, total/x < each[1]
			}),
		tooLong("group_too_long_x", 0), tooLong("group_too_long_z", 2),
		otherThanRequired("not_required_x", 3, cl.Vec{1, 3, 2}), otherThanRequired("not_required_z", 3, cl.Vec{2, 3, 1}),
		otherThanRequired("required_transposed", 3, cl.Vec{3, 2, 2}), otherThanRequired("required_in_fewer_dimensions", 2, cl.Vec{2, 3, 2}),
		negative.If("too_much_local_memory", "the arguments take more local memory than the device has", cl.ErrOutOfResources, func(t *harness.T, a *launching) {
			b, size := bind(t, mixed), int(min(deviceValue[uint64](t.Device, cl.InfoDeviceLocalMemSize), 1<<29))
			a.kernel, a.global = b.kernel, new(*single)
			for _, what := range []string{"local", "second local"} {
				if b.kernel.SetArgAt(mixed.index(mixed.find(what)), size/4*3, nil) != nil {
					t.Skip("clSetKernelArg refuses that much local memory")
				}
			}
		}).Advisory("the specification names local memory only as an example of a resource that may run out"),
	}),
}.Test())

var _ = add(negative.Call[launching]{
	Name: "task_errors", Func: "clEnqueueTask", Valid: validLaunch, Settle: finishLaunch, Unharmed: stillLaunches,
	Invoke: func(a *launching) error { return a.queue.Task(a.kernel, cl.Events{Out: a.event}) },
	Mistakes: slices.Concat(kernelMistakes, []negative.Mistake[launching]{
		negative.If("required_size", "the source requires work-groups of more than one item", cl.ErrInvalidWorkGroupSize,
			func(t *harness.T, a *launching) { a.kernel = required(t) }),
	}),
}.Test())
