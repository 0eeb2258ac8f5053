// Package pixel models the core image formats: how a pixel is laid out, what a kernel may read
// from it or store in it, and which pixels a sampler picks. It assumes a little-endian device.
package pixel

import (
	"slices"

	"github.com/clconform/clconform/cl"
)

// Format is an image format and the layout of its pixels.
type Format struct {
	cl.ImageFormat
	// Size is that of a pixel, in bytes.
	Size     int
	channels []channel
}

// Orders lists the core channel orders.
var Orders = []cl.ChannelOrder{
	cl.OrderR, cl.OrderA, cl.OrderRG, cl.OrderRA, cl.OrderRGB, cl.OrderRGBA, cl.OrderBGRA, cl.OrderARGB, cl.OrderABGR,
	cl.OrderIntensity, cl.OrderLuminance, cl.OrderRx, cl.OrderRGx, cl.OrderRGBx, cl.OrderDepth,
	cl.OrderSRGB, cl.OrderSRGBx, cl.OrderSRGBA, cl.OrderSBGRA,
}

// Types lists the core channel data types.
var Types = []cl.ChannelType{
	cl.ChannelUnormInt8, cl.ChannelUnormInt16, cl.ChannelSnormInt8, cl.ChannelSnormInt16,
	cl.ChannelSignedInt8, cl.ChannelSignedInt16, cl.ChannelSignedInt32,
	cl.ChannelUnsignedInt8, cl.ChannelUnsignedInt16, cl.ChannelUnsignedInt32, cl.ChannelHalfFloat, cl.ChannelFloat,
	cl.ChannelUnormShort565, cl.ChannelUnormShort555, cl.ChannelUnormInt101010, cl.ChannelUnormInt1010102,
}

// layouts has a letter for each channel in memory. I is intensity, L is luminance and x is ignored.
var layouts = map[cl.ChannelOrder]string{
	cl.OrderR: "r", cl.OrderA: "a", cl.OrderRG: "rg", cl.OrderRA: "ra", cl.OrderRGBA: "rgba",
	cl.OrderBGRA: "bgra", cl.OrderARGB: "argb", cl.OrderABGR: "abgr",
	cl.OrderIntensity: "I", cl.OrderLuminance: "L", cl.OrderRx: "rx", cl.OrderRGx: "rgx", cl.OrderDepth: "r",
	cl.OrderSRGB: "rgb", cl.OrderSRGBx: "rgbx", cl.OrderSRGBA: "rgba", cl.OrderSBGRA: "bgra",
}

// feeds gives the components of a colour that each letter stands for.
var feeds = map[rune][]int{'r': {0}, 'g': {1}, 'b': {2}, 'a': {alpha}, 'L': {0, 1, 2}, 'I': {0, 1, 2, alpha}}

var scalars = map[cl.ChannelType]channel{
	cl.ChannelUnormInt8: {code: unorm, bits: 8}, cl.ChannelUnormInt16: {code: unorm, bits: 16},
	cl.ChannelSnormInt8: {code: snorm, bits: 8}, cl.ChannelSnormInt16: {code: snorm, bits: 16},
	cl.ChannelSignedInt8: {code: signed, bits: 8}, cl.ChannelUnsignedInt8: {code: unsigned, bits: 8},
	cl.ChannelSignedInt16: {code: signed, bits: 16}, cl.ChannelUnsignedInt16: {code: unsigned, bits: 16},
	cl.ChannelSignedInt32: {code: signed, bits: 32}, cl.ChannelUnsignedInt32: {code: unsigned, bits: 32},
	cl.ChannelHalfFloat: {code: half, bits: 16}, cl.ChannelFloat: {code: single, bits: 32},
}

// packings has the widths of red, green, blue and alpha, which end at the least significant bit.
var packings = map[cl.ChannelType][]int{
	cl.ChannelUnormShort565: {5, 6, 5}, cl.ChannelUnormShort555: {5, 5, 5},
	cl.ChannelUnormInt101010: {10, 10, 10}, cl.ChannelUnormInt1010102: {10, 10, 10, 2},
}

// Exists reports whether the order and the type make a core format.
func Exists(order cl.ChannelOrder, data cl.ChannelType) bool {
	scalar, isScalar := scalars[data]
	switch {
	case data == cl.ChannelUnormInt1010102:
		return order == cl.OrderRGBA
	case packings[data] != nil:
		return order == cl.OrderRGB || order == cl.OrderRGBx
	case !isScalar || layouts[order] == "":
		return false
	case isSRGB(order):
		return data == cl.ChannelUnormInt8
	case order == cl.OrderDepth:
		return data == cl.ChannelUnormInt16 || data == cl.ChannelFloat
	case order == cl.OrderIntensity || order == cl.OrderLuminance:
		return scalar.code.kind() == Float
	}
	return true
}

func isSRGB(order cl.ChannelOrder) bool {
	return slices.Contains([]cl.ChannelOrder{cl.OrderSRGB, cl.OrderSRGBx, cl.OrderSRGBA, cl.OrderSBGRA}, order)
}

// Of returns a format that [Exists].
func Of(order cl.ChannelOrder, data cl.ChannelType) Format {
	f := Format{ImageFormat: cl.ImageFormat{Order: order, Type: data}}
	if !Exists(order, data) {
		panic(f.String() + " is no core image format")
	}
	if widths := packings[data]; widths != nil {
		shift := 0
		for component, bits := range slices.Backward(widths) {
			f.channels = append(f.channels, channel{
				code: unorm, bits: bits, shift: shift, feeds: []int{component},
				looseRead: widths[0] != 10, looseWrite: data != cl.ChannelUnormInt101010,
			})
			shift += bits
		}
		f.Size = (shift + 7) / 8
		return f
	}
	for _, letter := range layouts[order] {
		c := scalars[data]
		c.shift, c.feeds = 8*f.Size, feeds[letter]
		if isSRGB(order) && letter != 'a' {
			c.code = srgb
		}
		if letter != 'x' {
			f.channels = append(f.channels, c)
		}
		f.Size += c.bits / 8
	}
	return f
}

// Unpadded returns the format without room for its ignored channel, if it has one. Old versions
// of the specification give that channel no room, and new ones do.
func (f Format) Unpadded() Format {
	if packings[f.Type] == nil {
		f.Size = len(f.channels) * f.channels[0].bits / 8
	}
	return f
}

// Kind says which of the read and write functions suit the format.
func (f Format) Kind() Kind { return f.channels[0].code.kind() }

// FloatingPoint reports whether the channels are halves or floats.
func (f Format) FloatingPoint() bool { return f.channels[0].floatingPoint() }

// SRGB reports whether the colour channels are in the sRGB space.
func (f Format) SRGB() bool { return isSRGB(f.Order) }

// Border returns the colour outside the image, which the specification gives for all orders but CL_sRGB.
func (f Format) Border() (border Color, given bool) {
	if slices.Contains([]cl.ChannelOrder{cl.OrderR, cl.OrderRG, cl.OrderRGB, cl.OrderLuminance, cl.OrderDepth}, f.Order) {
		border[alpha] = 1
	}
	return border, f.Order != cl.OrderSRGB
}
