package images

import (
	"math"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/internal/spec"
)

// point is where an image is sampled. It counts in pixels, whatever the sampler's coordinates.
type point = [3]float64

// spatialAxes returns how many axes a sampler applies to. The next one, if any, selects a layer.
func spatialAxes(kind cl.MemType) int {
	if imagemodel.IsArray(kind) {
		return imagemodel.Axes(kind) - 1
	}
	return imagemodel.Axes(kind)
}

// scatter draws points inside an image, near its edges and far outside it. Each is a quarter of a
// pixel from the nearest place where the choice of pixels changes, as the specification leaves the
// precision of most samplers open.
func scatter(t *harness.T, image *imagemodel.Image, state pixel.Sampler) []point {
	points := make([]point, 64)
	for i := range points {
		for axis, size := range image.Size[:imagemodel.Axes(image.Type)] {
			index := t.Fixed.Intn(size)
			if axis == spatialAxes(image.Type) {
				points[i][axis] = float64(index)
				continue
			}
			if state.Addressing != cl.AddressNone && (axis == i%spatialAxes(image.Type) || i%5 == 0) {
				index = []int{index, -1, 0, size - 1, size, t.Fixed.Between(-3*size, 4*size)}[t.Fixed.Intn(6)]
			}
			u := float64(index) + 0.25 + 0.5*float64(t.Fixed.Intn(2))
			if state.Addressing == cl.AddressNone && state.Filter == cl.FilterLinear {
				u = min(max(u, 0.75), float64(size)-0.75)
			}
			points[i][axis] = u
		}
	}
	return points
}

// sampling is an image and the state of the sampler that reads it.
type sampling struct {
	*imagemodel.Image
	state pixel.Sampler
}

// check samples the image at the points in a kernel. Enqueued, if set, runs while the kernel may be running.
func (s sampling) check(t *harness.T, sampler cl.Sampler, how lookup, points []point, enqueued func()) {
	if s.state.Filter == cl.FilterLinear && s.Format.FloatingPoint() && t.Device.Embedded && !t.Device.AtLeast(2, 0) {
		t.Skip("the device lacks linear filtering of floating-point images")
	}
	coordinates := make([]pixel.Color, len(points))
	for i, p := range points {
		for axis, u := range p {
			if how == byIntegers {
				u = math.Floor(u)
			} else if s.state.Normalized && axis < spatialAxes(s.Type) {
				u = float64(float32(u / float64(s.Size[axis])))
			}
			coordinates[i][axis] = u
		}
	}
	r := planReading(t, s.Image, sampler, how, coordinates)
	if r.Start(t.Queue(), cl.Events{}); enqueued != nil {
		enqueued()
	}
	r.check(t, s.Format.Kind(), coordinates, func(i int, got pixel.Color) (pixel.Color, bool) {
		if s.state.Filter == cl.FilterLinear {
			return s.judgeBlend(points[i], got)
		}
		at := s.footprint(points[i])[0].at
		if s.outside(at) {
			return s.color(at), got == s.color(at)
		}
		return judgePixel(t, s.Image, at, got)
	})
}

// share is a pixel's part in a sample.
type share struct {
	at     cl.Vec
	weight float64
}

func (s sampling) footprint(p point) []share {
	shares, spatial := []share{{weight: 1}}, spatialAxes(s.Type)
	if imagemodel.IsArray(s.Type) {
		shares[0].at[spatial] = pixel.Layer(p[spatial], s.Size[spatial])
	}
	for axis := range spatial {
		var split []share
		for _, tap := range s.state.Taps(p[axis], s.Size[axis]) {
			for _, part := range shares {
				part.at[axis], part.weight = tap.Index, part.weight*tap.Weight
				split = append(split, part)
			}
		}
		shares = split
	}
	return shares
}

func (s sampling) outside(at cl.Vec) bool {
	return min(at[0], at[1], at[2]) < 0 || at[0] >= s.Size[0] || at[1] >= s.Size[1] || at[2] >= s.Size[2]
}

