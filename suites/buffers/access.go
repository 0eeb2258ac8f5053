package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

var _ = add(
	flagTest("flags_read_write", "mem_read_write_flags", cl.MemReadWrite, "a buffer that kernels can store to and load from", storeAndLoad),
	flagTest("flags_write_only", "mem_write_only_flags", cl.MemWriteOnly, "a buffer that a kernel can store to", store),
	flagTest("flags_read_only", "mem_read_only_flags", cl.MemReadOnly, "a buffer that a kernel can load from", typedRange.consume),
	flagTest("flags_copy_host", "mem_copy_host_flags", cl.MemCopyHostPtr|cl.MemReadWrite, "a buffer in which a kernel finds the host's data", typedRange.consume),
	flagTest("flags_alloc_host", "mem_alloc_ref_flags", cl.MemAllocHostPtr|cl.MemReadWrite, "a buffer that kernels can store to and load from", storeAndLoad),
)

func flagTest(name, cts string, flags cl.MemFlags, gives string, use func(typedRange, *harness.T)) harness.Test {
	return harness.Test{
		Name:  name,
		Rule:  harness.Rule{Call: "clCreateBuffer", Text: "with " + flags.String() + " gives " + gives},
		Needs: kernelNeeds,
		Axes:  harness.Axes{elementType},
		CTS:   harness.Covers(cts),
		Run:   func(t *harness.T) { use(newTypedRange(t, flags), t) },
	}
}

func store(r typedRange, t *harness.T) {
	r.produce(t, t.Queue())
	r.checkProduced(t, "the buffer", r.buffer.Read(t))
}

func storeAndLoad(r typedRange, t *harness.T) {
	store(r, t)
	r.consume(t)
}

func accessFlags(c harness.Picker) cl.MemFlags {
	return axes.KernelAccess.Of(c) | axes.HostAccess.Of(c)
}

func accessAllowed(c harness.Case) bool { return anyOperation.Of(c).AllowedBy(accessFlags(c)) }

var _ = add(anyOperation.Test("works on a buffer whose access flags do not forbid it", harness.Test{
	Name:  "access",
	Axes:  harness.Axes{anyOperation},
	Pairs: harness.Axes{axes.KernelAccess, axes.HostAccess, object, axes.Flags},
	Where: accessAllowed,
	Run: func(t *harness.T) {
		buffer, p := someRange(t, accessFlags(t)|axes.Flags.Of(t))
		perform(t, t.Queue(), anyOperation.Of(t), p)
		t.Check(buffer)
	},
}))

var _ = add(anyOperation.Test("works on a parent whatever the access flags of its sub-buffer, and on the sub-buffer if they allow it", harness.Test{
	Name:  "sub_buffer_access",
	Pairs: harness.Axes{anyOperation, axes.KernelAccess, axes.HostAccess},
	Run: func(t *harness.T) {
		op, parent := anyOperation.Of(t), t.Buffer(cl.MemCopyHostPtr, t.Device.Align+500)
		sub := t.SubBuffer(parent, accessFlags(t), t.Device.Align, 400)
		perform(t, t.Queue(), op, within(parent, t.Device.Align-20, 200))
		if op.AllowedBy(sub.Flags) {
			perform(t, t.Queue(), op, within(sub, 100, 200))
		}
		t.Check(sub)
	},
}))
