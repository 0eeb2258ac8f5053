package svm

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

var (
	unmapOrder = harness.Plain("unmap", "oldest_first", "newest_first", "other_queue")
	regions    = harness.NewAxis("regions",
		harness.V("apart", mappedRegions{2, 200, 100, cl.MapWrite}),
		harness.V("touching", mappedRegions{3, 101, 101, cl.MapRead | cl.MapWrite}),
		harness.V("invalidated", mappedRegions{3, 100, 64, cl.MapWriteInvalidateRegion}),
		harness.V("many", mappedRegions{40, 24, 24, cl.MapWrite}),
		harness.V("overlapping_reads", mappedRegions{3, 50, 300, cl.MapRead}),
	)
)

type mappedRegions struct {
	count, step, size int
	flags             cl.MapFlags
}

var _ = shared.add(harness.Test{
	Name: "map_simultaneous",
	Rule: harness.Rule{Call: "clEnqueueSVMMap, clEnqueueSVMUnmap", Text: "keeps several mapped regions of one allocation apart, in whatever order they are unmapped"},
	Axes: harness.Axes{shared.memory, regions, unmapOrder},
	Run: func(t *harness.T) {
		whole, r, queue := shared.memory.Of(t).New(t, 1024), regions.Of(t), t.Queue()
		var maps []*command.Step
		for i := range r.count {
			maps = append(maps, command.Map(t, whole.Range(i*r.step, r.size), r.flags).Block(queue))
			maps[i].End()
		}
		switch unmapOrder.Of(t) {
		case "newest_first":
			slices.Reverse(maps)
		case "other_queue":
			queue = t.NewQueue(0)
		}
		for _, m := range maps {
			m.End() // it has outlasted the other maps and unmaps
			m.Conclude(queue)
		}
		t.Check(whole)
	},
})

var _ = shared.add(shared.op.Test("may read coarse-grained memory that is mapped for reading, and use fine-grained memory that is mapped in any way", harness.Test{
	Name: "while_mapped",
	Rule: harness.Rule{Spec: spec.SharedMappings},
	Axes: harness.Axes{shared.op, shared.memory},
	Where: func(c harness.Case) bool {
		op := shared.op.Of(c)
		return shared.suited(c) && op.Effect != nil && (op.Source || shared.memory.Of(c).Direct)
	},
	Run: func(t *harness.T) {
		m, flags := shared.memory.Of(t), cl.MapRead
		if m.Direct {
			flags |= cl.MapWrite
		}
		whole := m.New(t, 1024)
		mapping := command.Map(t, whole, flags).Block(t.Queue())
		mapping.End()
		shared.perform(t, shared.op.Of(t), whole.Range(256, 512))
		mapping.Finish(t.Queue())
		t.Check(whole)
	},
}))

var _ = shared.add(harness.Test{
	Name: "map_again",
	Rule: harness.Rule{Call: "clEnqueueSVMMap, clEnqueueSVMUnmap", Text: "maps one address again and again, with other sizes and flags, and with or without events"},
	Axes: harness.Axes{shared.memory, patternsOff},
	Run: func(t *harness.T) {
		whole := shared.memory.Of(t).New(t, 1024)
		offset := patternsOff.Of(t)
		for round := range 16 {
			flags := []cl.MapFlags{cl.MapRead, cl.MapWrite, cl.MapWriteInvalidateRegion, cl.MapRead | cl.MapWrite}[round%4]
			eventIf := func(bit int) cl.Events {
				if round&bit == 0 {
					return cl.Events{}
				}
				return cl.Events{Out: new(cl.Event)}
			}
			m := command.Map(t, whole.Range(offset, t.Fixed.Between(1, 800)), flags)
			m.Blocking = true
			m.Start(t.Queue(), eventIf(4))
			m.End()
			m.Unmapping().Start(t.Queue(), eventIf(8))
		}
		t.Check(whole)
	},
})

var mapOperation = shared.operations.Axis("op", func(op operation.Operation) bool { return op.MapFlags != 0 })

var _ = shared.add(mapOperation.Test("takes memory of the system's allocator too, and is then a command like any other", harness.Test{
	Name:  "map_system",
	Needs: command.SharedSystem.Needs,
	Axes:  harness.Axes{mapOperation, axes.Event, axes.Blocking, axes.Wait},
	Where: func(c harness.Case) bool {
		return (mapOperation.Of(c).CanBlock || !axes.Blocking.Of(c)) && slices.Contains([]string{"none", "gate"}, axes.Wait.NameOf(c))
	},
	Run: func(t *harness.T) { shared.check(t, mapOperation.Of(t), middle.in(t, command.SharedSystem)) },
}))
