package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/queries"
)

const infoCall = "clGetMemObjectInfo"

var _ = add(harness.Test{
	Name: "size_query",
	Rule: harness.Rule{Call: infoCall, Text: "gives the size that a buffer was created with as CL_MEM_SIZE"},
	Axes: typedAxes,
	CTS:  harness.Covers("array_info_size"),
	Run: func(t *harness.T) {
		size := elementType.Of(t).size * t.Fixed.Between(1, 99)
		queries.Expect(t, unfilled(t, plainCreate(t), axes.Flags.Of(t), size).mem.Info(cl.InfoMemSize), size)
	},
})

// facts is a memory object with the answers that its queries must give.
type facts struct {
	mem          cl.Mem
	kind         cl.MemType
	flags        cl.MemFlags
	size, offset int
	host         cl.Pointer
	parent       cl.Mem
	properties   int // how many entries the list had
}

// unfilled makes a buffer whose contents do not matter.
func unfilled(t *harness.T, create createFunc, flags cl.MemFlags, size int) facts {
	f := facts{kind: cl.MemObjectBuffer, flags: flags, size: size}
	var host []byte
	if flags&(cl.MemUseHostPtr|cl.MemCopyHostPtr) != 0 {
		host = t.Host(size).Bytes
	}
	if f.mem = harness.Must(create(flags, size, host)); flags&cl.MemUseHostPtr != 0 {
		f.host = cl.PointerTo(host)
	}
	return f
}

func (f facts) sub(flags cl.MemFlags, origin, size int) facts {
	all, _ := command.Inherit(f.flags, flags)
	sub := facts{kind: f.kind, flags: all, size: size, offset: origin, parent: f.mem}
	sub.mem = harness.Must(f.mem.CreateSubBuffer(flags, cl.BufferCreateTypeRegion, &cl.Region{Origin: origin, Size: size}))
	if f.host != 0 {
		sub.host = f.host + cl.Pointer(origin)
	}
	return sub
}

type describer func(t *harness.T, flags cl.MemFlags) facts

func describeBuffer(by func(*harness.T) createFunc, size, properties int) describer {
	return func(t *harness.T, flags cl.MemFlags) facts {
		f := unfilled(t, by(t), flags, size)
		f.properties = properties
		return f
	}
}

func describeSub(alignments, after int) describer {
	return func(t *harness.T, flags cl.MemFlags) facts {
		origin := alignments * t.Device.Align
		return unfilled(t, plainCreate(t), flags, origin+512+after).sub(0, origin, 512)
	}
}

// Drivers carve small buffers out of pools, so both sizes are asked.
var memoryKind = harness.NewAxis("object",
	harness.V("buffer", describeBuffer(plainCreate, 100, 0)),
	harness.V("large", describeBuffer(plainCreate, 2*mib+1, 0)),
	harness.V("null_properties", describeBuffer(createWith(nil), 100, 0), harness.OpenCL(3, 0)),
	harness.V("empty_properties", describeBuffer(createWith([]cl.MemProperty{0}), 100, 1), harness.OpenCL(3, 0)),
	harness.V("sub_start", describeSub(0, 100)),
	harness.V("sub_middle", describeSub(2, 100)),
	harness.V("sub_of_large", describeSub(3, 2*mib)),
	harness.V[describer]("image", func(t *harness.T, flags cl.MemFlags) facts {
		p := newPicture(t, flags)
		f := facts{mem: p.Mem, kind: cl.MemObjectImage2D, flags: p.Flags, size: p.HostSize()}
		if flags&cl.MemUseHostPtr != 0 {
			f.host = cl.PointerTo(p.Host.Bytes)
		}
		return f
	}, harness.Images),
)

type memQuery struct {
	name  cl.MemInfo
	size  int
	check func(*harness.T, cl.Query, facts)
}

var memQueries = harness.NewAxis("query",
	harness.V("type", memQuery{cl.InfoMemType, 4, func(t *harness.T, q cl.Query, f facts) { queries.Expect(t, q, f.kind) }}),
	harness.V("flags", memQuery{cl.InfoMemFlags, 8, checkFlags}),
	harness.V("size", memQuery{cl.InfoMemSize, queries.Word, checkSize}),
	harness.V("host_ptr", memQuery{cl.InfoMemHostPtr, queries.Word, checkHostPointer}),
	harness.V("context", memQuery{cl.InfoMemContext, queries.Word, func(t *harness.T, q cl.Query, _ facts) { queries.Expect(t, q, t.Context()) }}),
	harness.V("associated", memQuery{cl.InfoMemAssociatedMemobject, queries.Word, func(t *harness.T, q cl.Query, f facts) { queries.Expect(t, q, f.parent) }}),
	harness.V("offset", memQuery{cl.InfoMemOffset, queries.Word, func(t *harness.T, q cl.Query, f facts) { queries.Expect(t, q, f.offset) }}),
	harness.V("uses_svm_pointer", memQuery{cl.InfoMemUsesSVMPointer, 4, checkNotSVM}, harness.OpenCL(2, 0)),
	harness.V("properties", memQuery{cl.InfoMemProperties, 0, checkProperties}, harness.OpenCL(3, 0)),
	harness.V("map_count", memQuery{cl.InfoMemMapCount, 4, nil}),
	harness.V("reference_count", memQuery{cl.InfoMemReferenceCount, 4, nil}),
)

