package programs

import (
	"encoding/binary"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/negative"
)

const nativeKernel = "clEnqueueNativeKernel"

var nativeKernels = command.NativeKernel.Needs

// The block of a native kernel has the binding's word, some bytes, and then two buffers.
const (
	nativeData, nativeBytes = 8, 16
	nativeBuffers           = nativeData + nativeBytes
	nativeSize              = nativeBuffers + 2*8
)

// nativeOn returns a kernel that stores the sum of the block's bytes and its first buffer's in its second buffer.
func nativeOn(t *harness.T, buffers ...*harness.Buffer) cl.Native {
	block := t.Host(nativeSize)
	n := cl.Native{Block: block.Bytes, Size: nativeSize, Count: len(buffers), Run: func(copied cl.Pointer) {
		bytes := copied.Bytes(nativeSize)
		buffer := func(i int) []byte {
			return cl.Pointer(binary.LittleEndian.Uint64(bytes[nativeBuffers+8*i:])).Bytes(nativeBytes)
		}
		sum(buffer(1), buffer(0), bytes[nativeData:])
	}}
	for i, buffer := range buffers {
		place := block.Bytes[nativeBuffers+8*i:]
		t.Store(place, binary.LittleEndian.AppendUint64(nil, uint64(buffer.Mem)))
		n.Mems, n.Places = append(n.Mems, buffer.Mem), append(n.Places, cl.PointerTo(place))
	}
	return n
}

func sum(into, a, b []byte) {
	for i := range nativeBytes {
		into[i] = a[i] + b[i]
	}
}

var nativeMemory = harness.NewAxis("memory",
	harness.V("buffer", aBuffer(cl.MemCopyHostPtr)), harness.V("written", aBuffer(0)),
	harness.V("host_buffer", aBuffer(cl.MemUseHostPtr)),
)

var _ = add(harness.Test{
	Name:  "native_kernel",
	Rule:  harness.Rule{Call: nativeKernel, Text: "gives its function a copy of the arguments, with a pointer in the place of each buffer"},
	Needs: nativeKernels,
	Axes:  harness.Axes{nativeMemory},
	Run: func(t *harness.T) {
		src, dst := nativeMemory.Of(t)(t, 0).memory, nativeMemory.Of(t)(t, 0).memory
		n := nativeOn(t, src, dst)
		sum(dst.Want, src.Want, n.Block[nativeData:])
		given := slices.Clone(n.Block[nativeData:])
		behindLatch(t, t.Queue(), func() {
			t.Must(t.Queue().NativeKernelWith(n))
			t.Compare("the arguments that were passed", n.Block[nativeData:], given)
			t.Scribble(n.Block[nativeData:nativeBuffers])
		})
		t.Check(dst, src)
	},
})

type nativeCall struct {
	cl.Native
	queue cl.Queue
}

var _ = add(negative.Call[nativeCall]{
	Name: "native_kernel_errors", Func: nativeKernel, Needs: nativeKernels,
	Valid: func(t *harness.T) *nativeCall {
		n := nativeOn(t, t.Buffer(cl.MemCopyHostPtr, 64))
		n.Run = func(cl.Pointer) {}
		return &nativeCall{n, t.Queue()}
	},
	Invoke: func(a *nativeCall) error { return a.queue.NativeKernelWith(a.Native) },
	Settle: func(t *harness.T, a *nativeCall) { t.Must(a.queue.Finish()) },
	Mistakes: []negative.Mistake[nativeCall]{
		negative.BadValue("null_function", "the function is NULL", func(_ *harness.T, a *nativeCall) { a.Run = nil }),
		negative.BadValue("size_without_arguments", "the arguments are NULL and their size is not 0",
			func(_ *harness.T, a *nativeCall) { a.Native = cl.Native{Run: a.Run, Size: a.Size} }),
		negative.BadValue("buffers_without_arguments", "the arguments are NULL and there are buffers", func(_ *harness.T, a *nativeCall) { a.Block, a.Size = nil, 0 }),
		negative.BadValue("arguments_without_size", "there are arguments and their size is 0",
			func(_ *harness.T, a *nativeCall) { a.Native = cl.Native{Run: a.Run, Block: a.Block} }),
		negative.BadValue("null_buffers", "the list of buffers is NULL and its length is not 0", func(_ *harness.T, a *nativeCall) { a.Mems = nil }),
		negative.BadValue("null_places", "the places of the buffers are NULL", func(_ *harness.T, a *nativeCall) { a.Places = nil }),
		negative.BadValue("buffers_without_count", "there is a list of buffers and its length is 0", func(_ *harness.T, a *nativeCall) { a.Count, a.Places = 0, nil }),
		negative.BadValue("places_without_count", "there are places and no buffers", func(_ *harness.T, a *nativeCall) { a.Count, a.Mems = 0, nil }),
		negative.If("image", "a memory object is not a buffer", cl.ErrInvalidMemObject,
			func(t *harness.T, a *nativeCall) { a.Mems[0], _ = newImage(t, 0) }).Needs(harness.Images),
	},
}.Test())
