package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
)

// The image comes first: it builds both programs, and a driver may load its compiler anew for each context.
var smokeInput = harness.NewAxis("input", harness.V("image", true, harness.Images), harness.V("buffer", false))

var _ = add(harness.Test{
	Name:  "smoke",
	Rule:  harness.Rule{Call: "clEnqueueNDRangeKernel", Text: "computes on what a write gave it, for a read to fetch, in a new context with a new program"},
	Needs: compiler,
	Axes:  harness.Axes{smokeInput},
	Run: func(t *harness.T) {
		t.UseOwnContext()
		queue, input, output, kernel := t.Queue(), newBuffer(t), newBuffer(t), command.AddOne.Build(t)
		var events []cl.Event
		if smokeInput.Of(t) {
			feed := command.Feed(t, command.Image.New(t, jobSize))
			launch := sample(t, sampling.Build(t), newSampler(t), feed.Dst, input)
			events = append(events, feed.Begin(queue))
			events = append(events, launch.Begin(queue, events...))
		} else {
			events = append(events, command.Feed(t, input).Begin(queue))
		}
		events = append(events, addOne(t, kernel, input, output).Begin(queue, events...))
		fetch(t, output).Block(queue, events...).End()
	},
})
