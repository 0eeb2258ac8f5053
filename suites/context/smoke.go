package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

var smokeTests = []harness.Test{smoke}

// The image comes first: it builds both programs, and a driver may load its compiler anew for each context.
var smokeInput = harness.NewAxis("input", harness.V("image", true, harness.Images), harness.V("buffer", false))

var smoke = harness.Test{
	Name:  "smoke",
	Rule:  harness.Rule{Call: "clEnqueueNDRangeKernel", Text: "multiplies what a write gave it, for a read to fetch, in a new context with a new program"},
	Needs: compiler,
	Axes:  harness.Axes{smokeInput},
	Run: func(t *harness.T) {
		t.UseOwnContext()
		queue, factors, output := t.Queue(), newBuffer(t), newBuffer(t)
		multiply := launchMultiply(t, t.Kernel(multiplyProgram, "multiply"), factors, output)
		data, result := t.Host(jobSize), t.Host(jobSize)
		var events []cl.Event
		want := multiplied(data.Want)
		if smokeInput.Of(t) {
			image := newImage(t)
			sample := launchSample(t, t.Kernel(sampleProgram, "sample_and_multiply"), newSampler(t), image, factors)
			written := image.write(data.Bytes).start(t, queue)
			events, want = []cl.Event{written, sample.start(t, queue, written)}, multiplied(want)
		} else {
			events = []cl.Event{factors.write(data.Bytes).start(t, queue)}
		}
		events = append(events, multiply.start(t, queue, events...))
		t.Must(queue.ReadBuffer(output.mem, true, 0, jobSize, result.Bytes, cl.Events{Wait: events}))
		t.Compare("the product", result.Bytes, want)
	},
}
