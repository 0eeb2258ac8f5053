package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/internal/spec"
)

// conversionSize gives each type about 60 pixels.
func conversionSize(kind cl.MemType) cl.Vec {
	return [...]cl.Vec{1: {61, 1, 1}, 2: {11, 5, 1}, 3: {7, 3, 3}}[imagemodel.Axes(kind)]
}

func conversionSpec(t *harness.T, access cl.MemFlags) imagemodel.Spec {
	kind := imageType.OrFirst(t)
	spec := imagemodel.Spec{Shape: imagemodel.ShapeOf(kind, conversionSize(kind)), Format: formatOf(t), Flags: access | cl.MemCopyHostPtr}
	return spec.Resolve(t)
}

var _ = add(inKernel(spec.PixelConversion, "read_image gives each channel in its component, converted as precisely as its data type requires", harness.Test{
	Name:  "kernel_read_format",
	Axes:  harness.Axes{imageType, order, dataType, optimized},
	Where: isFormat,
	Run: func(t *harness.T) {
		perform(t, loadInKernel, whole(t, imagemodel.New(t, conversionSpec(t, cl.MemReadOnly))))
	},
}))

var _ = add(inKernel(spec.PixelConversion, "read_image gives the ends of a normalized range exactly, and keeps zeros, infinities, NaNs and half denormals", harness.Test{
	Name:  "kernel_read_edges",
	Axes:  harness.Axes{order, dataType},
	Where: func(c harness.Case) bool { return isFormat(c) && formatOf(c).Kind() == pixel.Float },
	Run: func(t *harness.T) {
		spec := conversionSpec(t, cl.MemReadOnly)
		requireInfNaN(t, spec.Format)
		perform(t, loadInKernel, whole(t, imagemodel.NewWith(t, spec, spec.Format.EdgePixels())))
	},
}))

// requireInfNaN skips on an embedded device whose floats need not be infinite or NaN.
func requireInfNaN(t *harness.T, format pixel.Format) {
	if t.Device.Embedded && format.Kind() == pixel.Float {
		if harness.Must(cl.Value[cl.FPConfig](t.Device.ID.Info(cl.InfoDeviceSingleFPConfig)))&cl.FPInfNan == 0 {
			t.Skip("the device lacks infinities and NaNs")
		}
	}
}

var _ = add(inKernel(spec.PixelConversion, "write_image stores each component in its channel, rounded as its data type requires", harness.Test{
	Name:  "kernel_write_format",
	Axes:  harness.Axes{imageType, order, dataType, optimized},
	Where: isFormat,
	Run: func(t *harness.T) {
		image := imagemodel.New(t, conversionSpec(t, cl.MemWriteOnly))
		colors := make([]pixel.Color, image.Size[0]*image.Size[1]*image.Size[2])
		for i := range colors {
			colors[i] = image.Format.Inside(t.Fixed) // so that a bug in a few values always fails the same cases
		}
		checkWriting(t, whole(t, image), colors)
	},
}))

var _ = add(inKernel(spec.PixelConversion, "write_image saturates what an integer channel cannot hold, and keeps zeros, infinities and NaNs in a floating-point one", harness.Test{
	Name:  "kernel_write_extremes",
	Axes:  harness.Axes{order, dataType},
	Where: isFormat,
	Run: func(t *harness.T) {
		spec := conversionSpec(t, cl.MemWriteOnly)
		requireInfNaN(t, spec.Format)
		colors := spec.Format.Extremes(t.Random)
		spec.Size = cl.Vec{len(colors), 1, 1}
		checkWriting(t, whole(t, imagemodel.New(t, spec)), colors)
	},
}))

func checkWriting(t *harness.T, p place, colors []pixel.Color) {
	planWriting(t, p, colors).Start(p.queue, cl.Events{})
	got := p.Read(t)
	pixels, _ := p.positions()
	var wrong []int
	for i, at := range pixels {
		if !p.Format.MayStore(colors[i], got.Element(at)) {
			wrong = append(wrong, i)
		}
	}
	if len(wrong) > 0 {
		color, stored := colors[wrong[0]], got.Element(pixels[wrong[0]])
		t.Reject(stored, "%d of %d pixels that the kernel wrote are wrong\nat    %v, from the colour %v\nwant  % x\ngot   % x",
			len(wrong), len(pixels), pixels[wrong[0]], color, p.Format.Encode(color), stored)
	}
}
