package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/suites/internal/negative"
)

type samplerArgs struct {
	context cl.Context
	state   pixel.Sampler
	extra   []cl.SamplerProperty
}

func samplerErrors(name, function string, need harness.Requirement, invoke func(*samplerArgs) (cl.Sampler, error), more ...negative.Mistake[samplerArgs]) harness.Test {
	return negative.Call[samplerArgs]{
		Name: name, Func: function, Needs: harness.Needs{need}, HasErrcode: true,
		Valid:  func(t *harness.T) *samplerArgs { return &samplerArgs{context: t.Context(), state: stateOf(t)} },
		Invoke: func(a *samplerArgs) error { return negative.ErrorOf(invoke(a)) },
		Mistakes: append(more,
			negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *samplerArgs) { a.context = 0 }),
			negative.BadValue("addressing", "the addressing mode is undefined", func(_ *harness.T, a *samplerArgs) { a.state.Addressing = 0x7fff }),
			negative.BadValue("filter", "the filter mode is undefined", func(_ *harness.T, a *samplerArgs) { a.state.Filter = 0x7fff }),
		),
	}.Test()
}

var _ = add(samplerErrors("sampler_errors", "clCreateSampler", harness.Images, func(a *samplerArgs) (cl.Sampler, error) {
	return a.context.CreateSampler(a.state.Normalized, a.state.Addressing, a.state.Filter)
}))

var _ = add(samplerErrors("sampler_with_properties_errors", "clCreateSamplerWithProperties", openCL20,
	func(a *samplerArgs) (cl.Sampler, error) {
		return a.context.CreateSamplerWithProperties(append(a.extra, properties(a.state, allProperties)...))
	},
	negative.BadValue("unknown_property", "a property is not supported", func(_ *harness.T, a *samplerArgs) { a.extra = []cl.SamplerProperty{0x7fff, 1} }),
	repeated("coords", normalizedCoords), repeated("addressing", addressingMode), repeated("filter", filterMode),
))

func repeated(name string, property cl.SamplerInfo) negative.Mistake[samplerArgs] {
	return negative.BadValue("repeated_"+name, property.String()+" is given twice", func(_ *harness.T, a *samplerArgs) {
		a.extra = []cl.SamplerProperty{cl.SamplerProperty(property), cl.SamplerProperty(valueOf(a.state, property))}
	})
}

func validSampler(t *harness.T) *cl.Sampler { return new(samplerCall.OrFirst(t)(t, stateOf(t))) }

var _ = add(samplerCountErrors("sampler_retain_errors", "clRetainSampler", cl.Sampler.Retain),
	samplerCountErrors("sampler_release_errors", "clReleaseSampler", cl.Sampler.Release))

func samplerCountErrors(name, function string, invoke func(cl.Sampler) error) harness.Test {
	return negative.Call[cl.Sampler]{
		Name: name, Func: function, Valid: validSampler, Invoke: func(s *cl.Sampler) error { return invoke(*s) },
		Mistakes: []negative.Mistake[cl.Sampler]{
			negative.If("null_sampler", "the sampler is NULL", cl.ErrInvalidSampler, func(_ *harness.T, s *cl.Sampler) { *s = 0 }),
		},
	}.Test()
}

// infoArgs is a query. A buffer that is too small is the matter of the size tests.
type infoArgs[Object, Name any] struct {
	object Object
	name   Name
}

func infoErrors[Object any, Name ~uint32](name, function string, info func(Object, Name) cl.Query, valid func(*harness.T) *infoArgs[Object, Name], mistakes ...negative.Mistake[infoArgs[Object, Name]]) harness.Test {
	return negative.Call[infoArgs[Object, Name]]{
		Name: name, Func: function, Valid: valid,
		Invoke:   func(a *infoArgs[Object, Name]) error { return info(a.object, a.name).Raw(64, make([]byte, 64), nil) },
		Mistakes: append(mistakes, negative.BadValue("unknown_name", "param_name is undefined", func(_ *harness.T, a *infoArgs[Object, Name]) { a.name = 0x7fff })),
	}.Test()
}

type (
	samplerInfoArgs = infoArgs[cl.Sampler, cl.SamplerInfo]
	imageInfoArgs   = infoArgs[cl.Mem, cl.ImageInfo]
)

var _ = add(
	infoErrors("sampler_info_errors", "clGetSamplerInfo", cl.Sampler.Info, func(t *harness.T) *samplerInfoArgs { return &samplerInfoArgs{*validSampler(t), filterMode} },
		negative.If("null_sampler", "the sampler is NULL", cl.ErrInvalidSampler, func(_ *harness.T, a *samplerInfoArgs) { a.object = 0 })),
	infoErrors("info_errors", "clGetImageInfo", cl.Mem.ImageInfo, func(t *harness.T) *imageInfoArgs { return &imageInfoArgs{placeOf(t).Mem, cl.InfoImageWidth} },
		negative.If("null_image", "the image is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, a *imageInfoArgs) { a.object = 0 }),
		negative.If("buffer_as_image", "the image is a buffer", cl.ErrInvalidMemObject, func(t *harness.T, a *imageInfoArgs) { a.object = t.Buffer(0, 64).Mem }).WrongKind()),
)

type formatsArgs struct {
	context  cl.Context
	flags    cl.MemFlags
	kind     cl.MemType
	capacity int
}

var _ = add(negative.Call[formatsArgs]{
	Name: "formats_errors", Func: "clGetSupportedImageFormats",
	Valid: func(t *harness.T) *formatsArgs { return &formatsArgs{t.Context(), cl.MemReadOnly, image2D, 4} },
	Invoke: func(a *formatsArgs) error {
		return a.context.GetSupportedImageFormats(a.flags, a.kind, a.capacity, make([]cl.ImageFormat, 1024), new(uint32))
	},
	Mistakes: []negative.Mistake[formatsArgs]{
		negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *formatsArgs) { a.context = 0 }),
		negative.BadValue("flags_unknown", "the flags have an undefined bit", func(_ *harness.T, a *formatsArgs) { a.flags |= 1 << 62 }),
		negative.BadValue("flags_read_and_write_only", "the flags exclude each other", func(_ *harness.T, a *formatsArgs) { a.flags |= cl.MemWriteOnly }),
		negative.BadValue("type_buffer", "image_type is CL_MEM_OBJECT_BUFFER", func(_ *harness.T, a *formatsArgs) { a.kind = cl.MemObjectBuffer }),
		negative.BadValue("no_entries", "num_entries is 0 and image_formats is not NULL", func(_ *harness.T, a *formatsArgs) { a.capacity = 0 }),
	},
}.Test())
