package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

var smokeTests = []harness.Test{smoke}

var smokeInput = harness.NewAxis("input", harness.V("buffer", false), harness.V("image", true, harness.Images))

var smoke = harness.Test{
	Name:  "smoke",
	Rule:  harness.Rule{Call: "clEnqueueNDRangeKernel", Text: "multiplies what a write gave it, for a read to fetch, in a new context with a new program"},
	Needs: compiler,
	Axes:  harness.Axes{smokeInput},
	Run: func(t *harness.T) {
		t.UseOwnContext()
		queue, output := t.Queue(), newBuffer(t)
		var input place
		var launch enqueuer
		if smokeInput.Of(t) {
			input = newImage(t)
			launch = launchSample(t, t.Kernel(sampleProgram, "sample_and_multiply"), newSampler(t), input, output)
		} else {
			input = newBuffer(t)
			launch = launchMultiply(t, t.Kernel(multiplyProgram, "multiply"), input, output)
		}
		data, result := t.Host(jobSize), t.Host(jobSize)
		written := input.write(data.Bytes).start(t, queue)
		computed := launch.start(t, queue, written)
		t.Must(queue.ReadBuffer(output.mem, true, 0, jobSize, result.Bytes, cl.Events{Wait: []cl.Event{written, computed}}))
		t.Compare("the product", result.Bytes, multiplied(data.Want))
	},
}
