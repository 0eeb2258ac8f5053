// Package imagemodel has images together with the pixels that they must hold.
package imagemodel

import (
	"cmp"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/internal/model"
)

// Shape is the type and the size of an image.
type Shape struct {
	Type cl.MemType
	// Size is the region of the whole image: the layers of a 1D array are Size[1].
	Size cl.Vec
}

// Axes returns how many components of an origin a type of image uses.
func Axes(kind cl.MemType) int {
	switch kind {
	case cl.MemObjectImage1D, cl.MemObjectImage1DBuffer:
		return 1
	case cl.MemObjectImage1DArray, cl.MemObjectImage2D:
		return 2
	}
	return 3
}

// IsArray reports whether the type's last axis counts layers.
func IsArray(kind cl.MemType) bool {
	return kind == cl.MemObjectImage1DArray || kind == cl.MemObjectImage2DArray
}

// HasSlices reports whether the type has a slice pitch.
func HasSlices(kind cl.MemType) bool { return IsArray(kind) || kind == cl.MemObjectImage3D }

// ShapeOf returns a shape that has as much of the size as the type has axes for.
func ShapeOf(kind cl.MemType, size cl.Vec) Shape {
	for axis := Axes(kind); axis < len(size); axis++ {
		size[axis] = 1
	}
	return Shape{kind, size}
}

// Desc returns the shape's descriptor, with 0 in the fields that the type does not use.
func (s Shape) Desc() cl.ImageDesc {
	desc := cl.ImageDesc{Type: s.Type, Width: s.Size[0]}
	switch s.Type {
	case cl.MemObjectImage1DArray:
		desc.ArraySize = s.Size[1]
	case cl.MemObjectImage2D:
		desc.Height = s.Size[1]
	case cl.MemObjectImage2DArray:
		desc.Height, desc.ArraySize = s.Size[1], s.Size[2]
	case cl.MemObjectImage3D:
		desc.Height, desc.Depth = s.Size[1], s.Size[2]
	}
	return desc
}

// Layout places pixels of this shape in memory with the pitches. A pitch of 0 takes its default.
func (s Shape) Layout(pixelSize int, pitch cl.Pitch) model.Region {
	if s.Type == cl.MemObjectImage1DArray { // its layers are a slice pitch apart
		pitch = cl.Pitch{Row: cmp.Or(pitch.Slice, pitch.Row)}
	}
	return model.Box(cl.Vec{}, s.Size, pixelSize, pitch)
}
