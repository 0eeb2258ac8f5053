package buffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

// box is one side of a rectangular transfer, as the call is given it.
type box struct {
	origin, region cl.Vec
	pitch          cl.Pitch
}

func (b box) bytes() model.Region { return model.Box(b.origin, b.region, 1, b.pitch) }

// end is the least size of memory that holds the box.
func (b box) end() int { return b.bytes().End() }

func (b box) in(memory command.Place) command.Place { return memory.Box(b.origin, b.region, b.pitch) }

// copyRect copies between two boxes, which may be in one buffer.
func copyRect(t *harness.T, src *harness.Buffer, from box, dst *harness.Buffer, to box) *command.Step {
	return command.CopyBufferRect.On(t, from.in(command.OfBuffer(src)), to.in(command.OfBuffer(dst)))
}

var shape = harness.NewAxis("region",
	harness.V("row", cl.Vec{37, 1, 1}),
	harness.V("plane", cl.Vec{80, 20, 1}),
	harness.V("box", cl.Vec{7, 3, 4}),
	harness.V("words", cl.Vec{16, 4, 2}),
	harness.V("column", cl.Vec{1, 9, 2}),
	harness.V("flat", cl.Vec{13, 1, 5}),
	harness.V("wide", cl.Vec{page + 3, 3, 2}).Since(1),
	harness.V("tall", cl.Vec{3, 1100, 1}).Since(1),
	harness.V("deep", cl.Vec{2, 2, 300}).Since(1),
)

// spacing is a pair of pitches. Each is 0, or as small as it may be, or padded.
type spacing struct{ row, slice padding }

type padding int

const (
	byDefault padding = iota
	packed
	padded
)

var srcPitch = harness.NewAxis("src_pitch",
	harness.V("default", spacing{byDefault, byDefault}),
	harness.V("packed", spacing{packed, packed}),
	harness.V("padded_row", spacing{padded, byDefault}),
	harness.V("padded_slice", spacing{byDefault, padded}),
	harness.V("padded", spacing{padded, padded}),
)

var srcOrigin = harness.NewAxis("src_origin",
	harness.V("xyz", cl.Vec{1, 1, 1}),
	harness.V("zero", cl.Vec{}),
	harness.V("x", cl.Vec{1, 0, 0}),
	harness.V("y", cl.Vec{0, 1, 0}),
	harness.V("z", cl.Vec{0, 0, 1}),
)

var (
	dstPitch, dstOrigin = srcPitch.Named("dst_pitch"), srcOrigin.Named("dst_origin")
	shifted             = harness.NewAxis("origins", harness.V("shifted", true), harness.V("zero", false))
)

// layOut makes one side's box. The two sides get different steps, so that mixing them up shows.
func layOut(t *harness.T, pitch *harness.Axis[spacing], origin *harness.Axis[cl.Vec], steps cl.Vec) box {
	b, s := box{region: shape.Of(t)}, pitch.Of(t)
	for i, moves := range origin.OrFirst(t) {
		// The specification wants a z of 0 for a 2D region.
		if shifted.OrFirst(t) && (i < 2 || b.region[2] > 1) {
			b.origin[i] = moves * steps[i]
		}
	}
	row, rows := b.region[0], b.region[1]
	if s.row == padded {
		row += 4 * steps[0]
	}
	if s.slice == padded {
		rows += steps[1] + 1
	}
	if s.row != byDefault {
		b.pitch.Row = row
	}
	if s.slice != byDefault {
		b.pitch.Slice = row * rows
	}
	return b
}

// sizing gives the size of the buffer for a box.
type sizing func(box) int

// roomy has a whole row and slice after the box, so that a driver's bounds check plays no part.
func roomy(b box) int { return b.bytes().At(b.region) }

// layoutTests are a rectangular call's tests of pitches, origins and bounds.
func layoutTests(op operation.Operation, name string, run func(t *harness.T, from, to box, size sizing)) []harness.Test {
	with := func(size sizing) func(*harness.T) {
		return func(t *harness.T) {
			run(t, layOut(t, srcPitch, srcOrigin, cl.Vec{3, 2, 1}), layOut(t, dstPitch, dstOrigin, cl.Vec{5, 1, 2}), size)
		}
	}
	return []harness.Test{{
		Name: name + "_pitch",
		Rule: harness.Rule{Call: op.Call, Text: "steps through each side by its own pitches, and takes a pitch of 0 from the region"},
		Axes: harness.Axes{shape, srcPitch, dstPitch},
		Run:  with(roomy),
	}, {
		Name:  name + "_origin",
		Rule:  harness.Rule{Call: op.Call, Text: "starts each side at its own origin, and touches only the region"},
		Pairs: append(harness.Axes{shape, srcOrigin, dstOrigin, srcPitch, dstPitch, object, axes.Flags, axes.Wait}, axesOf(op)...),
		Run:   with(roomy),
	}, {
		Name:  name + "_fit",
		Rule:  harness.Rule{Call: op.Call, Text: "accepts a region whose last byte is the last of its buffer"},
		Axes:  harness.Axes{shifted},
		Pairs: harness.Axes{shape, srcPitch, dstPitch, object},
		Run:   with(box.end),
	}, {
		Name: name + "_alignment",
		Rule: harness.Rule{Call: op.Call, Text: "moves wide rows, whichever of each side's start and pitches are whole words"},
		Axes: harness.Axes{srcSkew, dstSkew},
		Run:  func(t *harness.T) { run(t, srcSkew.Of(t).box(), dstSkew.Of(t).box(), roomy) },
	}}
}

