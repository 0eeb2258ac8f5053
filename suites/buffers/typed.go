package buffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
)

// typedRange is some elements inside a buffer of the case's type and flags.
type typedRange struct {
	element
	buffer       *harness.Buffer
	first, count int    // in elements
	offset       int    // in bytes
	want         []byte // the range's part of the model
}

func newTypedRange(t *harness.T, flags cl.MemFlags) typedRange {
	return typedRangeOf(t, flags, t.Fixed.Between(1, 5), t.Fixed.Between(17, 47), 3)
}

// typedRangeOf makes a buffer with elements before the range, in it and after it.
func typedRangeOf(t *harness.T, flags cl.MemFlags, before, count, after int) typedRange {
	t.FiniteData()
	r := typedRange{element: elementType.Of(t), first: before, count: count}
	r.buffer = t.QueuedBuffer(flags, (before+count+after)*r.size)
	r.offset = r.first * r.size
	r.want = r.buffer.Want[r.offset:][:r.count*r.size]
	return r
}

func (r typedRange) place() command.Place { return within(r.buffer, r.offset, len(r.want)) }

// produce has a kernel store the range.
func (r typedRange) produce(t *harness.T, queue cl.Queue) {
	src := t.Buffer(cl.MemCopyHostPtr, len(r.want))
	t.Must(r.launch(t, queue, src.Mem, 0, r.buffer.Mem, r.first, r.count))
	r.model(r.want, src.Want)
}

// checkProduced compares what the host got of the whole buffer, after produce.
func (r typedRange) checkProduced(t *harness.T, what string, got []byte) {
	r.acceptPadding(r.want, got[r.offset:])
	t.Compare(what, got, r.buffer.Want)
}

// consume has a kernel load the whole buffer, and checks what it saw and that the buffer is unchanged.
func (r typedRange) consume(t *harness.T) {
	size := len(r.buffer.Want)
	out := t.Buffer(cl.MemCopyHostPtr, size)
	t.Must(r.launch(t, t.Queue(), r.buffer.Mem, 0, out.Mem, 0, size/r.size))
	r.model(out.Want, r.buffer.Want)
	got := out.ReadLater(t)
	t.Check(r.buffer)
	r.acceptPadding(out.Want, got)
	t.Compare("what a kernel made of the buffer", got, out.Want)
}

var typedAxes = harness.Axes{elementType, axes.Flags}

// perScalar names the CTS test of the case's scalar type. The CTS has none for double.
func perScalar(prefix string, absent ...string) func(harness.Case) []string {
	return func(c harness.Case) []string {
		if scalar := elementType.Of(c).scalar; scalar != "double" && !slices.Contains(absent, scalar) {
			return []string{prefix + scalar}
		}
		return nil
	}
}
