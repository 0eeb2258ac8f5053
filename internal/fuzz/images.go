package fuzz

import (
	"cmp"
	"errors"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/pixel"
)

// The formats are those that keep every bit pattern, even on a driver that moves pixels with a kernel.
var (
	imageOrders = []cl.ChannelOrder{cl.OrderRGBA, cl.OrderRGBA, cl.OrderRGBA, cl.OrderRGBA, cl.OrderR, cl.OrderRG, cl.OrderBGRA}
	imageData   = []cl.ChannelType{
		cl.ChannelUnormInt8, cl.ChannelUnormInt16, cl.ChannelSignedInt8, cl.ChannelSignedInt16, cl.ChannelSignedInt32,
		cl.ChannelUnsignedInt8, cl.ChannelUnsignedInt16, cl.ChannelUnsignedInt32,
	}
	imageTypes = []cl.MemType{cl.MemObjectImage2D, cl.MemObjectImage3D, cl.MemObjectImage2DArray, cl.MemObjectImage1D, cl.MemObjectImage1DArray}

	orderField = number("order", func(s *step) *int { return &s.order }).of(cl.ChannelOrder(0).Enum())
	dataField  = number("data", func(s *step) *int { return &s.dataType }).of(cl.ChannelType(0).Enum())
)

// Every device with images allows these sizes.
const longestSide, mostLayers = 2048, 256

var imageOp = &op{
	name: "image", makes: anImage, weight: 3,
	fields: []field{
		number("type", func(s *step) *int { return &s.imageType }).of(cl.MemType(0).Enum()),
		orderField, dataField, region.named("size"), srcPitch.named("pitch"), memFlags, emptyField,
	},
	draw: func(g *generator, s *step) {
		kind := oneOf(g, cl.MemObjectImage2D, oneOf(g, imageTypes...), oneOf(g, imageTypes...))
		s.imageType, s.flags = int(kind), g.memFlags()
		s.size = imagemodel.ShapeOf(kind, cl.Vec{g.length(oneOf(g, 20, 70, 300)), g.length(20), g.length(5)}).Size
		g.format(s)
		g.emptiness(s)
		if cl.MemFlags(s.flags)&(cl.MemUseHostPtr|cl.MemCopyHostPtr) != 0 {
			rows := s.size[1]
			if kind == cl.MemObjectImage1DArray {
				rows = 1
			}
			s.src.pitch = g.imagePitches(s, s.size[0], rows)
		}
	},
	check: func(st *state, s *step) error {
		kind := s.shape().Type
		if err := cmp.Or(require(slices.Contains(imageTypes, kind), "the type is missing or not valid here"), st.checkImage(s)); err != nil {
			return err
		}
		host := s.shape().Layout(s.format().Size, s.src.pitch)
		fromHost := cl.MemFlags(s.flags)&(cl.MemUseHostPtr|cl.MemCopyHostPtr) != 0
		return cmp.Or(s.checkPitches(s.src.pitch, s.size), checkLayout(host, mostBytes),
			require(fromHost || s.src.pitch == cl.Pitch{}, "only host memory has a pitch"), st.allocate(min(host.End(), mostBytes)))
	},
	run: func(p *player, s *step) {
		create := imagemodel.New
		if s.empty != 0 {
			create = imagemodel.Untouched
		}
		p.made().image = create(p.T, s.imageSpec())
	},
}

var bufferImageOp = &op{
	name: "buffer_image", makes: anImage, weight: 1,
	fields: []field{ofField, orderField, dataField, sizeField.named("width"), memFlags},
	draw: func(g *generator, s *step) {
		s.dst.mem, s.flags = g.pick(aBuffer), g.accessFlags()
		g.format(s)
		s.size[0] = g.length(min(longestSide, g.nodes[s.dst.mem].bytes/s.format().Size))
	},
	check: func(st *state, s *step) error {
		if err := cmp.Or(st.expect(s.dst.mem, aBuffer), st.checkImage(s)); err != nil {
			return err
		}
		buffer := st.nodes[s.dst.mem].object
		st.pinned |= only(s.dst.mem) | only(buffer.root)
		inHostMemory := cl.MemFlags(st.nodes[buffer.root].flags)&cl.MemUseHostPtr != 0
		return cmp.Or(st.view(s.dst.mem, 0, buffer.bytes), require(s.size[0]*s.format().Size <= buffer.bytes, "it does not fit the buffer"),
			require(!inHostMemory || buffer.origin%4096 == 0, "an image in host memory has to start on a page"))
	},
	run: func(p *player, s *step) {
		p.made().image = imagemodel.OnBuffer(p.T, s.imageSpec(), p.things[s.dst.mem].buffer)
	},
}

