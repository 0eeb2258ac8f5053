package buffers

import (
	"bytes"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

var mapReadTyped = harness.Test{
	Name:  "map_read",
	Rule:  harness.Rule{Call: "clEnqueueMapBuffer", Text: "with CL_MAP_READ shows what a kernel stored"},
	Needs: kernelNeeds,
	Axes:  typedAxes,
	CTS:   perScalar("buffer_map_read_", "half"),
	Run: func(t *harness.T) {
		r := newTypedRange(t, axes.Flags.Of(t))
		r.produce(t, t.Queue())
		m := mapNow(t, within(r.buffer, 0, len(r.buffer.Want)), cl.MapRead)
		r.checkProduced(t, "the mapping", m.bytes())
		t.Must(t.Queue().Unmap(m.mem, m.pointer))
	},
}

var mapWriteTyped = harness.Test{
	Name:  "map_write",
	Rule:  harness.Rule{Call: "clEnqueueMapBuffer", Text: "with CL_MAP_WRITE gives memory whose contents a kernel loads after the unmap"},
	Needs: kernelNeeds,
	Axes:  typedAxes,
	CTS:   perScalar("buffer_map_write_", "half"),
	Run: func(t *harness.T) {
		r := newTypedRange(t, axes.Flags.Of(t))
		m := mapNow(t, within(r.buffer, r.offset, len(r.want)), cl.MapWrite)
		copy(r.want, t.Randomize(m.bytes()))
		t.Must(t.Queue().Unmap(m.mem, m.pointer))
		r.consume(t)
	},
}

// mapping is a mapped place.
type mapping struct {
	place
	flags   cl.MapFlags
	pointer cl.Pointer
}

func mapNow(t *harness.T, p place, flags cl.MapFlags) *mapping {
	return &mapping{p, flags, harness.Must(t.Queue().MapBuffer(p.mem, true, flags, p.offset, len(p.want)))}
}

func (m *mapping) bytes() []byte { return m.pointer.Bytes(len(m.want)) }

// check compares the mapping with what it held when it was mapped, if the flags promise that.
func (m *mapping) check(t *harness.T, want []byte) {
	if m.flags != cl.MapWriteInvalidateRegion {
		t.Compare("the mapping", m.bytes(), want)
	}
}

// change writes what the flags allow. It leaves the middle alone where that must be kept.
func (m *mapping) change(t *harness.T) {
	third := (len(m.want) + 2) / 3
	switch m.flags {
	case cl.MapRead:
	case cl.MapWriteInvalidateRegion:
		copy(m.want, t.Randomize(m.bytes()))
	default:
		copy(m.want, t.Randomize(m.bytes()[:third]))
		copy(m.want[len(m.want)-third:], t.Randomize(m.bytes()[len(m.want)-third:]))
	}
}

func (m *mapping) unmap(t *harness.T, queue cl.Queue) {
	t.Aside(func() {
		t.Must(queue.Unmap(m.mem, m.pointer))
		t.Must(queue.Finish())
	})
}

var writeFlags = harness.NewAxis("map",
	harness.V("write", cl.MapWrite),
	harness.V("read_write", cl.MapRead|cl.MapWrite),
	harness.V("invalidate", cl.MapWriteInvalidateRegion, harness.OpenCL(1, 2)),
)

var mapForReading = operation{
	name: "map_read", call: "clEnqueueMapBuffer", hostReads: true,
	promise: "gives a pointer to the current bytes of [offset, offset+size)",
	axes:    harness.Axes{axes.Blocking},
	plan:    func(t *harness.T, p place) step { return planMap(t, p, cl.MapRead) },
}

var mapForWriting = operation{
	name: "map_write", call: "clEnqueueMapBuffer", hostWrites: true, changes: true,
	promise: "gives a pointer through which [offset, offset+size) can be changed, and keeps the bytes that are not written",
	axes:    harness.Axes{writeFlags, axes.Blocking},
	plan:    func(t *harness.T, p place) step { return planMap(t, p, writeFlags.OrFirst(t)) },
}

// planMap changes the model only when the map is complete, so plan nothing after it until then.
func planMap(t *harness.T, p place, flags cl.MapFlags) step {
	m, before := &mapping{place: p, flags: flags}, bytes.Clone(p.want)
	return step{mapped: m, Command: axes.Command{
		CanBlock: true, Delivers: true,
		Enqueue: func(queue cl.Queue, blocking bool, events cl.Events) (err error) {
			m.pointer, err = queue.MapBuffer(p.mem, blocking, flags, p.offset, len(p.want), events)
			return err
		},
		Completed: func() {
			m.check(t, before)
			m.change(t)
		},
	}}
}

// unmap maps when it is planned, so the buffer must be idle then.
var unmap = operation{
	name: "unmap", call: "clEnqueueUnmapMemObject", hostWrites: true, changes: true,
	promise: "puts what the host wrote through the mapping into the buffer, and changes nothing else",
	axes:    harness.Axes{writeFlags},
	plan: func(t *harness.T, p place) step {
		var m *mapping
		t.Aside(func() { m = mapNow(t, p, writeFlags.OrFirst(t)) })
		copy(p.want, t.Randomize(m.bytes()))
		return step{Command: axes.Command{
			Enqueue: func(queue cl.Queue, _ bool, events cl.Events) error { return queue.Unmap(p.mem, m.pointer, events) },
		}}
	},
}
