package imagemodel

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/clconform/clconform/cl"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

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
		if got := ShapeOf(c.kind, cl.Vec{5, 3, 2}).Steps(4, c.pitch); got != c.want {
			t.Errorf("%v with pitches %v has steps %v, want %v", c.kind, c.pitch, got, c.want)
		}
	}
}

func TestACopyChangesItsRegionAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var size, origin, region cl.Vec
		for axis := range size {
			size[axis] = rapid.IntRange(1, 5).Draw(t, "size")
			origin[axis] = rapid.IntRange(0, size[axis]-1).Draw(t, "origin")
			region[axis] = rapid.IntRange(1, size[axis]-origin[axis]).Draw(t, "region")
		}
		pixelSize := rapid.IntRange(1, 4).Draw(t, "pixel")
		step := Shape{Size: size}.Steps(pixelSize, cl.Pitch{Row: pixelSize*size[0] + rapid.IntRange(0, 3).Draw(t, "padding")})
		image := Grid{make([]byte, Span(step, size)), step}
		source := Grid{Step: Packed(pixelSize, region)}
		count := Span(source.Step, region)
		source.Bytes = rapid.SliceOfN(rapid.ByteMin(1), count, count).Draw(t, "source")

		image.From(origin).Copy(source, region)
		if got := image.From(origin).Clone(region); !bytes.Equal(got.Bytes, source.Bytes) {
			t.Fatalf("the region holds % x, want % x", got.Bytes, source.Bytes)
		}
		image.From(origin).Fill(make([]byte, pixelSize), region)
		if bytes.Count(image.Bytes, []byte{0}) != len(image.Bytes) {
			t.Fatalf("bytes outside the region changed: % x", image.Bytes)
		}
	})
}
