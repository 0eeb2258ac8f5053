// Package model has the bytes that must be in memory, and the strided regions that commands touch.
// It knows no driver: a buffer, an image, a mapping and host memory are all a [View].
package model

import (
	"cmp"
	"iter"
	"math"
)

// These are aliases, so that a cl.Vec and a cl.Pitch need no conversion.
type (
	// Vec is a position or a size, in elements.
	Vec = [3]int
	// Pitch is the bytes from one row to the next, and from one slice to the next. 0 is for no padding.
	Pitch = struct{ Row, Slice int }
)

// Region is a box of elements in linear memory. An element is a byte or a pixel.
type Region struct {
	Offset int
	Size   Vec
	// Step is the bytes from one element to the next along each axis, so Step[0] is an element's size.
	Step Vec
}

// Range returns the bytes [offset, offset+size).
func Range(offset, size int) Region { return Region{offset, Vec{size, 1, 1}, Vec{1, size, size}} }

// Box returns elements that lie in memory with the pitches. The default slice pitch is built from the row pitch in effect.
func Box(origin, size Vec, element int, pitch Pitch) Region {
	row := cmp.Or(pitch.Row, advance(0, size[0], element))
	return Region{Step: Vec{element, row, cmp.Or(pitch.Slice, advance(0, size[1], row))}}.Part(origin, size)
}

// Packed returns elements without padding.
func Packed(size Vec, element int) Region { return Box(Vec{}, size, element, Pitch{}) }

// advance returns offset + count*step, or MaxInt if that is less. Sizes may come from a file or a driver.
func advance(offset, count, step int) int {
	if count > 0 && step > (math.MaxInt-offset)/count {
		return math.MaxInt
	}
	return offset + count*step
}

// At returns where an element starts.
func (r Region) At(at Vec) int {
	return advance(advance(advance(r.Offset, at[0], r.Step[0]), at[1], r.Step[1]), at[2], r.Step[2])
}

// Part returns a box within the region.
func (r Region) Part(origin, size Vec) Region { return Region{r.At(origin), size, r.Step} }

// End returns the offset that follows the last element.
func (r Region) End() int { return r.At(Vec{r.Size[0], r.Size[1] - 1, r.Size[2] - 1}) }

// Count returns the number of elements.
func (r Region) Count() int { return r.Size[0] * r.Size[1] * r.Size[2] }

// Len returns the bytes of the elements, without those between them.
func (r Region) Len() int { return r.Count() * r.Step[0] }

// Points yields every position of a box, in the order of memory.
func Points(size Vec) iter.Seq[Vec] {
	return func(yield func(Vec) bool) {
		for i := range size[0] * size[1] * size[2] {
			if !yield(Vec{i % size[0], i / size[0] % size[1], i / size[0] / size[1]}) {
				return
			}
		}
	}
}
