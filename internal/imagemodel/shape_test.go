package imagemodel

import (
	"testing"

	"github.com/clconform/clconform/cl"
)

func TestDefaultPitches(t *testing.T) {
	for _, c := range []struct {
		kind  cl.MemType
		pitch cl.Pitch
		want  cl.Vec
	}{
		{cl.MemObjectImage3D, cl.Pitch{}, cl.Vec{4, 20, 60}},
		{cl.MemObjectImage3D, cl.Pitch{Row: 24}, cl.Vec{4, 24, 72}},
		{cl.MemObjectImage2DArray, cl.Pitch{Slice: 100}, cl.Vec{4, 20, 100}},
		{cl.MemObjectImage1DArray, cl.Pitch{Row: 24}, cl.Vec{4, 24, 72}},
		{cl.MemObjectImage1DArray, cl.Pitch{Row: 24, Slice: 48}, cl.Vec{4, 48, 144}},
	} {
		if got := ShapeOf(c.kind, cl.Vec{5, 3, 2}).Layout(4, c.pitch).Step; got != c.want {
			t.Errorf("%v with pitches %v has steps %v, want %v", c.kind, c.pitch, got, c.want)
		}
	}
}
