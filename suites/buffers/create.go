package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

type createFunc = func(flags cl.MemFlags, size int, host []byte) (cl.Mem, error)

func plainCreate(t *harness.T) createFunc { return t.Context().CreateBuffer }

func createWith(properties []cl.MemProperty) func(*harness.T) createFunc {
	return func(t *harness.T) createFunc {
		return func(flags cl.MemFlags, size int, host []byte) (cl.Mem, error) {
			return t.Context().CreateBufferWithProperties(properties, flags, size, host)
		}
	}
}

var creator = harness.NewAxis("call",
	harness.V("plain", plainCreate),
	harness.V("null_properties", createWith(nil), harness.OpenCL(3, 0)),
	harness.V("empty_properties", createWith([]cl.MemProperty{0}), harness.OpenCL(3, 0)),
)

var bufferSize = harness.Plain("size", 1, 7, page, page+1, 70_001)

var _ = add(harness.Test{
	Name:  "create",
	Rule:  harness.Rule{Call: "clCreateBuffer", Text: "accepts each valid mix of flags, and starts with the host's data if it is given some"},
	Axes:  harness.Axes{creator, axes.Flags},
	Pairs: harness.Axes{bufferSize, axes.KernelAccess, axes.HostAccess},
	Run: func(t *harness.T) {
		t.Check(t.BufferBy(creator.Of(t)(t), axes.Flags.Of(t)|accessFlags(t), bufferSize.Of(t)))
	},
})

var copyingFlags = harness.NewAxis("flags", harness.V("copy_host_ptr", cl.MemCopyHostPtr), harness.V("alloc_copy_host_ptr", cl.MemAllocHostPtr|cl.MemCopyHostPtr))

var copiesAtOnce = harness.Rule{Call: "clCreateBuffer", Text: "with CL_MEM_COPY_HOST_PTR copies the data at once, and never touches that memory again"}

var _ = add(harness.Test{
	Name:  "create_copies",
	Rule:  copiesAtOnce,
	Axes:  harness.Axes{creator, copyingFlags},
	Pairs: harness.Axes{bufferSize, axes.HostPointer, axes.KernelAccess},
	Run:   func(t *harness.T) { createFromCopy(t, bufferSize.Of(t), read, write, read) },
})

var _ = add(harness.Test{
	Name: "create_copies_large",
	Rule: copiesAtOnce,
	Axes: harness.Axes{copyingFlags},
	Run:  func(t *harness.T) { createFromCopy(t, 4*mib+5, read) },
})

func createFromCopy(t *harness.T, size int, ops ...operation.Operation) {
	host := axes.Host(t, size)
	mem := harness.Must(creator.OrFirst(t)(t)(copyingFlags.Of(t)|axes.KernelAccess.OrFirst(t), size, host.Bytes))
	whole := command.Window(mem, 0, host.Want)
	host.Want = t.Randomize(host.Bytes)
	for _, op := range ops {
		perform(t, t.Queue(), op, whole)
	}
	t.Check(host)
}

var _ = add(harness.Test{
	Name: "create_many",
	Rule: harness.Rule{Call: "clCreateBuffer", Text: "gives each buffer storage of its own, also where another was just released"},
	Axes: harness.Axes{axes.Flags},
	Run: func(t *harness.T) {
		buffers := make([]*harness.Buffer, 40)
		for i := range 2 * len(buffers) {
			slot := i
			if i >= len(buffers) {
				slot = t.Fixed.Intn(len(buffers))
				t.Must(buffers[slot].Mem.Release())
			}
			buffers[slot] = t.Buffer(axes.Flags.Of(t), t.Fixed.Between(1, 1<<t.Fixed.Between(3, 13)))
		}
		for _, buffer := range buffers {
			t.Check(buffer)
		}
	},
})

var _ = add(harness.Test{
	Name: "create_null_errcode",
	Rule: harness.Rule{Call: "clCreateBuffer, clCreateSubBuffer, clEnqueueMapBuffer", Text: "succeeds when errcode_ret is NULL"},
	Axes: harness.Axes{object},
	Run: func(t *harness.T) {
		t.Context()
		cl.WithoutErrcode(func() {
			_, p := someRange(t, cl.MemCopyHostPtr)
			perform(t, t.Queue(), mapForReading, p)
		})
	},
})

var (
	emptyFlags = harness.NewAxis("flags", harness.V("none", cl.MemFlags(0)), harness.V("alloc_host_ptr", cl.MemAllocHostPtr))
	// A map for writing would show contents that are not defined yet.
	definingOperation = operations.Axis("op", func(op operation.Operation) bool { return op.Changes() && op.Role != command.Maps })
	throughSub        = harness.NewAxis("object", harness.V("buffer", false), harness.V("sub_buffer", true))
)

var _ = add(definingOperation.Test("works as the first command of a buffer that has no contents yet", harness.Test{
	Name: "first_use",
	Axes: harness.Axes{definingOperation, emptyFlags, throughSub},
	Run: func(t *harness.T) {
		const size = 512
		origin := t.Device.Align
		parent := harness.Must(t.Context().CreateBuffer(emptyFlags.Of(t), origin+size, nil))
		inParent := command.Window(parent, origin, make([]byte, size))
		first := inParent
		if throughSub.Of(t) {
			first = asSubBuffer(inParent)
		}
		perform(t, t.Queue(), definingOperation.Of(t), first)
		t.Helper(func() { perform(t, t.Queue(), read, inParent) })
	},
}))
