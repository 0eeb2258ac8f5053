package svm

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
)

var (
	listed    = harness.Plain("pointers", 1, 2, 3, 20)
	rangesAre = harness.Plain("sizes", "null", "zero", "ranges", "mixed", "to_the_end")
	inside    = harness.NewAxis("pointer", harness.V("base", 0), harness.V("inside", 72), harness.V("last_byte", 255))
)

// several makes allocations of one size.
func several(t *harness.T, m *command.Allocator, count, size int) (places []command.Place) {
	for range count {
		places = append(places, m.New(t, size))
	}
	return places
}

func addressesOf(places []command.Place, offset int) (pointers []cl.Pointer) {
	for _, p := range places {
		pointers = append(pointers, p.Address()+cl.Pointer(offset))
	}
	return pointers
}

func checkAll(t *harness.T, places []command.Place) {
	for _, p := range places {
		t.Check(p)
	}
}

var _ = shared.add(harness.Test{
	Name:  "migrate_list",
	Rule:  harness.Rule{Call: "clEnqueueSVMMigrateMem", Text: "takes ranges and whole allocations, named by any pointer into them, and keeps their contents"},
	Needs: harness.Needs{harness.OpenCL(2, 1)},
	Axes:  harness.Axes{rangesAre},
	Pairs: harness.Axes{inside, listed, shared.allocated, axes.MigrationFlags},
	Run: func(t *harness.T) {
		const size = 256
		places, room := several(t, shared.allocated.Of(t), listed.Of(t), size), size-inside.Of(t)
		var sizes []int
		for i := range places {
			if choices := map[string][]int{"zero": {0}, "ranges": {(room + 1) / 2}, "mixed": {1, 0}, "to_the_end": {room}}[rangesAre.Of(t)]; choices != nil {
				sizes = append(sizes, choices[i%len(choices)])
			}
		}
		t.Must(t.Queue().SVMMigrate(len(places), addressesOf(places, inside.Of(t)), sizes, axes.MigrationFlags.Of(t)))
		checkAll(t, places)
	},
})

var _ = addForBoth(func(f *family) harness.Test {
	migrate := f.operations[len(f.operations)-1]
	return harness.Test{
		Name:  "migrate_undefined",
		Rule:  harness.Rule{Call: migrate.Call, Text: "with CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED leaves the allocation usable, and the others as they are"},
		Needs: migrate.Needs,
		Axes:  harness.Axes{axes.MigrationFlags},
		Run: func(t *harness.T) {
			kept, lost := migrate.To.New(t, 8192), migrate.To.New(t, 8192)
			flags := axes.MigrationFlags.Of(t) | cl.MigrateMemObjectContentUndefined
			axes.Submit(t, t.Queue(), migrate.Plan(t, command.Args{Dst: lost, MigrationFlags: flags}))
			use(t, lost)
			t.Check(kept)
		},
	}
})

// advise gives no advice, as the extension defines none.
var advise = &command.Command{
	Call: "clEnqueueMemAdviseINTEL", Event: cl.CommandMemadviseINTEL, To: command.Migratable, Role: command.Migrates,
	Enqueue: func(q cl.Queue, a *command.Args, e cl.Events) error {
		return a.Dst.Allocation().Through.MemAdvise(q, a.Dst.Address(), a.Size, 0, e)
	},
}

var hint = harness.NewAxis("hint", harness.V("advise", advise), harness.V("migrate", command.USMMigrate))

var _ = unified.add(harness.Test{
	Name: "hint",
	Rule: harness.Rule{Call: "clEnqueueMemAdviseINTEL, clEnqueueMigrateMemINTEL", Text: "changes no byte of any type of allocation, and is a command like any other"},
	Axes: harness.Axes{hint, unified.allocated},
	Clause: func(c harness.Case) harness.Rule {
		return harness.Rule{Call: hint.Of(c).Call, Text: c.Test().Rule.Text}
	},
	Run: func(t *harness.T) {
		p := middle.in(t, unified.allocated.Of(t))
		mustWaitIfAccepted(t, "the extension both lists an error for a hint that is not supported, and says that it is ignored", hint.Of(t).On(t, command.Place{}, p))
		t.Check(p)
	},
})
