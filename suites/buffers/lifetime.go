package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/past"
)

var ownOrSub = harness.NewAxis("object", harness.V[maker]("buffer", (*harness.T).Buffer), harness.V("sub_buffer", subBuffer(1, 100)))

var _ = add(past.AlsoWithTwoDevices(harness.Test{
	Name: "retain_release",
	Rule: harness.Rule{Call: "clReleaseMemObject", Text: "destroys an object at the release of its last reference, and not before"},
	Axes: harness.Axes{object, retains},
	Run: func(t *harness.T) {
		buffer, p := someRange(t, cl.MemCopyHostPtr)
		destroyed := destruction.Of(t, "the buffer", buffer.Mem)
		for range retains.Of(t) {
			t.Must(buffer.Mem.Retain())
		}
		for range retains.Of(t) {
			t.Must(buffer.Mem.Release())
		}
		destroyed.MustWait("the program still held a reference")
		perform(t, t.Queue(), read, p)
		t.Must(buffer.Mem.Release())
		destroyed.MustCome()
	},
}))

var retains = harness.Plain("retains", 1, 2, 300)

var _ = add(past.AlsoWithTwoDevices(anyOperation.Test("works on a sub-buffer whose parent has been released, and the parent lives as long as it", harness.Test{
	Name:  "parent_released",
	Rule:  harness.Rule{Spec: spec.MemoryLifetime},
	Pairs: harness.Axes{anyOperation, axes.Flags},
	Run: func(t *harness.T) {
		sub := subBuffer(1, 100)(t, axes.Flags.Of(t), 800)
		parent, sibling := sub.Parent, t.SubBuffer(sub.Parent, 0, 0, 64)
		destroyed := destruction.Of(t, "the parent", parent.Mem)
		sub.Parent = nil
		t.Must(parent.Mem.Release())
		t.Must(sibling.Mem.Release())
		squatter := t.Buffer(cl.MemCopyHostPtr, len(parent.Want)) // takes the storage, if that was freed
		destroyed.MustWait("a sub-buffer of the buffer was alive")
		perform(t, t.Queue(), anyOperation.Of(t), within(sub, 40, 600))
		t.Check(sub, squatter)
	},
})))

var subFirst = harness.NewAxis("first", harness.V("sub_buffer", true), harness.V("parent", false))

var _ = add(past.AlsoWithTwoDevices(harness.Test{
	Name: "sub_buffer_released",
	Rule: harness.Rule{Call: "clReleaseMemObject", Text: "destroys a parent once it and its sub-buffers are released, in either order, and keeps what was written through them"},
	Axes: harness.Axes{subFirst, axes.Flags},
	Run: func(t *harness.T) {
		sub := subBuffer(1, 100)(t, axes.Flags.Of(t), 800)
		parent := sub.Parent
		destroyed := destruction.Of(t, "the parent", parent.Mem)
		perform(t, t.Queue(), write, within(sub, 40, 600))
		first, last := parent, sub
		if sub.Parent = nil; subFirst.Of(t) {
			first, last = sub, parent
		}
		t.Must(first.Mem.Release())
		destroyed.MustWait("the buffer or its sub-buffer was alive")
		t.Check(last)
		t.Must(last.Mem.Release())
		destroyed.MustCome()
	},
}))

// whileBusy enqueues commands behind others that take a while, and returns as those start.
// No latch is closed by then, as a release would be undefined.
// It reports false for a driver that had carried them out by then.
func whileBusy(t *harness.T, enqueue func()) (busy bool) {
	latch := t.Latch()
	axes.Hold(t, t.Queue(), latch)
	latch.Guard(func() {
		axes.Occupy(t, t.Queue(), 24*t.Effort(), 512*kib)
		enqueue()
	})
	busy = !latch.Opened()
	latch.Open()
	return busy
}

var _ = add(loneOperation.Test("completes although its buffer is released while it is queued", harness.Test{
	Name: "release_in_flight",
	Rule: harness.Rule{Spec: spec.MemoryLifetime},
	Axes: harness.Axes{loneOperation, ownOrSub},
	Run: func(t *harness.T) {
		buffer := ownOrSub.Of(t)(t, cl.MemCopyHostPtr, 800)
		s := plan(t, loneOperation.Of(t), within(buffer, 40, 600))
		whileBusy(t, func() { s.Start(t.Queue(), cl.Events{}) })
		t.Must(buffer.Mem.Release())
		squatter := t.Buffer(cl.MemCopyHostPtr, 800) // takes the storage, if that was freed
		t.Must(t.Queue().Finish())
		s.Finish(t.Queue())
		if t.Check(squatter); buffer.Parent != nil {
			t.Check(buffer.Parent)
		}
	},
}))

var _ = add(past.AlsoWithTwoDevices(anyOperation.Test("gives up its references when it has finished, so that its buffers can be destroyed", harness.Test{
	Name: "no_leak",
	Rule: harness.Rule{Spec: spec.MemoryLifetime},
	Axes: harness.Axes{anyOperation, ownOrSub, axes.Event},
	Run: func(t *harness.T) {
		buffer, queue := ownOrSub.Of(t)(t, cl.MemCopyHostPtr, 800), t.Queue()
		s := plan(t, anyOperation.Of(t), within(buffer, 40, 600))
		var events cl.Events
		if axes.Event.Of(t) {
			events.Out = new(cl.Event)
		}
		s.Start(queue, events)
		t.Must(queue.Finish())
		s.End()
		if s.Conclude(queue); events.Out != nil {
			t.Must(events.Out.Release())
		}
		// A driver may let go of a command only when the next one comes. This also rebinds a kernel's arguments.
		t.Helper(func() { perform(t, queue, anyOperation.Of(t), within(t.Buffer(cl.MemCopyHostPtr, 4), 0, 4)) })
		other, _ := s.Other.(*harness.Buffer)
		for _, used := range []*harness.Buffer{buffer, buffer.Parent, other} {
			if used != nil {
				destroyed := destruction.Of(t, "the buffer", used.Mem)
				t.Must(used.Mem.Release())
				destroyed.MustCome()
			}
		}
	},
})))

var _ = add(past.AlsoWithTwoDevices(harness.Test{
	Name:  "kernel_argument",
	Rule:  harness.Rule{Call: "clSetKernelArg", Text: "takes no reference to a buffer, so that its release destroys it"},
	Needs: kernelNeeds,
	Run: func(t *harness.T) {
		mem := t.Buffer(cl.MemCopyHostPtr, 64).Mem
		destroyed := destruction.Of(t, "the buffer", mem)
		t.Must(t.Kernel(program(t), command.AddOne.Name).SetArg(0, mem))
		t.Must(mem.Release())
		destroyed.MustCome()
	},
}))

var subReleasedToo = harness.NewAxis("sub_buffer", harness.V("kept", false), harness.V("released", true))

var _ = add(harness.Test{
	Name: "busy_parent_released",
	Rule: harness.Rule{Call: "clReleaseMemObject", Text: "of a buffer that has a sub-buffer does not disturb a command on the buffer that is still queued"},
	Axes: harness.Axes{subReleasedToo},
	Run: func(t *harness.T) {
		const rounds, backlog = 8, 8 << 20
		scratch := harness.Must(t.Context().CreateBuffer(0, 2*backlog, nil))
		for range rounds {
			sub := subBuffer(1, 100)(t, cl.MemCopyHostPtr, 800)
			s := plan(t, read, within(sub.Parent, 40, 600))
			t.Must(t.Queue().CopyBuffer(scratch, scratch, 0, backlog, backlog))
			s.Start(t.Queue(), cl.Events{})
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
})
