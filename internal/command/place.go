package command

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/internal/pixel"
)

// Place is a part of some memory: as a call names it, and in the model.
type Place struct {
	Kind Kind
	// Mem is the memory if it is an object, and otherwise Bytes is.
	Mem   cl.Mem
	Bytes []byte
	// A call takes the Offset, or the Origin and the Pitch.
	Offset int
	Origin *cl.Vec
	Pitch  cl.Pitch

	// Want is what the part must hold. Whole checks all of the memory, and is nil if only the part has a model.
	Want  model.View
	Whole harness.Checker
	Flags cl.MemFlags
}

// Window returns a range of a buffer that has no model but want.
func Window(mem cl.Mem, offset int, want []byte) Place {
	return Place{Kind: Buffer, Mem: mem, Offset: offset, Origin: &cl.Vec{offset}, Want: model.Of(want)}
}

// OfBuffer returns a whole buffer.
func OfBuffer(buffer *harness.Buffer) Place {
	return Place{Kind: Buffer, Mem: buffer.Mem, Origin: &cl.Vec{}, Want: model.Of(buffer.Want), Whole: buffer, Flags: buffer.Flags}
}

// OfImage returns a whole image.
func OfImage(image *imagemodel.Image) Place {
	return Place{Kind: Image, Mem: image.Mem, Origin: &cl.Vec{}, Want: image.Want, Whole: image, Flags: image.Flags}
}

// OfHost returns all of some host memory, which may also serve as a pattern.
func OfHost(host *harness.Host) Place {
	return Place{Kind: Host, Bytes: host.Bytes, Origin: &cl.Vec{}, Want: model.Of(host.Want), Whole: host}
}

// NewHost returns host memory that starts at an offset into a page, and ends with a region that has the pitches.
func NewHost(t *harness.T, pageOffset int, region model.Region, pitch cl.Pitch) Place {
	p := OfHost(t.HostAt(region.End(), pageOffset))
	p.Want.Region, p.Pitch = region, pitch
	return p
}

// NewColor returns a fill colour. Its model is the pixel that it becomes.
func NewColor(t *harness.T, format pixel.Format, color pixel.Color) Place {
	p := Place{Kind: Color, Bytes: t.Host(pixel.ColorSize).Bytes, Want: model.Of(format.Encode(color))}
	t.Store(p.Bytes, format.Kind().Bytes(color))
	return p
}

// Range returns some bytes of a range.
func (p Place) Range(offset, size int) Place {
	p.Offset += offset
	p.Origin, p.Want = &cl.Vec{p.Offset}, model.Of(p.Want.Bytes()[offset:][:size])
	return p
}

// Box returns a region of a whole image, or a rectangle with the pitches in other memory.
func (p Place) Box(origin, region cl.Vec, pitch cl.Pitch) Place {
	if p.Origin, p.Pitch = &origin, pitch; p.Kind == Image {
		p.Want = p.Want.Part(origin, region)
	} else {
		p.Want.Region = model.Box(origin, region, 1, pitch)
	}
	return p
}

// Len returns how many bytes the place has.
func (p Place) Len() int { return p.Want.Len() }

// Check compares the whole memory with its model.
func (p Place) Check(t *harness.T) { p.Whole.Check(t) }

// Pointer returns the memory of a range that is in no object.
func (p Place) Pointer() []byte { return p.Bytes[p.Offset:] }

// Address is [Place.Pointer] as a number.
func (p Place) Address() cl.Pointer { return cl.PointerTo(p.Pointer()) }

// Image returns the image that the place is in, or nil.
func (p Place) Image() *imagemodel.Image {
	image, _ := p.Whole.(*imagemodel.Image)
	return image
}
