package buffers

import (
	"bytes"
	"encoding/binary"
	"flag"
	"testing"

	"pgregory.net/rapid"

	"github.com/clconform/clconform/cl"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestTheKernelModelAgreesWithGoArithmetic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Uint32().Draw(t, "x")
		for kind, want := range map[numberKind]uint32{signed: uint32(int32(x) ^ int32(x)>>1), unsigned: x ^ x>>1, floating: x ^ 1<<31} {
			got := make([]byte, 4)
			element{size: 4, fields: []field{{0, 4, kind}}}.model(got, binary.LittleEndian.AppendUint32(nil, x))
			if binary.LittleEndian.Uint32(got) != want {
				t.Fatalf("kind %d: got % x, want %#x", kind, got, want)
			}
		}
	})
}

func TestABoxEndsAtItsLastByteAndItsRowsAreApart(t *testing.T) {
	small := rapid.IntRange(1, 5)
	rapid.Check(t, func(t *rapid.T) {
		b := box{
			origin: cl.Vec{small.Draw(t, "x"), small.Draw(t, "y"), small.Draw(t, "z")},
			region: cl.Vec{small.Draw(t, "width"), small.Draw(t, "height"), small.Draw(t, "depth")},
		}
		if rapid.Bool().Draw(t, "padded") {
			b.pitch.Row = b.region[0] + small.Draw(t, "padding")
		}
		volume := b.region[0] * b.region[1] * b.region[2]
		memory := make([]byte, b.end())
		copyBox(memory, b, bytes.Repeat([]byte{1}, volume), box{region: b.region})
		if bytes.Count(memory, []byte{1}) != volume || memory[len(memory)-1] != 1 {
			t.Fatalf("%+v covers %v", b, memory)
		}
	})
}
