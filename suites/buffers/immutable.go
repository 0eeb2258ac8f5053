package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

var immutability = harness.Extension("cl_ext_immutable_memory_objects")

var initialised = harness.NewAxis("flags", harness.V("copy_host_ptr", cl.MemCopyHostPtr), harness.V("use_host_ptr", cl.MemUseHostPtr))

var _ = add(readingOperation.Test("reads a CL_MEM_IMMUTABLE_EXT buffer", harness.Test{
	Name:  "immutable_read",
	Needs: harness.Needs{immutability},
	Pairs: harness.Axes{readingOperation, object, initialised},
	Run: func(t *harness.T) {
		performOn(t, readingOperation.Of(t), span{777, 40, 600}, cl.MemImmutableEXT|initialised.Of(t))
	},
}))

var _ = add(harness.Test{
	Name:  "immutable_flags",
	Rule:  harness.Rule{Call: infoCall, Text: "shows CL_MEM_IMMUTABLE_EXT for such a buffer, and for its sub-buffers"},
	Needs: harness.Needs{immutability},
	Axes:  harness.Axes{object},
	Run: func(t *harness.T) {
		buffer, _ := someRange(t, cl.MemImmutableEXT|cl.MemCopyHostPtr)
		harness.HasBits(t, "CL_MEM_FLAGS", harness.Must(cl.Value[cl.MemFlags](buffer.Mem.Info(cl.InfoMemFlags))), cl.MemImmutableEXT)
	},
})

var typedReader = harness.NewAxis("by",
	harness.V("kernel", typedRange.consume),
	harness.V("map", func(r typedRange, t *harness.T) { mapNow(t, r.place(), cl.MapRead).Finish(t.Queue()) }),
)

var _ = add(harness.Test{
	Name:  "immutable_typed",
	Rule:  harness.Rule{Call: "clCreateBuffer", Text: "with CL_MEM_IMMUTABLE_EXT gives a buffer in which a kernel and a map find the host's data"},
	Needs: append(harness.Needs{immutability}, kernelNeeds...),
	Axes:  harness.Axes{typedReader, elementType, initialised},
	Run:   func(t *harness.T) { typedReader.Of(t)(newTypedRange(t, cl.MemImmutableEXT|initialised.Of(t)), t) },
})
