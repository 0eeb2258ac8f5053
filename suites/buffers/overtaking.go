package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

// A driver is tempted to carry out migrations and maps before their turn.

var mapInvalidating = operation.Operation{Command: command.MapBuffer, Name: "map_invalidate", MapFlags: cl.MapWriteInvalidateRegion}

// idleCommand has no data to move.
var idleCommand = operation.Set{migrate, mapInvalidating}.Axis("op", nil)

var _ = add(idleCommand.Test("on an in-order queue completes after an earlier read, even if it has no data to move", harness.Test{
	Name:  "idle_command_waits",
	Rule:  harness.Rule{Spec: spec.QueueOrder},
	Needs: migrate.Needs,
	Axes:  harness.Axes{idleCommand, axes.Flags},
	Run: func(t *harness.T) {
		buffer := t.Buffer(axes.Flags.Of(t), 800)
		earlier, idle := plan(t, read, within(buffer, 0, 400)), plan(t, idleCommand.Of(t), within(buffer, 400, 400))
		axes.Occupy(t, t.Queue(), 1, 4*mib)
		earlier.Start(t.Queue(), cl.Events{})
		t.Must(cl.Wait(idle.Begin(t.Queue())))
		earlier.End()
	},
}))

// runHeld enqueues a command that waits for a latch and a second one behind it, and then lets both run.
func runHeld(t *harness.T, first, second *command.Step) {
	latch := t.Latch()
	latch.Guard(func() {
		first.Start(t.Queue(), cl.Events{Wait: []cl.Event{latch.Event}})
		second.Start(t.Queue(), cl.Events{})
	})
	latch.Holds(t.Queue())
	latch.Open()
	t.Must(t.Queue().Finish())
	first.End()
	second.End()
}

var _ = add(harness.Test{
	Name:  "migrate_after_unmap",
	Rule:  harness.Rule{Call: migrate.Call, Text: "keeps what an earlier unmap stores, when that has yet to run"},
	Needs: migrate.Needs,
	Axes:  harness.Axes{axes.MigrationFlags, axes.Flags},
	Run: func(t *harness.T) {
		buffer, p := someRange(t, axes.Flags.Of(t))
		runHeld(t, plan(t, unmap, p), plan(t, migrate, p))
		t.Check(buffer)
	},
})

var _ = add(harness.Test{
	Name:  "discard_after_copy",
	Rule:  harness.Rule{Call: migrate.Call, Text: "with CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED leaves the contents to an earlier copy that has yet to run"},
	Needs: migrate.Needs,
	Axes:  harness.Axes{axes.MigrationFlags, axes.Flags},
	Run: func(t *harness.T) {
		_, p := someRange(t, axes.Flags.Of(t))
		s := plan(t, copyFrom, p)
		runHeld(t, s, migration(t, []cl.Mem{p.Mem}, axes.MigrationFlags.Of(t)|cl.MigrateMemObjectContentUndefined))
		s.Conclude(t.Queue())
	},
})

var _ = add(harness.Test{
	Name: "map_after_unmap",
	Rule: harness.Rule{Call: mapForReading.Call, Text: "shows the buffer's bytes when the unmap of an earlier map has yet to run"},
	Axes: harness.Axes{axes.Flags},
	Run: func(t *harness.T) {
		buffer := t.Buffer(axes.Flags.Of(t), 800)
		runHeld(t, mapNow(t, command.OfBuffer(buffer), cl.MapWrite).Unmapping(), plan(t, mapForReading, within(buffer, 0, 400)))
	},
})

var (
	keepingFlags = harness.NewAxis("map", harness.V("read", cl.MapRead), harness.V("write", cl.MapWrite))
	behindLatch  = harness.NewAxis("wait", harness.V("none", false), harness.V("gate", true))
)

var _ = add(harness.Test{
	Name: "unmap_unawaited",
	Rule: harness.Rule{Call: "clEnqueueUnmapMemObject", Text: "takes the pointer of a map that has yet to run, and leaves a buffer that can be mapped again"},
	Axes: harness.Axes{keepingFlags, behindLatch, axes.Flags},
	Run: func(t *harness.T) {
		buffer := t.Buffer(axes.Flags.Of(t), 4*page)
		t.AdvisoryFromHere(command.UnawaitedMap)
		mapAndUnmap := func(wait ...cl.Event) {
			pointer := harness.Must(t.Queue().MapBuffer(buffer.Mem, false, keepingFlags.Of(t), 2, 100, cl.Events{Wait: wait}))
			t.Must(t.Queue().Unmap(buffer.Mem, pointer))
		}
		if behindLatch.Of(t) {
			latch := t.Latch()
			latch.Guard(func() { mapAndUnmap(latch.Event) })
			latch.OpenSoon()
		} else {
			mapAndUnmap()
		}
		m := mapNow(t, within(buffer, 0, 200), cl.MapRead)
		m.CheckMapping()
		m.Conclude(t.Queue())
		t.Check(buffer)
	},
})
