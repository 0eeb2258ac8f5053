package command

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/model"
)

// SharedMemory is what the kind [Shared] needs.
var SharedMemory = svmFeature("shared virtual memory", cl.DeviceSVMCoarseGrainBuffer)

// UnifiedMemory is what the kind [Unified] needs.
var UnifiedMemory = harness.Extension(cl.USM)

func svmFeature(what string, capability cl.SVMCapabilities) harness.Requirement {
	return Feature(what, harness.Needs{harness.OpenCL(2, 0)}, cl.InfoDeviceSVMCapabilities, capability)
}

func usmNeeds(what string, capabilities cl.DeviceInfo) harness.Needs {
	return harness.Needs{UnifiedMemory, Feature(what, harness.Needs{UnifiedMemory}, capabilities, cl.UnifiedSharedMemoryAccessINTEL)}
}

// Allocator is one way to get memory that calls name by its address.
type Allocator struct {
	// Name goes into case IDs and sequence files.
	Name string
	// Call is "" for ordinary host memory.
	Call  string
	Kind  Kind
	Needs harness.Needs
	// Flags are those of clSVMAlloc, and Type is that of unified shared memory.
	Flags cl.MemFlags
	Type  cl.USMType
	// Direct says that the host needs no command to reach the memory.
	Direct bool
}

// The allocators.
var (
	CoarseGrained = &Allocator{Name: "coarse", Call: "clSVMAlloc", Kind: Shared, Needs: harness.Needs{SharedMemory}, Flags: cl.MemReadWrite}
	FineGrained   = &Allocator{
		Name: "fine", Call: "clSVMAlloc", Kind: Shared, Flags: cl.MemReadWrite | cl.MemSVMFineGrainBuffer, Direct: true,
		Needs: harness.Needs{svmFeature("fine-grained buffers", cl.DeviceSVMFineGrainBuffer)},
	}
	WithAtomics = &Allocator{
		Name: "atomics", Call: "clSVMAlloc", Kind: Shared, Flags: FineGrained.Flags | cl.MemSVMAtomics, Direct: true,
		Needs: harness.Needs{FineGrained.Needs[0], svmFeature("atomics on shared virtual memory", cl.DeviceSVMAtomics)},
	}
	SharedSystem = &Allocator{
		Name: "system", Kind: Shared, Direct: true,
		Needs: harness.Needs{svmFeature("fine-grained system sharing", cl.DeviceSVMFineGrainSystem)},
	}
	DeviceAllocations = &Allocator{Name: "device", Call: "clDeviceMemAllocINTEL", Kind: Unified, Type: cl.MemTypeDeviceINTEL, Needs: harness.Needs{UnifiedMemory}}
	HostAllocations   = &Allocator{
		Name: "host", Call: "clHostMemAllocINTEL", Kind: Unified, Type: cl.MemTypeHostINTEL, Direct: true,
		Needs: usmNeeds("host allocations", cl.InfoDeviceHostMemCapabilitiesINTEL),
	}
	SharedAllocations = &Allocator{
		Name: "shared", Call: "clSharedMemAllocINTEL", Kind: Unified, Type: cl.MemTypeSharedINTEL, Direct: true,
		Needs: usmNeeds("shared allocations", cl.InfoDeviceSingleDeviceSharedMemCapabilitiesINTEL),
	}
	UnifiedSystem = &Allocator{
		Name: "system", Kind: Unified, Type: cl.MemTypeUnknownINTEL, Direct: true,
		Needs: usmNeeds("shared system allocations", cl.InfoDeviceSharedSystemMemCapabilitiesINTEL),
	}
)

// Request is the arguments of an allocator's call, of which each call uses some.
type Request struct {
	Through         *cl.Extension
	Context         cl.Context
	Device          cl.Device
	Flags           cl.MemFlags
	Properties      []cl.MemProperty
	Size, Alignment int
}

// Request returns valid arguments, with the default alignment.
func (m *Allocator) Request(t *harness.T, size int) *Request {
	r := &Request{Context: t.Context(), Device: t.Device.ID, Flags: m.Flags, Size: size}
	if m.Kind == Unified {
		t.Helper(func() { r.Through = harness.Must(r.Device.Extension(cl.USM)) })
	}
	return r
}

