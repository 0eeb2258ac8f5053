package programs

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// atLimits has kernels that take as much as the device says that they may.
type atLimits struct {
	program                               harness.Program
	parameters, constants, table, scratch *probe
}

func limitsOf(d *harness.Device) atLimits {
	const mostBytes, mostConstants, each = 2048, 16, 8 // more would only test the compiler
	size := min(deviceValue[int](d, cl.InfoDeviceMaxParameterSize), mostBytes)
	count := min(int(deviceValue[uint32](d, cl.InfoDeviceMaxConstantArgs)), mostConstants)
	far := pointer("constant", "constant")
	far.declarations, far.prepares = append(far.declarations, "uint $_at"), "$ += $_at;"
	l := atLimits{
		parameters: &probe{name: "parameters", parameters: slices.Repeat([]parameter{plain("uint2", each)}, max(0, size/each-1))},
		constants:  &probe{name: "constants", parameters: slices.Repeat([]parameter{pointer("constant", "constant")}, count)},
		table:      &probe{name: "table", parameters: []parameter{far}},
		scratch:    &probe{name: "scratch", parameters: []parameter{local("local")}},
	}
	l.program.Source = sourceOf(l.parameters, l.constants, l.table, l.scratch)
	return l
}

var limitAxis = harness.NewAxis("limit",
	of("parameter_size", func(t *harness.T, l atLimits) {
		b := unbound(t, l.program, l.parameters).changeAll(t)
		b.run(t)
		b.change(t, len(b.parameters)-1)
		if b.run(t); t.Device.AtLeast(2, 1) {
			b.clone().run(t)
		}
	}),
	of("constant_args", func(t *harness.T, l atLimits) { unbound(t, l.program, l.constants).changeAll(t).run(t) }),
	of("constant_buffer_size", func(t *harness.T, l atLimits) {
		const most = 4 << 20
		size := int(min(deviceValue[uint64](t.Device, cl.InfoDeviceMaxConstantBufferSize), most))
		b, buffer := unbound(t, l.program, l.table), t.Buffer(cl.MemReadOnly|cl.MemCopyHostPtr, size)
		b.changeOutput(t)
		b.set(t, 0, pointingTo(buffer.Want[size-pointed:], setHandle(buffer.Mem)))
		t.Must(b.kernel.SetArg(2, uint32(size-pointed)))
		b.run(t)
	}),
	of("local_mem_size", func(t *harness.T, l atLimits) {
		const most, alignment = 4 << 20, 256
		b := unbound(t, l.program, l.scratch)
		free := min(deviceValue[uint64](t.Device, cl.InfoDeviceLocalMemSize)-localMemoryOf(t, b.kernel), most)
		b.changeOutput(t)
		b.set(t, 0, localWords(int(free)/alignment*alignment/4))
		b.run(t)
	}),
)

var _ = add(harness.Test{
	Name: "argument_limits",
	Rule: harness.Rule{Call: setArg + ", clEnqueueNDRangeKernel", Text: "passes as many arguments, and as much constant and local memory, as the device says that it takes"},
	Axes: harness.Axes{limitAxis},
	Run:  func(t *harness.T) { limitAxis.Of(t)(t, limitsOf(t.Device)) },
})
