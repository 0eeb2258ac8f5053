package buffers

import (
	"bytes"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
)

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

var _ = add(harness.Test{
	Name:  "fill_pattern",
	Rule:  harness.Rule{Call: fill.Call, Text: "repeats a pattern of any valid size, as it was when the call returned"},
	Needs: fill.Needs,
	Axes:  harness.Axes{patternSize},
	Pairs: harness.Axes{repeats, patternBytes, object, axes.Wait},
	Run: func(t *harness.T) {
		size, s := patternSize.Of(t), repeats.Of(t)
		buffer, pattern := object.Of(t)(t, cl.MemCopyHostPtr, s.total*size), t.Host(size)
		pattern.Want = patternBytes.Of(t)(pattern.Want)
		t.Store(pattern.Bytes, pattern.Want)
		axes.Submit(t, t.Queue(), fill.On(t, command.OfHost(pattern), within(buffer, s.offset*size, s.size*size)))
		t.Check(buffer)
	},
})
