package programs

import (
	"math"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/kernels"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

const ndRangeKernel = "clEnqueueNDRangeKernel"

// A driver may compile again for each size of work-group, so the ranges share a few.
var (
	single   = &cl.Vec{1, 1, 1}
	line     = ndRange{dimensions: 1, global: cl.Vec{12, 1, 1}, local: &cl.Vec{4, 1, 1}}
	plane    = ndRange{dimensions: 2, global: cl.Vec{4, 9, 1}, local: &cl.Vec{2, 3, 1}}
	block    = ndRange{dimensions: 3, global: cl.Vec{4, 9, 8}, local: &cl.Vec{2, 3, 2}}
	flat     = ndRange{dimensions: 3, global: plane.global, local: plane.local}
	pillar   = ndRange{dimensions: 3, global: cl.Vec{1, 1, 5}, local: single}
	oneItem  = ndRange{dimensions: 1, global: *single, local: single}
	oneGroup = ndRange{dimensions: 3, global: *block.local, local: block.local}
	nearby   = &cl.Vec{5, 7, 11}

	wideAddresses = harness.Requirement{What: "64-bit addresses", Met: func(d *harness.Device) bool {
		return queries.Word == 8 && deviceValue[uint32](d, cl.InfoDeviceAddressBits) == 64
	}}
)

var shapeAxis = harness.NewAxis("range",
	harness.V("line", line), harness.V("plane", plane), harness.V("block", block), harness.V("flat_block", flat), harness.V("pillar", pillar),
	harness.V("one_item", oneItem), harness.V("one_group", oneGroup),
	harness.V("line_any_groups", ndRange{dimensions: 1, global: cl.Vec{13, 1, 1}}),
	harness.V("plane_any_groups", ndRange{dimensions: 2, global: *plane.local}),
	harness.V("block_any_groups", block.anyGroups()),
)

var offsetAxis = harness.NewAxis("offset",
	harness.V("null", (*cl.Vec)(nil)), harness.V("zeros", &cl.Vec{}), harness.V("each", nearby),
	harness.V("x", &cl.Vec{4, 0, 0}), harness.V("y", &cl.Vec{0, 1, 0}), harness.V("z", &cl.Vec{0, 0, 3}),
	harness.V("past_16_bits", &cl.Vec{1<<16 - 1, 1 << 17, 1<<24 + 1}),
	harness.V("past_31_bits", &cl.Vec{math.MaxInt32, math.MaxInt32, math.MaxInt32}),
	harness.V("past_32_bits", &cl.Vec{math.MaxInt >> 31, math.MaxInt >> 23, math.MaxInt >> 30}, wideAddresses),
)

var _ = add(harness.Test{
	Name: "launch",
	Rule: harness.Rule{Call: ndRangeKernel, Text: "runs each work-item of the range once, with the IDs and sizes that follow from its offset and work-groups"},
	Axes: harness.Axes{shapeAxis, offsetAxis},
	Where: func(c harness.Case) bool {
		r, offset := shapeAxis.Of(c).from(offsetAxis.Of(c)), offsetAxis.Of(c)
		if offset != nil && *offset != (cl.Vec{}) && *r.offset == (cl.Vec{}) {
			return false
		}
		return offset == nil || offset[0] < 100 || slices.Contains([]string{"line", "block"}, shapeAxis.NameOf(c))
	},
	Run: func(t *harness.T) { locate(t, workItems, "locate", shapeAxis.Of(t).from(offsetAxis.Of(t))) },
})

// manyGroups is past the 16 bits in which some hardware counts work-groups.
const manyGroups = 1<<16 + 3

var largeAxis = harness.NewAxis("range",
	harness.V("many_groups_x", ndRange{dimensions: 1, global: cl.Vec{manyGroups, 1, 1}, local: single}),
	harness.V("many_groups_y", ndRange{dimensions: 2, global: cl.Vec{2, manyGroups, 1}, local: single}),
	harness.V("many_groups_z", ndRange{dimensions: 3, global: cl.Vec{1, 2, manyGroups}, local: single}),
	harness.V("prime", ndRange{dimensions: 1, global: cl.Vec{8191, 1, 1}}),
	harness.V("wide_block", ndRange{dimensions: 3, global: cl.Vec{66, 33, 34}, local: block.local, offset: nearby}),
	harness.V("million", ndRange{dimensions: 2, global: cl.Vec{1024, 1026, 1}, local: plane.local}).Thorough(),
)

var _ = add(harness.Test{
	Name: "launch_large",
	Rule: harness.Rule{Call: ndRangeKernel, Text: "runs each work-item of a large range once"},
	Axes: harness.Axes{largeAxis},
	Run:  func(t *harness.T) { locate(t, workItems, "locate", largeAxis.Of(t)) },
})

var alongAxis = harness.NewAxis("along", harness.V("x", 0), harness.V("y", 1).Thorough(), harness.V("z", 2))

var _ = add(harness.Test{
	Name: "launch_largest_group",
	Rule: harness.Rule{Call: ndRangeKernel, Text: "takes work-groups as large as CL_KERNEL_WORK_GROUP_SIZE and the device's limit for the dimension allow"},
	Axes: harness.Axes{alongAxis},
	Run: func(t *harness.T) {
		kernel, d := newKernel(t, workItems, "locate"), alongAxis.Of(t)
		total, each := groupLimits(t, kernel)
		r := ndRange{dimensions: d + 1, global: *single, local: new(*single)}
		r.local[d] = max(1, min(total, each[d], 1<<16))
		r.global[d] = 2 * r.local[d]
		newLocator(t, kernel, r).launch(t, r)()
	},
})

var (
	firstShape = harness.NewAxis("first",
		harness.V("line", line), harness.V("line_offset", line.from(nearby)),
		harness.V("longer_line", ndRange{dimensions: 1, global: cl.Vec{20, 1, 1}, local: line.local}),
		harness.V("plane", plane), harness.V("flat_block", flat), harness.V("block", block), harness.V("block_offset", block.from(nearby)),
		harness.V("block_other_offset", block.from(&cl.Vec{5, 7, 2})), harness.V("block_any_groups", block.anyGroups()),
		harness.V("block_single_items", ndRange{dimensions: 3, global: block.global, local: single}),
	)
	thenShape  = firstShape.Named("then")
	firstState = harness.NewAxis("first_is", harness.V("complete", false), harness.V("queued", true))
)

var _ = add(harness.Test{
	Name: "launch_history",
	Rule: harness.Rule{Call: ndRangeKernel, Text: "gives each launch of a kernel its own range, whatever the range of the one before or after"},
	Axes: harness.Axes{firstShape, thenShape, firstState},
	Run: func(t *harness.T) {
		first, then := firstShape.Of(t), thenShape.Of(t)
		l := newLocator(t, newKernel(t, workItems, "locate"), first, then)
		if !firstState.Of(t) {
			l.launch(t, first)()
			l.launch(t, then)()
			return
		}
		var checkFirst, checkThen func() cl.Vec
		behindLatch(t, l.queue, func() { checkFirst, checkThen = l.launch(t, first), l.launch(t, then) })
		checkFirst()
		checkThen()
	},
})

var _ = add(harness.Test{
	Name: "task_range",
	Rule: harness.Rule{Call: "clEnqueueTask", Text: "runs one work-item in one dimension without an offset, whatever the kernel's last range was"},
	Run: func(t *harness.T) {
		l := newLocator(t, newKernel(t, workItems, "locate"), block)
		l.launch(t, block.from(nearby))()
		l.around(t, oneItem, func() { t.Must(l.queue.Task(l.kernel)) })()
	},
})

var _ = add(harness.Test{
	Name:  "launch_two_devices",
	Rule:  harness.Rule{Call: ndRangeKernel, Text: "gives each launch its own range on each device"},
	Needs: harness.Needs{peerBuilds},
	Run: func(t *harness.T) {
		own, peer := t.UseTwoDevices()
		ranges := []ndRange{pillar.from(nearby), {dimensions: 2, global: plane.global, local: single}, oneItem}
		l := newLocator(t, newKernel(t, workItems, "locate"), ranges...)
		for _, r := range ranges {
			for _, l.queue = range []cl.Queue{peer, own} {
				l.launch(t, r)()
			}
		}
	},
})

var emptyAxis = harness.NewAxis("global",
	harness.V("zero", &cl.Vec{0, 0, 0}), harness.V("zero_x", &cl.Vec{0, 3, 2}), harness.V("zero_y", &cl.Vec{2, 0, 2}),
	harness.V("zero_z", &cl.Vec{2, 3, 0}), harness.V("null", (*cl.Vec)(nil)),
)

var givenGroups = harness.NewAxis("local", harness.V("null", (*cl.Vec)(nil)), harness.V("given", single))

var emptyAspect = harness.Plain("check", "nothing_runs", "event", "waits")

var _ = add(harness.Test{
	Name:  "launch_empty",
	Rule:  harness.Rule{Call: ndRangeKernel, Text: "runs nothing for an empty range, and completes once its wait list has"},
	Needs: harness.Needs{cl21},
	Axes:  harness.Axes{emptyAxis, givenGroups, emptyAspect},
	Where: func(c harness.Case) bool { return emptyAxis.Of(c) != nil || givenGroups.Of(c) == nil },
	Run: func(t *harness.T) {
		l, event := newLocator(t, newKernel(t, workItems, "locate"), oneGroup), cl.Event(0)
		launch := func(events cl.Events) {
			t.Must(l.queue.NDRangeKernel(l.kernel, 3, nil, emptyAxis.Of(t), givenGroups.Of(t), events))
		}
		switch emptyAspect.Of(t) {
		case "nothing_runs":
			l.around(t, ndRange{dimensions: 3}, func() { launch(cl.Events{}) })()
			l.launch(t, oneGroup)()
		case "event":
			launch(cl.Events{Out: &event})
			harness.NotEqual(t, "the event", event, 0)
			t.Must(cl.Wait(event))
			queries.Expect(t, event.Info(cl.InfoEventCommandType), cl.CommandNdrangeKernel)
		case "waits":
			latch := t.Latch()
			latch.Guard(func() { launch(cl.Events{Wait: []cl.Event{latch.Event}, Out: &event}) })
			latch.Holds(l.queue, event)
			latch.Open()
			t.Must(cl.Wait(event))
		}
	},
})

var requiredAxis = harness.NewAxis("local", harness.V("given", true), harness.V("null", false, cl30))

var _ = add(harness.Test{
	Name: "launch_required_size",
	Rule: harness.Rule{Call: ndRangeKernel, Text: "uses the size of work-group that the kernel's source requires"},
	Axes: harness.Axes{requiredAxis},
	Run: func(t *harness.T) {
		l := newLocator(t, newKernel(t, workItems, "locate_fixed"), block)
		if requiredAxis.Of(t) {
			l.launch(t, block)()
			return
		}
		if !t.Device.AtLeast(3, 1) {
			t.AdvisoryFromHere("older revisions of the specification let a driver refuse a NULL local size for such a kernel")
		}
		l.around(t, block, func() { t.Must(l.queue.NDRangeKernel(l.kernel, 3, nil, &block.global, nil)) })()
	},
})

var nonUniform = harness.Requirement{What: "non-uniform work-groups", Met: func(d *harness.Device) bool {
	return d.AtLeast(2, 0) && (!d.AtLeast(3, 0) || deviceValue[uint32](d, cl.InfoDeviceNonUniformWorkGroupSupport) != 0)
}}

var (
	unevenAxis = harness.NewAxis("range",
		harness.V("x", ndRange{dimensions: 1, global: cl.Vec{14, 1, 1}, local: line.local}),
		harness.V("y", ndRange{dimensions: 2, global: cl.Vec{4, 7, 1}, local: plane.local, offset: &cl.Vec{5, 7, 0}}),
		harness.V("z", ndRange{dimensions: 3, global: cl.Vec{4, 9, 3}, local: block.local}),
		harness.V("each", ndRange{dimensions: 3, global: cl.Vec{5, 4, 3}, local: block.local}),
	)
	uniformity = harness.NewAxis("built",
		harness.V("for_1.x", ""), harness.V("non_uniform", " ", nonUniform), harness.V("uniform", " -cl-uniform-work-group-size", nonUniform))
)

var _ = add(harness.Test{
	Name: "launch_uneven",
	Rule: harness.Rule{Call: ndRangeKernel, Text: "makes the last work-groups smaller if the local size does not divide the global size, or refuses where they must be uniform"},
	Axes: harness.Axes{uniformity, unevenAxis},
	Run: func(t *harness.T) {
		program, r := workItems, unevenAxis.Of(t)
		if options := uniformity.Of(t); options != "" {
			program.Options = kernels.NewestLanguage(t.Device.AtLeast(3, 0)) + options
		}
		l := newLocator(t, newKernel(t, program, "locate"), r)
		if uniformity.NameOf(t) == "non_uniform" {
			l.launch(t, r)()
			return
		}
		negative.Refuse(t, func() error { return l.queue.NDRangeKernel(l.kernel, r.dimensions, r.offset, &r.global, r.local) }, cl.ErrInvalidWorkGroupSize)
	},
})

var _ = add(harness.Test{
	Name: "local_memory_of_groups",
	Rule: harness.Rule{Call: setArg + ", " + ndRangeKernel, Text: "gives each work-group local memory of its own, which its work-items share"},
	Run: func(t *harness.T) {
		const groups = 200
		kernel, size := newKernel(t, workItems, "exchange"), line.local[0]
		if !fits(t, kernel, *line.local) {
			t.Skip("the device lacks work-groups of %d for the kernel", size)
		}
		data := t.Buffer(cl.MemCopyHostPtr, 4*size*groups)
		t.Must(kernel.SetArg(0, data.Mem))
		t.Must(kernel.SetArgAt(1, 4*size, nil))
		t.Must(t.Queue().NDRangeKernel(kernel, 1, nil, &cl.Vec{size * groups}, line.local))
		for group := range slices.Chunk(data.Want, 4*size) {
			old := slices.Clone(group)
			for id := range size {
				copy(group[4*id:][:4], old[4*(size-1-(id+1)%size):])
			}
		}
		t.Check(data)
	},
})
