package images

import (
	"fmt"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/operation"
)

// signature is how many images a kernel reads and writes, and how many samplers it has.
type signature struct{ read, written, samplers int }

var several = signature{2, 2, 2}

// source has the kernel "gather". It reads a pixel of each image, then outside the first with each sampler, and writes a pixel of each other image.
func (s signature) source() string {
	var parameters, body strings.Builder
	for i := range s.read {
		fmt.Fprintf(&parameters, ", read_only image2d_t r%d", i)
		fmt.Fprintf(&body, "    found[%d] = read_imagef(r%[1]d, s0, (int2)(0));\n", i)
	}
	for i := range s.samplers {
		fmt.Fprintf(&parameters, ", sampler_t s%d", i)
		fmt.Fprintf(&body, "    found[%d] = read_imagef(r0, s%d, (int2)(-1, 0));\n", s.read+i, i)
	}
	for i := range s.written {
		fmt.Fprintf(&parameters, ", write_only image2d_t w%d", i)
		fmt.Fprintf(&body, "    write_imagef(w%d, (int2)(0), stored[%[1]d]);\n", i)
	}
	return fmt.Sprintf("kernel void gather(global float4 *found, global const float4 *stored%s) {\n%s}\n", &parameters, &body)
}

// most is the device's limit, or as many as leave room for the kernel's other arguments.
func most(d *harness.Device, name cl.DeviceInfo) int {
	const others, largestArgument, enough = 4, 8, 256
	return min(count(d, name), limit(d, cl.InfoDeviceMaxParameterSize)/largestArgument-others, enough)
}

var argumentCount = harness.NewAxis("count",
	harness.V("several", func(*harness.Device) signature { return several }),
	harness.V("most_read", func(d *harness.Device) signature { return signature{most(d, cl.InfoDeviceMaxReadImageArgs), 1, 1} }).Thorough(),
	harness.V("most_written", func(d *harness.Device) signature { return signature{1, most(d, cl.InfoDeviceMaxWriteImageArgs), 1} }).Thorough(),
	harness.V("most_samplers", func(d *harness.Device) signature { return signature{1, 1, most(d, cl.InfoDeviceMaxSamplers)} }).Thorough(),
)

var formatMix = harness.NewAxis("formats", harness.V("mixed", []pixel.Format{rgba8, rgbaFloat, pixel.Of(cl.OrderRGBA, cl.ChannelUnormInt16)}),
	harness.V("same", []pixel.Format{rgba8}))

var _ = add(inKernel("", "image and sampler arguments, up to the device's limits, are each the object that was set", harness.Test{
	Name: "kernel_arguments",
	Axes: harness.Axes{argumentCount, formatMix},
	Run: func(t *harness.T) {
		s, formats := argumentCount.Of(t)(t.Device), formatMix.Of(t)
		var objects []any
		var read []*imagemodel.Image
		var written []harness.Checker
		var stored []pixel.Color
		for i := range s.read {
			read = append(read, plain(t, image2D, cl.Vec{2, 2}, formats[i%len(formats)], cl.MemReadOnly))
			objects = append(objects, read[i].Mem)
		}
		for i := range s.samplers {
			objects = append(objects, harness.Must(t.Context().CreateSampler(false, []cl.AddressingMode{cl.AddressClampToEdge, cl.AddressClamp}[i%2], cl.FilterNearest)))
		}
		for i := range s.written {
			image := plain(t, image2D, cl.Vec{2, 2}, formats[i%len(formats)], cl.MemWriteOnly)
			objects, written, stored = append(objects, image.Mem), append(written, image), append(stored, image.Format.Exact(t.Random))
			copy(image.Want.Element(cl.Vec{}), image.Format.Encode(stored[i]))
		}
		found := t.Buffer(cl.MemCopyHostPtr, (s.read+s.samplers)*pixel.ColorSize)
		t.Must(t.Launch(t.Queue(), s.kernel(t), 1, append([]any{found.Mem, upload(t, pixel.Float, stored)}, objects...)))
		reading{colors: found}.check(t, pixel.Float, make([]pixel.Color, s.read+s.samplers), func(i int, got pixel.Color) (pixel.Color, bool) {
			if i < s.read {
				return judgePixel(t, read[i], cl.Vec{}, got)
			} else if (i-s.read)%2 == 0 {
				return judgePixel(t, read[0], cl.Vec{}, got)
			}
			return pixel.Color{}, got == pixel.Color{} // the border
		})
		t.Check(written...)
	},
}))

func (s signature) kernel(t *harness.T) cl.Kernel {
	if s == several {
		return argumentsKernel(t, "gather", false)
	}
	return t.Kernel(program(t, s.source()), "gather")
}

