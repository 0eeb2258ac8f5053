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

// typedTest runs a command on a range of each type, in each kind of buffer.
func typedTest(name string, c *command.Command, text string, cts func(harness.Case) []string, run func(typedRange, *harness.T)) harness.Test {
	return harness.Test{
		Name:  name,
		Rule:  harness.Rule{Call: c.Call, Text: text},
		Needs: slices.Concat(c.Needs, kernelNeeds),
		Axes:  typedAxes,
		CTS:   cts,
		Run:   func(t *harness.T) { run(newTypedRange(t, axes.Flags.Of(t)), t) },
	}
}

// perScalar names the CTS test of the case's scalar type. The CTS has none for double.
func perScalar(prefix string, absent ...string) func(harness.Case) []string {
	return func(c harness.Case) []string {
		if scalar := elementType.Of(c).scalar; scalar != "double" && !slices.Contains(absent, scalar) {
			return []string{prefix + scalar}
		}
		return nil
	}
}

// readProduced plans a read of the whole buffer, after produce.
func (r typedRange) readProduced(t *harness.T) *command.Step {
	s := read.On(t, command.OfBuffer(r.buffer), command.Host.New(t, len(r.buffer.Want)))
	s.Completed = func() { r.checkProduced(t, "the data read", s.Dst.Bytes) }
	return s
}

func await(t *harness.T, s *command.Step, queue cl.Queue) {
	t.Must(cl.Wait(s.Begin(queue)))
	s.End()
}

var _ = add(
	typedTest("read", command.ReadBuffer, "has put what a kernel stored into host memory when a blocking call returns",
		perScalar("buffer_read_"), func(r typedRange, t *harness.T) {
			r.produce(t, t.Queue())
			r.readProduced(t).Block(t.Queue()).End()
		}),
	typedTest("read_async", command.ReadBuffer, "has put what a kernel stored into host memory when its event completes",
		perScalar("buffer_read_async_", "half", "struct"), func(r typedRange, t *harness.T) {
			r.produce(t, t.Queue())
			await(t, r.readProduced(t), t.Queue())
		}),
	typedTest("read_barrier", command.ReadBuffer, "after a barrier sees what a kernel stored before it, on an out-of-order queue too",
		perScalar("buffer_read_array_barrier_", "half", "struct"), func(r typedRange, t *harness.T) {
			t.Helper(func() { t.Must(t.Queue().Finish()) })
			queue := t.NewQueue(t.Device.QueueModes & cl.QueueOutOfOrderExecModeEnable)
			if r.produce(t, queue); t.Device.AtLeast(1, 2) {
				t.Must(queue.Barrier())
			} else {
				t.Must(queue.Barrier11())
			}
			await(t, r.readProduced(t), queue)
		}),
	typedTest("write", command.WriteBuffer, "puts host data where a later kernel loads it, and is done with it when a blocking call returns",
		perScalar("buffer_write_"), func(r typedRange, t *harness.T) {
			command.Feed(t, r.place()).Block(t.Queue()).End()
			r.consume(t)
		}),
	typedTest("write_async", command.WriteBuffer, "puts host data where a later kernel loads it, and is done with it when its event completes",
		perScalar("buffer_write_async_", "half", "struct"), func(r typedRange, t *harness.T) {
			await(t, command.Feed(t, r.place()), t.Queue())
			r.consume(t)
		}),
	typedTest("map_read", command.MapBuffer, "with CL_MAP_READ shows what a kernel stored",
		perScalar("buffer_map_read_", "half"), func(r typedRange, t *harness.T) {
			r.produce(t, t.Queue())
			m := mapNow(t, command.OfBuffer(r.buffer), cl.MapRead)
			r.checkProduced(t, "the mapping", m.Mapping().Bytes())
			m.Unmapping().Start(t.Queue(), cl.Events{})
		}),
	typedTest("map_write", command.MapBuffer, "with CL_MAP_WRITE gives memory whose contents a kernel loads after the unmap",
		perScalar("buffer_map_write_", "half"), func(r typedRange, t *harness.T) {
			mapNow(t, r.place(), cl.MapWrite).Overwrite().Unmapping().Start(t.Queue(), cl.Events{})
			r.consume(t)
		}),
	typedTest("fill", command.FillBuffer, fill.Promise, perScalar("buffer_fill_", "half"), func(r typedRange, t *harness.T) {
		fill.On(t, command.OfHost(t.Host(r.size)), r.place()).Start(t.Queue(), cl.Events{})
		r.consume(t)
	}),
)
