package pixel

import (
	"bytes"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/clconform/clconform/cl"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "3000")
	os.Exit(m.Run())
}

func coreFormats() (formats []Format) {
	for _, order := range Orders {
		for _, data := range Types {
			if Exists(order, data) {
				formats = append(formats, Of(order, data))
			}
		}
	}
	return formats
}

var anyFormat = rapid.SampledFrom(coreFormats())

func anySource(t *rapid.T) Source { return rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0) }

func red(data cl.ChannelType) Format { return Of(cl.OrderR, data) }

func TestLayouts(t *testing.T) {
	for _, c := range []struct {
		format Format
		pixel  []byte
		color  Color
	}{
		{red(cl.ChannelUnsignedInt8), []byte{7}, Color{7, 0, 0, 1}},
		{Of(cl.OrderA, cl.ChannelSignedInt16), []byte{0xfe, 0xff}, Color{0, 0, 0, -2}},
		{Of(cl.OrderRA, cl.ChannelUnsignedInt8), []byte{1, 2}, Color{1, 0, 0, 2}},
		{Of(cl.OrderRx, cl.ChannelUnsignedInt8), []byte{9, 0}, Color{9, 0, 0, 1}},
		{Of(cl.OrderRx, cl.ChannelUnsignedInt8).Unpadded(), []byte{9}, Color{9, 0, 0, 1}},
		{Of(cl.OrderBGRA, cl.ChannelUnsignedInt8), []byte{1, 2, 3, 4}, Color{3, 2, 1, 4}},
		{Of(cl.OrderARGB, cl.ChannelUnsignedInt8), []byte{1, 2, 3, 4}, Color{2, 3, 4, 1}},
		{Of(cl.OrderABGR, cl.ChannelUnsignedInt8), []byte{1, 2, 3, 4}, Color{4, 3, 2, 1}},
		{Of(cl.OrderIntensity, cl.ChannelHalfFloat), []byte{0, 0x38}, Color{0.5, 0.5, 0.5, 0.5}},
		{Of(cl.OrderLuminance, cl.ChannelFloat), []byte{0, 0, 0, 0xc0}, Color{-2, -2, -2, 1}},
		{Of(cl.OrderRGB, cl.ChannelUnormShort565), []byte{0xe0, 0x07}, Color{0, 1, 0, 1}},
		{Of(cl.OrderRGB, cl.ChannelUnormShort565), []byte{0x00, 0xf8}, Color{1, 0, 0, 1}},
		{Of(cl.OrderRGBx, cl.ChannelUnormShort555), []byte{0x00, 0x7c}, Color{1, 0, 0, 1}},
		{Of(cl.OrderRGB, cl.ChannelUnormInt101010), []byte{0xff, 0x03, 0xf0, 0x3f}, Color{1, 0, 1, 1}},
		{Of(cl.OrderRGBA, cl.ChannelUnormInt1010102), []byte{0x01, 0, 0xc0, 0xff}, Color{1, 0, 0, 1.0 / 3}},
		{Of(cl.OrderSBGRA, cl.ChannelUnormInt8), []byte{0, 0, 255, 51}, Color{1, 0, 0, 0.2}},
	} {
		if got := c.format.Decode(c.pixel); got != c.color {
			t.Errorf("%v: % x decodes to %v, want %v", c.format, c.pixel, got, c.color)
		}
		if got := c.format.Encode(c.color); !bytes.Equal(got, c.pixel) {
			t.Errorf("%v: %v encodes to % x, want % x", c.format, c.color, got, c.pixel)
		}
	}
}

