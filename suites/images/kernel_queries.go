package images

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/kernels"
)

// The orders and the data types that OpenCL C 1.1 has constants for, and then that of depth images.
var (
	namedOrders = []cl.ChannelOrder{cl.OrderR, cl.OrderA, cl.OrderRG, cl.OrderRA, cl.OrderRGB, cl.OrderRGBA, cl.OrderBGRA, cl.OrderARGB,
		cl.OrderIntensity, cl.OrderLuminance, cl.OrderDepth}
	namedTypes = slices.DeleteFunc(slices.Clone(pixel.Types), func(t cl.ChannelType) bool { return t == cl.ChannelUnormInt1010102 })
)

func inLanguage[V fmt.Stringer](constants []V) string {
	var names []string
	for _, c := range constants {
		names = append(names, "CLK_"+strings.TrimPrefix(c.String(), "CL_"))
	}
	return strings.Join(names, ", ")
}

// argumentsKernel returns a kernel of the one program that the default cases of image arguments share, or of that of the thorough ones.
func argumentsKernel(t *harness.T, name string, thorough bool) cl.Kernel {
	orders, options := namedOrders, []string(nil)
	if !depthImages.Met(t.Device) {
		orders = orders[:len(orders)-1]
	}
	if readWriteImages.Met(t.Device) {
		options = []string{"-DHAS_READ_WRITE", "-cl-std=CL2.0"}
		if t.Device.AtLeast(3, 0) {
			options[1] = "-cl-std=CL3.0"
		}
	}
	if thorough {
		options = append(options, "-DTHOROUGH")
	}
	source := fmt.Sprintf("#define ORDERS %s\n#define DATA_TYPES %s\n%s%s", inLanguage(orders), inLanguage(namedTypes), kernels.ImageArguments, several.source())
	return t.Kernel(program(t, source, options...), name)
}

var declaredAccess = harness.NewAxis("access", harness.V("read_only", cl.MemReadOnly), harness.V("write_only", cl.MemWriteOnly, writes2DArray).Thorough())

// description is what a kernel finds out about an image.
type description struct {
	Size, Dim       [3]int32
	Order, DataType int32
}

// describe has a kernel query an image. The kernel may take images of other types too, which are of another size and format.
func describe(t *harness.T, image *imagemodel.Image) (d description) {
	name, images, at := "describe_"+declaredAccess.NameOf(t), []any{image.Mem}, 0
	switch {
	case image.Format.Order == cl.OrderDepth:
		require(t, depthImages)
		name += "_" + typeNamed(image.Type).name + "_depth"
	case image.Type == image3D:
		if declaredAccess.Of(t) == cl.MemWriteOnly {
			require(t, writes3D)
		}
		name += "_3d"
	default:
		require(t, openCL12)
		images = nil
		for i, other := range types[:5] {
			if other.kind == image.Type {
				images, at = append(images, image.Mem), i
			} else {
				images = append(images, plain(t, other.kind, cl.Vec{2, 2, 2}, rgbaInt16, declaredAccess.Of(t)).Mem)
			}
		}
	}
	answers := t.Buffer(cl.MemCopyHostPtr, len(images)*binary.Size(d))
	t.Must(t.Launch(t.Queue(), argumentsKernel(t, name, declaredAccess.Of(t) == cl.MemWriteOnly), 1, append([]any{answers.Mem}, images...)))
	harness.Must(binary.Decode(answers.Read(t)[at*binary.Size(d):], binary.LittleEndian, &d))
	return d
}

var _ = add(inKernel(spec.ImageQueries, "get_image_width, _height, _depth, _array_size and _dim give the size of the image", harness.Test{
	Name: "kernel_query_size",
	Axes: harness.Axes{imageType, declaredAccess},
	Run: func(t *harness.T) {
		kind := imageType.Of(t)
		for _, size := range []cl.Vec{usualSize, {1, 1, 2}, {1030, 3, 4}, {5, 255, 2}, {3, 2, 250}} {
			image := plain(t, kind, size, rgba8, declaredAccess.Of(t))
			got, dimensions := describe(t, image), map[cl.MemType]int{image2D: 2, image2DArray: 2, image3D: 3}[kind]
			t.As(result.WrongData, func() {
				for axis, want := range image.Size {
					harness.Equal(t, fmt.Sprintf("the size along axis %d", axis), int(got.Size[axis]), want)
				}
				for axis, want := range image.Size[:dimensions] {
					harness.Equal(t, fmt.Sprintf("component %d of get_image_dim", axis), int(got.Dim[axis]), want)
				}
			})
		}
	},
}))

var _ = add(inKernel(spec.ImageQueries, "get_image_channel_order and get_image_channel_data_type give the format of the image", harness.Test{
	Name: "kernel_query_format",
	Axes: harness.Axes{imageType, order, dataType, declaredAccess},
	Where: func(c harness.Case) bool {
		return isFormat(c) && slices.Contains(namedOrders, order.Of(c)) && slices.Contains(namedTypes, dataType.Of(c)) && isTypical(c)
	},
	Run: func(t *harness.T) {
		got := describe(t, plain(t, imageType.Of(t), cl.Vec{3, 2, 2}, formatOf(t), declaredAccess.Of(t)))
		t.As(result.WrongData, func() {
			harness.Equal(t, "get_image_channel_order", listed(namedOrders, got.Order), order.Of(t))
			harness.Equal(t, "get_image_channel_data_type", listed(namedTypes, got.DataType), dataType.Of(t))
		})
	},
}))

// listed returns 0 for a place that is not in the list.
func listed[V any](list []V, place int32) (value V) {
	if place >= 0 && int(place) < len(list) {
		return list[place]
	}
	return value
}

// isTypical keeps few formats, as some drivers compile a kernel anew for each. 2D images have every order and every data type.
func isTypical(c harness.Case) bool {
	switch o, data := order.Of(c), dataType.Of(c); {
	case o == cl.OrderDepth:
		return true
	case imageType.Of(c) == image2D:
		return o == cl.OrderRGBA || o == cl.OrderRGB || data == cl.ChannelUnormInt8
	default:
		return o == cl.OrderBGRA && data == cl.ChannelUnormInt8 || o == cl.OrderRGBA && data == cl.ChannelFloat || o == cl.OrderR && data == cl.ChannelSignedInt16
	}
}
