package images

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/operation"
)

type (
	enqueueArgs    = negative.Enqueue
	side           = command.Place
	enqueueMistake = negative.Mistake[enqueueArgs]
)

// refusedSize is that of the images, and refusedRoom that of the buffers and the host memory.
// There is room for every region that is refused, so no second error applies.
var refusedSize = cl.Vec{6, 5, 4}

const refusedRoom = 2048

// use puts a new image on one side, and makes the region a pixel.
func use(t *harness.T, a *enqueueArgs, s *side, kind cl.MemType, flags cl.MemFlags) *imagemodel.Image {
	image := plain(t, kind, refusedSize, rgba8, flags)
	*s, a.Region, a.Unharmed = command.OfImage(image), &cl.Vec{1, 1, 1}, append(a.Unharmed, image)
	return image
}

// enqueueCall adds the mistakes that all image commands share.
func enqueueCall(op operation.Operation, mistakes ...[]enqueueMistake) negative.Call[enqueueArgs] {
	nullRegion := negative.BadValue("null_region", "region is NULL", func(_ *harness.T, a *enqueueArgs) { a.Region = nil }).ListedFrom(3, 0)
	return negative.OfOperation(op, func(t *harness.T, a *enqueueArgs) {
		*a.Args = command.Args{Blocking: true, MapFlags: cl.MapRead, RowPitch: new(int), SlicePitch: new(int)}
		if use(t, a, a.Own, image2D, 0); op.Other() == command.Image {
			use(t, a, a.Other, image2D, 0)
			return
		}
		*a.Other = cmp.Or(op.Other()&command.Buffer, command.Host).New(t, refusedRoom)
		a.Unharmed = append(a.Unharmed, a.Other.Whole)
	}, []enqueueMistake{nullRegion}, slices.Concat(mistakes...))
}

// role picks one image argument of a call.
type role struct {
	prefix, name string
	// ready returns the argument, having made any other image large enough for every region.
	ready func(*harness.T, *enqueueArgs, cl.MemType) *side
}

var onlyImage = role{"", "the image", func(_ *harness.T, a *enqueueArgs, _ cl.MemType) *side { return a.Own }}

