package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
)

// overtakingTests are for migrations and maps, which a driver is tempted to carry out before their turn.
var overtakingTests = []harness.Test{idleCommandWaits, migrateAfterUnmap, discardAfterCopy, mapAfterUnmap}

var mapInvalidating = operation{
	name: "map_invalidate", call: mapForWriting.call,
	plan: func(t *harness.T, p place) step { return planMap(t, p, cl.MapWriteInvalidateRegion) },
}

// idleCommand has no data to move.
var idleCommand = harness.NewAxis("op", harness.V(migrate.name, migrate), harness.V(mapInvalidating.name, mapInvalidating))

var idleCommandWaits = overOperations(idleCommand, "on an in-order queue completes after an earlier read, even if it has no data to move", harness.Test{
	Name:  "idle_command_waits",
	Rule:  harness.Rule{Spec: spec.QueueOrder},
	Needs: migrate.needs,
	Axes:  harness.Axes{idleCommand, axes.Flags},
	Run: func(t *harness.T) {
		const backlog = 4 << 20
		buffer, scratch := t.Buffer(axes.Flags.Of(t), 800), harness.Must(t.Context().CreateBuffer(0, 2*backlog, nil))
		earlier, idle := read.plan(t, within(buffer, 0, 400)), idleCommand.Of(t).plan(t, within(buffer, 400, 400))
		var event cl.Event
		t.Must(t.Queue().CopyBuffer(scratch, scratch, 0, backlog, backlog))
		earlier.Start(t, t.Queue(), cl.Events{})
		idle.Start(t, t.Queue(), cl.Events{Out: &event})
		t.Must(cl.Wait(event))
		earlier.End()
	},
})

// runHeld enqueues a command that waits for a gate and a second one behind it, and then lets both run.
func runHeld(t *harness.T, first, second axes.Command) {
	gate := t.Gate()
	gate.Guard(func() {
		first.Start(t, t.Queue(), cl.Events{Wait: []cl.Event{gate.Event}})
		second.Start(t, t.Queue(), cl.Events{})
	})
	gate.Holds(t.Queue())
	gate.Open()
	t.Must(t.Queue().Finish())
	first.End()
	second.End()
}

var migrateAfterUnmap = harness.Test{
	Name:  "migrate_after_unmap",
	Rule:  harness.Rule{Call: migrate.call, Text: "keeps what an earlier unmap stores, when that has yet to run"},
	Needs: migrate.needs,
	Axes:  harness.Axes{axes.MigrationFlags, axes.Flags},
	Run: func(t *harness.T) {
		buffer, p := someRange(t, axes.Flags.Of(t))
		runHeld(t, unmap.plan(t, p).Command, migrate.plan(t, p).Command)
		t.Check(buffer)
	},
}

var discardAfterCopy = harness.Test{
	Name:  "discard_after_copy",
	Rule:  harness.Rule{Call: migrate.call, Text: "with CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED leaves the contents to an earlier copy that has yet to run"},
	Needs: migrate.needs,
	Axes:  harness.Axes{axes.MigrationFlags, axes.Flags},
	Run: func(t *harness.T) {
		_, p := someRange(t, axes.Flags.Of(t))
		s := copyFrom.plan(t, p)
		runHeld(t, s.Command, migration([]cl.Mem{p.mem}, axes.MigrationFlags.Of(t)|cl.MigrateMemObjectContentUndefined))
		s.conclude(t, t.Queue())
	},
}

var mapAfterUnmap = harness.Test{
	Name: "map_after_unmap",
	Rule: harness.Rule{Call: mapForReading.call, Text: "shows the buffer's bytes when the unmap of an earlier map has yet to run"},
	Axes: harness.Axes{axes.Flags},
	Run: func(t *harness.T) {
		buffer := t.Buffer(axes.Flags.Of(t), 800)
		pointer := harness.Must(t.Queue().MapBuffer(buffer.Mem, true, cl.MapWrite, 0, len(buffer.Want)))
		unmapIt := func(queue cl.Queue, _ bool, events cl.Events) error { return queue.Unmap(buffer.Mem, pointer, events) }
		runHeld(t, axes.Command{Enqueue: unmapIt}, mapForReading.plan(t, within(buffer, 0, 400)).Command)
	},
}
