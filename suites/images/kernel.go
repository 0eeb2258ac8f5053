package images

import (
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/kernels"
)

var kernelNeeds = harness.Needs{harness.Compiler, harness.LittleEndian}

var (
	writes3D      = harness.Extension("cl_khr_3d_image_writes")
	writes2DArray = harness.Requirement{What: "writes to 2D image arrays", Met: func(d *harness.Device) bool {
		return d.AtLeast(1, 2) && (!d.Embedded || d.AtLeast(2, 0) || d.HasExtension("cles_khr_2d_image_array_writes"))
	}}
	depthImages = harness.Extension("cl_khr_depth_images")
)

var macros = []struct {
	option string
	need   harness.Requirement
}{
	{"-DHAS_1_2", openCL12}, {"-DHAS_3D", has3D}, {"-DHAS_3D_WRITES", writes3D},
	{"-DHAS_2D_ARRAY_WRITES", writes2DArray}, {"-DHAS_DEPTH", depthImages},
}

// inKernel completes a test of the kernel language. Its text starts with the built-in function.
func inKernel(section, text string, test harness.Test) harness.Test {
	test.Rule, test.Needs = harness.Rule{Call: command.NDRangeKernel.Call, Spec: section, Text: "runs a kernel whose " + text}, slices.Concat(kernelNeeds, test.Needs)
	return test
}

func require(t *harness.T, need harness.Requirement) {
	if !need.Met(t.Device) {
		t.Skip("the device lacks %s", need.What)
	}
}

// optimized is off by default on a CPU, whose compiler takes seconds to inline a software sampler.
// Other devices always get optimized kernels.
var optimized = harness.NewAxis("build", harness.V("quick", false), harness.V("optimized", true).Thorough()).Implicit()

// kernelFor returns the kernel that reads or writes the image.
func kernelFor(t *harness.T, verb string, image *imagemodel.Image) cl.Kernel {
	name := verb + "_" + typeNamed(image.Type).name
	if image.Format.Order == cl.OrderDepth {
		require(t, depthImages)
		name += "_depth"
	}
	return t.Kernel(program(t, kernels.Images), name)
}

func program(t *harness.T, source string, options ...string) harness.Program {
	for _, m := range macros {
		if m.need.Met(t.Device) {
			options = append(options, m.option)
		}
	}
	if t.Device.Type&cl.DeviceTypeCPU != 0 && !optimized.OrFirst(t) {
		options = append(options, "-cl-opt-disable")
	}
	return harness.Program{Source: source, Options: strings.Join(options, " ")}
}

// upload makes a buffer of colours or coordinates.
func upload(t *harness.T, kind pixel.Kind, vectors []pixel.Color) (buffer cl.Mem) {
	data := make([]byte, 0, len(vectors)*pixel.ColorSize)
	for _, v := range vectors {
		data = append(data, kind.Bytes(v)...)
	}
	t.Helper(func() {
		host := t.Host(len(data)).Bytes
		t.Store(host, data)
		buffer = harness.Must(t.Context().CreateBuffer(cl.MemReadOnly|cl.MemCopyHostPtr, len(data), host))
	})
	return buffer
}

// positions lists the region's pixels, and the same as coordinates for a kernel.
func (p place) positions() (pixels []cl.Vec, coordinates []pixel.Color) {
	for at := range model.Points(p.region) {
		var coordinate pixel.Color
		for axis := range at {
			at[axis] += p.origin[axis]
			coordinate[axis] = float64(at[axis])
		}
		pixels, coordinates = append(pixels, at), append(coordinates, coordinate)
	}
	return pixels, coordinates
}

// lookup is the form of a call to read_image, numbered as in the kernels.
type lookup uint32

const (
	byIntegers lookup = iota
	byFloats
	withoutSampler
)

// reading is a planned launch that reads an image at some coordinates.
type reading struct {
	*command.Step
	colors *harness.Buffer
}

