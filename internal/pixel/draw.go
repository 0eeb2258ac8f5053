package pixel

import "math"

// Source gives random numbers.
type Source interface{ Uint64() uint64 }

// fraction returns a number in [0, 1).
func fraction(random Source) float64 { return float64(random.Uint64()>>11) / (1 << 53) }

// draw makes a colour from a value for each channel. The components that the format lacks are
// small numbers, which a driver must ignore.
func (f Format) draw(random Source, value func(channel) float64) (color Color) {
	for i := range color {
		color[i] = float64(random.Uint64() % 100)
	}
	for _, c := range f.channels {
		v := value(c)
		if f.Kind() == Float {
			v = float64(float32(v))
		}
		c.spread(&color, v)
	}
	return color
}

// ordinary returns random bits that are no zero, denormal, infinity or NaN of a floating-point channel.
func (c channel) ordinary(random Source) int64 {
	if !c.floatingPoint() {
		return c.lowest() + int64(random.Uint64()%uint64(c.highest()-c.lowest()+1))
	}
	high := uint64(1) << (c.bits - 2) // the first two bits of the exponent are made to differ
	raw := random.Uint64() & c.mask() &^ high
	return int64(raw | ^raw<<1&high)
}

// Exact draws a colour that the format holds exactly, so that it gives the same pixel whether a
// driver rounds to the nearest value or toward zero.
func (f Format) Exact(random Source) Color {
	return f.draw(random, func(c channel) float64 { return c.exact(c.ordinary(random)) })
}

// Limits returns the format's lowest and highest colours, each of which it holds exactly.
func (f Format) Limits(random Source) (lowest, highest Color) {
	return f.draw(random, func(c channel) float64 { low, _ := c.limits(); return low }),
		f.draw(random, func(c channel) float64 { _, high := c.limits(); return high })
}

func (c channel) limits() (low, high float64) {
	switch c.code {
	case half:
		return -65504, 65504
	case single:
		return -math.MaxFloat32, math.MaxFloat32
	}
	return math.Round(c.value(c.lowest())), math.Round(c.value(c.highest()))
}

// exact returns the value of the bits, which as a float errs away from zero.
func (c channel) exact(raw int64) float64 {
	v := c.value(raw)
	switch {
	case c.code == srgb: // leaves room for the error of powr
		return min(1, toLinear((float64(raw)+1.0/16)/255))
	case c.code.kind() == Float && math.Abs(float64(float32(v))) < math.Abs(v):
		return float64(math.Nextafter32(float32(v), float32(2*v)))
	}
	return v
}

// Inside draws a colour within the format's range. Most such colours have to be rounded.
func (f Format) Inside(random Source) Color {
	return f.draw(random, func(c channel) float64 {
		raw := c.ordinary(random)
		if c.code.kind() != Float || raw == c.highest() {
			return c.value(raw)
		}
		return c.value(raw) + fraction(random)*(c.value(raw+1)-c.value(raw))
	})
}

// Extremes returns colours that between them put each edge of the format's range, and values
// beyond it, in every channel.
func (f Format) Extremes(random Source) []Color {
	colors := make([]Color, len(f.channels[0].extremes()))
	for i := range colors {
		next := i
		colors[i] = f.draw(random, func(c channel) float64 {
			values := c.extremes()
			next++
			return values[next%len(values)]
		})
	}
	return colors
}

func (c channel) extremes() []float64 {
	low, high := c.limits()
	inf := math.Inf(1)
	switch c.code {
	case unsigned:
		return []float64{0, 1, high - 1, high, min(high+1, math.MaxUint32), min(3*high, math.MaxUint32), 1 << 31, math.MaxUint32}
	case signed:
		return []float64{0, -1, low, high, max(low-1, math.MinInt32), min(high+1, math.MaxInt32), math.MinInt32, math.MaxInt32}
	case half, single:
		return []float64{0, math.Copysign(0, -1), low, high, inf, -inf, math.NaN(), 65519, 65520, -1e6, 0x1p-14, 0x1p-15, -0x1p-24, 0x1p-126, 0x1p-130}
	case srgb:
		return []float64{math.NaN(), 0, 1, -0.001, 1.01, -1, 2, 300, -1e30, 1e30, inf, -inf, 0.003}
	}
	return []float64{0.5, 0, 1, -1, 1.01, -1.01, 2, -300, 70000, -1e30, 1e30, inf, -inf}
}

// EdgePixels returns pixels that between them put each bit pattern that has a rule of its own in every channel.
func (f Format) EdgePixels() [][]byte {
	pixels := make([][]byte, len(f.channels[0].edges()))
	for i := range pixels {
		pixels[i] = make([]byte, f.Size)
		for n, c := range f.channels {
			c.store(pixels[i], c.edges()[(i+n)%len(pixels)])
		}
	}
	return pixels
}

func (c channel) edges() []int64 {
	if !c.floatingPoint() {
		middle := int64(1) << (c.bits - 1)
		return []int64{0, 1, middle - 1, middle, middle + 1, -2, -1}
	}
	var edges []int64
	for _, v := range c.extremes() {
		edges = append(edges, c.convert(v))
	}
	return edges
}
