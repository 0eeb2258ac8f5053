package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
)

var srcFlags, dstFlags = axes.Flags.Named("src"), axes.Flags.Named("dst")

var _ = add(harness.Test{
	Name:  "copy",
	Rule:  harness.Rule{Call: "clEnqueueCopyBuffer", Text: "copies all that a kernel stored in one buffer to another"},
	Needs: kernelNeeds,
	Axes:  harness.Axes{elementType, srcFlags, dstFlags},
	CTS:   harness.Covers("buffer_copy"),
	Run: func(t *harness.T) {
		count := t.Fixed.Between(17, 47)
		src, dst := typedRangeOf(t, srcFlags.Of(t), 0, count, 0), typedRangeOf(t, dstFlags.Of(t), 0, count, 0)
		copyProduced(t, src, dst)
	},
})

var _ = add(harness.Test{
	Name:  "copy_partial",
	Rule:  harness.Rule{Call: "clEnqueueCopyBuffer", Text: "copies size bytes from src_offset to dst_offset, and no others"},
	Needs: kernelNeeds,
	Axes:  harness.Axes{elementType, srcFlags, dstFlags},
	CTS:   harness.Covers("buffer_partial_copy"),
	Run: func(t *harness.T) {
		src := newTypedRange(t, srcFlags.Of(t))
		copyProduced(t, src, typedRangeOf(t, dstFlags.Of(t), t.Fixed.Between(0, 7), src.count, 5))
	},
})

func copyProduced(t *harness.T, src, dst typedRange) {
	src.produce(t, t.Queue())
	command.CopyBuffer.On(t, src.place(), dst.place()).Start(t.Queue(), cl.Events{})
	source, destination := src.buffer.ReadLater(t), dst.buffer.Read(t)
	src.checkProduced(t, "the source", source)
	copy(dst.want, src.want) // now with the padding that the kernel stored
	dst.buffer.Compare(t, destination)
}

// counterpart is the second buffer of a copy.
type counterpart struct {
	make          maker
	flags         cl.MemFlags
	offset, after int
}

var otherBuffer = harness.NewAxis("other",
	harness.V("odd", counterpart{(*harness.T).Buffer, cl.MemCopyHostPtr, 5, 30}),
	harness.V("whole", counterpart{(*harness.T).Buffer, 0, 0, 0}),
	harness.V("aligned", counterpart{(*harness.T).Buffer, cl.MemUseHostPtr, 256, 2 * page}),
	harness.V("sub", counterpart{subBuffer(2, 50), cl.MemCopyHostPtr, 12, 0}),
)

// kinship makes a source and a destination of a size that share their storage.
type kinship func(t *harness.T, flags cl.MemFlags, size int) (low, high *harness.Buffer)

var relatives = harness.NewAxis("between",
	harness.V("same_buffer", oneObject((*harness.T).Buffer)),
	harness.V("same_sub_buffer", oneObject(subBuffer(2, 100))),
	harness.V("siblings", siblings(1)),
	harness.V("adjacent_siblings", siblings(0)),
)

func oneObject(object maker) kinship {
	return func(t *harness.T, flags cl.MemFlags, size int) (low, high *harness.Buffer) {
		buffer := object(t, flags, size)
		return buffer, buffer
	}
}

// siblings puts some alignments between two sub-buffers.
func siblings(gap int) kinship {
	return func(t *harness.T, flags cl.MemFlags, size int) (low, high *harness.Buffer) {
		align := t.Device.Align
		size = (size + align - 1) / align * align
		parent := t.Buffer(flags, (1+gap)*align+2*size)
		return t.SubBuffer(parent, 0, align, size), t.SubBuffer(parent, 0, (1+gap)*align+size, size)
	}
}

var (
	upwards  = harness.NewAxis("direction", harness.V("up", true), harness.V("down", false))
	distance = harness.NewAxis("gap", harness.V("none", 0), harness.V("one_byte", 1), harness.V("wide", 1000))
	length   = harness.Plain("size", 1, 64, 1001)
)

var _ = add(harness.Test{
	Name:  "copy_within",
	Rule:  harness.Rule{Call: "clEnqueueCopyBuffer", Text: "copies between ranges of one buffer, or of sibling sub-buffers, that do not overlap"},
	Axes:  harness.Axes{relatives, upwards},
	Pairs: harness.Axes{distance, length, axes.Flags},
	Run: func(t *harness.T) {
		size := length.Of(t)
		low, high := relatives.Of(t)(t, axes.Flags.Of(t), page)
		src, dst := within(low, 64, size), within(high, 64+size+distance.Of(t), size)
		if low != high {
			// Offsets that would overlap in one buffer do not in two.
			dst = within(high, 64+distance.Of(t), size)
		}
		if !upwards.Of(t) {
			src, dst = dst, src
		}
		command.CopyBuffer.On(t, src, dst).Start(t.Queue(), cl.Events{})
		t.Check(low, high)
	},
})
