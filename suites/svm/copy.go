package svm

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
)

var _ = addForBoth(func(f *family) harness.Test {
	return harness.Test{
		Name: "copy_between",
		Rule: harness.Rule{Call: f.copy.Call, Text: "copies between any two kinds of memory, at any alignment of either side"},
		Axes: harness.Axes{f.memory, f.other},
		Run: func(t *harness.T) {
			const room = 320
			misalignments := []int{0, 1, 2, 4, 8, 15}
			src := f.memory.Of(t).New(t, room)
			dst := f.other.Of(t).New(t, room*len(misalignments)*len(misalignments))
			at := 0
			for _, from := range misalignments {
				for _, to := range misalignments {
					size := []int{16, 64, 256, 61, 255, 258}[t.Fixed.Intn(6)]
					f.copy.On(t, src.Range(from, size), dst.Range(at+to, size)).Start(t.Queue(), cl.Events{})
					at += room
				}
			}
			t.Check(dst, src)
		},
	}
})

var apart = harness.NewAxis("ranges",
	harness.V("touching_up", [2]int{0, 100}),
	harness.V("touching_down", [2]int{100, 0}),
	harness.V("gap_up", [2]int{7, 108}),
	harness.V("gap_down", [2]int{200, 99}),
)

var _ = addForBoth(func(f *family) harness.Test {
	return harness.Test{
		Name:  "copy_within",
		Rule:  harness.Rule{Call: f.copy.Call, Text: "copies between two ranges of one allocation that do not overlap, even if they touch"},
		Axes:  harness.Axes{apart},
		Pairs: harness.Axes{f.memory, axes.Blocking, axes.Event},
		Run: func(t *harness.T) {
			whole, offsets := f.memory.Of(t).New(t, 300), apart.Of(t)
			run(t, f.copy, whole.Range(offsets[0], 100), whole.Range(offsets[1], 100))
		},
	}
})

var _ = shared.add(harness.Test{
	Name:  "copy_host_to_host",
	Rule:  harness.Rule{Call: command.SVMCopy.Call, Text: "copies from host memory to host memory"},
	Pairs: harness.Axes{axes.Wait, axes.Blocking, axes.Event, axes.HostPointer},
	Run: func(t *harness.T) {
		size := t.Fixed.Between(1, 5000)
		src := command.OfHost(t.Host(size))
		run(t, command.SVMMemcpy, src, command.OfHost(axes.Host(t, size)))
		t.Check(src)
	},
})
