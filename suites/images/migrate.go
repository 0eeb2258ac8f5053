package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/suites/internal/axes"
)

// changeByCopy gives the device newer pixels than the host has, by a copy that all known drivers can make.
func changeByCopy(t *harness.T, p place) {
	if p.Type == image1DArray {
		perform(t, copyTo, p)
	} else {
		perform(t, fromBuffer, p)
	}
}

var _ = add(harness.Test{
	Name:  "migrate",
	Rule:  harness.Rule{Call: migrate.Call, Text: "keeps every pixel of an image, with those that a command has just changed"},
	Needs: migrate.Needs,
	Axes:  harness.Axes{imageType, axes.MigrationFlags, axes.Flags},
	Run: func(t *harness.T) {
		p := placeOf(t)
		changeByCopy(t, p)
		perform(t, migrate, p)
		t.Check(p)
	},
})

var _ = add(harness.Test{
	Name:  "migrate_list",
	Rule:  harness.Rule{Call: migrate.Call, Text: "keeps the contents of each image and buffer of a list, on the way to another device and back"},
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
})

var _ = add(harness.Test{
	Name:  "migrate_undefined",
	Rule:  harness.Rule{Call: migrate.Call, Text: "with CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED leaves an image that takes new pixels"},
	Needs: migrate.Needs,
	Axes:  harness.Axes{imageType, axes.MigrationFlags},
	Run: func(t *harness.T) {
		p := whole(t, placeOf(t).Image)
		p.Buffer = nil // its bytes past the image may be lost too
		t.Must(p.queue.Migrate(1, []cl.Mem{p.Mem}, axes.MigrationFlags.Of(t)|cl.MigrateMemObjectContentUndefined))
		perform(t, write, p)
		t.Check(p)
	},
})

var peerWithImages = harness.Requirement{What: "a second device with images on its platform", Met: func(d *harness.Device) bool {
	return d.Peer != nil && harness.Images.Met(d.Peer)
}}

var _ = add(anyOperation.Test("on a second device sees the first one's pixels, and the first sees its result", harness.Test{
	Name:  "two_devices",
	Needs: harness.Needs{peerWithImages},
	Pairs: harness.Axes{anyOperation, imageType, axes.Flags},
	// A kernel's program is built for what one device offers.
	Where: func(c harness.Case) bool { return anyOperation.Of(c).Kernel == nil },
	Run: func(t *harness.T) {
		_, peer := t.UseTwoDevices()
		p := placeOf(t)
		changeByCopy(t, whole(t, p.Image))
		p.queue = peer
		perform(t, anyOperation.Of(t), p)
		t.Check(p)
	},
}))

var _ = add(harness.Test{
	Name:  "migrate_backing",
	Rule:  harness.Rule{Call: migrate.Call, Text: "of a buffer keeps what was written through an image on it, and leaves that image usable"},
	Needs: migrate.Needs,
	Axes:  harness.Axes{axes.MigrationFlags},
	Run: func(t *harness.T) {
		t.UseOwnContext() // so that the squatter finds no other free storage
		spec := specOf(t, image1DBuffer, usualSize)
		p := whole(t, imagemodel.OnBuffer(t, spec, t.PageAlignedBuffer(0, spec.HostSize())))
		s := plan(t, write, p)
		s.Start(p.queue, cl.Events{})
		t.Must(p.queue.Migrate(1, []cl.Mem{p.Buffer.Mem}, axes.MigrationFlags.Of(t)))
		squatter := t.Buffer(0, spec.HostSize()) // takes the device's storage, if that was freed
		t.Must(p.queue.Finish())
		s.End()
		t.Check(p.Buffer, p)
		perform(t, write, p)
		t.Check(p, squatter)
	},
})

var _ = add(harness.Test{
	Name:  "migrate_padded",
	Rule:  harness.Rule{Call: migrate.Call, Text: "keeps every pixel of an image that was made from padded host memory and has been changed since"},
	Needs: migrate.Needs,
	Axes:  harness.Axes{imageType, axes.MigrationFlags, axes.Flags},
	Where: func(c harness.Case) bool {
		return imagemodel.Axes(imageType.Of(c)) > 1 && axes.Flags.Of(c)&fromHost != 0
	},
	Run: func(t *harness.T) {
		spec := specOf(t, imageType.Of(t), usualSize)
		spec.Pitch = padding{3, none}.of(spec.Shape, spec.Format.Size)
		p := within(t, imagemodel.New(t, spec), inner)
		perform(t, write, p)
		perform(t, migrate, p)
		t.Check(p)
	},
})