// checkFlags lets a driver spell out CL_MEM_READ_WRITE where that is the default.
func checkFlags(t *harness.T, q cl.Query, f facts) {
	if f.flags&command.KernelAccess == 0 {
		queries.Expect(t, q, f.flags, f.flags|cl.MemReadWrite)
	} else {
		queries.Expect(t, q, f.flags)
	}
}

func checkHostPointer(t *harness.T, q cl.Query, f facts) {
	if f.host == 0 && !t.Device.AtLeast(1, 2) {
		t.Skip(queries.HostPointerOpenIn11)
	}
	queries.Expect(t, q, f.host)
}

func checkSize(t *harness.T, q cl.Query, f facts) {
	if f.kind == cl.MemObjectBuffer {
		queries.Expect(t, q, f.size)
	} else { // an image's rows may be padded
		harness.AtLeast(t, q.String(), harness.Must(cl.Value[int](q)), f.size)
	}
}

func checkNotSVM(t *harness.T, q cl.Query, f facts) {
	if f.host == 0 {
		queries.Expect[uint32](t, q, 0)
	} else { // with fine-grained system SVM, any host pointer is an SVM pointer
		queries.Expect[uint32](t, q, 0, 1)
	}
}

func checkProperties(t *harness.T, q cl.Query, f facts) {
	queries.ExpectList(t, q, make([]cl.MemProperty, f.properties)...)
}

var _ = add(harness.Test{
	Name:  "info",
	Rule:  harness.Rule{Call: infoCall, Text: "gives back what a memory object was created from"},
	Axes:  harness.Axes{memQueries, memoryKind, axes.Flags},
	Where: func(c harness.Case) bool { return memQueries.Of(c).check != nil && worthAsking(c) },
	Run: func(t *harness.T) {
		query, f := memQueries.Of(t), memoryKind.Of(t)(t, axes.Flags.Of(t))
		query.check(t, f.mem.Info(query.name), f)
	},
})

// worthAsking spares the large objects the copying of data that no query depends on.
func worthAsking(c harness.Case) bool {
	kind := memoryKind.NameOf(c)
	return kind != "large" && kind != "sub_of_large" || axes.Flags.Of(c)&(cl.MemCopyHostPtr|cl.MemUseHostPtr) == 0
}

var _ = add(harness.Test{
	Name: "info_size",
	Rule: queries.SizeRule(infoCall),
	Axes: harness.Axes{memQueries, queries.Form},
	Run: func(t *harness.T) {
		query, f := memQueries.Of(t), describeSub(1, 0)(t, 0)
		if query.name == cl.InfoMemProperties {
			query.size, f = queries.AnySize, describeBuffer(createWith([]cl.MemProperty{0}), 100, 1)(t, 0)
		}
		queries.CheckSize(t, f.mem.Info(query.name), query.size)
	},
})

var _ = add(harness.Test{
	Name: "info_reference_count",
	Rule: harness.Rule{Call: infoCall, Text: "counts at least the references that the program holds"},
	Axes: harness.Axes{memoryKind},
	Run: func(t *harness.T) {
		mem := memoryKind.Of(t)(t, 0).mem
		for held := uint32(1); held <= 3; held++ {
			harness.AtLeast(t, "CL_MEM_REFERENCE_COUNT", harness.Must(cl.Value[uint32](mem.Info(cl.InfoMemReferenceCount))), held)
			t.Must(mem.Retain())
		}
	},
})

var subKernelAccess, subHostAccess = axes.KernelAccess.Named("sub_kernel"), axes.HostAccess.Named("sub_host")

var _ = add(harness.Test{
	Name: "info_inherited_flags",
	Rule: harness.Rule{Call: infoCall, Text: "gives a sub-buffer's own access flags, and its parent's where it has none"},
	Axes: harness.Axes{axes.KernelAccess, subKernelAccess, axes.HostAccess, subHostAccess},
	Where: func(c harness.Case) bool {
		_, allowed := command.Inherit(accessFlags(c), subKernelAccess.Of(c)|subHostAccess.Of(c))
		return allowed
	},
	Run: func(t *harness.T) {
		parent := unfilled(t, plainCreate(t), accessFlags(t), 1000)
		for _, f := range []facts{parent.sub(subKernelAccess.Of(t)|subHostAccess.Of(t), 0, 100), parent} {
			checkFlags(t, f.mem.Info(cl.InfoMemFlags), f)
		}
	},
})
