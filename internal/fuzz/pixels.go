package fuzz

import (
	"cmp"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/kernels"
)

var imageOps = []*op{
	imageOp, bufferImageOp, mapImageOp, readImageOp, writeImageOp, fillImageOp, copyImageOp,
	imageToBufferOp, bufferToImageOp, kernelFromImageOp, kernelToImageOp,
}

var readImageOp = &op{
	name: "read_image", makes: anEvent, weight: 3,
	fields: []field{queueField, srcField, srcOrigin, region, dstPitch, ptrField, blocking},
	draw:   func(g *generator, s *step) { g.imageTransfer(s, &s.src, &s.dst) },
	check: func(st *state, s *step) error {
		return cmp.Or(st.checkImageTransfer(s.src, s.dst, s.size), st.read(s.src.mem), st.checkAllowed(s.src.mem, noHostRead))
	},
	run: func(p *player, s *step) {
		step := p.hostSteps(s.src, s.dst.pitch, s.size)
		host := p.destination(imagemodel.Span(step, s.size))
		imagemodel.Grid{Bytes: host.Want, Step: step}.Copy(p.pixels(s.src), s.size)
		p.Must(p.queue().ReadImage(p.mem(s.src), s.blocking != 0, &s.src.at, &s.size, s.dst.pitch, host.Bytes, p.events()))
	},
}

var writeImageOp = &op{
	name: "write_image", makes: anEvent, weight: 3,
	fields: []field{queueField, srcPitch, dstField, dstOrigin, region, ptrField, blocking},
	draw:   func(g *generator, s *step) { g.imageTransfer(s, &s.dst, &s.src) },
	check: func(st *state, s *step) error {
		return cmp.Or(st.checkImageTransfer(s.dst, s.src, s.size), st.write(s.dst.mem), st.checkAllowed(s.dst.mem, noHostWrite))
	},
	run: func(p *player, s *step) {
		step := p.hostSteps(s.dst, s.src.pitch, s.size)
		host := p.source(imagemodel.Span(step, s.size))
		p.pixels(s.dst).Copy(imagemodel.Grid{Bytes: host.Want, Step: step}, s.size)
		p.Must(p.queue().WriteImage(p.mem(s.dst), s.blocking != 0, &s.dst.at, &s.size, s.src.pitch, host.Bytes, p.events()))
	},
}

var fillImageOp = &op{
	name: "fill_image", makes: anEvent, weight: 3, fields: []field{queueField, dstField, dstOrigin, region},
	draw: func(g *generator, s *step) { g.boxes(s, &s.dst) },
	check: func(st *state, s *step) error {
		st.uses.openCL12 = true
		return cmp.Or(st.checkBox(s.dst, s.size), st.write(s.dst.mem))
	},
	run: func(p *player, s *step) {
		format := p.things[s.dst.mem].image.Format
		color := format.Exact(p.Random)
		p.pixels(s.dst).Fill(format.Encode(color), s.size)
		p.Must(p.queue().FillImage(p.mem(s.dst), format.Kind().Bytes(color), &s.dst.at, &s.size, p.events()))
	},
}

var copyImageOp = &op{
	name: "copy_image", makes: anEvent, weight: 3, fields: []field{queueField, srcField, srcOrigin, dstField, dstOrigin, region},
	draw: func(g *generator, s *step) { g.boxes(s, &s.src, &s.dst) },
	check: func(st *state, s *step) error {
		src, dst := &st.nodes[s.src.mem], &st.nodes[s.dst.mem]
		apart := st.checkDistinct(s)
		if src == dst {
			apart = require(!boxesMeet(s.src.at, s.dst.at, s.size), "the source and the destination overlap")
		}
		// The specification does not say how the layers of a 1D array pair with the rows of another type.
		layered := func(n *node) bool { return n.imageType == int(cl.MemObjectImage1DArray) }
		return cmp.Or(st.checkBox(s.src, s.size), st.checkBox(s.dst, s.size), apart, st.read(s.src.mem), st.write(s.dst.mem),
			require(src.order == dst.order && src.dataType == dst.dataType, "the formats differ"),
			require(layered(src) == layered(dst) || s.size[1] == 1, "only one layer of a 1D array can pair with another type"))
	},
	run: func(p *player, s *step) {
		p.pixels(s.dst).Copy(p.pixels(s.src), s.size)
		p.Must(p.queue().CopyImage(p.mem(s.src), p.mem(s.dst), &s.src.at, &s.dst.at, &s.size, p.events()))
	},
}

var (
	fromImageFields = []field{queueField, srcField, srcOrigin, region, dstField, dstOffset}
	toImageFields   = []field{queueField, srcField, srcOffset, dstField, dstOrigin, region}
)

func drawFromImage(g *generator, s *step) { g.imageAndBuffer(s, &s.src, &s.dst) }
func drawToImage(g *generator, s *step)   { g.imageAndBuffer(s, &s.dst, &s.src) }

func checkFromImage(st *state, s *step) error { return st.checkImageAndBuffer(s, s.src, s.dst) }
func checkToImage(st *state, s *step) error   { return st.checkImageAndBuffer(s, s.dst, s.src) }

var imageToBufferOp = &op{
	name: "image_to_buffer", makes: anEvent, weight: 3, fields: fromImageFields, draw: drawFromImage, check: checkFromImage,
	run: func(p *player, s *step) {
		p.packed(s, s.dst, s.src).Copy(p.pixels(s.src), s.size)
		p.Must(p.queue().CopyImageToBuffer(p.mem(s.src), p.mem(s.dst), &s.src.at, &s.size, s.dst.at[0], p.events()))
	},
}

