package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

var _ = add(harness.Test{
	Name: "sub_buffer_replaced",
	Rule: harness.Rule{Call: "clCreateSubBuffer", Text: "keeps what was written through a released sub-buffer that covered the new one"},
	Axes: harness.Axes{axes.Flags},
	Run: func(t *harness.T) {
		outer := subBuffer(0, 0)(t, axes.Flags.Of(t), 800)
		s := plan(t, write, within(outer, 0, 600))
		s.Start(t.Queue(), cl.Events{})
		t.Must(outer.Mem.Release())
		inner := t.SubBuffer(outer.Parent, 0, 0, 100)
		t.Must(t.Queue().Finish())
		s.End()
		t.Check(outer.Parent, inner)
	},
})

var _ = add(harness.Test{
	Name: "outer_sub_buffer_released",
	Rule: harness.Rule{Call: "clReleaseMemObject", Text: "of a sub-buffer leaves a smaller one within it usable"},
	Axes: harness.Axes{axes.Flags},
	Run: func(t *harness.T) {
		outer := subBuffer(1, 10)(t, axes.Flags.Of(t), 800)
		inner := t.SubBuffer(outer.Parent, 0, outer.Origin, 100)
		perform(t, t.Queue(), write, within(outer, 0, 800))
		perform(t, t.Queue(), write, within(inner, 0, 50))
		t.Must(outer.Mem.Release())
		t.Check(outer.Parent, inner)
	},
})
