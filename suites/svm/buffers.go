package svm

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/operation"
	"github.com/clconform/clconform/suites/internal/queries"
)

// bufferOperations has the commands on a range of a buffer.
var bufferOperations = operation.Set{operation.To(command.MapBuffer, "map_read"), writingMap(command.MapBuffer)}.
	Complete(command.Buffer, func(c *command.Command) bool { return c.From != command.Image && c.To != command.Image })

var (
	bufferOperation = bufferOperations.Axis("buffer_op", nil)
	throughSub      = harness.NewAxis("object", harness.V("buffer", false), harness.V("sub_buffer", true))
)

// bufferOn makes a buffer whose storage is a place in shared virtual memory.
func bufferOn(t *harness.T, p command.Place) command.Place {
	return command.Window(harness.Must(t.Context().CreateBuffer(cl.MemUseHostPtr, p.Len(), p.Pointer())), 0, p.Want.Bytes())
}

func subBufferOf(buffer command.Place, origin, size int) command.Place {
	mem := harness.Must(buffer.Mem.CreateSubBuffer(0, cl.BufferCreateTypeRegion, &cl.Region{Origin: origin, Size: size}))
	return command.Window(mem, 0, buffer.Range(origin, size).Want.Bytes())
}

// objectOn makes the case's buffer or sub-buffer on new memory, and returns the same bytes under both names.
func objectOn(t *harness.T) (object, memory command.Place) {
	const size = 512
	if !throughSub.Of(t) {
		memory = shared.allocated.Of(t).New(t, size+t.Fixed.Intn(2)*100).Range(0, size)
		return bufferOn(t, memory), memory
	}
	memory = shared.allocated.Of(t).New(t, t.Device.Align+size+100)
	return subBufferOf(bufferOn(t, memory), t.Device.Align, size), memory.Range(t.Device.Align, size)
}

var _ = shared.add(bufferOperation.Test("on a buffer that is made on shared virtual memory sees what is done through the pointer, and the other way round", harness.Test{
	Name:  "buffer_alias",
	Rule:  harness.Rule{Spec: spec.BufferCreation},
	Pairs: harness.Axes{bufferOperation, shared.op, shared.allocated, throughSub},
	Where: func(c harness.Case) bool { return !bufferOperation.Of(c).Rectangular || !throughSub.Of(c) }, // the buffers suite has those
	Run: func(t *harness.T) {
		object, memory := objectOn(t)
		for range 2 {
			shared.perform(t, shared.op.Of(t), memory.Range(64, 256))
			shared.perform(t, bufferOperation.Of(t), object.Range(128, 256))
		}
		t.Check(memory)
		shared.perform(t, operation.From(command.ReadBuffer, "read"), object)
	},
}))

var _ = shared.add(harness.Test{
	Name: "buffer_address",
	Rule: harness.Rule{Call: "clEnqueueMapBuffer, clGetMemObjectInfo", Text: "gives the address of the shared virtual memory that a buffer is made on"},
	Axes: harness.Axes{shared.allocated, throughSub},
	Run: func(t *harness.T) {
		object, memory := objectOn(t)
		mapping := command.Map(t, object.Range(40, 100), cl.MapRead|cl.MapWrite).Block(t.Queue())
		harness.Equal(t, "the mapped pointer", mapping.Mapped, memory.Address()+40)
		mapping.Finish(t.Queue())
		t.Check(memory)
		queries.Expect(t, object.Mem.Info(cl.InfoMemSize), memory.Len())
		queries.Expect(t, object.Mem.Info(cl.InfoMemHostPtr), memory.Address())
	},
})

var madeWith = harness.Plain("made_with", "use_host_ptr", "inside", "copy_host_ptr", "nothing")

var _ = shared.add(harness.Test{
	Name:  "buffer_uses_pointer",
	Rule:  harness.Rule{Call: "clGetMemObjectInfo", Text: "says with CL_MEM_USES_SVM_POINTER whether a buffer's storage is shared virtual memory, as that of a copy is not"},
	Axes:  harness.Axes{shared.allocated, madeWith},
	Where: func(c harness.Case) bool { return madeWith.Of(c) != "copy_host_ptr" || shared.allocated.Of(c).Direct },
	Run: func(t *harness.T) {
		memory, uses := shared.allocated.Of(t).New(t, 2*t.Device.Align), uint32(0)
		var buffer command.Place
		switch madeWith.Of(t) {
		case "inside":
			t.AdvisoryFromHere("the specification speaks only of a buffer on the very pointer that clSVMAlloc returned")
			buffer, uses = bufferOn(t, memory.Range(t.Device.Align, t.Device.Align)), 1
		case "use_host_ptr":
			buffer, uses = bufferOn(t, memory), 1
		case "copy_host_ptr":
			buffer = command.Window(harness.Must(t.Context().CreateBuffer(cl.MemCopyHostPtr, memory.Len(), memory.Bytes)), 0, slices.Clone(memory.Want.Bytes()))
		default:
			buffer = command.OfBuffer(t.Buffer(0, 64))
		}
		queries.Expect(t, buffer.Mem.Info(cl.InfoMemUsesSVMPointer), uses)
		use(t, memory)
		shared.perform(t, operation.From(command.ReadBuffer, "read"), buffer)
	},
})

