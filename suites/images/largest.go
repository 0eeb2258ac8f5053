package images

import (
	"math"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/model"
)

// maxSize returns the device's limit along each axis of a type.
func maxSize(d *harness.Device, kind cl.MemType) cl.Vec {
	width, height, layers := cl.InfoDeviceImage2DMaxWidth, cl.InfoDeviceImage2DMaxHeight, cl.InfoDeviceImageMaxArraySize
	names := map[cl.MemType][]cl.DeviceInfo{
		image1D: {width}, image1DBuffer: {cl.InfoDeviceImageMaxBufferSize}, image1DArray: {width, layers},
		image2D: {width, height}, image2DArray: {width, height, layers},
		image3D: {cl.InfoDeviceImage3DMaxWidth, cl.InfoDeviceImage3DMaxHeight, cl.InfoDeviceImage3DMaxDepth},
	}[kind]
	size := cl.Vec{1, 1, 1}
	for axis, name := range names {
		size[axis] = limit(d, name)
	}
	return size
}

var _ = add(harness.Test{
	Name:  "longest",
	Rule:  harness.Rule{Call: "clCreateImage", Text: "makes a working image that is as long as the device allows along one axis"},
	Axes:  harness.Axes{imageType, along},
	Where: func(c harness.Case) bool { return typeHasAxis(c) && imageType.Of(c) != image1DBuffer },
	Run: func(t *harness.T) {
		size := cl.Vec{3, 2, 2}
		size[along.Of(t)] = maxSize(t.Device, imageType.Of(t))[along.Of(t)]
		checkCorners(t, imagemodel.ShapeOf(imageType.Of(t), size))
	},
})

var _ = add(harness.Test{
	Name:     "largest",
	Rule:     harness.Rule{Call: "clCreateImage", Text: "makes a working image of the largest size that fits an allocation, or runs out of resources"},
	Thorough: true,
	Axes:     harness.Axes{imageType, along},
	Where:    typeHasAxis,
	Run: func(t *harness.T) {
		// Enough to pass every 31-bit offset, and little enough to leave a shared machine usable.
		const most = 5 << 29
		kind, kept := imageType.Of(t), along.Of(t)
		size, pixels := maxSize(t.Device, kind), int(min(most, t.Device.MaxAlloc, t.Device.GlobalMem/4, math.MaxInt))/rgba8.Size
		for i := range size {
			axis := (kept + i) % len(size)
			size[axis] = max(1, min(size[axis], pixels))
			pixels /= size[axis]
		}
		if kind == image3D {
			size[2] = max(size[2], 2)
		}
		checkCorners(t, imagemodel.Shape{Type: kind, Size: size})
	},
})

// checkCorners has a sparse model. It writes a pixel at each corner and in the middle, and then reads them all.
func checkCorners(t *harness.T, shape imagemodel.Shape) {
	spec, desc := imagemodel.Spec{Shape: shape, Format: rgba8}.Resolve(t), shape.Desc()
	if spec.HostSize() > 64<<20 {
		t.MayRunOut()
	}
	if shape.Type == image1DBuffer {
		desc.Mem = harness.Must(t.Context().CreateBuffer(0, spec.HostSize(), nil))
	}
	image := harness.Must(spec.Create(spec.Flags, &spec.Format.ImageFormat, &desc, nil))
	origins := []cl.Vec{{shape.Size[0] / 2, shape.Size[1] / 2, shape.Size[2] / 2}}
	for corner := range model.Points(cl.Vec{2, 2, 2}) {
		for axis := range corner {
			corner[axis] *= shape.Size[axis] - 1
		}
		if !slices.Contains(origins, corner) {
			origins = append(origins, corner)
		}
	}
	one, written := cl.Vec{1, 1, 1}, t.Host(len(origins)*rgba8.Size)
	for i, origin := range origins {
		t.Must(t.Queue().WriteImage(image, true, &origin, &one, cl.Pitch{}, written.Bytes[i*rgba8.Size:]))
	}
	for i, origin := range origins {
		got := t.Host(rgba8.Size).Bytes
		t.Must(t.Queue().ReadImage(image, true, &origin, &one, cl.Pitch{}, got))
		t.Compare("the pixel", got, written.Want[i*rgba8.Size:][:rgba8.Size])
	}
}

var _ = add(anyOperation.Test("is right for a region of about a megabyte", harness.Test{
	Name: "megabyte",
	Axes: harness.Axes{anyOperation, imageType},
	Where: func(c harness.Case) bool {
		return anyOperation.Of(c).Kernel == nil && megabyteSizes[imageType.Of(c)] != cl.Vec{}
	},
	Run: func(t *harness.T) {
		kind := imageType.Of(t)
		b := box{size: megabyteSizes[kind], origin: cl.Vec{3, 2, 1}}
		for axis, most := range maxSize(t.Device, kind) {
			b.size[axis] = min(b.size[axis], most)
			b.region[axis] = b.size[axis] - b.origin[axis] - 1
		}
		p := within(t, plain(t, kind, b.size, rgbaFloat, 0), b)
		perform(t, anyOperation.Of(t), p)
		t.Check(p)
	},
}))

var megabyteSizes = map[cl.MemType]cl.Vec{image2D: {4111, 21, 1}, image2DArray: {23, 19, 263}, image3D: {19, 269, 21}}
