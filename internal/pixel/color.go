package pixel

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
)

// Color is red, green, blue and alpha. A float64 holds every float, int and uint exactly.
// The value of a depth image is the colour (depth, 0, 0, 1).
type Color [4]float64

const alpha = 3

// ColorSize is the size of a float4, an int4 and a uint4.
const ColorSize = 16

func (c Color) String() string {
	texts := make([]string, len(c))
	for i, v := range c {
		texts[i] = fmt.Sprintf("%.10g", v)
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// Kind is the type of a colour's components in a kernel or a fill.
type Kind uint32

// The kinds, numbered as the image kernels number them.
const (
	Float Kind = iota
	Int
	Uint
)

// Bytes returns the colour as a float4, an int4 or a uint4.
func (k Kind) Bytes(c Color) []byte {
	vector := make([]byte, 0, ColorSize)
	for _, v := range c {
		word := math.Float32bits(float32(v))
		if k != Float {
			word = uint32(int64(v))
		}
		vector = binary.LittleEndian.AppendUint32(vector, word)
	}
	return vector
}

// Color is the inverse of [Kind.Bytes].
func (k Kind) Color(vector []byte) (c Color) {
	for i := range c {
		switch word := binary.LittleEndian.Uint32(vector[4*i:]); k {
		case Float:
			c[i] = float64(math.Float32frombits(word))
		case Int:
			c[i] = float64(int32(word))
		case Uint:
			c[i] = float64(word)
		}
	}
	return c
}
