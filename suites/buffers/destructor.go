package buffers

import (
	"bytes"
	"sync/atomic"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/past"
)

const destructorCall = "clSetMemObjectDestructorCallback"

var callbackCount = harness.Plain("callbacks", 1, 2, 3, 20)

var _ = add(past.AlsoWithTwoDevices(harness.Test{
	Name: "destructor_order",
	Rule: harness.Rule{Call: destructorCall, Text: "has each callback called once, with its object and user_data, the last registered first"},
	Axes: harness.Axes{memoryKind, callbackCount},
	Run: func(t *harness.T) {
		mem := memoryKind.Of(t)(t, 0).mem
		destroyed := destruction.Several(t, "the object", mem, callbackCount.Of(t))
		t.Must(mem.Release())
		destroyed.MustCome()
	},
}))

var _ = add(loneOperation.Test("keeps its buffer from being destroyed until it has finished", harness.Test{
	Name: "destructor_waits",
	Rule: harness.Rule{Spec: spec.MemoryLifetime},
	Axes: harness.Axes{loneOperation, ownOrSub},
	Run: func(t *harness.T) {
		buffer := ownOrSub.Of(t)(t, cl.MemUseHostPtr, 800)
		s := plan(t, loneOperation.Of(t), within(buffer, 40, 600))
		// A read ahead of the command shows how far the queue has come, with no call from the callback.
		marker, arrived := t.Buffer(cl.MemCopyHostPtr, 16), t.Host(16)
		var early atomic.Bool
		t.Must(buffer.Mem.SetDestructorCallback(func(cl.Mem) { early.Store(!bytes.Equal(arrived.Bytes, marker.Want)) }))

		busy := whileBusy(t, func() {
			t.Must(t.Queue().ReadBuffer(marker.Mem, false, 0, 16, arrived.Bytes))
			s.Start(t.Queue(), cl.Events{})
		})
		t.Must(buffer.Mem.Release())
		if busy && bytes.Equal(arrived.Bytes, marker.Want) {
			t.Outrun("the command had started before its buffer was released")
		}
		t.Must(t.Queue().Finish())
		if early.Load() { // a callback that has yet to come is not early
			t.Failf("the destructor callback ran before a command that uses the buffer had started")
		}
		// Bytes that went astray must fail this case, and not a later one whose memory they hit.
		if s.Finish(t.Queue()); buffer.Parent != nil {
			t.Check(buffer.Parent)
		}
	},
}))
