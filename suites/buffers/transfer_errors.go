package buffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
)

var _ = add(
	transferErrors(read, "read", theBuffer.rangeMistakes(1), ofSizeWraps, ofHostSide, unreadable),
	transferErrors(write, "write", theBuffer.rangeMistakes(1), ofSizeWraps, ofHostSide, unwritable),
	transferErrors(copyTo, "copy", theSource.rangeMistakes(1), theDestination.rangeMistakes(1), ofSizeWraps, theDestination.immutable(), overlaps(
		shift{"same_range", func(*side) {}},
		shift{"last_byte", func(s *side) { s.Offset += 63 }},
	)),
	transferErrors(fill, "fill", theBuffer.rangeMistakes(4), ofSizeWraps, theBuffer.immutable(), patternMistakes),
	transferErrors(mapForReading, "map", theBuffer.rangeMistakes(1), ofSizeWraps, ofBlocking, mapMistakes),
)

// shift moves one side of a copy, so that it still shares bytes with the other.
type shift struct {
	name  string
	apply func(*side)
}

func overlaps(shifts ...shift) (mistakes []mistake) {
	aliases := []struct {
		name   string
		listed harness.Requirement
		make   kinship
	}{
		{"buffer", anyVersion, oneObject((*harness.T).Buffer)},
		{"sub_buffer", anyVersion, oneObject(subBuffer(1, 0))},
		{"siblings", harness.OpenCL(1, 2), func(t *harness.T, flags cl.MemFlags, size int) (_, _ *harness.Buffer) {
			sub := subBuffer(1, 0)(t, flags, size)
			return sub, t.SubBuffer(sub.Parent, 0, sub.Origin, size)
		}},
	}
	for _, alias := range aliases {
		for i, s := range shifts {
			moved := []role{theDestination, theSource}
			for _, r := range moved[:min(i+1, len(moved))] { // the first shift moves nothing
				mistakes = append(mistakes, negative.If("overlap_"+alias.name+"_"+s.name+"_"+r.id, "the source and the destination share bytes", cl.ErrMemCopyOverlap,
					func(t *harness.T, a *transfer) {
						src, dst := alias.make(t, cl.MemCopyHostPtr, validSize)
						use(&a.Src, src)
						use(&a.Dst, dst)
						s.apply(r.of(a))
					}).Needs(alias.listed))
			}
		}
	}
	return mistakes
}

func patternOf(size int) func(*transfer) {
	return func(a *transfer) {
		a.PatternSize, a.Own.Offset, a.Size = size, 0, max(64, size)/max(1, size)*max(1, size)
	}
}

var patternMistakes = []mistake{
	invalid("null_pattern", "pattern is NULL", func(a *transfer) { a.Other.Bytes = nil }),
	invalid("pattern_size_0", "pattern_size is 0", patternOf(0)),
	invalid("pattern_size_3", "pattern_size is not a power of two", patternOf(3)),
	invalid("pattern_size_12", "pattern_size is not a power of two", patternOf(12)),
	invalid("pattern_size_256", "pattern_size is above 128", patternOf(256)),
	// Earlier versions list only an offset and a size that are both ragged.
	invalid("ragged_offset", "offset is not a multiple of pattern_size", func(a *transfer) { a.Own.Offset = 18 }).ListedFrom(3, 1),
	invalid("ragged_size", "size is not a multiple of pattern_size", func(a *transfer) { a.Size = 62 }).ListedFrom(3, 1),
	invalid("ragged_long_offset", "offset is not a multiple of pattern_size", func(a *transfer) { a.PatternSize = 32 }).ListedFrom(3, 1),
}

func withMapFlags(flags cl.MapFlags) func(*transfer) { return func(a *transfer) { a.MapFlags = flags } }

var mapMistakes = slices.Concat(
	[]mistake{
		invalid("size_0", "size is 0", func(a *transfer) { a.Size = 0 }).Needs(harness.OpenCL(1, 2)),
		invalid("unknown_flag", "map_flags has an unknown bit", withMapFlags(cl.MapRead|1<<20)),
		invalid("unknown_flag_alone", "map_flags is an unknown bit", withMapFlags(1<<20)),
		invalid("read_and_invalidate", "map_flags has CL_MAP_READ and CL_MAP_WRITE_INVALIDATE_REGION",
			withMapFlags(cl.MapRead|cl.MapWriteInvalidateRegion)).Needs(harness.OpenCL(1, 2)),
		invalid("write_and_invalidate", "map_flags has CL_MAP_WRITE and CL_MAP_WRITE_INVALIDATE_REGION",
			withMapFlags(cl.MapWrite|cl.MapWriteInvalidateRegion)).Needs(harness.OpenCL(1, 2)),
		negative.If("overlapping_writes", "the region overlaps one that is mapped for writing", cl.ErrInvalidOperation, func(t *harness.T, a *transfer) {
			mapNow(t, within(a.Own.Whole.(*harness.Buffer), 0, 32), cl.MapWrite)
			a.MapFlags, a.Unharmed = cl.MapWrite, nil // a mapped buffer cannot be checked
		}).Needs(harness.OpenCL(1, 2)),
	},
	hostMayNot("read_", "write_only", cl.MemHostWriteOnly, withMapFlags(cl.MapRead)),
	hostMayNot("write_", "read_only", cl.MemHostReadOnly, withMapFlags(cl.MapWrite)),
	hostMayNot("invalidate_", "read_only", cl.MemHostReadOnly, withMapFlags(cl.MapWriteInvalidateRegion)),
	theBuffer.forbiddenBy("write_immutable", cl.MemImmutableEXT, immutability, withMapFlags(cl.MapWrite)),
	theBuffer.forbiddenBy("invalidate_immutable", cl.MemImmutableEXT, immutability, withMapFlags(cl.MapWriteInvalidateRegion)),
)
