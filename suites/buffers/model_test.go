package buffers

import (
	"encoding/binary"
	"flag"
	"testing"

	"pgregory.net/rapid"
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