// shape and format are those of the image that the step makes.
func (s *step) shape() imagemodel.Shape {
	if s.imageType == 0 {
		return imagemodel.ShapeOf(cl.MemObjectImage1DBuffer, s.size)
	}
	return imagemodel.Shape{Type: cl.MemType(s.imageType), Size: s.size}
}

func (s *step) format() pixel.Format {
	return pixel.Of(cl.ChannelOrder(s.order), cl.ChannelType(s.dataType))
}

func (g *generator) format(s *step) {
	s.order, s.dataType = int(oneOf(g, imageOrders...)), int(oneOf(g, imageData...))
	switch other := g.pick(anImage); {
	case other != 0 && !g.oneIn(3): // copies need two images of one format
		s.order, s.dataType = g.nodes[other].order, g.nodes[other].dataType
	case g.oneIn(3):
		s.order, s.dataType = int(command.PlainFormat.Order), int(command.PlainFormat.Type)
	case s.order == int(cl.OrderBGRA):
		s.dataType = int(cl.ChannelUnormInt8)
	}
}

func (st *state) checkImage(s *step) error {
	order, data, shape := cl.ChannelOrder(s.order), cl.ChannelType(s.dataType), s.shape()
	if !slices.Contains(imageOrders, order) || !slices.Contains(imageData, data) || !pixel.Exists(order, data) {
		return errors.New("the order must be CL_R, CL_RG, CL_RGBA or CL_BGRA, and the data a type of integer or CL_UNORM that suits it")
	}
	size, layers := shape.Size, shape.Size[2]
	if shape.Type == cl.MemObjectImage1DArray {
		layers = size[1]
	}
	inOpenCL11 := shape.Type == cl.MemObjectImage2D || shape.Type == cl.MemObjectImage3D && size[2] > 1
	st.needIf(!inOpenCL11, openCL12)
	st.needIf(true, harness.Images, harness.LittleEndian)
	return cmp.Or(require(min(size[0], size[1], size[2]) > 0 && shape == imagemodel.ShapeOf(shape.Type, size), "the size does not suit the type"),
		require(max(size[0], size[1]) <= longestSide && layers <= mostLayers, "a device need not allow an image of this size"))
}

// checkPitches checks the pitches of host memory that holds a region of the step's image.
func (s *step) checkPitches(pitch cl.Pitch, region cl.Vec) error {
	pixelSize := s.format().Size
	row := cmp.Or(pitch.Row, region[0]*pixelSize)
	suits := row%pixelSize == 0 && row >= region[0]*pixelSize && pitch.Slice%row == 0
	return require(suits && (pitch.Slice == 0 || imagemodel.HasSlices(s.shape().Type)), "the pitches do not suit the image")
}

func (g *generator) imagePitches(image *step, width, rows int) cl.Pitch {
	kind, pixelSize := image.shape().Type, image.format().Size
	pitch := g.pitches(width*pixelSize, rows, pixelSize)
	if !imagemodel.HasSlices(kind) {
		pitch.Slice = 0
	}
	return pitch
}

func (s *step) imageSpec() imagemodel.Spec {
	return imagemodel.Spec{Shape: s.shape(), Format: s.format(), Flags: cl.MemFlags(s.flags), Pitch: s.src.pitch}
}

func (p *player) requireFormat(image *node) {
	spec := image.imageSpec()
	for _, flags := range []cl.MemFlags{spec.Flags, image.access} {
		if !imagemodel.Supported(p.T, flags, spec.Type, spec.Format.ImageFormat) {
			p.Skip("the device lacks the format %v for a %v", spec.Format.ImageFormat, spec.Type)
		}
	}
}

// boxes draws a region of one size in an image on each side.
func (g *generator) boxes(s *step, sides ...*side) {
	room := cl.Vec{longestSide, longestSide, longestSide}
	for _, side := range sides {
		side.mem = g.pick(anImage)
		for axis, size := range g.nodes[side.mem].shape().Size {
			room[axis] = min(room[axis], size)
		}
	}
	for axis := range room {
		s.size[axis] = g.length(room[axis])
		for _, side := range sides {
			side.at[axis] = g.place(g.nodes[side.mem].shape().Size[axis] - s.size[axis])
		}
	}
}
