package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/suites/internal/axes"
)

var migrateBacking = harness.Test{
	Name:  "migrate_backing",
	Rule:  harness.Rule{Call: migrate.call, Text: "of a buffer keeps what was written through an image on it, and leaves that image usable"},
	Needs: migrate.needs,
	Axes:  harness.Axes{axes.MigrationFlags},
	Run: func(t *harness.T) {
		t.UseOwnContext() // so that the squatter finds no other free storage
		spec := specOf(t, image1DBuffer, usualSize)
		p := whole(t, imagemodel.OnBuffer(t, spec, t.PageAlignedBuffer(0, spec.HostSize())))
		s := write.plan(t, p)
		s.Start(t, p.queue, cl.Events{})
		t.Must(p.queue.Migrate(1, []cl.Mem{p.Buffer.Mem}, axes.MigrationFlags.Of(t)))
		squatter := t.Buffer(0, spec.HostSize()) // takes the device's storage, if that was freed
		t.Must(p.queue.Finish())
		s.End()
		t.Check(p.Buffer, p)
		perform(t, write, p)
		t.Check(p, squatter)
	},
}
