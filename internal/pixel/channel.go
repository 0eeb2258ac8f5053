package pixel

import (
	"math"

	"github.com/x448/float16"
)

// coding is how the bits of a channel stand for a number.
type coding int

const (
	unorm coding = iota
	snorm
	srgb
	half
	single
	signed
	unsigned
)

func (c coding) kind() Kind {
	switch c {
	case signed:
		return Int
	case unsigned:
		return Uint
	}
	return Float
}

// channel is a bit-field of a pixel.
type channel struct {
	code        coding
	shift, bits int
	feeds       []int // the components of a colour that it holds
	// The specification gives no bound for some conversions of packed types.
	looseRead, looseWrite bool
}

func (c channel) floatingPoint() bool { return c.code == half || c.code == single }
func (c channel) hasSign() bool       { return c.code == snorm || c.code == signed }
func (c channel) mask() uint64        { return 1<<c.bits - 1 }

// load returns the channel's bits as a number, with their sign if they are an integer that has one.
func (c channel) load(pixel []byte) int64 {
	var word uint64
	for i := (c.shift + c.bits - 1) / 8; i >= c.shift/8; i-- {
		word = word<<8 | uint64(pixel[i])
	}
	raw := int64(word >> (c.shift % 8) & c.mask())
	if c.hasSign() && raw > c.highest() {
		raw -= 1 << c.bits
	}
	return raw
}

func (c channel) store(pixel []byte, raw int64) {
	mask := c.mask() << (c.shift % 8)
	word := uint64(raw) << (c.shift % 8) & mask
	for i := c.shift / 8; mask != 0; i, mask, word = i+1, mask>>8, word>>8 {
		pixel[i] = pixel[i]&^byte(mask) | byte(word)
	}
}

func (c channel) highest() int64 {
	if c.hasSign() {
		return int64(c.mask() >> 1)
	}
	return int64(c.mask())
}

// lowest leaves out the second encoding of a normalized -1.
func (c channel) lowest() int64 {
	switch c.code {
	case snorm:
		return -c.highest()
	case signed:
		return -c.highest() - 1
	}
	return 0
}

// canonical gives a normalized -1 one encoding.
func (c channel) canonical(pixel []byte) int64 { return max(c.load(pixel), c.lowest()) }

// value returns the number that the bits stand for.
func (c channel) value(raw int64) float64 {
	switch c.code {
	case unorm, snorm:
		return max(-1, float64(raw)/float64(c.highest()))
	case srgb:
		return toLinear(float64(raw) / 255)
	case half:
		return float64(float16.Frombits(uint16(raw)).Float32())
	case single:
		return float64(math.Float32frombits(uint32(raw)))
	}
	return float64(raw)
}

// scaled is the inverse of value for a channel that holds an integer: saturated, and not rounded.
func (c channel) scaled(v float64) float64 {
	switch {
	case math.IsNaN(v):
		return 0
	case c.code == srgb:
		v = toSRGB(v) * 255
	case c.code.kind() == Float:
		v *= float64(c.highest())
	}
	return min(max(v, float64(c.lowest())), float64(c.highest()))
}

// convert is the conversion that the specification prefers.
func (c channel) convert(v float64) int64 {
	switch c.code {
	case half:
		return int64(float16.Fromfloat32(float32(v)).Bits())
	case single:
		return int64(math.Float32bits(float32(v)))
	case srgb:
		return int64(math.Round(c.scaled(v)))
	}
	return int64(math.RoundToEven(c.scaled(v)))
}

func toLinear(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func toSRGB(v float64) float64 {
	if v < 0.0031308 {
		return 12.92 * v
	}
	return 1.055*math.Pow(v, 1/2.4) - 0.055
}
