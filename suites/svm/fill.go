package svm

import (
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/model"
)

var (
	patternSize = harness.NewAxis("pattern",
		harness.V("1", 1), harness.V("2", 2), harness.V("4", 4), harness.V("8", 8), harness.V("16", 16),
		harness.V("32", 32), harness.V("64", 64), harness.V("128", 128, harness.Int64),
	)
	repeats     = harness.Plain("repeats", 1, 2, 3, 64, 1031)
	patternsOff = harness.Plain("offset", 0, 1, 33) // in patterns
	// likeness has the patterns that a driver may take for shorter ones.
	likeness = harness.NewAxis("bytes",
		harness.V("random", func([]byte) {}),
		harness.V("zero", func(pattern []byte) { clear(pattern) }),
		harness.V("ones", func(pattern []byte) { model.Fill(model.Of(pattern), model.Of([]byte{0xff})) }),
		harness.V("halves_equal", func(pattern []byte) { copy(pattern[(len(pattern)+1)/2:], pattern) }),
		harness.V("only_last", func(pattern []byte) { clear(pattern[:len(pattern)-1]); pattern[len(pattern)-1] |= 0x80 }),
	)
)

// fillWith fills a part of new memory with the case's kind of pattern.
func (f *family) fillWith(t *harness.T, m *command.Allocator, size, offset, repeats int) {
	pattern := t.HostAt(size, 0)
	likeness.OrFirst(t)(pattern.Want)
	t.Store(pattern.Bytes, pattern.Want)
	run(t, f.fill, command.OfHost(pattern), span{(offset+repeats+1)*size + 3, offset * size, repeats * size}.in(t, m))
}

var _ = addForBoth(func(f *family) harness.Test {
	return harness.Test{
		Name:  "fill_pattern",
		Rule:  harness.Rule{Call: f.fill.Call, Text: "repeats a pattern of any valid size, which it has copied when the call returns"},
		Axes:  harness.Axes{patternSize},
		Pairs: harness.Axes{repeats, patternsOff, likeness, f.allocated},
		Run: func(t *harness.T) {
			f.fillWith(t, f.allocated.Of(t), patternSize.Of(t), patternsOff.Of(t), repeats.Of(t))
		},
	}
})

var _ = addForBoth(func(f *family) harness.Test {
	system := f.allocators[len(f.allocators)-1]
	return harness.Test{
		Name:  "fill_system",
		Rule:  harness.Rule{Call: f.fill.Call, Text: "fills memory of the system's allocator, on a device that shares it"},
		Needs: system.Needs,
		Run: func(t *harness.T) {
			for size := 1; size <= largestType(t.Device); size *= 2 {
				f.fillWith(t, system, size, 0, 1)
				f.fillWith(t, system, size, 3, 101)
			}
		},
	}
})