var bufferToImageOp = &op{
	name: "buffer_to_image", makes: anEvent, weight: 3, fields: toImageFields, draw: drawToImage, check: checkToImage,
	run: func(p *player, s *step) {
		p.pixels(s.dst).Copy(p.packed(s, s.src, s.dst), s.size)
		p.Must(p.queue().CopyBufferToImage(p.mem(s.src), p.mem(s.dst), s.src.at[0], &s.dst.at, &s.size, p.events()))
	},
}

var kernelFromImageOp = &op{
	name: "kernel_from_image", makes: anEvent, weight: 3, fields: fromImageFields, draw: drawFromImage,
	kernel: kernel{kernels.MovePixels, "from_image"},
	check: func(st *state, s *step) error {
		return cmp.Or(checkFromImage(st, s), st.checkImageKernel(s, s.src))
	},
	run: func(p *player, s *step) {
		p.packed(s, s.dst, s.src).Copy(p.pixels(s.src), s.size)
		p.launchOnImage(s, s.src, s.dst)
	},
}

var kernelToImageOp = &op{
	name: "kernel_to_image", makes: anEvent, weight: 3, fields: toImageFields, draw: drawToImage,
	kernel: kernel{kernels.MovePixels, "to_image"},
	check:  func(st *state, s *step) error { return cmp.Or(checkToImage(st, s), st.checkImageKernel(s, s.dst)) },
	run: func(p *player, s *step) {
		p.pixels(s.dst).Copy(p.packed(s, s.src, s.dst), s.size)
		p.launchOnImage(s, s.dst, s.src)
	},
}

var kernelFormat = cl.ImageFormat{Order: cl.OrderRGBA, Type: cl.ChannelUnsignedInt8}

func (st *state) checkImageKernel(s *step, image side) error {
	made := &st.nodes[image.mem]
	suits := made.imageType == int(cl.MemObjectImage2D) && made.order == int(kernelFormat.Order) && made.dataType == int(kernelFormat.Type)
	return cmp.Or(require(suits, "the kernel takes a 2D image of CL_RGBA and CL_UNSIGNED_INT8"), st.checkKernel(s))
}

func (p *player) launchOnImage(s *step, image, buffer side) {
	args := []any{p.mem(image), int32(image.at[0]), int32(image.at[1]), int32(s.size[0]), p.mem(buffer), uint32(buffer.at[0])}
	p.Must(p.Launch(p.queue(), p.kernelOf(s.op), s.size[0]*s.size[1], args, p.events()))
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

func (g *generator) imageTransfer(s *step, image, host *side) {
	g.hostTransfer(s)
	if g.boxes(s, image); image.mem != 0 {
		host.pitch = g.imagePitches(&g.nodes[image.mem].step, s.size)
		s.ptr &= -g.nodes[image.mem].format().Size
	}
}

func (g *generator) imageAndBuffer(s *step, image, buffer *side) {
	if g.boxes(s, image); image.mem != 0 {
		buffer.mem = g.pick(aBuffer)
		buffer.at[0] = g.place(g.nodes[buffer.mem].bytes - g.packedSize(*image, s.size))
		buffer.at[0] &= -g.nodes[image.mem].format().Size
	}
}

func (st *state) packedSize(image side, region cl.Vec) int {
	return region[0] * region[1] * region[2] * st.nodes[image.mem].format().Size
}

func (st *state) checkBox(image side, region cl.Vec) error {
	err := st.expect(image.mem, anImage)
	for axis, size := range st.nodes[image.mem].shape().Size {
		err = cmp.Or(err, require(region[axis] > 0 && image.at[axis]+region[axis] <= size, "the region is empty or out of bounds"))
	}
	return err
}

func (st *state) checkImageTransfer(image, host side, region cl.Vec) error {
	if err := st.checkBox(image, region); err != nil {
		return err
	}
	l, err := st.nodes[image.mem].hostLayout(host.pitch, region)
	return cmp.Or(err, st.useHost(l), st.checkAligned(image, st.newest().ptr))
}

func (st *state) checkImageAndBuffer(s *step, image, buffer side) error {
	if err := st.checkBox(image, s.size); err != nil {
		return err
	}
	return cmp.Or(st.checkBytes(buffer, cl.Vec{st.packedSize(image, s.size)}), st.checkAligned(image, buffer.at[0]),
		st.checkDistinct(s), st.read(s.src.mem), st.write(s.dst.mem))
}

func (st *state) checkAligned(image side, offset int) error {
	return require(offset%st.nodes[image.mem].format().Size == 0, "the data of an image must be aligned to its pixels")
}

// pixels returns the model of an image, from the side's origin on.
func (p *player) pixels(image side) imagemodel.Grid {
	return p.things[image.mem].image.Want.From(image.at)
}

// packed returns the model of a buffer as the other side of an image's region.
func (p *player) packed(s *step, buffer, image side) imagemodel.Grid {
	return imagemodel.Grid{Bytes: p.want(buffer)[buffer.at[0]:], Step: p.hostSteps(image, cl.Pitch{}, s.size)}
}

func (p *player) hostSteps(image side, pitch cl.Pitch, region cl.Vec) cl.Vec {
	m := p.things[image.mem].image
	return imagemodel.Shape{Type: m.Type, Size: region}.Steps(m.Format.Size, pitch)
}