// The cases that the specification lists as exact allow no neighbouring float.
func TestExactReads(t *testing.T) {
	for _, c := range []struct {
		format Format
		pixel  []byte
		want   float32
	}{
		{red(cl.ChannelUnormInt8), []byte{0}, 0}, {red(cl.ChannelUnormInt8), []byte{255}, 1},
		{red(cl.ChannelUnormInt16), []byte{0, 0}, 0}, {red(cl.ChannelUnormInt16), []byte{255, 255}, 1},
		{red(cl.ChannelSnormInt8), []byte{0x80}, -1}, {red(cl.ChannelSnormInt8), []byte{0x81}, -1},
		{red(cl.ChannelSnormInt8), []byte{0}, 0}, {red(cl.ChannelSnormInt8), []byte{0x7f}, 1},
		{red(cl.ChannelSnormInt16), []byte{0, 0x80}, -1}, {red(cl.ChannelSnormInt16), []byte{1, 0x80}, -1},
		{red(cl.ChannelSnormInt16), []byte{0, 0}, 0}, {red(cl.ChannelSnormInt16), []byte{0xff, 0x7f}, 1},
		{Of(cl.OrderRGB, cl.ChannelUnormInt101010), []byte{0, 0, 0, 0xc0}, 0},
		{Of(cl.OrderRGB, cl.ChannelUnormInt101010), []byte{0, 0, 0xf0, 0x3f}, 1},
		{Of(cl.OrderSRGB, cl.ChannelUnormInt8), []byte{255, 0, 0}, 1},
		{red(cl.ChannelHalfFloat), []byte{1, 0}, 0x1p-24},
	} {
		for _, got := range []float32{math.Nextafter32(c.want, -9), c.want, math.Nextafter32(c.want, 9)} {
			if may := c.format.MayRead(c.pixel, Color{float64(got), 0, 0, 1}, EmbeddedProfile); may != (got == c.want) {
				t.Errorf("%v: reading % x as %g: allowed is %v", c.format, c.pixel, got, may)
			}
		}
	}
}

func TestReadTolerances(t *testing.T) {
	const ulp = 0x1p-26 // of 0.2, which is 51/255
	unorm8, srgb8 := red(cl.ChannelUnormInt8), Of(cl.OrderSRGB, cl.ChannelUnormInt8)
	for _, c := range []struct {
		format    Format
		pixel     []byte
		got       Color
		precision Precision
		may       bool
	}{
		{unorm8, []byte{51}, Color{0.2 + 1.49*ulp, 0, 0, 1}, FullProfile, true},
		{unorm8, []byte{51}, Color{0.2 - 1.51*ulp, 0, 0, 1}, FullProfile, false},
		{unorm8, []byte{51}, Color{0.2 - 1.99*ulp, 0, 0, 1}, EmbeddedProfile, true},
		{unorm8, []byte{51}, Color{0.2 + 2.01*ulp, 0, 0, 1}, EmbeddedProfile, false},
		{unorm8, []byte{51}, Color{0.2, 0, 0, 0}, FullProfile, false},
		{unorm8, []byte{51}, Color{math.NaN(), 0, 0, 1}, FullProfile, false},
		{srgb8, []byte{188, 0, 0}, Color{0.5030, 0, 0, 1}, FullProfile, true},
		{srgb8, []byte{188, 0, 0}, Color{0.5060, 0, 0, 1}, FullProfile, false}, // 188.52
		{red(cl.ChannelFloat), []byte{1, 0, 0, 0}, Color{0, 0, 0, 1}, FullProfile, true},
		{red(cl.ChannelFloat), []byte{0, 0, 0, 0x80}, Color{0, 0, 0, 1}, FullProfile, false},
		{red(cl.ChannelHalfFloat), []byte{1, 0}, Color{0, 0, 0, 1}, FullProfile, false},
	} {
		if may := c.format.MayRead(c.pixel, c.got, c.precision); may != c.may {
			t.Errorf("%v: reading % x as %v: allowed is %v", c.format, c.pixel, c.got, may)
		}
	}
}

// Every bit pattern of the channel is tried, so each list is all that the model allows.
func TestStores(t *testing.T) {
	for _, c := range []struct {
		format Format
		value  float64
		want   []int
	}{
		{red(cl.ChannelUnormInt8), 10.39 / 255, []int{10}},
		{red(cl.ChannelUnormInt8), 10.41 / 255, []int{10, 11}},
		{red(cl.ChannelUnormInt8), 10.61 / 255, []int{11}},
		{red(cl.ChannelUnormInt8), 7, []int{255}},
		{red(cl.ChannelUnormInt16), math.Inf(-1), []int{0}},
		{red(cl.ChannelSnormInt8), -1, []int{0x80, 0x81}},
		{red(cl.ChannelSignedInt8), -129, []int{0x80}},
		{red(cl.ChannelSignedInt16), 40000, []int{0x7fff}},
		{red(cl.ChannelUnsignedInt8), math.MaxUint32, []int{255}},
		{red(cl.ChannelHalfFloat), 1, []int{0x3c00}},
		{red(cl.ChannelHalfFloat), 1 + 0x1p-11, []int{0x3c00}},
		{red(cl.ChannelHalfFloat), -1 - 0x3p-11, []int{0xbc01, 0xbc02}},
		{red(cl.ChannelHalfFloat), 1e6, []int{0x7bff, 0x7c00}},
		{red(cl.ChannelHalfFloat), math.Inf(1), []int{0x7c00}},
		{red(cl.ChannelHalfFloat), 0x1p-24, []int{0, 1, 0x8000}},
		{Of(cl.OrderSRGB, cl.ChannelUnormInt8), 0.5, []int{187, 188}}, // 187.516
		{Of(cl.OrderSRGB, cl.ChannelUnormInt8), 0.001, []int{3}},
		{Of(cl.OrderSRGB, cl.ChannelUnormInt8), math.NaN(), []int{0}},
	} {
		var allowed []int
		for raw := range 1 << c.format.channels[0].bits {
			if c.format.MayStore(Color{c.value}, []byte{byte(raw), byte(raw >> 8), 0}) {
				allowed = append(allowed, raw)
			}
		}
		if !slices.Equal(allowed, c.want) {
			t.Errorf("%v: %g may be stored as %#x, want %#x", c.format, c.value, allowed, c.want)
		}
	}
}

