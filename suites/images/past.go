package images

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
	"github.com/clconform/clconform/suites/internal/past"
	"github.com/clconform/clconform/suites/internal/queries"
)

var (
	_ = add(past.Tests(past.Subject{Memories: past.Images, Operations: past.ImageOperations})...)
	_ = add(past.FromHostMemory(command.Image))
)

// The commands' own kernels take 2D images only.
var withoutKernels = slices.DeleteFunc(slices.Clone(past.ImageOperations), func(op operation.Operation) bool {
	return op.Kernel != nil || !past.SuitsImage(op, image1DBuffer)
})

func imageAndBuffer(t *harness.T, flags cl.MemFlags) (image, buffer command.Place) {
	spec := imagemodel.Spec{Shape: imagemodel.ShapeOf(image1DBuffer, cl.Vec{1024}), Format: command.PlainFormat}
	under := t.PageAlignedBuffer(flags, spec.HostSize())
	return command.OfImage(imagemodel.OnBuffer(t, spec, under)), command.OfBuffer(under)
}

var _ = add(
	past.Aliases{Name: "buffer_changed", Needs: harness.Needs{openCL12}, Used: withoutKernels, Changed: past.BufferOperations, New: imageAndBuffer}.Test(),
	past.Aliases{Name: "image_changed", Needs: harness.Needs{openCL12}, Used: past.BufferOperations, Changed: withoutKernels,
		New: func(t *harness.T, flags cl.MemFlags) (buffer, image command.Place) {
			image, buffer = imageAndBuffer(t, flags)
			return buffer, image
		}}.Test(),
)

var (
	changeOfImage = operations.Axis("between", operation.Operation.Changes)
	readerOfImage = operations.Axis("op", func(op operation.Operation) bool { return op.Source || op.Role == command.Maps })
)

var _ = add(harness.Test{
	Name:  "past_kernel_read",
	Rule:  harness.Rule{Call: loadInKernel.Call, Spec: spec.ExecutionModel, Text: "reads the current pixels of any type of image, when they have been changed since it last read them"},
	Needs: kernelNeeds,
	Axes:  harness.Axes{imageType, changeOfImage},
	Where: func(c harness.Case) bool { return past.SuitsImage(changeOfImage.Of(c), imageType.Of(c)) },
	Run: func(t *harness.T) {
		p := placeOf(t)
		perform(t, loadInKernel, p)
		perform(t, changeOfImage.Of(t), p)
		perform(t, loadInKernel, p)
	},
})

var _ = add(readerOfImage.Test("gets the current pixels of any type of image, when a kernel has changed them since it last read them", harness.Test{
	Name:  "past_kernel_write",
	Rule:  harness.Rule{Spec: spec.ExecutionModel},
	Needs: kernelNeeds,
	Axes:  harness.Axes{imageType, readerOfImage},
	Where: func(c harness.Case) bool {
		return past.SuitsImage(readerOfImage.Of(c), imageType.Of(c)) && readerOfImage.Of(c) != loadInKernel
	},
	Run: func(t *harness.T) {
		p := placeOf(t)
		perform(t, readerOfImage.Of(t), p)
		perform(t, storeInKernel, p)
		perform(t, readerOfImage.Of(t), p)
	},
}))

var _ = add(harness.Test{
	Name:  "past_kernel_alias",
	Rule:  harness.Rule{Call: loadInKernel.Call, Spec: spec.ImageDescriptor, Text: "reads the current pixels of an image, when its buffer has been changed since it last read them"},
	Needs: kernelNeeds,
	Axes:  harness.Axes{viewType, changeOfBuffer},
	Run: func(t *harness.T) {
		t.FiniteData()
		p, c := whole(t, onBuffer(t)), changeOfBuffer.Of(t)
		const offset, size = 8, 36
		perform(t, loadInKernel, p)
		axes.Submit(t, t.Queue(), c.Plan(t, command.Args{Src: c.From.New(t, size), Dst: command.OfBuffer(p.Buffer).Range(offset, size), MapFlags: cl.MapWrite}))
		perform(t, loadInKernel, p)
	},
})

var (
	oldSampler = harness.NewAxis("old", harness.V("kept", false), harness.V("released", true))
	// Each of these differs from its predecessor in one property, and reads another pixel at samplerProbe.
	samplerSeries = []pixel.Sampler{
		{Addressing: cl.AddressClampToEdge, Filter: cl.FilterNearest},
		{Normalized: true, Addressing: cl.AddressClampToEdge, Filter: cl.FilterNearest},
		{Normalized: true, Addressing: cl.AddressRepeat, Filter: cl.FilterNearest},
		{Normalized: true, Addressing: cl.AddressMirroredRepeat, Filter: cl.FilterNearest},
	}
	samplerProbe, probedColumns = []pixel.Color{{1.3125, 0.5}}, []int{1, 7, 2, 5}
)

var _ = add(harness.Test{
	Name:  "past_sampler",
	Rule:  harness.Rule{Call: loadInKernel.Call, Spec: spec.AddressingAndFilter, Text: "samples with the sampler that is its argument now, when no other argument has been set since its last launch"},
	Needs: kernelNeeds,
	Axes:  harness.Axes{samplerCall, oldSampler},
	Run: func(t *harness.T) {
		const samplerArgument = 4
		image := plain(t, image2D, cl.Vec{8, 1}, rgba8, 0)
		var r reading
		for i, state := range samplerSeries {
			sampler := samplerCall.Of(t)(t, state)
			if i == 0 {
				r = planReading(t, image, sampler, byFloats, samplerProbe)
			} else {
				r.Launch.Values = nil
				t.Must(r.Launch.Kernel.SetArg(samplerArgument, sampler))
			}
			axes.Submit(t, t.Queue(), r.Step)
			r.check(t, pixel.Float, samplerProbe, func(_ int, got pixel.Color) (pixel.Color, bool) {
				return judgePixel(t, image, model.Vec{probedColumns[i]}, got)
			})
			if oldSampler.Of(t) {
				t.Must(sampler.Release())
			}
		}
	},
})

var _ = add(harness.Test{
	Name: "sampler_out_parameters",
	Rule: harness.Rule{Call: "clGetSamplerInfo", Text: queries.OptionalText},
	Axes: harness.Axes{samplerCall, axes.Errcode},
	Run: func(t *harness.T) {
		var sampler cl.Sampler
		axes.Errcode.Of(t)(func() { sampler = samplerCall.Of(t)(t, samplerSeries[2]) })
		names := append([]cl.SamplerInfo{cl.InfoSamplerReferenceCount, cl.InfoSamplerContext}, allProperties...)
		if t.Device.AtLeast(3, 0) {
			names = append(names, cl.InfoSamplerProperties)
		}
		for _, name := range names {
			queries.CheckForms(t, sampler.Info(name))
		}
	},
})
