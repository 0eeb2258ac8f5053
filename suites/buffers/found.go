package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

// foundTests are for bugs that "clconform fuzz" has found in real drivers.
var foundTests = []harness.Test{copyRectPastPitch, unmapUnawaited, finishFlushed, busyParentReleased, kernelArgumentsKept, readBeforeMarker}

var pastPitch = harness.NewAxis("second",
	harness.V("past_default_pitch", box{origin: cl.Vec{16, 0, 0}, region: cl.Vec{16, 1, 1}}),
	harness.V("past_row", box{cl.Vec{70, 0, 0}, cl.Vec{12, 3, 1}, cl.Pitch{Row: 16}}),
	harness.V("across_rows", box{cl.Vec{3, 1, 0}, cl.Vec{18, 1, 1}, cl.Pitch{Row: 20}}),
	harness.V("far_past_row", box{cl.Vec{200, 0, 0}, cl.Vec{8, 1, 1}, cl.Pitch{Row: 16}}),
	harness.V("past_slice", box{cl.Vec{0, 9, 0}, cl.Vec{8, 2, 2}, cl.Pitch{Row: 8, Slice: 32}}),
)

var copyRectPastPitch = harness.Test{
	Name: "copy_rect_past_pitch",
	Rule: harness.Rule{Call: "clEnqueueCopyBufferRect", Text: "copies within a buffer when one region ends before the other starts, even if an origin lies past its pitch"},
	Axes: harness.Axes{pastPitch, upwards},
	Run: func(t *harness.T) {
		to := pastPitch.Of(t)
		from, buffer := box{region: to.region, pitch: to.pitch}, t.Buffer(cl.MemCopyHostPtr, 256)
		if !upwards.Of(t) {
			from, to = to, from
		}
		copyRectCommand(buffer.Mem, from, buffer.Mem, to).Start(t, t.Queue(), cl.Events{})
		copyBox(buffer.Want, to, buffer.Want, from)
		t.Check(buffer)
	},
}

var (
	keepingFlags = harness.NewAxis("map", harness.V("read", cl.MapRead), harness.V("write", cl.MapWrite))
	behindGate   = harness.NewAxis("wait", harness.V("none", false), harness.V("gate", true))
)

var unmapUnawaited = harness.Test{
	Name: "unmap_unawaited",
	Rule: harness.Rule{Call: "clEnqueueUnmapMemObject", Text: "takes the pointer of a map that has yet to run, and leaves a buffer that can be mapped again"},
	Axes: harness.Axes{keepingFlags, behindGate, axes.Flags},
	Run: func(t *harness.T) {
		buffer := t.Buffer(axes.Flags.Of(t), 4*page)
		t.AdvisoryFromHere(axes.UnawaitedMap)
		mapAndUnmap := func(wait ...cl.Event) {
			pointer := harness.Must(t.Queue().MapBuffer(buffer.Mem, false, keepingFlags.Of(t), 2, 100, cl.Events{Wait: wait}))
			t.Must(t.Queue().Unmap(buffer.Mem, pointer))
		}
		if behindGate.Of(t) {
			gate := t.Gate()
			gate.Guard(func() { mapAndUnmap(gate.Event) })
			gate.OpenSoon()
		} else {
			mapAndUnmap()
		}
		m := mapNow(t, within(buffer, 0, 200), cl.MapRead)
		m.check(t, m.want)
		m.unmap(t, t.Queue())
		t.Check(buffer)
	},
}

var finishFlushed = harness.Test{
	Name: "finish_flushed",
	Rule: harness.Rule{Call: "clFinish", Text: "waits for a read that clFlush has already submitted"},
	Run: func(t *harness.T) {
		buffer, p := someRange(t, cl.MemCopyHostPtr)
		s := read.plan(t, p)
		whileBusy(t, func() { s.Start(t, t.Queue(), cl.Events{}) })
		t.Must(t.Queue().Flush())
		t.Must(t.Queue().Finish())
		s.End()
		t.Check(buffer)
	},
}

var subReleasedToo = harness.NewAxis("sub_buffer", harness.V("kept", false), harness.V("released", true))

var busyParentReleased = harness.Test{
	Name: "busy_parent_released",
	Rule: harness.Rule{Call: "clReleaseMemObject", Text: "of a buffer that has a sub-buffer does not disturb a command on the buffer that is still queued"},
	Axes: harness.Axes{subReleasedToo},
	Run: func(t *harness.T) {
		const rounds, backlog = 8, 8 << 20
		scratch := harness.Must(t.Context().CreateBuffer(0, 2*backlog, nil))
		for range rounds {
			sub := subBuffer(1, 100)(t, cl.MemCopyHostPtr, 800)
			s := read.plan(t, within(sub.Parent, 40, 600))
			t.Must(t.Queue().CopyBuffer(scratch, scratch, 0, backlog, backlog))
			s.Start(t, t.Queue(), cl.Events{})
			t.PoisonFreedMemory(func() {
				if subReleasedToo.Of(t) {
					t.Must(sub.Mem.Release())
				}
				t.Must(sub.Parent.Mem.Release())
				t.Must(t.Queue().Finish())
			})
			s.End()
		}
	},
}

var kernelArgumentsKept = harness.Test{
	Name:  "kernel_arguments_kept",
	Rule:  harness.Rule{Call: "clEnqueueNDRangeKernel", Text: "runs on the buffers and numbers that were its arguments when it was enqueued, whatever they are set to later"},
	Needs: kernelNeeds,
	Run: func(t *harness.T) {
		const rounds = 3 // a slow first launch opens the gate early
		for round := range rounds {
			first, second := t.Buffer(cl.MemCopyHostPtr, 64), t.Buffer(cl.MemCopyHostPtr, 64)
			held, later := kernelStore.plan(t, within(first, 8, 16)), kernelStore.plan(t, within(second, 40, 16))
			gate := t.Gate()
			gate.Guard(func() {
				held.Start(t, t.Queue(), cl.Events{Wait: []cl.Event{gate.Event}})
				later.Start(t, t.Queue(), cl.Events{})
			})
			if round == rounds-1 && !gate.StillClosed() {
				return
			}
			gate.Open()
			t.Check(first, second)
		}
	},
}

var readBeforeMarker = harness.Test{
	Name:  "read_before_marker",
	Rule:  harness.Rule{Call: "clEnqueueMarkerWithWaitList", Text: "without a wait list completes only when an earlier read of its out-of-order queue has delivered"},
	Needs: harness.Needs{harness.OpenCL(1, 2), harness.OutOfOrder},
	Run: func(t *harness.T) {
		_, p := someRange(t, cl.MemCopyHostPtr)
		queue, s := t.NewQueue(cl.QueueOutOfOrderExecModeEnable), read.plan(t, p)
		var marker cl.Event
		s.Start(t, queue, cl.Events{})
		t.Must(queue.Marker(cl.Events{Out: &marker}))
		t.Must(cl.Wait(marker))
		s.End()
	},
}
