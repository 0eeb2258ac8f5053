package buffers

import (
	"bytes"
	"math/bits"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

var fillRule = harness.Rule{Call: "clEnqueueFillBuffer", Text: "writes the pattern to [offset, offset+size), and nowhere else"}

var fillTyped = harness.Test{
	Name:  "fill",
	Rule:  fillRule,
	Needs: append(harness.Needs{harness.OpenCL(1, 2)}, kernelNeeds...),
	Axes:  typedAxes,
	CTS:   perScalar("buffer_fill_", "half"),
	Run: func(t *harness.T) {
		r := newTypedRange(t, axes.Flags.Of(t))
		planFill(t, within(r.buffer, r.offset, len(r.want)), t.Host(r.size)).Start(t, t.Queue(), cl.Events{})
		r.consume(t)
	},
}

var fill = operation{
	name: "fill", call: fillRule.Call, needs: harness.Needs{harness.OpenCL(1, 2)}, changes: true, promise: fillRule.Text,
	plan: func(t *harness.T, p place) step {
		// The longest pattern that suits the range, and every device.
		return planFill(t, p, t.Host(1<<bits.TrailingZeros(uint(p.offset|len(p.want)|64))))
	},
}

func planFill(t *harness.T, p place, pattern *harness.Host) step {
	size := len(pattern.Want)
	repeat(p.want, pattern.Want)
	return step{Command: axes.Command{
		Enqueue: func(queue cl.Queue, _ bool, events cl.Events) error {
			return queue.FillBuffer(p.mem, pattern.Bytes, size, p.offset, len(p.want), events)
		},
		Returned: func() { reuse(t, pattern) },
	}}
}

func repeat(memory, pattern []byte) {
	for done := copy(memory, pattern); done < len(memory); {
		done += copy(memory[done:], memory[:done])
	}
}

var patternSize = harness.NewAxis("pattern",
	harness.V("1", 1), harness.V("2", 2), harness.V("4", 4), harness.V("8", 8),
	harness.V("16", 16), harness.V("32", 32), harness.V("64", 64), harness.V("128", 128, harness.Int64),
)

// repeats is a span that counts patterns.
var repeats = harness.NewAxis("at",
	harness.V("whole", span{32, 0, 32}),
	harness.V("only", span{1, 0, 1}),
	harness.V("first", span{9, 0, 1}),
	harness.V("last", span{9, 8, 1}),
	harness.V("odd", span{20, 3, 13}),
	harness.V("many", span{1100, 1, 1027}),
)

// Drivers take short cuts with patterns that look like shorter ones.
var patternBytes = harness.NewAxis("bytes",
	harness.V("random", func(random []byte) []byte { return random }),
	harness.V("zero", func(random []byte) []byte { return make([]byte, len(random)) }),
	harness.V("same", func(random []byte) []byte { return bytes.Repeat([]byte{0xC3}, len(random)) }),
	harness.V("same_but_last", func(random []byte) []byte { return append(make([]byte, len(random)-1), 0x81) }),
	harness.V("nan", func(random []byte) []byte {
		return bytes.Repeat([]byte{0x01, 0x7C, 0x81, 0x7F, 0x01, 0x00, 0xF0, 0x7F}, 16)[:len(random)]
	}),
)

var fillPattern = harness.Test{
	Name:  "fill_pattern",
	Rule:  harness.Rule{Call: fillRule.Call, Text: "repeats a pattern of any valid size, as it was when the call returned"},
	Needs: fill.needs,
	Axes:  harness.Axes{patternSize},
	Pairs: harness.Axes{repeats, patternBytes, object, axes.Wait},
	Run: func(t *harness.T) {
		size, s := patternSize.Of(t), repeats.Of(t)
		buffer, pattern := object.Of(t)(t, cl.MemCopyHostPtr, s.total*size), t.Host(size)
		pattern.Want = patternBytes.Of(t)(pattern.Want)
		t.Store(pattern.Bytes, pattern.Want)
		axes.Submit(t, t.Queue(), planFill(t, within(buffer, s.offset*size, s.size*size), pattern).Command)
		t.Check(buffer)
	},
}
