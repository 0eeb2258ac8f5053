package programs

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

// setting is the arguments of clSetKernelArg.
type setting struct {
	kernel      cl.Kernel
	index, size int
	value       any
	// unchanged, if set, must still run with the arguments that it had.
	unchanged *bound
}

// aimed sets a parameter of a kernel whose arguments are all set.
func aimed(p *probe, what string, size int, value func(*harness.T) any) func(*harness.T, *setting) {
	return func(t *harness.T, s *setting) {
		b := bind(t, p)
		*s = setting{b.kernel, p.index(p.find(what)), size, value(t), b}
	}
}

func noValue(*harness.T) any     { return nil }
func someBytes(t *harness.T) any { return t.Host(128).Bytes }

// The handles have room after them, for a driver that takes a wrong size.
func bufferHandle(t *harness.T) any  { return &[2]cl.Mem{t.Buffer(0, 64).Mem} }
func samplerHandle(t *harness.T) any { return &[2]cl.Sampler{newSampler(t, false)} }

func imageHandle(flags cl.MemFlags) func(*harness.T) any {
	return func(t *harness.T) any {
		image, _ := newImage(t, flags)
		return &[2]cl.Mem{image}
	}
}

func foreign(value func(*harness.T) any) func(*harness.T) any {
	return func(t *harness.T) (made any) {
		t.InForeignContext(func() { made = value(t) })
		return made
	}
}

func wrongSize(name string, p *probe, what string, size int, value func(*harness.T) any) negative.Mistake[setting] {
	m := negative.If(name, "the size is not that of the "+what+" argument", cl.ErrInvalidArgSize, aimed(p, what, size, value))
	if p == pictured {
		return m.Needs(harness.Images)
	}
	return m
}

// wrongObject allows CL_INVALID_ARG_VALUE too, which older revisions of the specification list for any value that is not valid.
func wrongObject(name, when string, code cl.Error, p *probe, what string, value func(*harness.T) any) negative.Mistake[setting] {
	return negative.If(name, when, code, aimed(p, what, queries.Word, value)).Or(cl.ErrInvalidArgValue).Needs(harness.Images)
}

const onlyLatest = "only the latest revisions of the specification list this error"

var _ = add(negative.Call[setting]{
	Name: "argument_errors", Func: setArg,
	Valid: func(t *harness.T) *setting {
		return &setting{kernel: newKernel(t, commonProbes(), mixed.name), index: mixed.index(mixed.find("int")), size: 4, value: t.Host(4).Bytes}
	},
	Invoke: func(s *setting) error { return s.kernel.SetArgAt(s.index, s.size, s.value) },
	Unharmed: func(t *harness.T, s *setting) {
		if s.unchanged != nil {
			s.unchanged.run(t)
		}
	},
	Mistakes: []negative.Mistake[setting]{
		negative.If("null_kernel", "the kernel is NULL", cl.ErrInvalidKernel, func(_ *harness.T, s *setting) { s.kernel = 0 }),
		negative.If("index_past_last", "the index is the number of arguments", cl.ErrInvalidArgIndex, func(t *harness.T, s *setting) {
			aimed(mixed, "int", 4, someBytes)(t, s)
			s.index++
		}),
		negative.If("index_huge", "the index is the largest number", cl.ErrInvalidArgIndex, func(_ *harness.T, s *setting) { s.index = -1 }),
		negative.If("no_arguments", "the kernel has no arguments", cl.ErrInvalidArgIndex, func(t *harness.T, s *setting) {
			s.kernel, s.index = newKernel(t, workItems, "no_arguments"), 0
		}),
		wrongSize("int_empty", mixed, "int", 0, someBytes),
		wrongSize("int_short", mixed, "int", 2, someBytes),
		wrongSize("int_long", mixed, "int", 8, someBytes),
		wrongSize("char_long", mixed, "char", 4, someBytes),
		wrongSize("vector_short", mixed, "uint16", 32, someBytes),
		wrongSize("vector_unpadded", mixed, "float3", 12, someBytes),
		wrongSize("struct_short", withStruct, "struct", 8, someBytes),
		wrongSize("struct_long", withStruct, "struct", 16, someBytes),
		wrongSize("buffer_short", mixed, "global", queries.Word/2, bufferHandle),
		wrongSize("buffer_long", mixed, "constant", 2*queries.Word, bufferHandle),
		wrongSize("image_long", pictured, "image", 2*queries.Word, imageHandle(0)),
		wrongSize("sampler_short", pictured, "sampler", queries.Word/2, samplerHandle),
		wrongSize("sampler_long", pictured, "sampler", 2*queries.Word, samplerHandle),
		negative.If("null_value", "a value is NULL", cl.ErrInvalidArgValue, aimed(mixed, "int", 4, noValue)).
			AdvisoryOn(cl31.Met, "OpenCL 3.1 no longer lists this error"),
		negative.If("local_with_value", "local memory is given a value", cl.ErrInvalidArgValue, aimed(mixed, "local", 16, someBytes)).
			AdvisoryOn(cl31.Met, "OpenCL 3.1 no longer lists this error"),
		wrongObject("image_null", "the value for an image is NULL", cl.ErrInvalidMemObject, pictured, "image", noValue),
		wrongObject("image_null_handle", "an image is NULL", cl.ErrInvalidMemObject, pictured, "image", func(*harness.T) any { return new(cl.Mem) }),
		wrongObject("sampler_null", "the value for a sampler is NULL", cl.ErrInvalidSampler, pictured, "sampler", noValue),
		wrongObject("sampler_null_handle", "a sampler is NULL", cl.ErrInvalidSampler, pictured, "sampler", func(*harness.T) any { return new(cl.Sampler) }),
		wrongObject("buffer_for_image", "a buffer is given for an image", cl.ErrInvalidMemObject, pictured, "image", bufferHandle).AdvisoryOn(before(3, 1), onlyLatest),
		wrongObject("image_for_buffer", "an image is given for a pointer", cl.ErrInvalidMemObject, pictured, "global", imageHandle(0)).AdvisoryOn(before(3, 1), onlyLatest),
		negative.If("foreign_buffer", "a buffer belongs to another context", cl.ErrInvalidContext, aimed(mixed, "global", queries.Word, foreign(bufferHandle))).
			Or(cl.ErrInvalidMemObject, cl.ErrInvalidArgValue).AdvisoryOn(before(3, 1), onlyLatest),
		negative.If("write_only_image", "a read_only argument gets a CL_MEM_WRITE_ONLY image", cl.ErrInvalidArgValue,
			aimed(pictured, "image", queries.Word, imageHandle(cl.MemWriteOnly))).Needs(harness.Images).ListedFrom(1, 2),
		negative.If("read_only_image", "a write_only argument gets a CL_MEM_READ_ONLY image", cl.ErrInvalidArgValue, func(t *harness.T, s *setting) {
			*s = setting{kernel: newKernel(t, signatures, "with_images"), index: 1, size: queries.Word, value: imageHandle(cl.MemReadOnly)(t)}
		}).Needs(harness.Images, cl12),
	},
}.Test())
