package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

var migrate = operation{
	name: "migrate", call: "clEnqueueMigrateMemObjects", command: cl.CommandMigrateMemObjects, needs: harness.Needs{openCL12},
	plan: func(t *harness.T, p place) step {
		return step{Command: command(func(queue cl.Queue, events cl.Events) error {
			return queue.Migrate(1, []cl.Mem{p.Mem}, axes.MigrationFlags.OrFirst(t), events)
		})}
	},
}

// changeByCopy gives the device newer pixels than the host has, by a copy that all known drivers can make.
func changeByCopy(t *harness.T, p place) {
	if p.Type == image1DArray {
		perform(t, copyTo, p)
	} else {
		perform(t, fromBuffer, p)
	}
}

var migrateKeeps = harness.Test{
	Name:  "migrate",
	Rule:  harness.Rule{Call: migrate.call, Text: "keeps every pixel of an image, with those that a command has just changed"},
	Needs: migrate.needs,
	Axes:  harness.Axes{imageType, axes.MigrationFlags, axes.Flags},
	Run: func(t *harness.T) {
		p := placeOf(t)
		changeByCopy(t, p)
		perform(t, migrate, p)
		t.Check(p)
	},
}

var migrateList = harness.Test{
	Name:  "migrate_list",
	Rule:  harness.Rule{Call: migrate.call, Text: "keeps the contents of each image and buffer of a list, on the way to another device and back"},
	Needs: harness.Needs{openCL12, peerWithImages},
	Axes:  harness.Axes{imageType, axes.MigrationFlags},
	Run: func(t *harness.T) {
		_, peer := t.UseTwoDevices()
		first, buffer, last := placeOf(t), t.Buffer(0, 333), placeOf(t)
		t.Must(peer.Migrate(3, []cl.Mem{first.Mem, buffer.Mem, last.Mem}, axes.MigrationFlags.Of(t)))
		t.Must(peer.Finish())
		last.queue = peer
		perform(t, read, last)
		t.Check(first, buffer, last)
	},
}

var migrateUndefined = harness.Test{
	Name:  "migrate_undefined",
	Rule:  harness.Rule{Call: migrate.call, Text: "with CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED leaves an image that takes new pixels"},
	Needs: migrate.needs,
	Axes:  harness.Axes{imageType, axes.MigrationFlags},
	Run: func(t *harness.T) {
		p := whole(t, placeOf(t).Image)
		p.Buffer = nil // its bytes past the image may be lost too
		t.Must(p.queue.Migrate(1, []cl.Mem{p.Mem}, axes.MigrationFlags.Of(t)|cl.MigrateMemObjectContentUndefined))
		perform(t, write, p)
		t.Check(p)
	},
}

var peerWithImages = harness.Requirement{What: "a second device with images on its platform", Met: func(d *harness.Device) bool {
	return d.Peer != nil && harness.Images.Met(d.Peer)
}}

var twoDevices = overOperations("on a second device sees the first one's pixels, and the first sees its result", harness.Test{
	Name:  "two_devices",
	Needs: harness.Needs{peerWithImages},
	Pairs: harness.Axes{anyOperation, imageType, axes.Flags},
	// A kernel's program is built for what one device offers.
	Where: func(c harness.Case) bool { return anyOperation.Of(c).command != cl.CommandNdrangeKernel },
	Run: func(t *harness.T) {
		_, peer := t.UseTwoDevices()
		p := placeOf(t)
		changeByCopy(t, whole(t, p.Image))
		p.queue = peer
		perform(t, anyOperation.Of(t), p)
		t.Check(p)
	},
})