// skew is how far the start and the row pitch of a box are from the widest alignment that a copy could use.
type skew struct{ start, row int }

var (
	srcSkew = harness.NewAxis("src",
		harness.V("aligned", skew{}), harness.V("odd_start", skew{start: 1}), harness.V("odd_pitch", skew{row: 1}),
		harness.V("even_pitch", skew{row: 2}), harness.V("word_pitch", skew{row: 4}))
	dstSkew = srcSkew.Named("dst")
)

func (s skew) box() box {
	const line = 64
	return box{cl.Vec{line + s.start, 0, 16}, cl.Vec{3 * line, 3, 2}, cl.Pitch{Row: 5*line + s.row}}
}

func bufferOf(t *harness.T, size int) *harness.Buffer {
	flags := cl.MemCopyHostPtr
	if t.Has(axes.Flags) {
		flags = axes.Flags.Of(t)
	}
	return object.OrFirst(t)(t, flags, size)
}

var _ = add(slices.Concat(
	layoutTests(readRect, "read_rect", func(t *harness.T, from, to box, size sizing) {
		buffer, host := bufferOf(t, size(from)), axes.Host(t, to.end())
		axes.Submit(t, t.Queue(), readRect.On(t, from.in(command.OfBuffer(buffer)), to.in(command.OfHost(host))))
		t.Check(buffer)
	}),
	layoutTests(writeRect, "write_rect", func(t *harness.T, from, to box, size sizing) {
		buffer, host := bufferOf(t, size(to)), axes.Host(t, from.end())
		axes.Submit(t, t.Queue(), writeRect.On(t, from.in(command.OfHost(host)), to.in(command.OfBuffer(buffer))))
		t.Check(buffer)
	}),
	layoutTests(copyRectTo, "copy_rect", func(t *harness.T, from, to box, size sizing) {
		c := otherBuffer.OrFirst(t)
		src, dst := c.make(t, c.flags, size(from)), bufferOf(t, size(to))
		axes.Submit(t, t.Queue(), copyRect(t, src, from, dst, to))
		t.Check(dst, src)
	}),
)...)

// neighbours is two boxes in a grid of 16 by 8 bytes a slice. The first is at the origin.
type neighbours struct{ region, second cl.Vec }

var gridPitch = cl.Pitch{Row: 16, Slice: 128}

var placement = harness.NewAxis("second",
	harness.V("beside", neighbours{cl.Vec{4, 3, 1}, cl.Vec{8, 0, 0}}),
	harness.V("touching_side", neighbours{cl.Vec{8, 3, 2}, cl.Vec{8, 0, 0}}),
	harness.V("diagonal", neighbours{cl.Vec{5, 4, 2}, cl.Vec{7, 2, 1}}),
	harness.V("below", neighbours{cl.Vec{16, 3, 1}, cl.Vec{0, 3, 0}}),
	harness.V("below_in_each_slice", neighbours{cl.Vec{9, 4, 3}, cl.Vec{2, 4, 0}}),
	harness.V("behind", neighbours{cl.Vec{16, 8, 2}, cl.Vec{0, 0, 2}}),
)

var _ = add(harness.Test{
	Name: "copy_rect_within",
	Rule: harness.Rule{Call: "clEnqueueCopyBufferRect", Text: "copies between regions of one buffer, or of sibling sub-buffers, that share no byte"},
	Axes: harness.Axes{placement, relatives, upwards},
	Run: func(t *harness.T) {
		n := placement.Of(t)
		src, dst := relatives.Of(t)(t, cl.MemCopyHostPtr, 6*gridPitch.Slice)
		from, to := box{cl.Vec{}, n.region, gridPitch}, box{n.second, n.region, gridPitch}
		if !upwards.Of(t) {
			src, dst, from, to = dst, src, to, from
		}
		copyRect(t, src, from, dst, to).Start(t.Queue(), cl.Events{})
		t.Check(dst, src)
	},
})

var pastPitch = harness.NewAxis("second",
	harness.V("past_default_pitch", box{origin: cl.Vec{16, 0, 0}, region: cl.Vec{16, 1, 1}}),
	harness.V("past_row", box{cl.Vec{70, 0, 0}, cl.Vec{12, 3, 1}, cl.Pitch{Row: 16}}),
	harness.V("across_rows", box{cl.Vec{3, 1, 0}, cl.Vec{18, 1, 1}, cl.Pitch{Row: 20}}),
	harness.V("far_past_row", box{cl.Vec{200, 0, 0}, cl.Vec{8, 1, 1}, cl.Pitch{Row: 16}}),
	harness.V("past_slice", box{cl.Vec{0, 9, 0}, cl.Vec{8, 2, 2}, cl.Pitch{Row: 8, Slice: 32}}),
)

var _ = add(harness.Test{
	Name: "copy_rect_past_pitch",
	Rule: harness.Rule{Call: "clEnqueueCopyBufferRect", Text: "copies within a buffer when one region ends before the other starts, even if an origin lies past its pitch"},
	Axes: harness.Axes{pastPitch, upwards},
	Run: func(t *harness.T) {
		to := pastPitch.Of(t)
		from, buffer := box{region: to.region, pitch: to.pitch}, t.Buffer(cl.MemCopyHostPtr, 256)
		if !upwards.Of(t) {
			from, to = to, from
		}
		copyRect(t, buffer, from, buffer, to).Start(t.Queue(), cl.Events{})
		t.Check(buffer)
	},
})
