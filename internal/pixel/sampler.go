package pixel

import (
	"math"

	"github.com/clconform/clconform/cl"
)

// Sampler is the state of a sampler.
type Sampler struct {
	Normalized bool
	Addressing cl.AddressingMode
	Filter     cl.FilterMode
}

// Tap is a pixel's share in a sample, along one axis. An index outside the image stands for the border.
type Tap struct {
	Index  int
	Weight float64
}

// Taps returns the pixels that make up a sample at u, which counts in pixels along an axis of that size.
func (s Sampler) Taps(u float64, size int) []Tap {
	if s.Filter == cl.FilterNearest {
		return []Tap{{s.address(int(math.Floor(u)), size), 1}}
	}
	first := math.Floor(u - 0.5)
	weight := u - 0.5 - first
	return []Tap{{s.address(int(first), size), 1 - weight}, {s.address(int(first)+1, size), weight}}
}

func (s Sampler) address(i, size int) int {
	switch s.Addressing {
	case cl.AddressClampToEdge:
		return min(max(i, 0), size-1)
	case cl.AddressRepeat:
		return modulo(i, size)
	case cl.AddressMirroredRepeat:
		i = modulo(i, 2*size)
		return min(i, 2*size-1-i)
	}
	return i
}

func modulo(i, n int) int { return (i%n + n) % n }

// Layer returns the layer of an array that a coordinate selects, whatever the sampler.
func Layer(coordinate float64, layers int) int {
	return min(max(int(math.RoundToEven(coordinate)), 0), layers-1)
}
