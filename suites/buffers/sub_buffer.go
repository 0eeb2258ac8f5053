package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

var _ = add(
	viewsTest("sub_buffers", "gives a view of its own region of the parent, and of no other", "sub_buffers_read_write", 1),
	viewsTest("sub_buffers_overlapping", "gives views that, used in turn, all show the last write where they overlap", "sub_buffers_overlapping", 3),
)

func viewsTest(name, text, cts string, alignments int) harness.Test {
	return harness.Test{
		Name:  name,
		Rule:  harness.Rule{Call: "clCreateSubBuffer", Text: text},
		Needs: kernelNeeds,
		Axes:  harness.Axes{axes.Flags},
		CTS:   harness.Covers(cts),
		Run:   func(t *harness.T) { exerciseSubBuffers(t, alignments, t.Queue()) },
	}
}

var overlap = harness.NewAxis("regions", harness.V("apart", 1), harness.V("overlapping", 3))

var _ = add(harness.Test{
	Name:  "sub_buffers_two_devices",
	Rule:  harness.Rule{Call: "clCreateSubBuffer", Text: "gives views that, used in turn on two devices, all show the last write"},
	Needs: append(harness.Needs{harness.TwoDevices}, kernelNeeds...),
	Axes:  harness.Axes{overlap, axes.Flags},
	CTS:   harness.Covers("sub_buffers_read_write_dual_devices"),
	Run: func(t *harness.T) {
		own, peer := t.UseTwoDevices()
		exerciseSubBuffers(t, overlap.Of(t), own, peer)
	},
})

// exerciseSubBuffers starts a sub-buffer at each alignment of a parent, some alignments long,
// and then uses them all in turn, each command on the next queue.
func exerciseSubBuffers(t *harness.T, alignments int, queues ...cl.Queue) {
	const count, commands = 5, 40
	align := t.Device.Align
	views := []*harness.Buffer{t.Buffer(axes.Flags.Of(t), (count+alignments-1)*align)}
	for i := range count {
		views = append(views, t.SubBuffer(views[0], 0, i*align, alignments*align))
	}
	ops := operation.Set{write, kernelStore, mapForWriting, copyTo, read, kernelLoad, mapForReading, copyFrom}
	for i := range commands {
		view := views[t.Fixed.Intn(len(views))]
		offset := t.Fixed.Intn(len(view.Want) / 2)
		perform(t, queues[i%len(queues)], ops[t.Fixed.Intn(len(ops))], within(view, offset, t.Fixed.Between(1, len(view.Want)-offset)))
	}
	for _, view := range views[1:] {
		t.Check(view)
	}
}

var (
	earlierChange = operations.Axis("first", operation.Operation.Changes)
	laterUse      = operations.Axis("then", nil)
	// viewPair indexes a parent and two overlapping sub-buffers of it.
	viewPair = harness.NewAxis("through", harness.V("parent_sub", [2]int{0, 1}), harness.V("sub_parent", [2]int{1, 0}), harness.V("siblings", [2]int{1, 2}))
)

var _ = add(laterUse.Test("sees what an earlier command wrote through a parent, a sub-buffer or an overlapping sibling", harness.Test{
	Name:  "sub_buffer_alias",
	Pairs: harness.Axes{earlierChange, laterUse, viewPair, axes.Flags},
	Run: func(t *harness.T) {
		align := t.Device.Align
		parent := t.Buffer(axes.Flags.Of(t), 4*align+100)
		views := []*harness.Buffer{parent, t.SubBuffer(parent, 0, align, 2*align), t.SubBuffer(parent, 0, 2*align, 2*align)}
		first, second := views[viewPair.Of(t)[0]], views[viewPair.Of(t)[1]]
		shared := func(view *harness.Buffer, offset int) command.Place {
			return within(view, 2*align+offset-view.Origin, 80)
		}
		// The first use gives a driver the chance to cache what will be stale.
		perform(t, t.Queue(), laterUse.Of(t), shared(second, 40))
		perform(t, t.Queue(), earlierChange.Of(t), shared(first, 8))
		perform(t, t.Queue(), laterUse.Of(t), shared(second, 40))
		t.Check(views[1], views[2])
	},
}))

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
