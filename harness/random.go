package harness

import (
	"encoding/binary"
	"hash/fnv"
)

// Random is a SplitMix64 generator. It is this one because the programs that
// "clconform repro" prints can hold it in four lines of C.
type Random struct{ state uint64 }

// NewRandom returns the generator for a seed and a name.
func NewRandom(seed uint64, name string) *Random {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return &Random{mix(seed) ^ hash.Sum64()}
}

const golden = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Uint64 returns the next number.
func (r *Random) Uint64() uint64 {
	r.state += golden
	return mix(r.state)
}

// Intn returns a number in [0, n).
func (r *Random) Intn(n int) int { return int(r.Uint64() % uint64(n)) }

// Between returns a number in [low, high].
func (r *Random) Between(low, high int) int { return low + r.Intn(high-low+1) }

// Noise names a stream of random bytes.
type Noise struct {
	Seed uint32
	// Finite makes bits 14 and 13 of each 16-bit word differ, so that every aligned
	// half, float and double in the stream is a normal number.
	Finite bool
}

func (n Noise) fill(memory []byte) {
	const bit14 = 0x4000400040004000
	var forced uint64
	if n.Finite {
		forced = bit14
	}
	random := Random{uint64(n.Seed)}
	for ; len(memory) >= 8; memory = memory[8:] {
		word := random.Uint64()
		binary.LittleEndian.PutUint64(memory, word&^forced|^word<<1&forced)
	}
	if len(memory) > 0 {
		var last [8]byte
		word := random.Uint64()
		binary.LittleEndian.PutUint64(last[:], word&^forced|^word<<1&forced)
		copy(memory, last[:])
	}
}