func TestAPixelSurvivesAKernel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := anyFormat.Draw(t, "format")
		pixel := rapid.OneOf(rapid.SliceOfN(rapid.Byte(), f.Size, f.Size), rapid.SampledFrom(f.EdgePixels())).Draw(t, "pixel")
		read := f.Kind().Color(f.Kind().Bytes(f.Decode(pixel)))
		if !f.MayRead(pixel, read, FullProfile) || !f.MayStore(read, pixel) {
			t.Fatalf("% x and %v do not convert to each other", pixel, read)
		}
	})
}

func TestThePreferredConversionIsAllowed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, random := anyFormat.Draw(t, "format"), anySource(t)
		for _, color := range append(f.Extremes(random), f.Inside(random)) {
			if passed := f.Kind().Color(f.Kind().Bytes(color)); !f.MayStore(color, f.Encode(passed)) {
				t.Fatalf("%v may not be stored as % x", color, f.Encode(passed))
			}
		}
	})
}

func TestExactColoursAllowOnePixel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, random := anyFormat.Draw(t, "format"), anySource(t)
		lowest, highest := f.Limits(random)
		color := rapid.SampledFrom([]Color{f.Exact(random), lowest, highest}).Draw(t, "color")
		want := f.Encode(color)
		for _, c := range f.channels {
			if truncated := int64(c.scaled(color[c.feeds[0]]) * (1 + 1e-15)); !c.floatingPoint() && truncated != c.load(want) {
				t.Fatalf("%v is truncated to %d, and rounded to %d", color, truncated, c.load(want))
			}
		}
		other := bytes.Clone(want)
		other[rapid.IntRange(0, f.Size-1).Draw(t, "byte")] ^= 1 << rapid.IntRange(0, 7).Draw(t, "bit")
		if !f.channels[0].looseWrite && f.MayStore(color, other) != f.Same(want, other) {
			t.Fatalf("%v is % x, and % x is judged otherwise by MayStore than by Same", color, want, other)
		}
	})
}

// The wrapping modes are defined on normalized coordinates; Taps works on indices.
func TestTapsWrapAsCoordinatesDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 9).Draw(t, "size")
		u := float64(rapid.IntRange(-100, 100).Draw(t, "u"))/2 + 0.25
		filter := rapid.SampledFrom([]cl.FilterMode{cl.FilterNearest, cl.FilterLinear}).Draw(t, "filter")
		s := u / float64(size)
		shares := func(mode cl.AddressingMode, u float64) (share [9]float64) {
			for _, tap := range (Sampler{true, mode, filter}).Taps(u, size) {
				share[tap.Index] += math.Round(tap.Weight * 4)
			}
			return share
		}
		if got, want := shares(cl.AddressMirroredRepeat, u), shares(cl.AddressClampToEdge, math.Abs(s-2*math.RoundToEven(s/2))*float64(size)); got != want {
			t.Fatalf("mirrored: %v, want %v", got, want)
		}
		if got, want := shares(cl.AddressRepeat, u), shares(cl.AddressRepeat, (s-math.Floor(s))*float64(size)); got != want {
			t.Fatalf("repeated: %v, want %v", got, want)
		}
	})
}

func TestTapsAndLayers(t *testing.T) {
	if got, want := (Sampler{false, cl.AddressRepeat, cl.FilterLinear}).Taps(0.25, 5), []Tap{{4, 0.25}, {0, 0.75}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for coordinate, want := range map[float64]int{-3: 0, 0.5: 0, 0.75: 1, 1.5: 2, 2.5: 2, 9: 3} {
		if got := Layer(coordinate, 4); got != want {
			t.Errorf("%g selects layer %d, want %d", coordinate, got, want)
		}
	}
}
