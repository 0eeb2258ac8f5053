package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
)

func migration(t *harness.T, mems []cl.Mem, flags cl.MigrationFlags) *command.Step {
	return migrate.Plan(t, command.Args{Objects: mems, MigrationFlags: flags})
}

var objectCount = harness.Plain("count", 1, 2, 9)

// several makes the case's objects, each with a range that only its device has seen.
func several(t *harness.T, queue cl.Queue) (buffers []*harness.Buffer, mems []cl.Mem) {
	for i := range objectCount.Of(t) {
		buffer := object.Of(t)(t, axes.Flags.Of(t), 500+333*i)
		perform(t, queue, kernelStore, within(buffer, i, 200))
		buffers, mems = append(buffers, buffer), append(mems, buffer.Mem)
	}
	return buffers, mems
}

func checkWithKernel(t *harness.T, queue cl.Queue, buffers []*harness.Buffer) {
	for _, buffer := range buffers {
		perform(t, queue, kernelLoad, within(buffer, 0, len(buffer.Want)))
		t.Check(buffer)
	}
}

var migrationNeeds = append(harness.Needs{harness.OpenCL(1, 2)}, kernelNeeds...)

var _ = add(harness.Test{
	Name:  "migrate",
	Rule:  harness.Rule{Call: migrate.Call, Text: "keeps the contents of every buffer in its list"},
	Needs: migrationNeeds,
	Axes:  harness.Axes{axes.MigrationFlags},
	Pairs: harness.Axes{objectCount, object, axes.Flags},
	CTS:   harness.Covers("buffer_migrate"),
	Run: func(t *harness.T) {
		buffers, mems := several(t, t.Queue())
		axes.Submit(t, t.Queue(), migration(t, mems, axes.MigrationFlags.Of(t)))
		checkWithKernel(t, t.Queue(), buffers)
	},
})

var _ = add(harness.Test{
	Name:  "migrate_two_devices",
	Rule:  harness.Rule{Call: migrate.Call, Text: "brings what one device stored to another"},
	Needs: append(harness.Needs{harness.TwoDevices}, migrationNeeds...),
	Pairs: harness.Axes{axes.MigrationFlags, objectCount, object, axes.Flags},
	CTS:   harness.Covers("buffer_migrate"),
	Run: func(t *harness.T) {
		own, peer := t.UseTwoDevices()
		buffers, mems := several(t, peer)
		for _, queue := range []cl.Queue{own, peer} {
			axes.Submit(t, queue, migration(t, mems, axes.MigrationFlags.Of(t)))
			checkWithKernel(t, queue, buffers)
		}
	},
})

var _ = add(harness.Test{
	Name:  "migrate_undefined",
	Rule:  harness.Rule{Call: migrate.Call, Text: "with CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED leaves its objects usable, and loses no byte outside them"},
	Needs: migrationNeeds,
	Axes:  harness.Axes{axes.MigrationFlags},
	Pairs: harness.Axes{objectCount, object, axes.Flags},
	CTS:   harness.Covers("buffer_migrate"),
	Run: func(t *harness.T) {
		buffers, mems := several(t, t.Queue())
		axes.Submit(t, t.Queue(), migration(t, mems, axes.MigrationFlags.Of(t)|cl.MigrateMemObjectContentUndefined))
		for _, buffer := range buffers {
			t.Helper(func() { perform(t, t.Queue(), write, within(buffer, 0, len(buffer.Want))) })
		}
		checkWithKernel(t, t.Queue(), buffers)
	},
})

var _ = add(harness.Test{
	Name:  "migrate_image",
	Rule:  harness.Rule{Call: migrate.Call, Text: "keeps the contents of images, in a list with buffers"},
	Needs: harness.Needs{harness.OpenCL(1, 2), harness.Images},
	Axes:  harness.Axes{axes.MigrationFlags, axes.Flags},
	CTS:   harness.Covers("image_migrate"),
	Run: func(t *harness.T) {
		first, buffer, last := newPicture(t, axes.Flags.Of(t)), t.Buffer(axes.Flags.Of(t), 999), newPicture(t, axes.Flags.Of(t))
		axes.Submit(t, t.Queue(), migration(t, []cl.Mem{first.Mem, buffer.Mem, last.Mem}, axes.MigrationFlags.Of(t)))
		t.Check(first, buffer, last)
	},
})

var _ = add(harness.Test{
	Name:  "migrate_parent",
	Rule:  harness.Rule{Call: migrate.Call, Text: "of a buffer keeps what was written through its sub-buffer"},
	Needs: migrate.Needs,
	Axes:  harness.Axes{axes.MigrationFlags, axes.Flags},
	Run: func(t *harness.T) {
		sub := subBuffer(1, 100)(t, axes.Flags.Of(t), 500)
		s := plan(t, write, within(sub, 0, len(sub.Want)))
		s.Start(t.Queue(), cl.Events{})
		axes.Submit(t, t.Queue(), migration(t, []cl.Mem{sub.Parent.Mem}, axes.MigrationFlags.Of(t)))
		s.End()
		t.Check(sub.Parent, sub)
	},
})
