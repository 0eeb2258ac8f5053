package buffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

type mapRequest struct {
	flags        cl.MapFlags
	offset, size int
}

var arrangement = harness.NewAxis("maps",
	harness.V("same_reads", []mapRequest{{cl.MapRead, 10, 500}, {cl.MapRead, 10, 500}, {cl.MapRead, 10, 500}}),
	harness.V("same_start_reads", []mapRequest{{cl.MapRead, 10, 100}, {cl.MapRead, 10, 5000}}),
	harness.V("overlapping_reads", []mapRequest{{cl.MapRead, 0, 700}, {cl.MapRead, 500, 700}, {cl.MapRead, 600, 10}}),
	harness.V("apart_writes", []mapRequest{{cl.MapWrite, 5, 100}, {cl.MapWrite, 5000, 900}, {cl.MapWrite, 300, 1}}),
	harness.V("adjacent_writes", []mapRequest{{cl.MapWrite, 101, 100}, {cl.MapWrite, 201, 100}, {cl.MapWrite, 1, 100}}),
	harness.V("read_beside_write", []mapRequest{{cl.MapRead, 0, 99}, {cl.MapRead | cl.MapWrite, 99, 300}, {cl.MapRead, 399, 50}}),
	harness.V("adjacent_invalidates", []mapRequest{{cl.MapWriteInvalidateRegion, 7, 30}, {cl.MapWriteInvalidateRegion, 37, 4100}}, harness.OpenCL(1, 2)),
)

var lastFirst = harness.NewAxis("unmap", harness.V("in_order", false), harness.V("reversed", true))

var _ = add(harness.Test{
	Name:  "map_simultaneous",
	Rule:  harness.Rule{Call: "clEnqueueMapBuffer", Spec: spec.MappedRegions, Text: "maps several regions at once, which may overlap if they are only read; each stays valid until its own unmap"},
	Axes:  harness.Axes{arrangement},
	Pairs: harness.Axes{object, axes.Flags, lastFirst},
	Run: func(t *harness.T) {
		buffer := object.Of(t)(t, axes.Flags.Of(t), 6000)
		var mappings []*command.Step
		for _, r := range arrangement.Of(t) {
			mappings = append(mappings, mapNow(t, within(buffer, r.offset, r.size), r.flags))
		}
		if lastFirst.Of(t) {
			slices.Reverse(mappings)
		}
		for i, m := range mappings {
			for _, twin := range mappings[i+1:] {
				if twin.Mapped == m.Mapped { // the unmap may end either, so only the shorter is sure to last
					twin.CheckMapping()
					twin.Dst = twin.Dst.Range(0, min(twin.Dst.Len(), m.Dst.Len()))
				}
			}
			m.Finish(t.Queue())
		}
		t.Check(buffer)
	},
})

var readingOperation = operations.Axis("op", func(op operation.Operation) bool { return !op.Changes() && op.Role != command.Migrates })

var _ = add(readingOperation.Test("may read a buffer that is mapped for reading", harness.Test{
	Name:  "map_while_reading",
	Rule:  harness.Rule{Spec: spec.MappedRegions},
	Pairs: harness.Axes{readingOperation, object, axes.Flags},
	Run: func(t *harness.T) {
		buffer, p := someRange(t, axes.Flags.Of(t))
		m := mapNow(t, within(buffer, 100, 650), cl.MapRead)
		perform(t, t.Queue(), readingOperation.Of(t), p)
		m.CheckMapping()
		m.Conclude(t.Queue())
		t.Check(buffer)
	},
}))

var _ = add(harness.Test{
	Name:  "map_again",
	Rule:  harness.Rule{Call: "clEnqueueMapBuffer", Text: "shows the latest bytes each time that a region is mapped, whichever queue unmapped it"},
	Pairs: harness.Axes{changingOperation, axes.MapFlags, axes.Flags, object},
	Run: func(t *harness.T) {
		buffer, p := someRange(t, axes.Flags.Of(t))
		for _, unmapper := range []cl.Queue{t.Queue(), t.NewQueue(0), t.Queue()} {
			m := mapNow(t, p, axes.MapFlags.Of(t))
			m.Finish(unmapper)
			perform(t, t.Queue(), changingOperation.Of(t), within(buffer, 200, 128))
		}
		t.Check(buffer)
	},
})

var (
	intoHost = harness.NewAxis("call", harness.V("read", true), harness.V("write", false))
	asRect   = harness.NewAxis("rect", harness.V("no", false), harness.V("yes", true))
)

// transferHost blocks on the case's read or write, between a place and host memory at an offset.
func transferHost(t *harness.T, p command.Place, host []byte, hostOffset int) {
	queue, size := t.Queue(), p.Len()
	plain, rectangular := queue.WriteBuffer, queue.WriteBufferRect
	if intoHost.Of(t) {
		plain, rectangular = queue.ReadBuffer, queue.ReadBufferRect
	}
	if asRect.Of(t) {
		t.Must(rectangular(p.Mem, true, &cl.Vec{p.Offset}, &cl.Vec{hostOffset}, &cl.Vec{size, 1, 1}, cl.Pitch{}, cl.Pitch{}, host))
	} else {
		t.Must(plain(p.Mem, true, p.Offset, size, host[hostOffset:]))
	}
}

var _ = add(harness.Test{
	Name: "map_as_pointer",
	Rule: harness.Rule{Call: "clEnqueueMapBuffer", Text: "gives a pointer that reads and writes of another buffer accept as host memory"},
	Axes: harness.Axes{intoHost, asRect, axes.Flags},
	Run: func(t *harness.T) {
		mapped, p := someRange(t, axes.Flags.Of(t))
		other := t.Buffer(cl.MemCopyHostPtr, 1000)
		flags, part := cl.MapRead, within(other, 300, 500)
		to, from := part.Want, p.Range(16, 500).Want
		if intoHost.Of(t) {
			flags, to, from = cl.MapWrite, from, to
		}
		m := mapNow(t, p, flags)
		transferHost(t, part, m.Mapping().Bytes(), 16)
		model.Copy(to, from)
		m.Conclude(t.Queue())
		t.Check(mapped, other)
	},
})
