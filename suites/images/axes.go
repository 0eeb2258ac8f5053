package images

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/suites/internal/axes"
)

const (
	image1D       = cl.MemObjectImage1D
	image1DBuffer = cl.MemObjectImage1DBuffer
	image1DArray  = cl.MemObjectImage1DArray
	image2D       = cl.MemObjectImage2D
	image2DArray  = cl.MemObjectImage2DArray
	image3D       = cl.MemObjectImage3D
)

var (
	openCL12 = harness.OpenCL(1, 2)
	has3D    = harness.Requirement{What: "3D images", Met: func(d *harness.Device) bool {
		return !d.Embedded || limit(d, cl.InfoDeviceImage3DMaxDepth) > 0
	}}
)

// limit asks for a size_t, and count for a cl_uint.
func limit(d *harness.Device, name cl.DeviceInfo) int {
	return harness.Must(cl.Value[int](d.ID.Info(name)))
}

func count(d *harness.Device, name cl.DeviceInfo) int {
	return int(harness.Must(cl.Value[uint32](d.ID.Info(name))))
}

type namedType struct {
	name  string
	kind  cl.MemType
	needs harness.Needs
}

var types = []namedType{
	{"2d", image2D, nil},
	{"1d", image1D, harness.Needs{openCL12}},
	{"1d_buffer", image1DBuffer, harness.Needs{openCL12}},
	{"1d_array", image1DArray, harness.Needs{openCL12}},
	{"2d_array", image2DArray, harness.Needs{openCL12}},
	{"3d", image3D, harness.Needs{has3D}},
}

func typeNamed(kind cl.MemType) namedType {
	return types[slices.IndexFunc(types, func(n namedType) bool { return n.kind == kind })]
}

var imageType = axes.Of("type", types, func(n namedType) harness.Value[cl.MemType] { return harness.V(n.name, n.kind, n.needs...) })

// constants makes an axis of OpenCL constants, each named without the prefix.
func constants[V fmt.Stringer](name, prefix string, list ...V) *harness.Axis[V] {
	return axes.Of(name, list, func(v V) harness.Value[V] {
		return harness.V(strings.ToLower(strings.TrimPrefix(v.String(), prefix)), v)
	})
}

var (
	order    = constants("order", "CL_", pixel.Orders...)
	dataType = constants("data", "CL_", pixel.Types...)
)

func formatOf(c harness.Picker) pixel.Format { return pixel.Of(order.Of(c), dataType.Of(c)) }

// isFormat is a [harness.Test.Where] for a test that has the axes order and dataType.
// The formats that hardly any device has are tested on 2D images alone.
func isFormat(c harness.Case) bool {
	if !pixel.Exists(order.Of(c), dataType.Of(c)) {
		return false
	}
	switch kind := imageType.OrFirst(c); order.Of(c) {
	case cl.OrderDepth:
		return kind == image2D || kind == image2DArray
	case cl.OrderRx, cl.OrderRGx: // versions of the specification disagree on their layout
		return kind == image2D
	case cl.OrderBGRA, cl.OrderARGB, cl.OrderABGR: // old versions allow them 8-bit channels only
		return kind == image2D || formatOf(c).Size == 4
	}
	return true
}

var (
	rgba8     = pixel.Of(cl.OrderRGBA, cl.ChannelUnormInt8)
	rgbaInt16 = pixel.Of(cl.OrderRGBA, cl.ChannelSignedInt16)
	rgbaFloat = pixel.Of(cl.OrderRGBA, cl.ChannelFloat)
)

// pixelSize stands in for the format where nothing converts pixels.
var pixelSize = harness.NewAxis("pixel",
	harness.V("4", rgba8),
	harness.V("1", pixel.Of(cl.OrderR, cl.ChannelUnormInt8)),
	harness.V("2", pixel.Of(cl.OrderR, cl.ChannelUnormInt16)),
	harness.V("8", rgbaInt16),
	harness.V("16", rgbaFloat),
)

