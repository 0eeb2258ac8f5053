package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
)

var _ = add(harness.Test{
	Name:  "map_read",
	Rule:  harness.Rule{Call: "clEnqueueMapBuffer", Text: "with CL_MAP_READ shows what a kernel stored"},
	Needs: kernelNeeds,
	Axes:  typedAxes,
	CTS:   perScalar("buffer_map_read_", "half"),
	Run: func(t *harness.T) {
		r := newTypedRange(t, axes.Flags.Of(t))
		r.produce(t, t.Queue())
		m := mapNow(t, command.OfBuffer(r.buffer), cl.MapRead)
		r.checkProduced(t, "the mapping", m.Mapping().Bytes())
		m.Unmapping().Start(t.Queue(), cl.Events{})
	},
})

var _ = add(harness.Test{
	Name:  "map_write",
	Rule:  harness.Rule{Call: "clEnqueueMapBuffer", Text: "with CL_MAP_WRITE gives memory whose contents a kernel loads after the unmap"},
	Needs: kernelNeeds,
	Axes:  typedAxes,
	CTS:   perScalar("buffer_map_write_", "half"),
	Run: func(t *harness.T) {
		r := newTypedRange(t, axes.Flags.Of(t))
		mapNow(t, r.place(), cl.MapWrite).Overwrite().Unmapping().Start(t.Queue(), cl.Events{})
		r.consume(t)
	},
})

func mapNow(t *harness.T, p command.Place, flags cl.MapFlags) *command.Step {
	return command.Map(t, p, flags).Block(t.Queue())
}

var writeFlags = harness.NewAxis("map",
	harness.V("write", cl.MapWrite),
	harness.V("read_write", cl.MapRead|cl.MapWrite),
	harness.V("invalidate", cl.MapWriteInvalidateRegion, harness.OpenCL(1, 2)),
)
