package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

var migrate = operation{
	name: "migrate", call: "clEnqueueMigrateMemObjects", needs: harness.Needs{harness.OpenCL(1, 2)},
	promise: "keeps the contents of the object",
	axes:    harness.Axes{axes.MigrationFlags},
	plan: func(t *harness.T, p place) step {
		return step{Command: migration([]cl.Mem{p.mem}, axes.MigrationFlags.OrFirst(t))}
	},
}

func migration(mems []cl.Mem, flags cl.MigrationFlags) axes.Command {
	return axes.Command{Enqueue: func(queue cl.Queue, _ bool, events cl.Events) error {
		return queue.Migrate(len(mems), mems, flags, events)
	}}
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

var migrateSeveral = harness.Test{
	Name:  "migrate",
	Rule:  harness.Rule{Call: migrate.call, Text: "keeps the contents of every buffer in its list"},
	Needs: migrationNeeds,
	Axes:  harness.Axes{axes.MigrationFlags},
	Pairs: harness.Axes{objectCount, object, axes.Flags},
	CTS:   harness.Covers("buffer_migrate"),
	Run: func(t *harness.T) {
		buffers, mems := several(t, t.Queue())
		axes.Submit(t, t.Queue(), migration(mems, axes.MigrationFlags.Of(t)))
		checkWithKernel(t, t.Queue(), buffers)
	},
}

var migrateBetweenDevices = harness.Test{
	Name:  "migrate_two_devices",
	Rule:  harness.Rule{Call: migrate.call, Text: "brings what one device stored to another"},
	Needs: append(harness.Needs{harness.TwoDevices}, migrationNeeds...),
	Pairs: harness.Axes{axes.MigrationFlags, objectCount, object, axes.Flags},
	CTS:   harness.Covers("buffer_migrate"),
	Run: func(t *harness.T) {
		own, peer := t.UseTwoDevices()
		buffers, mems := several(t, peer)
		for _, queue := range []cl.Queue{own, peer} {
			axes.Submit(t, queue, migration(mems, axes.MigrationFlags.Of(t)))
			checkWithKernel(t, queue, buffers)
		}
	},
}

var migrateUndefined = harness.Test{
	Name:  "migrate_undefined",
	Rule:  harness.Rule{Call: migrate.call, Text: "with CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED leaves its objects usable, and loses no byte outside them"},
	Needs: migrationNeeds,
	Axes:  harness.Axes{axes.MigrationFlags},
	Pairs: harness.Axes{objectCount, object, axes.Flags},
	CTS:   harness.Covers("buffer_migrate"),
	Run: func(t *harness.T) {
		buffers, mems := several(t, t.Queue())
		axes.Submit(t, t.Queue(), migration(mems, axes.MigrationFlags.Of(t)|cl.MigrateMemObjectContentUndefined))
		for _, buffer := range buffers {
			t.Aside(func() { perform(t, t.Queue(), write, within(buffer, 0, len(buffer.Want))) })
		}
		checkWithKernel(t, t.Queue(), buffers)
	},
}

var migrateImage = harness.Test{
	Name:  "migrate_image",
	Rule:  harness.Rule{Call: migrate.call, Text: "keeps the contents of images, in a list with buffers"},
	Needs: harness.Needs{harness.OpenCL(1, 2), harness.Images},
	Axes:  harness.Axes{axes.MigrationFlags, axes.Flags},
	CTS:   harness.Covers("image_migrate"),
	Run: func(t *harness.T) {
		first, buffer, last := newPicture(t, axes.Flags.Of(t)), t.Buffer(axes.Flags.Of(t), 999), newPicture(t, axes.Flags.Of(t))
		axes.Submit(t, t.Queue(), migration([]cl.Mem{first.Mem, buffer.Mem, last.Mem}, axes.MigrationFlags.Of(t)))
		t.Check(first, buffer, last)
	},
}
