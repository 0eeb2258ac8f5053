package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/suites/internal/axes"
)

// foundTests are for bugs that "clconform fuzz" has found in real drivers.
var foundTests = []harness.Test{migratePadded, unmapUnawaited, mapOutlivesQueue}

var migratePadded = harness.Test{
	Name:  "migrate_padded",
	Rule:  harness.Rule{Call: migrate.call, Text: "keeps every pixel of an image that was made from padded host memory and has been changed since"},
	Needs: migrate.needs,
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
}

var unmapUnawaited = harness.Test{
	Name: "unmap_unawaited",
	Rule: harness.Rule{Call: unmap.call, Text: "takes the pointer of a map of an image that has yet to run"},
	Axes: harness.Axes{imageType},
	Run: func(t *harness.T) {
		m := &mapping{place: placeOf(t), flags: cl.MapRead}
		t.AdvisoryFromHere(axes.UnawaitedMap)
		t.Must(m.enqueue(m.queue, false, cl.Events{}))
		m.end(t)
		t.Check(m)
	},
}

var mapOutlivesQueue = harness.Test{
	Name: "map_outlives_queue",
	Rule: harness.Rule{Call: unmap.call, Text: "on another queue ends a mapping whose own queue has been released"},
	Run: func(t *harness.T) {
		p := placeOf(t)
		p.queue = t.NewQueue(0)
		m := mapNow(t, p, cl.MapWrite)
		t.PoisonFreedMemory(func() {
			t.Must(m.queue.Release())
			m.use(t)
			m.queue = t.Queue()
			m.end(t)
			t.Check(p)
			t.Must(p.Mem.Release())
		})
	},
}
