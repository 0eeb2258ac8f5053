package model

import (
	"bytes"
	"flag"
	"math"
	"math/big"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func drawVec(t *rapid.T, least, most int) Vec {
	n := rapid.IntRange(least, most)
	return Vec{n.Draw(t, "x"), n.Draw(t, "y"), n.Draw(t, "z")}
}

// drawView returns a box in random memory, and the offsets of its bytes by the specification's formula.
func drawView(t *rapid.T, size Vec, element int) (View, []int) {
	origin, padding := drawVec(t, 0, 3), rapid.IntRange(-1, 3)
	var pitch Pitch
	row := size[0] * element
	if more := padding.Draw(t, "row padding"); more >= 0 {
		row += more
		pitch.Row = row
	}
	slice := row * size[1]
	if more := padding.Draw(t, "slice padding"); more >= 0 {
		slice += more * row
		pitch.Slice = slice
	}
	var offsets []int
	for z := range size[2] {
		for y := range size[1] {
			for x := range size[0] * element {
				offsets = append(offsets, origin[0]*element+x+(origin[1]+y)*row+(origin[2]+z)*slice)
			}
		}
	}
	total := slices.Max(offsets) + 1 + rapid.IntRange(0, 5).Draw(t, "spare")
	return Box(origin, size, element, pitch).In(rapid.SliceOfN(rapid.Byte(), total, total).Draw(t, "memory")), offsets
}

func drawRange(t *rapid.T, size int) (View, []int) {
	return drawPlain(t, rapid.IntRange(0, 9).Draw(t, "offset"), size)
}

func drawPlain(t *rapid.T, offset, size int) (v View, offsets []int) {
	for i := range size {
		offsets = append(offsets, offset+i)
	}
	return Range(offset, size).In(rapid.SliceOfN(rapid.Byte(), offset+size+3, offset+size+3).Draw(t, "memory")), offsets
}

func TestARegionSpansItsBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, offsets := drawView(t, drawVec(t, 1, 4), rapid.IntRange(1, 4).Draw(t, "element"))
		if v.Offset != offsets[0] || v.End() != slices.Max(offsets)+1 || v.Len() != len(offsets) {
			t.Fatalf("%+v does not span %v", v.Region, offsets)
		}
		var byElement []byte
		for at := range Points(v.Size) {
			byElement = append(byElement, v.Element(at)...)
		}
		for i, offset := range offsets {
			if byElement[i] != v.Memory[offset] {
				t.Fatalf("byte %d of the elements is not the one at %d", i, offset)
			}
		}
		if clone := v.Clone(); !bytes.Equal(clone.Memory, byElement) {
			t.Fatalf("the clone holds % x, want % x", clone.Memory, byElement)
		}
	})
}

func TestACopyChangesItsRegionAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size, element := drawVec(t, 1, 4), rapid.IntRange(1, 4).Draw(t, "element")
		side := func() (View, []int) {
			if rapid.Bool().Draw(t, "plain") {
				return drawRange(t, Packed(size, element).Len())
			}
			return drawView(t, size, element)
		}
		src, from := side()
		dst, to := side()
		source, want := bytes.Clone(src.Memory), bytes.Clone(dst.Memory)
		for i := range to {
			want[to[i]] = source[from[i]]
		}
		if Copy(dst, src); !bytes.Equal(dst.Memory, want) || !bytes.Equal(src.Memory, source) {
			t.Fatalf("the destination holds % x, want % x", dst.Memory, want)
		}
	})
}

func TestAFillOfAPartChangesItAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		origin, size, element := drawVec(t, 0, 2), drawVec(t, 1, 2), rapid.IntRange(1, 4).Draw(t, "element")
		whole, offsets := drawView(t, Vec{4, 4, 4}, element)
		pattern, _ := drawRange(t, element)
		want := bytes.Clone(whole.Memory)
		for at := range Points(size) {
			copy(want[offsets[(origin[0]+at[0]+4*(origin[1]+at[1])+16*(origin[2]+at[2]))*element]:], pattern.Bytes())
		}
		if Fill(whole.Part(origin, size), pattern); !bytes.Equal(whole.Memory, want) {
			t.Fatalf("the memory holds % x, want % x", whole.Memory, want)
		}
	})
}

func TestAnEndNeverWrapsAround(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := Region{rapid.IntMin(0).Draw(t, "offset"), drawVec(t, 1, math.MaxInt), drawVec(t, 0, math.MaxInt)}
		want := big.NewInt(int64(r.Offset))
		for axis, count := range (Vec{r.Size[0], r.Size[1] - 1, r.Size[2] - 1}) {
			want.Add(want, new(big.Int).Mul(big.NewInt(int64(count)), big.NewInt(int64(r.Step[axis]))))
		}
		if most := big.NewInt(math.MaxInt); want.Cmp(most) > 0 {
			want = most
		}
		if int64(r.End()) != want.Int64() {
			t.Fatalf("%+v ends at %d, want %v", r, r.End(), want)
		}
	})
}
