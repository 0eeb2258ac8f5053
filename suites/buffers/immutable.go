package buffers

import (
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
)

var immutability = harness.Extension("cl_ext_immutable_memory_objects")

var initialised = harness.NewAxis("flags", harness.V("copy_host_ptr", cl.MemCopyHostPtr), harness.V("use_host_ptr", cl.MemUseHostPtr))

var _ = add(readingOperation.Test("reads a CL_MEM_IMMUTABLE_EXT buffer", harness.Test{
	Name:  "immutable_read",
	Needs: harness.Needs{immutability},
	Pairs: harness.Axes{readingOperation, object, initialised},
	Run: func(t *harness.T) {
		if readingOperation.Of(t).Kernel != nil {
			t.AdvisoryFromHere("the extension does not say whether such a buffer may be the argument for a global pointer to const")
		}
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

var _ = add(harness.Test{
	Name:  "immutable_map",
	Rule:  harness.Rule{Call: command.MapBuffer.Call, Text: "with CL_MAP_READ shows the data that a CL_MEM_IMMUTABLE_EXT buffer was made with"},
	Needs: harness.Needs{immutability},
	Axes:  harness.Axes{elementType, initialised},
	Run: func(t *harness.T) {
		mapNow(t, newTypedRange(t, cl.MemImmutableEXT|initialised.Of(t)).place(), cl.MapRead).Finish(t.Queue())
	},
})

var _ = add(harness.Test{
	Name:  "immutable_constant",
	Rule:  harness.Rule{Call: command.NDRangeKernel.Call, Text: "loads from a CL_MEM_IMMUTABLE_EXT buffer through a pointer to constant memory"},
	Needs: harness.Needs{immutability, harness.Compiler},
	Axes:  harness.Axes{initialised},
	Run: func(t *harness.T) {
		const size = 600
		program := harness.Program{Source: strings.Replace(command.AddOne.Program.Source, "global const", "constant", 1)}
		from, to := command.OfBuffer(t.Buffer(cl.MemImmutableEXT|initialised.Of(t), size)), command.Buffer.New(t, size)
		command.NDRangeKernel.Plan(t, command.Args{Src: from, Dst: to, Launch: command.Launch{Kernel: t.Kernel(program, command.AddOne.Name)}}).Start(t.Queue(), cl.Events{})
		t.Check(to, from)
	},
})
