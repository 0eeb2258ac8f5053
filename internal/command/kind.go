package command

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/pixel"
)

// Kind is a kind of memory, or a set of them.
type Kind int

// The kinds of memory.
const (
	Buffer Kind = 1 << iota
	Image
	Shared  // shared virtual memory
	Host    // the driver is done with it when the command is complete
	Pattern // host memory that the driver is done with when the call returns
	Color
	Unified    // unified shared memory
	Migratable // the same, from clSharedMemAllocINTEL; a place in it has the kind Unified
	Addressed  // a buffer with a device address; a place in it has the kind Buffer

	Object = Buffer | Image
	// Allocated is the memory of an [Allocator].
	Allocated = Shared | Unified | Migratable
	// Device is the memory that commands work on, as against the host's.
	Device = Object | Allocated | Addressed
)

// PlainFormat is a format that every device with images has, and in which every pattern of bits is kept.
var PlainFormat = pixel.Of(cl.OrderRGBA, cl.ChannelUnsignedInt8)

var kinds = map[Kind]struct {
	needs harness.Needs
	make  func(t *harness.T, size int) Place
}{
	Buffer: {nil, func(t *harness.T, size int) Place { return OfBuffer(t.Buffer(cl.MemCopyHostPtr, size)) }},
	Image: {harness.Needs{harness.Images}, func(t *harness.T, size int) Place {
		shape := imagemodel.ShapeOf(cl.MemObjectImage2D, cl.Vec{size / PlainFormat.Size, 1})
		return OfImage(imagemodel.New(t, imagemodel.Spec{Shape: shape, Format: PlainFormat, Flags: cl.MemCopyHostPtr}))
	}},
	Shared:     {CoarseGrained.Needs, CoarseGrained.New},
	Unified:    {DeviceAllocations.Needs, DeviceAllocations.New},
	Migratable: {SharedAllocations.Needs, SharedAllocations.New},
	Addressed:  {DeviceAddresses, func(t *harness.T, size int) Place { return OfBuffer(AddressedBuffer(t, cl.MemCopyHostPtr, size)) }},
	Host:       {nil, func(t *harness.T, size int) Place { return OfHost(t.Host(size)) }},
	Pattern:    {nil, func(t *harness.T, _ int) Place { return OfHost(t.Host(4)) }},
	Color:      {nil, func(t *harness.T, _ int) Place { return NewColor(t, PlainFormat, PlainFormat.Exact(t.Random)) }},
}

// New makes plain memory of the first of the kinds, with random data. The size is a multiple of 4.
// Without a kind, it makes nothing.
func (k Kind) New(t *harness.T, size int) Place {
	if k == 0 {
		return Place{}
	}
	return kinds[k&-k].make(t, size)
}

// access is the commands by which the host reaches a kind of memory.
type access struct{ write, mapping, unmap *Command }

var accessTo = map[Kind]access{
	Buffer:  {WriteBuffer, MapBuffer, Unmap},
	Image:   {WriteImage, MapImage, Unmap},
	Shared:  {SVMWrite, SVMMap, SVMUnmap},
	Unified: {write: USMWrite},
}

// Feed plans a write of new random data to a place in any memory of the device.
func Feed(t *harness.T, p Place) *Step { return accessTo[p.Kind].write.On(t, Host.New(t, p.Len()), p) }