// box is a region of an image that has a size. A type with fewer axes takes the first of each.
type box struct{ size, origin, region cl.Vec }

var (
	usualSize = cl.Vec{13, 7, 5}
	inner     = box{usualSize, cl.Vec{3, 2, 1}, cl.Vec{7, 4, 3}}
)

var area = harness.NewAxis("region",
	harness.V("inner", inner),
	harness.V("whole", box{usualSize, cl.Vec{}, usualSize}),
	harness.V("far_corner", box{cl.Vec{261, 11, 4}, cl.Vec{2, 5, 2}, cl.Vec{259, 6, 2}}),
	harness.V("full_rows", box{cl.Vec{16, 8, 4}, cl.Vec{0, 1, 2}, cl.Vec{16, 4, 2}}),
	harness.V("one_slice", box{cl.Vec{16, 16, 4}, cl.Vec{4, 6, 3}, cl.Vec{5, 3, 1}}),
	harness.V("column", box{usualSize, cl.Vec{12, 0, 0}, cl.Vec{1, 7, 4}}),
)

// on cuts the box down to the axes of a type.
func (b box) on(kind cl.MemType) box {
	for axis := imagemodel.Axes(kind); axis < len(b.size); axis++ {
		b.size[axis], b.origin[axis], b.region[axis] = 1, 0, 1
	}
	return b
}

// padding gives the pitches of host memory. Each is in pixels or rows beyond the region's own.
type padding struct{ row, slice int }

// none passes a pitch of 0.
const none = -1

var (
	tight  = padding{none, none}
	padded = padding{3, 2}
)

var pitches = harness.NewAxis("pitch",
	harness.V("default", tight),
	harness.V("exact", padding{0, 0}),
	harness.V("rows", padding{5, none}),
	harness.V("slices", padding{none, 1}),
	harness.V("slices_and_rows", padded),
)

// of returns the pitches for a region of a shape.
func (p padding) of(s imagemodel.Shape, pixelSize int) (pitch cl.Pitch) {
	row, height := (s.Size[0]+max(p.row, 0))*pixelSize, s.Size[1]
	if s.Type == image1DArray {
		height = 1
	}
	if p.row != none {
		pitch.Row = row
	}
	if p.slice != none && imagemodel.HasSlices(s.Type) {
		pitch.Slice = row * (height + p.slice)
	}
	return pitch
}

// storage is the layout of the host memory that an image is made from.
var storage = harness.NewAxis("storage", harness.V("packed", tight), harness.V("padded", padded))

const fromHost = cl.MemUseHostPtr | cl.MemCopyHostPtr

// fits is a [harness.Test.Where] that leaves out the paddings that would change nothing.
func fits(c harness.Case) bool {
	kind := imageType.OrFirst(c)
	return (pitches.OrFirst(c).slice <= 0 || imagemodel.HasSlices(kind)) &&
		(storage.OrFirst(c) == tight || kind != image1DBuffer && axes.Flags.OrFirst(c)&fromHost != 0)
}

// specOf describes an image by those of the axes pixelSize, storage and the flags that the test has.
func specOf(t *harness.T, kind cl.MemType, size cl.Vec) imagemodel.Spec {
	shape, format := imagemodel.ShapeOf(kind, size), pixelSize.OrFirst(t)
	layout := storage.OrFirst(t)
	if kind == image1DArray {
		layout.slice = none // a driver that ignores it fails the test of creation, and no other
	}
	return imagemodel.Spec{
		Shape: shape, Format: format, Pitch: layout.of(shape, format.Size),
		Flags: axes.Flags.OrFirst(t) | axes.KernelAccess.OrFirst(t) | axes.HostAccess.OrFirst(t),
	}
}

// plain makes an image in one call, without padding.
func plain(t *harness.T, kind cl.MemType, size cl.Vec, format pixel.Format, flags cl.MemFlags) *imagemodel.Image {
	return imagemodel.New(t, imagemodel.Spec{Shape: imagemodel.ShapeOf(kind, size), Format: format, Flags: flags | cl.MemCopyHostPtr})
}
