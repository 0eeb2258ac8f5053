package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

var kernelLoad = operation{
	name: "kernel_load", call: "clEnqueueNDRangeKernel", needs: kernelNeeds, kernelReads: true,
	promise: "loads the bytes of the buffer that is its argument",
	plan: func(t *harness.T, p place) step {
		out := t.Buffer(cl.MemCopyHostPtr, len(p.want))
		return planKernel(t, p, within(out, 0, len(p.want)), out)
	},
}

var kernelStore = operation{
	name: "kernel_store", call: "clEnqueueNDRangeKernel", needs: kernelNeeds, kernelWrites: true, changes: true,
	promise: "stores to the buffer that is its argument, and changes nothing else",
	plan: func(t *harness.T, p place) step {
		in := t.Buffer(cl.MemCopyHostPtr, len(p.want))
		return planKernel(t, within(in, 0, len(p.want)), p, in)
	},
}

func planKernel(t *harness.T, src, dst place, other *harness.Buffer) step {
	uchar.kernel(t) // build it now, not while a gate is closed
	uchar.model(dst.want, src.want)
	return step{other: other, Command: axes.Command{
		Enqueue: func(queue cl.Queue, _ bool, events cl.Events) error {
			return uchar.launch(t, queue, src.mem, src.offset, dst.mem, dst.offset, len(src.want), events)
		},
	}}
}