// readWrite is a test of read_write images, in the formats that a device with them must have.
func readWrite(test harness.Test, kernel func(*harness.T) cl.Kernel) harness.Test {
	where := test.Where
	test.Needs = harness.Needs{readWriteImages}
	test.Where = func(c harness.Case) bool {
		return isFormat(c) && (order.Of(c) == cl.OrderR || order.Of(c) == cl.OrderRGBA) && where(c)
	}
	test.Run = func(t *harness.T) { swapPixels(t, kernel) }
	return inKernel(spec.PixelConversion, "read_image and write_image on one read_write image get its pixels, and then change them", test)
}

func hasPlainSwap(c harness.Case) bool {
	return imageType.OrFirst(c) == image2D && formatOf(c).Kind() == pixel.Uint
}

// Each type and each kind of colour has a kernel of its own, which is slow to compile.
var _ = add(
	readWrite(harness.Test{Name: "kernel_read_write", Axes: harness.Axes{order, dataType}, Where: hasPlainSwap},
		func(t *harness.T) cl.Kernel { return argumentsKernel(t, "swap_plain", false) }),
	readWrite(harness.Test{
		Name: "kernel_read_write_format", Thorough: true, Axes: harness.Axes{imageType, dataType, order},
		Where: func(c harness.Case) bool { return !hasPlainSwap(c) },
	}, func(t *harness.T) cl.Kernel {
		suffix := map[pixel.Kind]string{pixel.Float: "_f", pixel.Int: "_i", pixel.Uint: "_ui"}[formatOf(t).Kind()]
		return argumentsKernel(t, "swap_"+imageType.NameOf(t)+suffix, true)
	}),
)

func swapPixels(t *harness.T, kernel func(*harness.T) cl.Kernel) {
	kind, format := imageType.OrFirst(t), formatOf(t)
	if kind == image3D {
		require(t, writes3D)
	}
	if !imagemodel.Supported(t, cl.MemKernelReadAndWrite, kind, format.ImageFormat) {
		t.Skip("the device lacks this format for read_write images of this type")
	}
	p := within(t, plain(t, kind, usualSize, format, cl.MemReadWrite), inner)
	pixels, coordinates := p.positions()
	stored := make([]pixel.Color, len(pixels))
	for i := range stored {
		stored[i] = format.Exact(t.Fixed)
	}
	found := t.Buffer(cl.MemCopyHostPtr, len(pixels)*pixel.ColorSize)
	t.Must(t.Launch(t.Queue(), kernel(t), len(pixels), []any{p.Mem, upload(t, pixel.Int, coordinates), upload(t, format.Kind(), stored), found.Mem}))
	reading{colors: found}.check(t, format.Kind(), coordinates, func(i int, got pixel.Color) (pixel.Color, bool) { return judgePixel(t, p.Image, pixels[i], got) })
	for i, at := range pixels {
		copy(p.Want.Element(at), format.Encode(stored[i]))
	}
	t.Check(p)
}

var _ = add(inKernel(spec.PixelConversion, "read_image without a sampler converts the pixels of any format", harness.Test{
	Name:  "kernel_read_samplerless",
	Axes:  harness.Axes{lookupForm},
	Pairs: harness.Axes{imageType, order, dataType},
	Where: func(c harness.Case) bool { return lookupForm.Of(c) == withoutSampler && isFormat(c) },
	Run: func(t *harness.T) {
		perform(t, loadInKernel, whole(t, imagemodel.New(t, conversionSpec(t, cl.MemReadOnly))))
	},
}))

var kernelOperation = operations.Axis("op", func(op operation.Operation) bool { return op.Kernel != nil })

var _ = add(kernelOperation.Test("reaches the far end of an image that is as long as the device allows along one axis", harness.Test{
	Name:  "kernel_longest",
	Needs: kernelNeeds,
	Axes:  harness.Axes{kernelOperation, imageType, along},
	Where: func(c harness.Case) bool { return typeHasAxis(c) && imageType.Of(c) != image1DBuffer },
	Run: func(t *harness.T) {
		const longest = 1 << 16
		kind, axis := imageType.Of(t), along.Of(t)
		b := box{size: cl.Vec{2, 2, 2}, region: cl.Vec{2, 2, 2}}
		b.size[axis] = min(maxSize(t.Device, kind)[axis], longest)
		b.origin[axis] = b.size[axis] - 2
		p := within(t, plain(t, kind, b.size, rgba8, 0), b)
		perform(t, kernelOperation.Of(t), p)
		t.Check(p)
	},
}))
