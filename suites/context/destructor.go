package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/past"
)

// holder gives a context another user, and returns the release that ends that use.
var holder = harness.NewAxis("held_by",
	harness.V("nothing", func(*harness.T, cl.Context) func() error { return nil }),
	harness.V("retain", func(t *harness.T, context cl.Context) func() error {
		t.Must(context.Retain())
		return context.Release
	}),
	harness.V("buffer", func(_ *harness.T, context cl.Context) func() error {
		return harness.Must(context.CreateBuffer(0, jobSize, nil)).Release
	}),
	harness.V("used_queue", func(t *harness.T, context cl.Context) func() error {
		queue := harness.Must(context.CreateQueue(t.Device.ID, 0))
		buffer := newBufferIn(t, context)
		event := command.Feed(t, buffer).Begin(queue)
		t.Must(queue.Finish())
		t.Must(event.Release())
		t.Must(buffer.Mem.Release())
		return queue.Release
	}),
)

var _ = add(past.AlsoWithTwoDevices(harness.Test{
	Name:  "destructor",
	Rule:  harness.Rule{Call: "clSetContextDestructorCallback", Text: "has its callbacks called once each, last first, when the context and all its objects have been released"},
	Needs: cl30,
	Axes:  harness.Axes{holder},
	Run: func(t *harness.T) {
		context := anotherContext(t)
		destroyed := destruction.Several(t, "the context", context, 3)
		last := context.Release
		if letGo := holder.Of(t)(t, context); letGo != nil {
			t.Must(context.Release())
			last = letGo
		}
		destroyed.MustWait("it was still in use")
		t.Must(last())
		destroyed.MustCome()
	},
}))

type destructorArgs struct {
	context cl.Context
	notify  func(cl.Context)
}

var _ = add(negative.Call[destructorArgs]{
	Name: "destructor_errors", Func: "clSetContextDestructorCallback", Needs: cl30,
	Valid:  func(t *harness.T) *destructorArgs { return &destructorArgs{t.Context(), func(cl.Context) {}} },
	Invoke: func(a *destructorArgs) error { return a.context.SetDestructorCallback(a.notify) },
	Mistakes: []negative.Mistake[destructorArgs]{
		negative.If("null_callback", "the callback is NULL", cl.ErrInvalidValue, func(_ *harness.T, a *destructorArgs) { a.notify = nil }),
	},
}.Test())
