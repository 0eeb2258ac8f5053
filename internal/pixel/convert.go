package pixel

import "math"

// Decode returns the exact colour of a pixel.
func (f Format) Decode(pixel []byte) Color {
	color := Color{alpha: 1}
	for _, c := range f.channels {
		c.spread(&color, c.value(c.load(pixel)))
	}
	return color
}

func (c channel) spread(color *Color, v float64) {
	for _, component := range c.feeds {
		color[component] = v
	}
}

// Encode returns the pixel that the preferred conversion makes of a colour.
func (f Format) Encode(color Color) []byte {
	pixel := make([]byte, f.Size)
	for _, c := range f.channels {
		c.store(pixel, c.convert(color[c.feeds[0]]))
	}
	return pixel
}

// Same reports whether two pixels differ only in padding, or in their encoding of a normalized -1.
func (f Format) Same(a, b []byte) bool {
	for _, c := range f.channels {
		if c.canonical(a) != c.canonical(b) {
			return false
		}
	}
	return true
}

// Precision is how far a normalized channel that a kernel reads may be from its exact value, in ulp.
type Precision float64

// The precision of each profile.
const (
	FullProfile     Precision = 1.5
	EmbeddedProfile Precision = 2
)

// MayRead reports whether a kernel that reads the pixel may get the colour.
func (f Format) MayRead(pixel []byte, got Color, precision Precision) bool {
	unmapped := got
	for _, c := range f.channels {
		for _, component := range c.feeds {
			if !c.mayRead(c.load(pixel), got[component], precision) {
				return false
			}
			unmapped[component] = Color{alpha: 1}[component]
		}
	}
	return unmapped == Color{alpha: 1}
}

func (c channel) mayRead(raw int64, got float64, precision Precision) bool {
	exact := c.value(raw)
	switch {
	case c.floatingPoint():
		return identical(got, exact) || c.code == single && c.flushes(exact, got)
	case c.code.kind() != Float || raw == 0:
		return got == exact
	case raw == c.highest() || exact == -1:
		return got == math.Round(exact)
	case c.code == srgb || c.looseRead:
		return math.Abs(c.scaled(got)-float64(raw)) <= 0.5
	}
	_, exponent := math.Frexp(exact)
	return math.Abs(got-exact) <= math.Ldexp(float64(precision), exponent-24)
}

// MayStore reports whether a kernel that writes the colour may leave the pixel.
func (f Format) MayStore(color Color, pixel []byte) bool {
	for _, c := range f.channels {
		if !c.mayStore(color[c.feeds[0]], c.canonical(pixel)) {
			return false
		}
	}
	return true
}

func (c channel) mayStore(v float64, raw int64) bool {
	if !c.floatingPoint() {
		off := math.Abs(float64(raw) - c.scaled(v))
		return off <= 0.6 || c.looseWrite && off < 1
	}
	nearest := c.convert(v)
	towardZero := nearest
	if math.Abs(c.value(nearest)) > math.Abs(v) {
		towardZero--
	}
	got := c.value(raw)
	return identical(got, c.value(nearest)) || raw == towardZero || c.flushes(v, got)
}

// flushes reports whether got is zero and v is too small to be a normal number of the channel.
func (c channel) flushes(v, got float64) bool {
	smallest := 0x1p-126
	if c.code == half {
		smallest = 0x1p-14
	}
	return got == 0 && v != 0 && math.Abs(v) < smallest
}

// identical tells the two zeros apart, and takes any NaN for any other.
func identical(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}