func planReading(t *harness.T, image *imagemodel.Image, sampler cl.Sampler, how lookup, coordinates []pixel.Color) reading {
	kind := pixel.Int
	if how == byFloats {
		kind = pixel.Float
	}
	kernel, colors := kernelFor(t, "read", image), t.Buffer(cl.MemCopyHostPtr, len(coordinates)*pixel.ColorSize)
	args := []any{image.Mem, upload(t, kind, coordinates), colors.Mem, uint32(image.Format.Kind()), sampler, uint32(how)}
	return reading{command.Launch{Kernel: kernel, Items: len(coordinates), Values: args}.Plan(t), colors}
}

// check asks for a verdict on each colour that was read. Judge returns the colour that it expects.
func (r reading) check(t *harness.T, kind pixel.Kind, coordinates []pixel.Color, judge func(i int, got pixel.Color) (want pixel.Color, ok bool)) {
	results := slices.Collect(slices.Chunk(r.colors.Read(t), pixel.ColorSize))
	var wrong []int
	for i, result := range results {
		if _, ok := judge(i, kind.Color(result)); !ok {
			wrong = append(wrong, i)
		}
	}
	if len(wrong) > 0 {
		first := wrong[0]
		got := kind.Color(results[first])
		want, _ := judge(first, got)
		t.Reject(results[first], "%d of %d colours that the kernel read are wrong\nat    %v\nwant  %v\ngot   %v", len(wrong), len(results), coordinates[first], want, got)
	}
}

func judgePixel(t *harness.T, image *imagemodel.Image, at cl.Vec, got pixel.Color) (want pixel.Color, ok bool) {
	precision := pixel.FullProfile
	if t.Device.Embedded {
		precision = pixel.EmbeddedProfile
	}
	return image.Format.Decode(image.Want.Element(at)), image.Format.MayRead(image.Want.Element(at), got, precision)
}

var lookupForm = harness.NewAxis("lookup", harness.V("sampler", byIntegers), harness.V("no_sampler", withoutSampler, openCL12))

func planLoad(t *harness.T, p place) *command.Step {
	how := lookupForm.OrFirst(t)
	if p.Type == image1DBuffer {
		how = withoutSampler
	}
	pixels, coordinates := p.positions()
	sampler := harness.Must(t.Context().CreateSampler(false, cl.AddressNone, cl.FilterNearest))
	r := planReading(t, p.Image, sampler, how, coordinates)
	r.Other = harness.CheckerFunc(func() {
		r.check(t, p.Format.Kind(), coordinates, func(i int, got pixel.Color) (pixel.Color, bool) { return judgePixel(t, p.Image, pixels[i], got) })
	})
	return r.Step
}

func planStore(t *harness.T, p place) *command.Step {
	pixels, _ := p.positions()
	colors := make([]pixel.Color, len(pixels))
	for i, at := range pixels {
		colors[i] = p.Format.Exact(t.Random)
		copy(p.Want.Element(at), p.Format.Encode(colors[i]))
	}
	return planWriting(t, p, colors)
}

// planWriting plans a launch that writes a colour to each of the region's pixels. It leaves the model alone.
func planWriting(t *harness.T, p place, colors []pixel.Color) *command.Step {
	switch {
	case p.Flags&cl.MemReadOnly != 0:
		t.Skip("the device cannot write this format to this type of image")
	case p.Type == image3D:
		require(t, writes3D)
	case p.Type == image2DArray:
		require(t, writes2DArray)
	}
	if p.Format.SRGB() {
		require(t, harness.Extension("cl_khr_srgb_image_writes"))
	}
	_, coordinates := p.positions()
	kernel := kernelFor(t, "write", p.Image)
	args := []any{p.Mem, upload(t, pixel.Int, coordinates), upload(t, p.Format.Kind(), colors), uint32(p.Format.Kind())}
	return command.Launch{Kernel: kernel, Items: len(colors), Values: args}.Plan(t)
}
