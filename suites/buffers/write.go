package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
)

var _ = add(harness.Test{
	Name:  "write",
	Rule:  harness.Rule{Call: "clEnqueueWriteBuffer", Text: "puts host data where a later kernel loads it, and is done with it when a blocking call returns"},
	Needs: kernelNeeds,
	Axes:  typedAxes,
	CTS:   perScalar("buffer_write_"),
	Run: func(t *harness.T) {
		r := newTypedRange(t, axes.Flags.Of(t))
		command.Feed(t, r.place()).Block(t.Queue()).End()
		r.consume(t)
	},
})

var _ = add(harness.Test{
	Name:  "write_async",
	Rule:  harness.Rule{Call: "clEnqueueWriteBuffer", Text: "puts host data where a later kernel loads it, and is done with it when its event completes"},
	Needs: kernelNeeds,
	Axes:  typedAxes,
	CTS:   perScalar("buffer_write_async_", "half", "struct"),
	Run: func(t *harness.T) {
		r := newTypedRange(t, axes.Flags.Of(t))
		s := command.Feed(t, r.place())
		t.Must(cl.Wait(s.Begin(t.Queue())))
		s.End()
		r.consume(t)
	},
})
