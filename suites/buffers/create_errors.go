package buffers

import (
	"math"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
)

type createArgs struct {
	context    cl.Context
	properties []cl.MemProperty
	flags      cl.MemFlags
	size       int
	host       []byte
}

func validCreate(t *harness.T) *createArgs { return &createArgs{context: t.Context(), size: 256} }

var _ = add(negative.Call[createArgs]{
	Name: "create_errors", Func: "clCreateBuffer", HasErrcode: true, Valid: validCreate, Mistakes: createMistakes(),
	Invoke: func(a *createArgs) error { return negative.ErrorOf(a.context.CreateBuffer(a.flags, a.size, a.host)) },
}.Test())

var _ = add(negative.Call[createArgs]{
	Name: "create_with_properties_errors", Func: "clCreateBufferWithProperties", Needs: harness.Needs{harness.OpenCL(3, 0)},
	HasErrcode: true, Valid: validCreate,
	Mistakes: append(createMistakes(), negative.If("unknown_property", "a property's name is unknown", cl.ErrInvalidProperty,
		func(_ *harness.T, a *createArgs) { a.properties = []cl.MemProperty{0x7fff, 1, 0} })),
	Invoke: func(a *createArgs) error {
		return negative.ErrorOf(a.context.CreateBufferWithProperties(a.properties, a.flags, a.size, a.host))
	},
}.Test())

var anyVersion = harness.OpenCL(1, 1)

const immutableCopy = cl.MemImmutableEXT | cl.MemCopyHostPtr

// flagClashes are flags that no buffer may have.
var flagClashes = []struct {
	name  string
	flags cl.MemFlags
	need  harness.Requirement
}{
	{"read_write_read_only", cl.MemReadWrite | cl.MemReadOnly, anyVersion},
	{"read_write_write_only", cl.MemReadWrite | cl.MemWriteOnly, anyVersion},
	{"read_only_write_only", cl.MemReadOnly | cl.MemWriteOnly, anyVersion},
	{"host_read_write", cl.MemHostReadOnly | cl.MemHostWriteOnly, harness.OpenCL(1, 2)},
	{"host_read_no_access", cl.MemHostReadOnly | cl.MemHostNoAccess, harness.OpenCL(1, 2)},
	{"host_write_no_access", cl.MemHostWriteOnly | cl.MemHostNoAccess, harness.OpenCL(1, 2)},
	{"use_alloc", cl.MemUseHostPtr | cl.MemAllocHostPtr, anyVersion},
	{"use_copy", cl.MemUseHostPtr | cl.MemCopyHostPtr, anyVersion},
	{"unknown", 1 << 62, anyVersion},
	{"unknown_and_valid", cl.MemReadWrite | cl.MemAllocHostPtr | 1<<62, anyVersion},
	{"immutable_empty", cl.MemImmutableEXT, immutability},
	{"immutable_read_write", immutableCopy | cl.MemReadWrite, immutability},
	{"immutable_write_only", immutableCopy | cl.MemWriteOnly, immutability},
	{"immutable_host_write", immutableCopy | cl.MemHostWriteOnly, immutability},
}

func createMistakes() []negative.Mistake[createArgs] {
	withFlags := func(flags cl.MemFlags, host bool) func(*harness.T, *createArgs) {
		return func(t *harness.T, a *createArgs) {
			if a.flags = flags; host {
				a.host = t.Host(a.size).Bytes
			}
		}
	}
	mistakes := []negative.Mistake[createArgs]{
		negative.If("null_context", "context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *createArgs) { a.context = 0 }),
		negative.If("size_0", "size is 0", cl.ErrInvalidBufferSize, func(_ *harness.T, a *createArgs) { a.size = 0 }),
		negative.If("size_above_limit", "size is above CL_DEVICE_MAX_MEM_ALLOC_SIZE", cl.ErrInvalidBufferSize,
			func(t *harness.T, a *createArgs) { a.size = beyondAnyAllocation(t) }).AdvisoryOn(limitIsOptional, mayRefuse),
		negative.If("size_max", "size is the largest size_t", cl.ErrInvalidBufferSize, func(_ *harness.T, a *createArgs) { a.size = -1 }).
			AdvisoryOn(limitIsOptional, mayRefuse),
		negative.If("use_without_ptr", "CL_MEM_USE_HOST_PTR has no host_ptr", cl.ErrInvalidHostPtr, withFlags(cl.MemUseHostPtr, false)),
		negative.If("copy_without_ptr", "CL_MEM_COPY_HOST_PTR has no host_ptr", cl.ErrInvalidHostPtr, withFlags(cl.MemCopyHostPtr, false)),
		negative.If("ptr_without_flag", "no flag asks for host_ptr", cl.ErrInvalidHostPtr, withFlags(0, true)),
		negative.If("ptr_with_alloc", "no flag asks for host_ptr", cl.ErrInvalidHostPtr, withFlags(cl.MemAllocHostPtr, true)),
	}
	for _, clash := range flagClashes {
		mistakes = append(mistakes, negative.If("flags_"+clash.name, "flags is "+clash.flags.String(), cl.ErrInvalidValue,
			withFlags(clash.flags, clash.flags&(cl.MemUseHostPtr|cl.MemCopyHostPtr) != 0)).Needs(clash.need))
	}
	return mistakes
}

const mayRefuse = "OpenCL 1.2 to 2.2 say only that a driver may give this error"

func limitIsOptional(d *harness.Device) bool { return d.AtLeast(1, 2) && !d.AtLeast(3, 0) }

// beyondAnyAllocation is one byte more than the device allows.
func beyondAnyAllocation(t *harness.T) int {
	if t.Device.MaxAlloc >= math.MaxInt {
		t.Skip("no size_t is above the device's largest allocation")
	}
	return int(t.Device.MaxAlloc) + 1
}