var _ = shared.add(harness.Test{
	Name: "buffer_released",
	Rule: harness.Rule{Call: "clReleaseMemObject", Text: "leaves the shared virtual memory under a buffer allocated, with what was written through the buffer"},
	Axes: harness.Axes{shared.allocated},
	Run: func(t *harness.T) {
		memory := shared.allocated.Of(t).New(t, 512)
		for range 2 {
			buffer := bufferOn(t, memory)
			destroyed := destruction.Of(t, "the buffer", buffer.Mem)
			shared.perform(t, operation.To(command.WriteBuffer, "write"), buffer.Range(100, 200))
			t.PoisonFreedMemory(func() {
				t.Must(buffer.Mem.Release())
				destroyed.MustCome()
			})
			t.Check(memory)
			use(t, memory)
		}
	},
})

type creation struct {
	context cl.Context
	flags   cl.MemFlags
	size    int
	memory  command.Place
}

var _ = shared.add(func() harness.Test {
	tooLarge := func(name string, m *command.Allocator, flags cl.MemFlags, size int) negative.Mistake[creation] {
		return negative.If(name, "the buffer is larger than the shared virtual memory that is its host_ptr", cl.ErrInvalidBufferSize, func(t *harness.T, a *creation) {
			a.flags, a.size, a.memory = flags, size, m.New(t, 1000)
		}).Needs(m.Needs...).OutOfBounds().ListedFrom(3, 0)
	}
	return negative.Call[creation]{
		Name: "buffer_errors", Func: "clCreateBuffer", HasErrcode: true,
		Valid: func(t *harness.T) *creation {
			return &creation{t.Context(), cl.MemUseHostPtr, 1000, command.Shared.New(t, 1000)}
		},
		Invoke: func(a *creation) error {
			return negative.ErrorOf(a.context.CreateBuffer(a.flags, a.size, a.memory.Bytes))
		},
		Unharmed: func(t *harness.T, a *creation) { t.Check(a.memory) },
		Mistakes: []negative.Mistake[creation]{
			tooLarge("one_byte_more", command.CoarseGrained, cl.MemUseHostPtr, 1001),
			tooLarge("twice_the_size", command.CoarseGrained, cl.MemUseHostPtr, 2000),
			tooLarge("fine_grained", command.FineGrained, cl.MemUseHostPtr, 2000),
			tooLarge("copied", command.FineGrained, cl.MemCopyHostPtr, 1001).ListedFrom(3, 1),
		},
	}.Test()
}())

var _ = shared.add(harness.Test{
	Name:  "image_alias",
	Rule:  harness.Rule{Call: "clCreateImage", Text: "makes an image on a buffer in shared virtual memory, whose pixels are that memory", Spec: spec.SharedFlags},
	Needs: harness.Needs{harness.Images},
	Axes:  harness.Axes{shared.allocated},
	Run: func(t *harness.T) {
		const pixels = 64
		memory, format := shared.allocated.Of(t).New(t, pixels*command.PlainFormat.Size), command.PlainFormat.ImageFormat
		image := harness.Must(t.Context().CreateImage(0, &format, &cl.ImageDesc{Type: cl.MemObjectImage1DBuffer, Width: pixels, Mem: bufferOn(t, memory).Mem}, nil))
		origin, region, host := &cl.Vec{}, &cl.Vec{pixels, 1, 1}, t.Host(memory.Len())
		use(t, memory)
		t.Must(t.Queue().ReadImage(image, true, origin, region, cl.Pitch{}, host.Bytes))
		t.Compare("the image", host.Bytes, memory.Want.Bytes())
		copy(memory.Want.Bytes(), t.Randomize(host.Bytes))
		t.Must(t.Queue().WriteImage(image, true, origin, region, cl.Pitch{}, host.Bytes))
		t.Check(memory)
	},
})

var _ = shared.add(harness.Test{
	Name:  "sub_buffers_two_devices",
	Rule:  harness.Rule{Call: "clEnqueueNDRangeKernel", Text: "may store on two devices at once to disjoint sub-buffers of one buffer in shared virtual memory", Spec: spec.SharedConsistency},
	Needs: harness.Needs{harness.TwoDevices, harness.Compiler},
	Axes:  harness.Axes{shared.allocated},
	Run: func(t *harness.T) {
		own, peer := useTwoDevices(t)
		size := t.Device.Align
		memory := shared.allocated.Of(t).New(t, 2*size)
		buffer, latch := bufferOn(t, memory), t.Latch()
		var done []cl.Event
		for i, queue := range []cl.Queue{own, peer} {
			done = append(done, command.NDRangeKernel.On(t, command.Buffer.New(t, size), subBufferOf(buffer, i*size, size)).BeginBehind(latch, queue))
		}
		latch.Open()
		t.Must(cl.Wait(done...))
		command.Map(t, buffer, cl.MapRead).Block(own).Finish(own)
		t.Check(memory)
	},
})

var _ = shared.add(harness.Test{
	Name:  "as_host_memory",
	Rule:  harness.Rule{Call: "clEnqueueReadBuffer, clEnqueueWriteBuffer", Text: "takes fine-grained memory as its host memory"},
	Axes:  harness.Axes{shared.allocated, axes.Blocking},
	Where: func(c harness.Case) bool { return shared.allocated.Of(c).Direct },
	Run: func(t *harness.T) {
		memory, buffer := shared.allocated.Of(t).New(t, 1024), command.Buffer.New(t, 512)
		for _, s := range []*command.Step{command.ReadBuffer.On(t, buffer.Range(8, 200), memory.Range(3, 200)), command.WriteBuffer.On(t, memory.Range(150, 300), buffer.Range(100, 300))} {
			s.Completed = func() {}
			axes.Submit(t, t.Queue(), s)
		}
		t.Check(memory, buffer)
	},
})
