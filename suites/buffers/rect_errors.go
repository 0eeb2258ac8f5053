package buffers

import (
	"math"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
)

// Older specifications list fewer of these errors, or list two conditions as one.
var (
	listsNullVectors   = harness.OpenCL(3, 1)
	listsEachCondition = harness.OpenCL(3, 1)
)

var hostRectMistakes = slices.Concat(regionMistakes, theBuffer.boxMistakes(), theBuffer.pitchMistakes(listsEachCondition),
	theHost.pitchMistakes(listsEachCondition), ofHostSide)

var _ = add(
	transferErrors(readRect, "read_rect", hostRectMistakes, unreadable),
	transferErrors(writeRect, "write_rect", hostRectMistakes, unwritable),
	transferErrors(copyRectTo, "copy_rect", regionMistakes, theSource.boxMistakes(), theDestination.boxMistakes(), theDestination.immutable(),
		theSource.pitchMistakes(harness.OpenCL(2, 2)), theDestination.pitchMistakes(harness.OpenCL(2, 2)),
		[]mistake{
			unequalPitches("both", "both pitches differ", cl.Pitch{Row: 32, Slice: 96}),
			unequalPitches("row", "the row pitches differ", cl.Pitch{Row: 32, Slice: 64}).Needs(listsEachCondition),
			unequalPitches("slice", "the slice pitches differ", cl.Pitch{Row: 16, Slice: 96}).Needs(listsEachCondition),
		},
		overlaps(
			shift{"same_region", func(*side) {}},
			shift{"corner", func(s *side) { s.Origin = &cl.Vec{7, 1, 1} }},
		)),
)

var regionMistakes = []mistake{
	invalid("null_region", "region is NULL", func(a *transfer) { a.Region = nil }).Needs(listsNullVectors),
	invalid("width_0", "region[0] is 0", func(a *transfer) { a.Region[0] = 0 }).Needs(harness.OpenCL(1, 2)),
	invalid("height_0", "region[1] is 0", func(a *transfer) { a.Region[1] = 0 }).Needs(harness.OpenCL(1, 2)),
	invalid("depth_0", "region[2] is 0", func(a *transfer) { a.Region[2] = 0 }).Needs(harness.OpenCL(1, 2)),
}

func (r role) invalid(name, when string, apply func(*side)) mistake {
	return r.mistake(name, when, cl.ErrInvalidValue, func(_ *harness.T, _ *transfer, s *side) { apply(s) })
}

func (r role) boxMistakes() []mistake {
	const outside = "has a region that is out of bounds"
	// The valid region covers 88 bytes from its origin.
	justPast := cl.Vec{9, 2, 6}
	return append(r.handleMistakes(),
		r.invalid("ends_outside", outside, func(s *side) { *s.Origin = justPast }).OutOfBounds(),
		r.invalid("rows_outside", outside, func(s *side) { s.Origin[1] = 27 }).OutOfBounds(),
		r.invalid("slices_outside", outside, func(s *side) { s.Origin[2] = 7 }).OutOfBounds(),
		r.invalid("pitch_outside", outside, func(s *side) { s.Pitch.Slice = validSize }).OutOfBounds(),
		r.invalid("origin_wraps", "has an origin whose offset wraps around", func(s *side) { s.Origin[1] = math.MaxInt/8 + 1 }).OutOfBounds().
			Advisory("computed in size_t, the specification's formula gives an offset that is in bounds"),
		r.mistake("ends_outside_sub_buffer", "has a region that ends past the sub-buffer, though inside the parent", cl.ErrInvalidValue,
			func(t *harness.T, _ *transfer, s *side) {
				use(s, subBuffer(1, 400)(t, cl.MemCopyHostPtr, validSize))
				*s.Origin = justPast
			}).OutOfBounds(),
	)
}

func (r role) pitchMistakes(separately harness.Requirement) []mistake {
	listed := harness.OpenCL(1, 2)
	return []mistake{
		r.invalid("null_origin", "has a NULL origin", func(s *side) { s.Origin = nil }).Needs(listsNullVectors),
		r.invalid("short_row", "has a row pitch below region[0]", func(s *side) { s.Pitch.Row = 4 }).Needs(listed),
		r.invalid("short_ragged_slice", "has a slice pitch that is too small and no multiple of the row pitch", func(s *side) { s.Pitch.Slice = 31 }).Needs(listed),
		r.invalid("short_slice", "has a slice pitch below region[1] rows", func(s *side) { s.Pitch.Slice = 16 }).Needs(separately),
		r.invalid("ragged_slice", "has a slice pitch that is no multiple of the row pitch", func(s *side) { s.Pitch.Slice = 65 }).Needs(separately),
	}
}

func unequalPitches(name, when string, pitch cl.Pitch) mistake {
	return negative.If("same_buffer_"+name+"_pitch", "the buffers are the same and "+when, cl.ErrInvalidValue, func(_ *harness.T, a *transfer) {
		a.Dst = a.Src
		a.Dst.Origin, a.Dst.Pitch = &cl.Vec{0, 0, 3}, pitch
	}).Needs(harness.OpenCL(1, 2))
}