func (r role) mistakes() []enqueueMistake {
	change := func(name, when string, code cl.Error, apply func(*harness.T, *enqueueArgs, *side)) enqueueMistake {
		return negative.If(r.prefix+name, fmt.Sprintf(when, r.name), code, func(t *harness.T, a *enqueueArgs) { apply(t, a, r.ready(t, a, image2D)) })
	}
	list := []enqueueMistake{
		change("null_image", "%s is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, _ *enqueueArgs, s *side) { s.Mem = 0 }),
		change("buffer_as_image", "%s is a buffer", cl.ErrInvalidMemObject, func(t *harness.T, _ *enqueueArgs, s *side) { s.Mem = t.Buffer(0, refusedRoom).Mem }).WrongKind(),
		change("foreign_image", "%s belongs to another context", cl.ErrInvalidContext, func(t *harness.T, _ *enqueueArgs, s *side) {
			t.InForeignContext(func() { s.Mem = plain(t, image2D, refusedSize, rgba8, 0).Mem })
		}),
		change("null_origin", "the origin in %s is NULL", cl.ErrInvalidValue, func(_ *harness.T, _ *enqueueArgs, s *side) { s.Origin = nil }).ListedFrom(3, 0),
		change("origin_wraps", "the origin in %s plus the region wraps around", cl.ErrInvalidValue, func(_ *harness.T, a *enqueueArgs, s *side) {
			s.Origin, a.Region[0] = &cl.Vec{-1, 2, 0}, 2 // a driver that accepts it stays inside the image
		}).OutOfBounds(),
	}
	for _, kind := range types {
		for axis := range len(refusedSize) {
			list = append(list, r.axisMistakes(kind, axis)...)
		}
	}
	return list
}

// axisMistakes are the wrong origins and regions along one axis of a type.
func (r role) axisMistakes(kind namedType, axis int) []enqueueMistake {
	along := "xyz"[axis : axis+1]
	wrong := func(name, when string, origin, region int, inLastRow bool) enqueueMistake {
		name = fmt.Sprintf("%s%s.%s.%s", r.prefix, name, kind.name, along)
		return negative.BadValue(name, fmt.Sprintf(when, r.name, along), func(t *harness.T, a *enqueueArgs) {
			s := r.ready(t, a, kind.kind)
			use(t, a, s, kind.kind, 0)
			for other := range imagemodel.Axes(kind.kind) {
				if inLastRow {
					s.Origin[other] = refusedSize[other] - 1
				}
			}
			s.Origin[axis], a.Region[axis] = origin, region
		}).Needs(kind.needs...)
	}
	const outside = "the region ends one past %s along %s"
	switch used := imagemodel.Axes(kind.kind); {
	case axis > used && kind.kind == image1DBuffer:
		return nil
	case axis >= used:
		return []enqueueMistake{
			wrong("unused_origin", "%s has no %s axis and the origin is not 0 there", 1, 1, true).Needs(noMipmaps).OutOfBounds(),
			wrong("unused_region", "%s has no %s axis and the region is not 1 there", 0, 2, true).OutOfBounds(),
		}
	}
	list := []enqueueMistake{wrong("outside", outside, refusedSize[axis]-1, 2, true).OutOfBounds()}
	if kind.kind == image2D && axis == 0 || kind.kind == image3D && axis == 1 {
		// A driver that only compares sizes in bytes takes this for the start of the next row or slice.
		list = append(list, wrong("spills", outside, refusedSize[axis]-1, 2, false).OutOfBounds())
	}
	if kind.kind == image2D && axis == 0 || kind.kind == image3D && axis == 2 {
		list = append(list, wrong("empty", "the region in %s is 0 along %s", 0, 0, false).Needs(openCL12))
	}
	return list
}

// With mipmaps, the first unused component of an origin is a level.
var noMipmaps = without("cl_khr_mipmap_image")

func without(extension string) harness.Requirement {
	return harness.Requirement{What: "this error, as it has " + extension, Met: func(d *harness.Device) bool { return !d.HasExtension(extension) }}
}

// forbidden are the mistakes of using an image against a host-access flag, its own or that of its buffer.
func forbidden(prefix string, flag cl.MemFlags, apply func(*enqueueArgs)) (list []enqueueMistake) {
	for _, flags := range []cl.MemFlags{flag, cl.MemHostNoAccess} {
		name := prefix + strings.ToLower(strings.TrimPrefix(flags.String(), "CL_MEM_"))
		for _, kind := range []cl.MemType{image2D, image1DBuffer} {
			list = append(list, negative.If(name+"."+typeNamed(kind).name, fmt.Sprintf("%v forbids it", flags), cl.ErrInvalidOperation,
				func(t *harness.T, a *enqueueArgs) {
					use(t, a, a.Own, kind, flags)
					apply(a)
				}).Needs(openCL12))
		}
	}
	return list
}

func transferMistakes(forbiddenBy cl.MemFlags) []enqueueMistake {
	list := []enqueueMistake{
		negative.BadValue("null_ptr", "ptr is NULL", func(_ *harness.T, a *enqueueArgs) { a.Other.Bytes = nil }),
		negative.FailedEvent,
	}
	for _, kind := range []cl.MemType{image1D, image2D} {
		list = append(list, negative.BadValue("slice_pitch."+typeNamed(kind).name, "the image is 1D or 2D and the slice pitch is not 0", func(t *harness.T, a *enqueueArgs) {
			use(t, a, a.Own, kind, 0)
			a.Other.Pitch.Slice = 64
		}).Needs(harness.OpenCL(3, 0)))
	}
	return append(list, forbidden("", forbiddenBy, func(*enqueueArgs) {})...)
}

var _ = add(
	enqueueCall(read, onlyImage.mistakes(), transferMistakes(cl.MemHostWriteOnly)).Test(),
	enqueueCall(write, onlyImage.mistakes(), transferMistakes(cl.MemHostReadOnly)).Test(),
	enqueueCall(fill, append(onlyImage.mistakes(), negative.BadValue("null_color", "fill_color is NULL", func(_ *harness.T, a *enqueueArgs) { a.Other.Bytes = nil }))).Test(),
	enqueueCall(toBuffer, onlyImage.mistakes(), bufferMistakes()).Test(),
	enqueueCall(fromBuffer, onlyImage.mistakes(), bufferMistakes()).Test(),
	copyErrors().Test(),
)

func bufferMistakes() []enqueueMistake {
	return []enqueueMistake{
		negative.If("null_buffer", "the buffer is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, a *enqueueArgs) { a.Other.Mem = 0 }),
		negative.If("image_as_buffer", "the buffer is an image", cl.ErrInvalidMemObject, func(t *harness.T, a *enqueueArgs) {
			a.Other.Mem = plain(t, image2D, refusedSize, rgba8, 0).Mem
		}).WrongKind(),
		negative.If("own_buffer", "the image is a 1D image on that buffer", cl.ErrInvalidMemObject, func(t *harness.T, a *enqueueArgs) {
			a.Other.Mem, a.Other.Offset = use(t, a, a.Own, image1DBuffer, 0).Buffer.Mem, 8
		}).Needs(openCL12),
		negative.If("foreign_buffer", "the buffer belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *enqueueArgs) {
			t.InForeignContext(func() { a.Other.Mem = t.Buffer(0, refusedRoom).Mem })
		}),
		negative.BadValue("offset_outside", "the offset is the buffer's size", func(_ *harness.T, a *enqueueArgs) { a.Other.Offset = refusedRoom }).OutOfBounds(),
		negative.BadValue("offset_wraps", "the offset plus the region's size wraps around", func(_ *harness.T, a *enqueueArgs) { a.Other.Offset = -rgba8.Size }).OutOfBounds(),
		negative.BadValue("buffer_too_small", "the region's last pixel is past the buffer", func(t *harness.T, a *enqueueArgs) {
			use(t, a, a.Own, image3D, 0)
			a.Region, a.Other.Offset = &cl.Vec{2, 2, 2}, refusedRoom-7*rgba8.Size
		}).Needs(has3D).OutOfBounds(),
	}
}

func copyErrors() negative.Call[enqueueArgs] {
	// The other image has a third axis only where the region needs one, as 3D images are optional.
	roomFor := func(t *harness.T, a *enqueueArgs, other *side, kind cl.MemType) {
		if kind != image2D || has3D.Met(t.Device) {
			use(t, a, other, image3D, 0)
		}
	}
	src := role{"src_", "the source", func(t *harness.T, a *enqueueArgs, kind cl.MemType) *side {
		roomFor(t, a, a.Own, kind)
		return a.Other
	}}
	dst := role{"dst_", "the destination", func(t *harness.T, a *enqueueArgs, kind cl.MemType) *side {
		roomFor(t, a, a.Other, kind)
		return a.Own
	}}
	mismatch := func(name string, order cl.ChannelOrder, data cl.ChannelType) enqueueMistake {
		return negative.If("other_"+name, "the formats differ in their "+name, cl.ErrImageFormatMismatch, func(t *harness.T, a *enqueueArgs) {
			a.Other.Mem = plain(t, image2D, refusedSize, pixel.Of(order, data), 0).Mem
		})
	}
	list := []enqueueMistake{
		mismatch("order", cl.OrderBGRA, cl.ChannelUnormInt8), mismatch("type", cl.OrderRGBA, cl.ChannelUnsignedInt8), mismatch("size", cl.OrderRGBA, cl.ChannelFloat),
	}
	for _, kind := range types {
		overlap := func(name string, shift int) enqueueMistake {
			return negative.If(name+"."+kind.name, "the regions are in one image and overlap", cl.ErrMemCopyOverlap, func(t *harness.T, a *enqueueArgs) {
				a.Src = command.OfImage(use(t, a, a.Own, kind.kind, 0))
				for axis := range imagemodel.Axes(kind.kind) {
					a.Other.Origin[axis], a.Own.Origin[axis], a.Region[axis] = 1, 1+shift, 2
				}
			}).Needs(kind.needs...)
		}
		list = append(list, overlap("overlap_same", 0), overlap("overlap_after", 1), overlap("overlap_before", -1))
	}
	return enqueueCall(operation.To(command.CopyImage, "copy"), src.mistakes(), dst.mistakes(), list)
}

var _ = add(mapErrors()...)

func mapErrors() []harness.Test {
	mapFor := func(flags cl.MapFlags) func(*enqueueArgs) { return func(a *enqueueArgs) { a.MapFlags = flags } }
	list := []enqueueMistake{
		negative.BadValue("unknown_flag", "map_flags has an undefined bit", func(_ *harness.T, a *enqueueArgs) { a.MapFlags |= 1 << 20 }),
		negative.BadValue("unknown_flag_alone", "map_flags is an undefined bit", func(_ *harness.T, a *enqueueArgs) { a.MapFlags = 1 << 20 }),
		negative.BadValue("invalidate_and_read", "CL_MAP_WRITE_INVALIDATE_REGION comes with CL_MAP_READ", func(_ *harness.T, a *enqueueArgs) {
			a.MapFlags = cl.MapWriteInvalidateRegion | cl.MapRead
		}),
		negative.BadValue("invalidate_and_write", "CL_MAP_WRITE_INVALIDATE_REGION comes with CL_MAP_WRITE", func(_ *harness.T, a *enqueueArgs) {
			a.MapFlags = cl.MapWriteInvalidateRegion | cl.MapWrite
		}),
		negative.BadValue("null_row_pitch", "image_row_pitch is NULL", func(_ *harness.T, a *enqueueArgs) { a.RowPitch = nil }),
		negative.If("overlapping_writes", "the region overlaps one that is mapped for writing", cl.ErrInvalidOperation, func(_ *harness.T, a *enqueueArgs) {
			harness.Must(a.Queue.MapImage(a.Own.Mem, true, cl.MapWrite, &cl.Vec{}, &cl.Vec{2, 2, 1}, a.RowPitch, nil))
			a.MapFlags, a.Own.Origin, a.Unharmed = cl.MapWrite, &cl.Vec{1, 1, 0}, nil
		}).Needs(openCL12),
		negative.FailedEvent,
	}
	for _, kind := range types {
		if imagemodel.HasSlices(kind.kind) {
			list = append(list, negative.BadValue("null_slice_pitch."+kind.name, "the image has slices and image_slice_pitch is NULL", func(t *harness.T, a *enqueueArgs) {
				use(t, a, a.Own, kind.kind, 0)
				a.SlicePitch = nil
			}).Needs(kind.needs...))
		}
	}
	call := enqueueCall(mapRegion, list,
		forbidden("read_", cl.MemHostWriteOnly, mapFor(cl.MapRead)), forbidden("write_", cl.MemHostReadOnly, mapFor(cl.MapWrite)),
		forbidden("invalidate_", cl.MemHostReadOnly, mapFor(cl.MapWriteInvalidateRegion)))
	ofImage := call
	ofImage.Name, ofImage.Mistakes, ofImage.HasErrcode = "map_image_errors", onlyImage.mistakes(), false
	ofUnmap := negative.OfOperation(unmap, func(t *harness.T, a *enqueueArgs) { *a.Args = mapNow(t, placeOf(t), cl.MapRead).Args })
	ofUnmap.Mistakes = []enqueueMistake{ // the buffers suite has the rest
		negative.BadValue("other_pointer", "the pointer is inside a mapping, but was not returned by a map", func(_ *harness.T, a *enqueueArgs) { a.Mapped += 4 }),
		negative.BadValue("other_image", "the pointer is from a map of another image", func(t *harness.T, a *enqueueArgs) { a.Dst.Mem = placeOf(t).Mem }),
	}
	return []harness.Test{call.Test(), ofImage.Test(), ofUnmap.Test()}
}