// Allocate makes the call.
func (m *Allocator) Allocate(r *Request) (cl.Pointer, error) {
	switch m.Type {
	case cl.MemTypeHostINTEL:
		return r.Through.HostMemAlloc(r.Context, r.Properties, r.Size, r.Alignment)
	case cl.MemTypeDeviceINTEL:
		return r.Through.DeviceMemAlloc(r.Context, r.Device, r.Properties, r.Size, r.Alignment)
	case cl.MemTypeSharedINTEL:
		return r.Through.SharedMemAlloc(r.Context, r.Device, r.Properties, r.Size, r.Alignment)
	}
	return r.Context.SVMAlloc(r.Flags, r.Size, r.Alignment)
}

// Allocation is memory of an allocator, with the bytes that it must hold.
type Allocation struct {
	*Allocator
	cl.Allocation
	Want   []byte
	device cl.Device
}

// New returns memory with random data.
func (m *Allocator) New(t *harness.T, size int) (p Place) {
	t.Helper(func() { p = m.NewBy(t, m.Request(t, size)) })
	return p
}

// NewBy is [Allocator.New] with chosen arguments.
func (m *Allocator) NewBy(t *harness.T, r *Request) Place {
	if m.Call == "" {
		host := t.Host(r.Size)
		return m.At(r, cl.PointerTo(host.Bytes), host.Want)
	}
	address := harness.Must(m.Allocate(r))
	if m.coherent() {
		return m.At(r, address, t.Randomize(address.Bytes(r.Size)))
	}
	data := t.Host(r.Size)
	p := m.At(r, address, data.Want)
	t.Helper(func() { t.Must(p.Allocation().copy(t.Queue(), address, cl.PointerTo(data.Bytes), r.Size)) })
	return p
}

// Untouched returns memory that nothing has written, and whose model is therefore of no use until something has.
func (m *Allocator) Untouched(t *harness.T, size int) (p Place) {
	if m.Call == "" {
		return m.New(t, size)
	}
	t.Helper(func() {
		r := m.Request(t, size)
		p = m.At(r, harness.Must(m.Allocate(r)), make([]byte, size))
	})
	return p
}

// At returns some memory that a request has given, which must hold want.
func (m *Allocator) At(r *Request, address cl.Pointer, want []byte) Place {
	a := &Allocation{m, cl.Allocation{Context: r.Context, Pointer: address, Through: r.Through}, want, r.Device}
	return Place{Kind: m.Kind, Bytes: address.Bytes(len(want)), Want: model.Of(want), Whole: a, Flags: r.Flags & KernelAccess}
}

// coherent reports whether the host may touch the memory while the device works on other memory.
// For unified shared memory, that is a further capability.
func (m *Allocator) coherent() bool { return m.Direct && m.Kind == Shared }

func (a *Allocation) copy(q cl.Queue, dst, src cl.Pointer, size int) error {
	if a.Through != nil {
		return a.Through.Memcpy(q, true, dst, src, size)
	}
	return q.SVMMemcpy(true, dst, src, size)
}

// Check compares all of the memory with its model, after the commands of [harness.T.Queue].
func (a *Allocation) Check(t *harness.T) {
	got := a.Pointer.Bytes(len(a.Want))
	t.Helper(func() {
		if a.coherent() {
			t.Must(t.Queue().Finish())
			return
		}
		got = t.Host(len(got)).Bytes
		t.Must(a.copy(t.Queue(), cl.PointerTo(got), a.Pointer, len(got)))
	})
	t.Compare("the allocation", got, a.Want)
}

// Allocation returns the allocation that the place is in, or nil.
func (p Place) Allocation() *Allocation {
	a, _ := p.Whole.(*Allocation)
	return a
}

// Argument returns the address of a place in an allocation as the argument of a kernel.
func (p Place) Argument() any {
	if p.Kind == Unified {
		return cl.USMArgument{Through: p.Allocation().Through, Pointer: p.Address()}
	}
	return cl.SVMArgument(p.Address())
}
