package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

var _ = add(harness.Test{
	Name:  "read",
	Rule:  harness.Rule{Call: "clEnqueueReadBuffer", Text: "has put what a kernel stored into host memory when a blocking call returns"},
	Needs: kernelNeeds,
	Axes:  typedAxes,
	CTS:   perScalar("buffer_read_"),
	Run: func(t *harness.T) {
		r := newTypedRange(t, axes.Flags.Of(t))
		r.produce(t, t.Queue())
		host := t.Host(len(r.buffer.Want))
		t.Must(t.Queue().ReadBuffer(r.buffer.Mem, true, 0, len(host.Bytes), host.Bytes))
		r.checkProduced(t, "the data read", host.Bytes)
	},
})

var _ = add(harness.Test{
	Name:  "read_async",
	Rule:  harness.Rule{Call: "clEnqueueReadBuffer", Text: "has put what a kernel stored into host memory when its event completes"},
	Needs: kernelNeeds,
	Axes:  typedAxes,
	CTS:   perScalar("buffer_read_async_", "half", "struct"),
	Run: func(t *harness.T) {
		r := newTypedRange(t, axes.Flags.Of(t))
		r.produce(t, t.Queue())
		r.readAndWait(t, t.Queue())
	},
})

var _ = add(harness.Test{
	Name:  "read_barrier",
	Rule:  harness.Rule{Call: "clEnqueueReadBuffer", Text: "after a barrier sees what a kernel stored before it, on an out-of-order queue too"},
	Needs: kernelNeeds,
	Axes:  typedAxes,
	CTS:   perScalar("buffer_read_array_barrier_", "half", "struct"),
	Run: func(t *harness.T) {
		r := newTypedRange(t, axes.Flags.Of(t))
		t.Helper(func() { t.Must(t.Queue().Finish()) })
		queue := t.NewQueue(t.Device.QueueModes & cl.QueueOutOfOrderExecModeEnable)
		r.produce(t, queue)
		if t.Device.AtLeast(1, 2) {
			t.Must(queue.Barrier())
		} else {
			t.Must(queue.Barrier11())
		}
		r.readAndWait(t, queue)
	},
})

func (r typedRange) readAndWait(t *harness.T, queue cl.Queue) {
	host := t.Host(len(r.buffer.Want))
	var done cl.Event
	t.Must(queue.ReadBuffer(r.buffer.Mem, false, 0, len(host.Bytes), host.Bytes, cl.Events{Out: &done}))
	t.Must(cl.Wait(done))
	r.checkProduced(t, "the data read", host.Bytes)
}

var _ = add(harness.Test{
	Name: "read_random_size",
	Rule: harness.Rule{Call: "clEnqueueReadBuffer", Text: "copies any range of a buffer of any size to the host, and no other bytes"},
	Axes: harness.Axes{axes.Flags},
	CTS:  harness.Covers("buffer_read_random_size"),
	Run: func(t *harness.T) {
		total := t.Random.Between(1, 100_000)
		buffer := t.Buffer(axes.Flags.Of(t), total)
		for range 8 {
			offset := t.Random.Intn(total)
			perform(t, t.Queue(), read, within(buffer, offset, t.Random.Between(1, total-offset)))
		}
		t.Check(buffer)
	},
})
