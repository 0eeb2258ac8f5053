package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

var writeTyped = harness.Test{
	Name:  "write",
	Rule:  harness.Rule{Call: "clEnqueueWriteBuffer", Text: "puts host data where a later kernel loads it, and is done with it when a blocking call returns"},
	Needs: kernelNeeds,
	Axes:  typedAxes,
	CTS:   perScalar("buffer_write_"),
	Run: func(t *harness.T) {
		r := newTypedRange(t, axes.Flags.Of(t))
		host := t.Host(len(r.want))
		copy(r.want, host.Want)
		t.Must(t.Queue().WriteBuffer(r.buffer.Mem, true, r.offset, len(r.want), host.Bytes))
		t.Scribble(host.Bytes)
		r.consume(t)
	},
}

var writeAsync = harness.Test{
	Name:  "write_async",
	Rule:  harness.Rule{Call: "clEnqueueWriteBuffer", Text: "puts host data where a later kernel loads it, and is done with it when its event completes"},
	Needs: kernelNeeds,
	Axes:  typedAxes,
	CTS:   perScalar("buffer_write_async_", "half", "struct"),
	Run: func(t *harness.T) {
		r := newTypedRange(t, axes.Flags.Of(t))
		host := t.Host(len(r.want))
		copy(r.want, host.Want)
		var done cl.Event
		t.Must(t.Queue().WriteBuffer(r.buffer.Mem, false, r.offset, len(r.want), host.Bytes, cl.Events{Out: &done}))
		t.Must(cl.Wait(done))
		t.Scribble(host.Bytes)
		r.consume(t)
	},
}

var write = operation{
	name: "write", call: "clEnqueueWriteBuffer", hostWrites: true, changes: true,
	promise: "copies host memory to [offset, offset+size), and changes nothing else",
	axes:    harness.Axes{axes.HostPointer, axes.Blocking},
	plan: func(t *harness.T, p place) step {
		host := axes.Host(t, len(p.want))
		copy(p.want, host.Want)
		return step{Command: axes.Command{
			CanBlock: true,
			Enqueue: func(queue cl.Queue, blocking bool, events cl.Events) error {
				return queue.WriteBuffer(p.mem, blocking, p.offset, len(p.want), host.Bytes, events)
			},
			Completed: func() { reuse(t, host) },
		}}
	},
}

// reuse overwrites the source of a write, which the driver must be done with, having left it as it was.
func reuse(t *harness.T, host *harness.Host) {
	t.Check(host)
	t.Scribble(host.Bytes)
}
