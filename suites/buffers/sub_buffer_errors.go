package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
)

type subBufferArgs struct {
	parent cl.Mem
	flags  cl.MemFlags
	kind   cl.BufferCreateType
	region *cl.Region
}

var _ = add(negative.Call[subBufferArgs]{
	Name: "sub_buffer_errors", Func: "clCreateSubBuffer", HasErrcode: true, Mistakes: subBufferMistakes(),
	Valid: func(t *harness.T) *subBufferArgs {
		return &subBufferArgs{parentWith(t, 0), 0, cl.BufferCreateTypeRegion, &cl.Region{Origin: t.Device.Align, Size: 64}}
	},
	Invoke: func(a *subBufferArgs) error {
		return negative.ErrorOf(a.parent.CreateSubBuffer(a.flags, a.kind, a.region))
	},
}.Test())

func parentWith(t *harness.T, flags cl.MemFlags) cl.Mem {
	return t.Buffer(flags|cl.MemCopyHostPtr, 3*t.Device.Align).Mem
}

func subBufferMistakes() []negative.Mistake[subBufferArgs] {
	region := func(name, when string, code cl.Error, of func(align int) cl.Region) negative.Mistake[subBufferArgs] {
		return negative.If(name, when, code, func(t *harness.T, a *subBufferArgs) { *a.region = of(t.Device.Align) })
	}
	const outside = "the region is out of bounds"
	mistakes := []negative.Mistake[subBufferArgs]{
		negative.If("parent_null", "buffer is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, a *subBufferArgs) { a.parent = 0 }),
		negative.If("parent_is_sub_buffer", "buffer is a sub-buffer", cl.ErrInvalidMemObject, func(t *harness.T, a *subBufferArgs) {
			a.parent = subBuffer(1, 0)(t, 0, 2*t.Device.Align).Mem
		}),
		negative.If("parent_is_image", "buffer is an image", cl.ErrInvalidMemObject, func(t *harness.T, a *subBufferArgs) {
			a.parent, a.region.Origin = newPicture(t, 0).Mem, 0
		}).Needs(harness.Images).WrongKind(),
		negative.If("unknown_type", "buffer_create_type is unknown", cl.ErrInvalidValue, func(_ *harness.T, a *subBufferArgs) { a.kind = 0x7fff }),
		negative.If("null_region", "buffer_create_info is NULL", cl.ErrInvalidValue, func(_ *harness.T, a *subBufferArgs) { a.region = nil }),
		region("size_0", "the region's size is 0", cl.ErrInvalidBufferSize, func(align int) cl.Region { return cl.Region{Origin: align} }),
		region("ends_outside", outside, cl.ErrInvalidValue, func(align int) cl.Region { return cl.Region{Origin: align, Size: 2*align + 1} }).OutOfBounds(),
		region("starts_outside", outside, cl.ErrInvalidValue, func(align int) cl.Region { return cl.Region{Origin: 4 * align, Size: 1} }).OutOfBounds(),
		region("origin_wraps", outside, cl.ErrInvalidValue, func(align int) cl.Region { return cl.Region{Origin: -align, Size: 2 * align} }).OutOfBounds(),
		region("size_wraps", outside, cl.ErrInvalidValue, func(align int) cl.Region { return cl.Region{Origin: align, Size: -1} }).Or(cl.ErrInvalidBufferSize).OutOfBounds(),
		misaligned("misaligned_1", func(int) int { return 1 }),
		misaligned("misaligned_half", func(align int) int { return align + align/2 }),
	}
	refuse := func(name string, parent, own cl.MemFlags, need harness.Requirement) {
		when := "flags is " + own.String()
		if parent != 0 {
			when += " and the parent has " + parent.String()
		}
		mistakes = append(mistakes, negative.If("flags_"+name, when, cl.ErrInvalidValue,
			func(t *harness.T, a *subBufferArgs) { a.parent, a.flags = parentWith(t, parent), own }).Needs(need))
	}
	refuse("use_host_ptr", 0, cl.MemUseHostPtr, anyVersion)
	refuse("alloc_host_ptr", 0, cl.MemAllocHostPtr, anyVersion)
	refuse("copy_host_ptr", 0, cl.MemCopyHostPtr, anyVersion)
	refuse("read_write_of_write_only", cl.MemWriteOnly, cl.MemReadWrite, anyVersion)
	refuse("read_only_of_write_only", cl.MemWriteOnly, cl.MemReadOnly, anyVersion)
	refuse("read_write_of_read_only", cl.MemReadOnly, cl.MemReadWrite, anyVersion)
	refuse("write_only_of_read_only", cl.MemReadOnly, cl.MemWriteOnly, anyVersion)
	refuse("host_read_of_host_write", cl.MemHostWriteOnly, cl.MemHostReadOnly, harness.OpenCL(1, 2))
	refuse("host_write_of_host_read", cl.MemHostReadOnly, cl.MemHostWriteOnly, harness.OpenCL(1, 2))
	refuse("host_read_of_no_access", cl.MemHostNoAccess, cl.MemHostReadOnly, harness.OpenCL(1, 2))
	refuse("host_write_of_no_access", cl.MemHostNoAccess, cl.MemHostWriteOnly, harness.OpenCL(1, 2))
	refuse("read_write_of_immutable", cl.MemImmutableEXT, cl.MemReadWrite, immutability)
	refuse("write_only_of_immutable", cl.MemImmutableEXT, cl.MemWriteOnly, immutability)
	refuse("host_write_of_immutable", cl.MemImmutableEXT, cl.MemHostWriteOnly, immutability)
	return mistakes
}

// misaligned works from the device's own alignment, which may be below [harness.Device.Align].
func misaligned(name string, origin func(align int) int) negative.Mistake[subBufferArgs] {
	return negative.If(name, "the origin suits no device's CL_DEVICE_MEM_BASE_ADDR_ALIGN", cl.ErrMisalignedSubBufferOffset,
		func(t *harness.T, a *subBufferArgs) {
			align := int(harness.Must(cl.Value[uint32](t.Device.ID.Info(cl.InfoDeviceMemBaseAddrAlign)))) / 8
			if align < 2 {
				t.Skip("every origin is aligned on this device")
			}
			a.region.Origin = origin(align)
		})
}
