package programs

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
)

const (
	suggestCall      = "clGetKernelSuggestedLocalWorkSize"
	suggestExtension = "cl_khr_suggested_local_work_size"
)

func suggestsInCore(d *harness.Device) bool { return d.AtLeast(3, 1) && cl.HasSuggestedLocalSize() }

var suggests = harness.Requirement{What: suggestExtension + ", or OpenCL 3.1 and a loader for it", Met: func(d *harness.Device) bool {
	return suggestsInCore(d) || d.HasExtension(suggestExtension)
}}

// suggester returns the core function if there is one, and else that of the extension.
func suggester(t *harness.T) func(*launching) error {
	ask := cl.Queue.SuggestedLocalSize
	if !suggestsInCore(t.Device) {
		t.Helper(func() { ask = harness.Must(t.Device.ID.Extension(suggestExtension)).SuggestedLocalSize })
	}
	return func(a *launching) error { return ask(a.queue, a.kernel, a.dimensions, a.offset, a.global, a.local) }
}

var suggestedAxis = harness.NewAxis("range",
	harness.V("line", ndRange{dimensions: 1, global: cl.Vec{1200, 1, 1}}), harness.V("prime", ndRange{dimensions: 1, global: cl.Vec{8191, 1, 1}}),
	harness.V("plane", plane.anyGroups().from(nearby)), harness.V("block", block.anyGroups()),
)

var _ = add(harness.Test{
	Name:  "suggested_local_size",
	Rule:  harness.Rule{Call: suggestCall, Text: "gives the size of work-group that a launch without a local size gets"},
	Needs: harness.Needs{suggests},
	Axes:  harness.Axes{suggestedAxis},
	Run: func(t *harness.T) {
		r, suggested := suggestedAxis.Of(t), cl.Vec{}
		l := newLocator(t, newKernel(t, workItems, "locate"), r)
		chosen := l.launch(t, r)()
		offset, global, _ := r.arrays()
		t.Must(suggester(t)(&launching{queue: l.queue, kernel: l.kernel, dimensions: r.dimensions, offset: offset, global: global, local: &suggested}))
		t.As(wrongQuery, func() {
			for d := range r.dimensions {
				harness.Equal(t, "a suggested local size", suggested[d], chosen[d])
			}
		})
	},
})

var _ = add(negative.Call[launching]{
	Name: "suggested_local_size_errors", Func: suggestCall, Needs: harness.Needs{suggests},
	Valid: func(t *harness.T) *launching {
		a := validLaunch(t)
		a.suggest = suggester(t)
		return a
	},
	Invoke: func(a *launching) error { return a.suggest(a) },
	Mistakes: slices.Concat(kernelMistakes[:3], dimensionMistakes, []negative.Mistake[launching]{
		negative.If("null_queue", "the queue is NULL", cl.ErrInvalidCommandQueue, func(_ *harness.T, a *launching) { a.queue = 0 }),
		negative.If("null_global", "the global size is NULL", cl.ErrInvalidGlobalWorkSize, func(_ *harness.T, a *launching) { a.global = nil }),
		negative.If("zero_global", "a global size is 0", cl.ErrInvalidGlobalWorkSize, func(_ *harness.T, a *launching) { a.global[1] = 0 }),
		overflowing("offset_overflows", 0),
		negative.BadValue("null_answer", "there is no place for the answer", func(_ *harness.T, a *launching) { a.local = nil }).AdvisoryOn(before(3, 1), onlyLatest),
	}),
}.Test())
