package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/past"
)

var _ = add(anyOperation.Test("leaves no reference behind, so the image's destructor callback runs after its release", harness.Test{
	Name: "destructor",
	Rule: harness.Rule{Spec: spec.MemoryLifetime},
	Axes: harness.Axes{anyOperation},
	// A kernel may hold on to its last arguments.
	Where: func(c harness.Case) bool { return anyOperation.Of(c).Kernel == nil },
	Run: func(t *harness.T) {
		p := placeOf(t)
		destroyed := destruction.Of(t, "the image", p.Mem)
		perform(t, anyOperation.Of(t), p)
		t.Must(p.queue.Finish())
		t.Must(p.Mem.Release())
		destroyed.MustCome()
	},
}))

var _ = add(anyOperation.Test("keeps an image that is released alive until it is done with it", harness.Test{
	Name:  "release_pending",
	Rule:  harness.Rule{Spec: spec.MemoryLifetime},
	Pairs: harness.Axes{anyOperation, imageType},
	// A mapping needs the image's handle to end.
	Where: func(c harness.Case) bool { return anyOperation.Of(c).Role != command.Maps },
	Run: func(t *harness.T) {
		p := placeOf(t)
		s := plan(t, anyOperation.Of(t), p)
		done := s.Begin(p.queue)
		t.Must(p.Mem.Release())
		t.Must(cl.Wait(done))
		s.Finish(p.queue)
		if p.Buffer != nil {
			t.Check(p.Buffer)
		}
	},
}))

var _ = add(past.AlsoWithTwoDevices(harness.Test{
	Name: "retain",
	Rule: harness.Rule{Call: "clRetainMemObject", Text: "keeps an image and its pixels until the last release"},
	Axes: harness.Axes{imageType},
	Run: func(t *harness.T) {
		image := placeOf(t).Image
		destroyed := destruction.Of(t, "the image", image.Mem)
		t.Must(image.Mem.Retain())
		t.Must(image.Mem.Release())
		destroyed.MustWait("it was still in use")
		t.Check(image)
		t.Must(t.Queue().Finish())
		t.Must(image.Mem.Release())
		destroyed.MustCome()
	},
}))

var _ = add(past.AlsoWithTwoDevices(harness.Test{
	Name: "outlive_buffer",
	Rule: harness.Rule{Call: "clReleaseMemObject", Text: "destroys a buffer only after the image that was made on it"},
	Axes: harness.Axes{viewType},
	Run: func(t *harness.T) {
		image := onBuffer(t)
		destroyed := destruction.Of(t, "the buffer", image.Buffer.Mem)
		t.Must(image.Buffer.Mem.Release())
		image.Buffer = nil
		destroyed.MustWait("it was still in use")
		perform(t, write, within(t, image, inner))
		t.Check(image)
		t.Must(t.Queue().Finish())
		t.Must(image.Mem.Release())
		destroyed.MustCome()
	},
}))
