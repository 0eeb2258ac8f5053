package svm

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

// allocationInfo is the answers about a pointer.
type allocationInfo struct {
	kind   cl.USMType
	base   cl.Pointer
	size   int
	device cl.Device
}

// expectInfo asks the case's question.
func expectInfo(t *harness.T, r *command.Request, pointer cl.Pointer, want allocationInfo) {
	name := infoName.Of(t).name
	switch query := r.Through.MemAllocInfo(r.Context, pointer, name); name {
	case cl.InfoMemAllocTypeINTEL:
		queries.Expect(t, query, want.kind)
	case cl.InfoMemAllocBasePtrINTEL:
		queries.Expect(t, query, want.base)
	case cl.InfoMemAllocSizeINTEL:
		queries.Expect(t, query, want.size)
	case cl.InfoMemAllocDeviceINTEL:
		queries.Expect(t, query, want.device)
	default:
		queries.Expect[cl.AllocFlags](t, query, 0)
	}
}

const infoCall = "clGetMemAllocInfoINTEL"

var (
	along = harness.NewAxis("pointer", harness.V("base", 0), harness.V("middle", 1), harness.V("last_byte", 2)) // in halves
	owner = harness.NewAxis("devices", harness.V("one", false), harness.V("two", true, harness.TwoDevices))
)

var _ = unified.add(harness.Test{
	Name: "info",
	Rule: harness.Rule{Call: infoCall, Text: "gives the type, base, size and device of the allocation that a pointer is in, among others, and changes nothing"},
	Axes: harness.Axes{infoName, unified.allocated, along, owner},
	Run: func(t *harness.T) {
		m, device := unified.allocated.Of(t), t.Device.ID
		if owner.Of(t) {
			useTwoDevices(t)
			device = t.Device.Peer.ID
		}
		var requests []*command.Request
		var bases []cl.Pointer
		for _, size := range []int{1, 100, 4096, 24, 1<<20 + 1} {
			r := m.Request(t, size)
			r.Device = device
			requests, bases = append(requests, r), append(bases, harness.Must(m.Allocate(r)))
		}
		own := m.New(t, 300)
		requests, bases = append(requests, m.Request(t, own.Len())), append(bases, own.Address())
		for i, r := range requests {
			want := allocationInfo{m.Type, bases[i], r.Size, r.Device}
			if m == command.HostAllocations {
				want.device = 0
			}
			expectInfo(t, r, bases[i]+cl.Pointer((r.Size-1)*along.Of(t)/2), want)
		}
		t.Check(own)
	},
})

var stranger = harness.NewAxis("pointer",
	harness.V("null", func(*harness.T, command.Place) cl.Pointer { return 0 }),
	harness.V("host_memory", func(t *harness.T, _ command.Place) cl.Pointer { return cl.PointerTo(t.Host(64).Bytes) }),
	harness.V("past_the_end", func(_ *harness.T, p command.Place) cl.Pointer { return p.Address() + cl.Pointer(p.Len()) }),
	harness.V("freed", func(t *harness.T, p command.Place) cl.Pointer {
		t.Must(blockingFree.free(p.Allocation().Allocation))
		return p.Address()
	}),
	harness.V("svm", func(t *harness.T, _ command.Place) cl.Pointer {
		t.AdvisoryFromHere("nothing forbids a driver to make its shared virtual memory of unified shared memory")
		return command.Shared.New(t, 64).Address()
	}, command.SharedMemory),
)

var _ = unified.add(harness.Test{
	Name: "info_unknown",
	Rule: harness.Rule{Call: infoCall, Text: "gives CL_MEM_TYPE_UNKNOWN_INTEL, NULL and 0 for a pointer that is in no allocation"},
	Axes: harness.Axes{stranger, infoName, unified.allocated},
	Run: func(t *harness.T) {
		const size = 1001 // no other allocation can start at its end
		m := unified.allocated.Of(t)
		r := m.Request(t, size)
		expectInfo(t, r, stranger.Of(t)(t, m.Untouched(t, size)), allocationInfo{kind: cl.MemTypeUnknownINTEL})
	},
})

type sizedInfo struct {
	name cl.AllocInfo
	size int
}

var infoName = harness.NewAxis("query",
	harness.V("type", sizedInfo{cl.InfoMemAllocTypeINTEL, 4}),
	harness.V("base_ptr", sizedInfo{cl.InfoMemAllocBasePtrINTEL, queries.Word}),
	harness.V("size", sizedInfo{cl.InfoMemAllocSizeINTEL, queries.Word}),
	harness.V("device", sizedInfo{cl.InfoMemAllocDeviceINTEL, queries.Word}),
	harness.V("flags", sizedInfo{cl.InfoMemAllocFlagsINTEL, 8}),
)

var _ = unified.add(harness.Test{
	Name: "info_size",
	Rule: queries.SizeRule(infoCall),
	Axes: harness.Axes{infoName, queries.Form},
	Run: func(t *harness.T) {
		a := command.Unified.New(t, 64).Allocation()
		queries.CheckSize(t, a.Through.MemAllocInfo(a.Context, a.Pointer, infoName.Of(t).name), infoName.Of(t).size)
	},
})

type question struct {
	cl.Allocation
	name cl.AllocInfo
}

var _ = unified.add(negative.Call[question]{
	Name: "info_errors", Func: infoCall,
	Valid: func(t *harness.T) *question {
		return &question{command.Unified.New(t, 64).Allocation().Allocation, cl.InfoMemAllocSizeINTEL}
	},
	Invoke: func(a *question) error {
		return negative.ErrorOf(cl.Value[int](a.Through.MemAllocInfo(a.Context, a.Pointer, a.name)))
	},
	Mistakes: []negative.Mistake[question]{
		negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *question) { a.Context = 0 }),
		negative.BadValue("unknown_name", "the name is not defined", func(_ *harness.T, a *question) { a.name = 0x7fff }),
	},
}.Test())

var capability = harness.NewAxis("query",
	harness.V("host", cl.InfoDeviceHostMemCapabilitiesINTEL),
	harness.V("device", cl.InfoDeviceDeviceMemCapabilitiesINTEL),
	harness.V("single_device_shared", cl.InfoDeviceSingleDeviceSharedMemCapabilitiesINTEL),
	harness.V("cross_device_shared", cl.InfoDeviceCrossDeviceSharedMemCapabilitiesINTEL),
	harness.V("shared_system", cl.InfoDeviceSharedSystemMemCapabilitiesINTEL),
)

var _ = unified.add(harness.Test{
	Name: "capabilities",
	Rule: harness.Rule{Call: "clGetDeviceInfo", Text: "gives a bit-field for each type of allocation, and access at least to device allocations", Spec: spec.UnifiedMemory},
	Axes: harness.Axes{capability, queries.Form},
	Run: func(t *harness.T) {
		query := t.Device.ID.Info(capability.Of(t))
		if queries.CheckSize(t, query, 8); capability.Of(t) == cl.InfoDeviceDeviceMemCapabilitiesINTEL {
			harness.HasBits(t, query.String(), harness.Must(cl.Value[cl.USMCapabilities](query)), cl.UnifiedSharedMemoryAccessINTEL)
		}
	},
})
