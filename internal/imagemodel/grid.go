package imagemodel

import (
	"iter"

	"github.com/clconform/clconform/cl"
)

// Grid is pixels in memory: an image's model, the host side of a transfer, or a mapping.
type Grid struct {
	Bytes []byte
	// Step is the bytes from one pixel to the next along each axis, so Step[0] is a pixel's size.
	Step cl.Vec
}

// Packed returns the steps of a region without padding.
func Packed(pixelSize int, region cl.Vec) cl.Vec {
	return Shape{Size: region}.Steps(pixelSize, cl.Pitch{})
}

// Offset returns where a pixel starts.
func Offset(step, at cl.Vec) int { return at[0]*step[0] + at[1]*step[1] + at[2]*step[2] }

// Span returns the bytes from the start of a region's first pixel to the end of its last.
func Span(step, region cl.Vec) int {
	return Offset(step, cl.Vec{region[0], region[1] - 1, region[2] - 1})
}

// Points yields every position of a region, in the order of memory.
func Points(region cl.Vec) iter.Seq[cl.Vec] {
	return func(yield func(cl.Vec) bool) {
		for i := range region[0] * region[1] * region[2] {
			if !yield(cl.Vec{i % region[0], i / region[0] % region[1], i / region[0] / region[1]}) {
				return
			}
		}
	}
}

func rows(region cl.Vec) iter.Seq[cl.Vec] { return Points(cl.Vec{1, region[1], region[2]}) }

// From returns the part of the grid that starts at an origin.
func (g Grid) From(origin cl.Vec) Grid { return Grid{g.Bytes[Offset(g.Step, origin):], g.Step} }

// Pixel returns the bytes of one pixel.
func (g Grid) Pixel(at cl.Vec) []byte { return g.From(at).Bytes[:g.Step[0]] }

// Rows yields the bytes of each row of a region.
func (g Grid) Rows(region cl.Vec) iter.Seq2[cl.Vec, []byte] {
	return func(yield func(cl.Vec, []byte) bool) {
		for at := range rows(region) {
			if !yield(at, g.From(at).Bytes[:region[0]*g.Step[0]]) {
				return
			}
		}
	}
}

// Copy copies a region from the start of another grid to the start of this one.
func (g Grid) Copy(src Grid, region cl.Vec) {
	for at, row := range g.Rows(region) {
		copy(row, src.From(at).Bytes)
	}
}

// Fill sets each pixel of a region at the start of the grid.
func (g Grid) Fill(pixel []byte, region cl.Vec) {
	for at := range Points(region) {
		copy(g.Pixel(at), pixel)
	}
}

// Clone returns a packed copy of a region at the start of the grid.
func (g Grid) Clone(region cl.Vec) Grid {
	step := Packed(g.Step[0], region)
	clone := Grid{make([]byte, Span(step, region)), step}
	clone.Copy(g, region)
	return clone
}