func (s sampling) color(at cl.Vec) pixel.Color {
	if s.outside(at) {
		border, _ := s.Format.Border()
		return border
	}
	return s.Format.Decode(s.Want.Element(at))
}

// blendSlack is how far a linear sample may be from the exact one, as a part of the spread of the
// pixels that it blends. The specification sets no bound, so this one only tells a linear filter
// from a nearest one, which is off by a quarter at our points, and right pixels from wrong ones.
// valueSlack is a part of the values themselves, for a filter that computes with few bits.
const blendSlack, valueSlack = 1.0 / 8, 1.0 / 64

func (s sampling) judgeBlend(p point, got pixel.Color) (want pixel.Color, ok bool) {
	var low, high pixel.Color
	for i, part := range s.footprint(p) {
		color := s.color(part.at)
		if i == 0 {
			low, high = color, color
		}
		for c, v := range color {
			want[c], low[c], high[c] = want[c]+part.weight*v, min(low[c], v), max(high[c], v)
		}
	}
	ok = true
	for c := range want {
		scale := 1.0
		if s.Format.FloatingPoint() {
			scale = max(-low[c], high[c])
		}
		ok = ok && math.Abs(got[c]-want[c]) <= blendSlack*(high[c]-low[c])+valueSlack*scale
	}
	return want, ok
}

var (
	addressing = constants("address", "CL_ADDRESS_",
		cl.AddressClampToEdge, cl.AddressClamp, cl.AddressNone, cl.AddressRepeat, cl.AddressMirroredRepeat)
	filter = constants("filter", "CL_FILTER_", cl.FilterNearest, cl.FilterLinear)
	coords = harness.Plain("coords", "unnormalized", "normalized", "integer")
	// components varies the function that reads: read_imagef, read_imagei or read_imageui.
	components = harness.NewAxis("read", harness.V("f", rgba8), harness.V("i", rgbaInt16), harness.V("ui", pixel.Of(cl.OrderRGBA, cl.ChannelUnsignedInt32)))
)

func stateOf(c harness.Picker) pixel.Sampler {
	return pixel.Sampler{Normalized: coords.OrFirst(c) == "normalized", Addressing: addressing.OrFirst(c), Filter: filter.OrFirst(c)}
}

// defined is a [harness.Test.Where] that keeps the ways to sample that have a defined result.
func defined(c harness.Case) bool {
	s := stateOf(c)
	wraps := s.Addressing == cl.AddressRepeat || s.Addressing == cl.AddressMirroredRepeat
	return imageType.OrFirst(c) != image1DBuffer && (s.Normalized || !wraps) && (s.Filter == cl.FilterNearest || coords.OrFirst(c) != "integer")
}

func samplingOf(t *harness.T, format pixel.Format, state pixel.Sampler) sampling {
	return sampling{plain(t, imageType.OrFirst(t), cl.Vec{7, 5, 3}, format, cl.MemReadOnly), state}
}

// run samples with a new sampler, made by the case's call.
func (s sampling) run(t *harness.T, points []point) {
	how := byFloats
	if coords.OrFirst(t) == "integer" {
		how = byIntegers
	}
	s.check(t, samplerCall.OrFirst(t)(t, s.state), how, points, nil)
}

func sampleAround(t *harness.T, format pixel.Format, state pixel.Sampler) {
	s := samplingOf(t, format, state)
	s.run(t, scatter(t, s.Image, state))
}

const samplePromise = "takes the pixels that the sampler's addressing, filter and coordinate modes select"

var _ = add(inKernel(spec.AddressingAndFilter, "read_imagef "+samplePromise, harness.Test{
	Name:  "sample",
	Axes:  harness.Axes{imageType, addressing, filter, coords, samplerCall, optimized},
	Where: defined,
	Run:   func(t *harness.T) { sampleAround(t, rgba8, stateOf(t)) },
}))

