package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
)

var imagesOnBuffers = harness.Requirement{What: "2D images on buffers", Met: func(d *harness.Device) bool {
	return d.HasExtension("cl_khr_image2d_from_buffer") || d.AtLeast(2, 0) && !d.AtLeast(3, 0)
}}

var (
	viewType = harness.NewAxis("type", harness.V("1d_buffer", image1DBuffer, openCL12), harness.V("2d", image2D, imagesOnBuffers))
	// backing is how many alignments into its parent the buffer starts, if it is a sub-buffer.
	backing = harness.NewAxis("on", harness.V("buffer", none), harness.V("sub_start", 0), harness.V("sub_middle", 2))
)

// onBuffer makes an image on a buffer that is larger than it, by those of the axes backing and axes.Flags that the test has.
func onBuffer(t *harness.T) *imagemodel.Image {
	spec := imagemodel.Spec{Shape: imagemodel.ShapeOf(viewType.Of(t), usualSize), Format: requiredFormat(t)}
	alignment := t.Device.Align
	if imagesOnBuffers.Met(t.Device) {
		alignment = max(alignment, count(t.Device, cl.InfoDeviceImageBaseAddressAlignment)*spec.Format.Size)
	}
	if spec.Type == image2D {
		spec.Pitch.Row = roundUp(spec.Size[0]+1, max(1, count(t.Device, cl.InfoDeviceImagePitchAlignment))) * spec.Format.Size
	}
	size, flags := spec.HostSize()+48, axes.Flags.OrFirst(t)
	if backing.OrFirst(t) == none {
		return imagemodel.OnBuffer(t, spec, t.PageAlignedBuffer(flags, size))
	}
	origin := backing.Of(t) * alignment
	return imagemodel.OnBuffer(t, spec, t.SubBuffer(t.PageAlignedBuffer(flags, origin+size+99), 0, origin, size))
}

var _ = add(anyOperation.Test("on an image that was made on a buffer uses the buffer's bytes, and changes no others", harness.Test{
	Name: "alias_image",
	Rule: harness.Rule{Spec: spec.ImageDescriptor},
	Axes: harness.Axes{backing, viewType, anyOperation},
	Run: func(t *harness.T) {
		image := onBuffer(t)
		perform(t, anyOperation.Of(t), within(t, image, inner))
		t.Check(image.Buffer, image)
	},
}))

var changeOfBuffer = harness.NewAxis("op",
	harness.V("write", command.WriteBuffer), harness.V("copy", command.CopyBuffer), harness.V("fill", command.FillBuffer), harness.V("map", command.MapBuffer))

var _ = add(harness.Test{
	Name:  "alias_buffer",
	Rule:  harness.Rule{Call: "clCreateImage", Text: "on a buffer or sub-buffer gives an image that shows its bytes, and later changes to them"},
	Axes:  harness.Axes{backing, viewType, changeOfBuffer, axes.Flags},
	Where: func(c harness.Case) bool { return backing.Of(c) != 0 || axes.Flags.Of(c) == 0 },
	Run: func(t *harness.T) {
		t.FiniteData()
		image := onBuffer(t)
		t.Check(image)
		const offset, size = 8, 36
		for buffer := image.Buffer; buffer != nil; buffer = buffer.Parent {
			start := offset
			if buffer != image.Buffer {
				start += image.Buffer.Origin
			}
			c := changeOfBuffer.Of(t)
			axes.Submit(t, t.Queue(), c.Plan(t, command.Args{Src: c.From.New(t, size), Dst: command.OfBuffer(buffer).Range(start, size), MapFlags: cl.MapWrite}))
			t.Check(image)
		}
	},
})
