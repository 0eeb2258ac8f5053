package images

import (
	"sync/atomic"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// watch counts the runs of an object's destructor callback.
func watch(t *harness.T, mem cl.Mem) *atomic.Int32 {
	var runs atomic.Int32
	t.Must(mem.SetDestructorCallback(func(cl.Mem) { runs.Add(1) }))
	return &runs
}

func mustBeAlive(t *harness.T, what string, runs *atomic.Int32) {
	if t.Pause(); runs.Load() != 0 {
		t.Failf("the destructor callback of %s ran while it was still in use", what)
	}
}

func mustBeDestroyed(t *harness.T, what string, runs *atomic.Int32) {
	if !t.Eventually(func() bool { return runs.Load() > 0 }) {
		t.Failf("the destructor callback of %s never ran", what)
	}
	if n := runs.Load(); n > 1 {
		t.Failf("the destructor callback of %s ran %d times", what, n)
	}
}

var destructor = overOperations("leaves no reference behind, so the image's destructor callback runs after its release", harness.Test{
	Name: "destructor",
	Axes: harness.Axes{anyOperation},
	// A kernel may hold on to its last arguments.
	Where: func(c harness.Case) bool { return anyOperation.Of(c).command != cl.CommandNdrangeKernel },
	Run: func(t *harness.T) {
		p := placeOf(t)
		runs := watch(t, p.Mem)
		perform(t, anyOperation.Of(t), p)
		t.Must(p.queue.Finish())
		t.Must(p.Mem.Release())
		mustBeDestroyed(t, "the image", runs)
	},
})

var releasePending = overOperations("keeps an image that is released alive until it is done with it", harness.Test{
	Name:  "release_pending",
	Pairs: harness.Axes{anyOperation, imageType},
	// A mapping needs the image's handle to end.
	Where: func(c harness.Case) bool { return anyOperation.Of(c).name != mapRegion.name },
	Run: func(t *harness.T) {
		p := placeOf(t)
		s := anyOperation.Of(t).plan(t, p)
		done := start(t, s, p.queue)
		t.Must(p.Mem.Release())
		finish(t, s, done)
		if p.Buffer != nil {
			t.Check(p.Buffer)
		}
	},
})

var retain = harness.Test{
	Name: "retain",
	Rule: harness.Rule{Call: "clRetainMemObject", Text: "keeps an image and its pixels until the last release"},
	Axes: harness.Axes{imageType},
	Run: func(t *harness.T) {
		image := placeOf(t).Image
		runs := watch(t, image.Mem)
		t.Must(image.Mem.Retain())
		t.Must(image.Mem.Release())
		mustBeAlive(t, "the image", runs)
		t.Check(image)
		t.Must(t.Queue().Finish())
		t.Must(image.Mem.Release())
		mustBeDestroyed(t, "the image", runs)
	},
}

var outliveBuffer = harness.Test{
	Name: "outlive_buffer",
	Rule: harness.Rule{Call: "clReleaseMemObject", Text: "destroys a buffer only after the image that was made on it"},
	Axes: harness.Axes{viewType},
	Run: func(t *harness.T) {
		image := onBuffer(t)
		runs := watch(t, image.Buffer.Mem)
		t.Must(image.Buffer.Mem.Release())
		image.Buffer = nil
		mustBeAlive(t, "the buffer", runs)
		perform(t, write, within(t, image, inner))
		t.Check(image)
		t.Must(t.Queue().Finish())
		t.Must(image.Mem.Release())
		mustBeDestroyed(t, "the buffer", runs)
	},
}