var _ = add(inKernel(spec.AddressingAndFilter, "read_imagei or read_imageui "+samplePromise, harness.Test{
	Name:  "sample_integers",
	Pairs: harness.Axes{imageType, addressing, coords, components},
	Where: func(c harness.Case) bool { return defined(c) && components.Of(c).Kind() != pixel.Float },
	Run:   func(t *harness.T) { sampleAround(t, components.Of(t), stateOf(t)) },
}))

var _ = add(inKernel(spec.AddressingAndFilter, "read_imagef with a linear filter blends the converted colours of neighbouring pixels", harness.Test{
	Name:  "sample_linear",
	Axes:  harness.Axes{order, dataType},
	Where: func(c harness.Case) bool { return isFormat(c) && formatOf(c).Kind() == pixel.Float },
	Run: func(t *harness.T) {
		sampleAround(t, formatOf(t), pixel.Sampler{Addressing: cl.AddressClampToEdge, Filter: cl.FilterLinear})
	},
}))

var _ = add(inKernel(spec.BorderColor, "read_image with CLK_ADDRESS_CLAMP gives the channel order's border colour outside the image", harness.Test{
	Name:  "sample_border",
	Pairs: harness.Axes{order, dataType, imageType, filter},
	Where: func(c harness.Case) bool {
		if !isFormat(c) || !defined(c) {
			return false
		}
		_, given := formatOf(c).Border()
		return given && (filter.Of(c) == cl.FilterNearest || formatOf(c).Kind() == pixel.Float)
	},
	Run: func(t *harness.T) {
		s := samplingOf(t, formatOf(t), pixel.Sampler{Addressing: cl.AddressClamp, Filter: filter.Of(t)})
		var points []point
		for axis := range spatialAxes(s.Type) {
			size := float64(s.Size[axis])
			for _, u := range []float64{-40.25, -0.75, size + 0.75, size + 9.25} {
				p := point{1, 1, 1}
				p[axis] = u
				clear(p[imagemodel.Axes(s.Type):])
				points = append(points, p)
			}
		}
		s.run(t, points)
	},
}))

var _ = add(inKernel(spec.AddressingAndFilter, "read_imagef with unnormalized coordinates and a nearest filter finds the pixel without any loss of precision", harness.Test{
	Name:  "sample_exactly",
	Axes:  harness.Axes{imageType, addressing},
	Where: defined,
	Run: func(t *harness.T) {
		s := samplingOf(t, rgba8, stateOf(t))
		points := scatter(t, s.Image, s.state)
		for i := range points {
			for axis := range spatialAxes(s.Type) {
				// The first float of a pixel, or the last. That of pixel -1 is kept clear of the denormals.
				start := math.Floor(points[i][axis])
				if end := math.Nextafter32(float32(start+1), -1e9); points[i][axis]-start > 0.5 {
					start = min(float64(end), start+1-0x1p-24)
				}
				points[i][axis] = start
			}
		}
		s.run(t, points)
	},
}))

var _ = add(inKernel(spec.ArrayLayers, "read_imagef rounds an array's layer to the nearest, ties to even, and clamps it, whatever the sampler", harness.Test{
	Name:  "sample_layer",
	Pairs: harness.Axes{imageType, addressing, filter, coords},
	Where: func(c harness.Case) bool { return defined(c) && imagemodel.IsArray(imageType.Of(c)) },
	Run: func(t *harness.T) {
		s := samplingOf(t, rgba8, stateOf(t))
		var points []point
		for _, layer := range []float64{-9, -1, -0.25, 0.25, 0.5, 0.75, 1.25, 1.5, 2.5, 3, 4.75, 5, 40} {
			if coords.Of(t) == "integer" {
				layer = math.Floor(layer)
			}
			p := point{2.25, 1.75}
			p[spatialAxes(s.Type)] = layer
			points = append(points, p)
		}
		s.run(t, points)
	},
}))
