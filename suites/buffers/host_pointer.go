package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

var _ = add(harness.Test{
	Name:  "map_host_ptr",
	Rule:  harness.Rule{Call: "clEnqueueMapBuffer", Text: "maps a CL_MEM_USE_HOST_PTR buffer at host_ptr + offset"},
	Axes:  harness.Axes{axes.MapFlags, axes.Blocking},
	Pairs: harness.Axes{mappedRange, object},
	Run: func(t *harness.T) {
		s := mappedRange.Of(t)
		buffer := object.Of(t)(t, cl.MemUseHostPtr, s.total)
		pointer := harness.Must(t.Queue().MapBuffer(buffer.Mem, axes.Blocking.Of(t), axes.MapFlags.Of(t), s.offset, s.size))
		harness.Equal(t, "the mapped pointer", pointer, cl.PointerTo(buffer.Storage[s.offset:]))
	},
})

var mappedRange = harness.NewAxis("range", harness.V("whole", span{page, 0, page}), harness.V("part", span{1000, 101, 200}))

var _ = add(harness.Test{
	Name:  "map_refreshes_host",
	Rule:  harness.Rule{Call: "clEnqueueMapBuffer", Text: "brings the host memory of a CL_MEM_USE_HOST_PTR buffer up to date in the mapped region"},
	Pairs: harness.Axes{changingOperation, object},
	Run: func(t *harness.T) {
		buffer, p := someRange(t, cl.MemUseHostPtr)
		perform(t, t.Queue(), changingOperation.Of(t), p)
		mapNow(t, within(buffer, 100, 600), cl.MapRead)
		t.Compare("the memory at host_ptr", buffer.Storage[100:700], buffer.Want[100:700])
	},
})

var _ = add(harness.Test{
	Name:  "transfer_in_place",
	Rule:  harness.Rule{Call: "clEnqueueReadBuffer, clEnqueueWriteBuffer, clEnqueueReadBufferRect, clEnqueueWriteBufferRect", Text: "brings a CL_MEM_USE_HOST_PTR buffer and its own host memory into agreement"},
	Needs: kernelNeeds,
	Axes:  harness.Axes{intoHost, asRect, object},
	Run: func(t *harness.T) {
		buffer, p := someRange(t, cl.MemUseHostPtr)
		own := buffer.Storage[p.Offset:][:p.Len()]
		// A kernel makes a driver cache the buffer on its device.
		if intoHost.Of(t) {
			perform(t, t.Queue(), kernelStore, p)
			transferHost(t, p, buffer.Storage, p.Offset)
			t.Compare("the memory at host_ptr", own, p.Want.Bytes())
		} else {
			perform(t, t.Queue(), kernelLoad, p)
			copy(p.Want.Bytes(), t.Randomize(own))
			transferHost(t, p, buffer.Storage, p.Offset)
			perform(t, t.Queue(), kernelLoad, p)
		}
		t.Check(buffer)
	},
})
