package harness

import (
	"encoding/binary"
	"slices"
	"testing"
	"unsafe"

	"pgregory.net/rapid"
)

func TestDifferenceBoundsAndCountsTheChangedBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := make([]byte, rapid.IntRange(1, 20_000).Draw(t, "size"))
		got := slices.Clone(want)
		changed := rapid.SliceOfNDistinct(rapid.IntRange(0, len(want)-1), 1, 5, rapid.ID).Draw(t, "changed")
		for _, i := range changed {
			got[i] = 1
		}
		if s, expected := difference(got, want), (span{slices.Min(changed), slices.Max(changed) + 1, len(changed)}); s != expected {
			t.Fatalf("got %#v, want %#v", s, expected)
		}
	})
}

func TestFiniteNoiseHoldsOnlyNormalNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := make([]byte, 64)
		Noise{rapid.Uint32().Draw(t, "seed"), true}.fill(data)
		for _, format := range []struct{ size, exponentBits int }{{2, 5}, {4, 8}, {8, 11}} {
			for end := format.size; end <= len(data); end += format.size {
				exponent := binary.LittleEndian.Uint16(data[end-2:]) << 1 >> (16 - format.exponentBits)
				if exponent == 0 || exponent == 1<<format.exponentBits-1 {
					t.Fatalf("the %d-byte number that ends at %d is not normal", format.size, end)
				}
			}
		}
	})
}

func TestTheHostMemoryOfOneCaseNeverOverlaps(t *testing.T) {
	var memory hostMemory
	rapid.Check(t, func(t *rapid.T) {
		defer memory.endCase()
		type extent struct{ start, end uintptr }
		var taken []extent
		for _, kib := range rapid.SliceOfN(rapid.SampledFrom([]int{1, 5, 250, 300, 30_000}), 1, 80).Draw(t, "sizes") {
			block := Must(memory.pages(kib << 10))
			start := uintptr(unsafe.Pointer(&block[0]))
			next := extent{start, start + uintptr(kib<<10)}
			if len(block) < kib<<10 || slices.ContainsFunc(taken, func(e extent) bool { return e.start < next.end && next.start < e.end }) {
				t.Fatalf("a block of %d KiB is short or overlaps another", kib)
			}
			taken = append(taken, next)
		}
	})
}

func BenchmarkNoise(b *testing.B) {
	data := make([]byte, 1<<20)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		Noise{Seed: 1}.fill(data)
	}
}
