package fuzz

import (
	"cmp"
	"errors"
	"math/bits"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/model"
)

// mostItems keeps kernels quick on a simulator.
const mostItems = 1024

// transfer draws a command that writes.
func (g *generator) transfer(s *step) {
	c := s.op.command
	if c.Takes(command.Host) {
		s.ptr = oneOf(g, 0, 0, 1, g.Intn(64), g.Intn(4096))
		g.backing(s)
	}
	if c.CanBlock && g.oneIn(3) {
		s.blocking = 1
	}
	g.places(s)
	g.coverIfUndefined(s)
	switch {
	case c.From == command.Pattern:
		s.pattern = 1 << g.Intn(8)
		s.dst.at[0], s.size[0] = s.dst.at[0]&-s.pattern, s.size[0]&-s.pattern
	case c.Kernel != nil && !onImage(c):
		s.size[0] = min(s.size[0], g.length(mostItems))
	}
}

// places draws the objects of a command, and the parts of them that it works on.
func (g *generator) places(s *step) {
	switch c := s.op.command; {
	case c.Rectangular:
		g.rectangles(s, s.sides(command.Buffer)...)
	case !onImage(c):
		g.ranges(s, s.sides(linear)...)
	default:
		if g.boxes(s, s.sides(command.Image)...); g.imageOf(s).op.makes == anImage {
			g.besideImage(s, &g.imageOf(s).step)
		}
	}
}

// besideImage draws the end of a transfer that is in a buffer or in host memory.
func (g *generator) besideImage(s, image *step) {
	pixelSize := image.format().Size
	for _, host := range s.sides(command.Host) {
		host.pitch, s.ptr = g.imagePitches(image, s.size[0], s.size[1]), s.ptr&-pixelSize
	}
	for _, buffer := range s.sides(command.Buffer) {
		buffer.mem = g.pick(aBuffer)
		buffer.at[0] = g.place(g.nodes[buffer.mem].bytes-model.Packed(s.size, pixelSize).Len()) & -pixelSize
	}
}

// imageOf returns the first image of a step that has one.
func (st *state) imageOf(s *step) *node { return &st.nodes[s.sides(command.Image)[0].mem] }

// layout returns where an end of a step lies in its buffer or its host memory.
func (st *state) layout(s *step, end side) model.Region {
	if !onImage(s.op.command) {
		return model.Box(end.at, cl.Vec{s.size[0], max(1, s.size[1]), max(1, s.size[2])}, 1, end.pitch)
	}
	image := st.imageOf(s)
	pixels := imagemodel.Shape{Type: image.shape().Type, Size: s.size}.Layout(image.format().Size, end.pitch)
	pixels.Offset = end.at[0]
	return pixels
}

func checkLayout(r model.Region, room int) error {
	switch {
	case r.Size[0] == 0:
		return errors.New("the size is 0")
	case r.Step[1]/r.Step[0] < r.Size[0] || r.Step[2]/r.Step[1] < r.Size[1] || r.Step[2]%r.Step[1] != 0:
		return errors.New("the pitches do not suit the region")
	case r.End() > room:
		return errors.New("it is out of bounds")
	}
	return nil
}

// checkPlaces checks that each end of a command's step is in bounds, and that its flags allow the command.
func (st *state) checkPlaces(s *step) (err error) {
	c := s.op.command
	for _, end := range s.sides(command.Image) {
		if err := st.checkBox(*end, s.size); err != nil {
			return err
		}
	}
	if c.Rectangular && min(s.size[0], s.size[1], s.size[2]) == 0 {
		return errors.New("the region is empty")
	}
	for _, end := range s.sides(linear) {
		err = cmp.Or(err, st.expect(end.mem, s.kindOn(end)), st.checkPointer(s, end), checkLayout(st.layout(s, *end), st.nodes[end.mem].bytes), st.checkAligned(s, end.at[0]))
	}
	for _, end := range s.sides(command.Host) {
		host := st.layout(s, *end)
		st.bytes += min(host.End(), mostBytes)
		if onImage(c) {
			err = cmp.Or(err, st.imageOf(s).checkPitches(end.pitch, s.size))
			if row := cmp.Or(end.pitch.Row, s.size[0]*host.Step[0]); end.pitch.Slice != 0 && end.pitch.Slice/row < s.size[1] {
				st.doubt = "a slice of a 1D array is one row, yet the specification wants a slice pitch of row_pitch * region[1] or more"
			}
		}
		err = cmp.Or(err, checkLayout(host, mostBytes), st.checkAligned(s, s.ptr))
	}
	src, dst := c.ForbiddenBy(cl.MapFlags(s.flags))
	return cmp.Or(err, st.checkAllowed(s.src.mem, src), st.checkAllowed(s.dst.mem, dst))
}

func (st *state) checkBox(image side, region cl.Vec) error {
	err := st.expect(image.mem, anImage)
	for axis, size := range st.nodes[image.mem].shape().Size {
		err = cmp.Or(err, require(region[axis] > 0 && image.at[axis]+region[axis] <= size, "the region is empty or out of bounds"))
	}
	return err
}

func (st *state) checkAligned(s *step, offset int) error {
	return require(!onImage(s.op.command) || offset%st.imageOf(s).format().Size == 0, "the data of an image must be aligned to its pixels")
}

func (st *state) checkTransfer(s *step) error {
	c := s.op.command
	if c.From == command.Pattern && (bits.OnesCount(uint(s.pattern)) != 1 || (s.dst.at[0]|s.size[0])%s.pattern != 0) {
		return errors.New("the pattern's size must be a power of two that divides the offset and the size")
	}
	err := st.checkPlaces(s)
	if err == nil && s.src.mem != 0 {
		err = cmp.Or(st.read(s.src.mem), st.checkApart(s))
	}
	if err != nil || s.dst.mem == 0 {
		return err
	}
	if root := st.nodes[s.dst.mem].root; st.covers(s, &st.nodes[root]) {
		st.undefined &^= only(root)
	}
	return cmp.Or(st.write(s.dst.mem), st.checkFormats(s))
}

// covers reports whether a command stores to all of an object that has memory of its own.
func (st *state) covers(s *step, root *node) bool {
	if root.op == imageOp {
		return s.size == root.size
	}
	return !onImage(s.op.command) && s.size[0] == root.bytes
}

// checkApart checks that a source and a destination are disjoint in a way that the specification's own test for overlap sees.
func (st *state) checkApart(s *step) error {
	if s.src.mem != s.dst.mem {
		return require(!st.nodes[s.src.mem].overlaps(st.nodes[s.dst.mem].object), "the two objects share memory, so this is undefined")
	}
	apart := false
	for axis, size := range s.size {
		apart = apart || size > 0 && !intersect(s.src.at[axis], size, s.dst.at[axis], size)
	}
	if !onImage(s.op.command) {
		src, dst := st.layout(s, s.src), st.layout(s, s.dst)
		// An upright box has no row that runs on into the next one, nor any such slice.
		upright := func(at cl.Vec) bool {
			return at[0]+src.Size[0] <= src.Step[1] && at[1]+src.Size[1] <= src.Step[2]/src.Step[1]
		}
		apart = src.End() <= dst.Offset || dst.End() <= src.Offset || apart && upright(s.src.at) && upright(s.dst.at)
	}
	return cmp.Or(require(s.src.pitch == s.dst.pitch, "within one buffer, the pitches must be the same"), require(apart, "the source and the destination overlap"))
}

func (st *state) checkFormats(s *step) (err error) {
	layered := func(n *node) bool { return n.shape().Type == cl.MemObjectImage1DArray }
	for _, end := range s.sides(command.Image) {
		image, first := &st.nodes[end.mem], st.imageOf(s)
		plain := image.shape().Type == cl.MemObjectImage2D && image.format().ImageFormat == command.PlainFormat.ImageFormat
		err = cmp.Or(err, require(plain || s.op.command.Kernel == nil, "the kernel takes a 2D image of CL_RGBA and CL_UNSIGNED_INT8"),
			require(image.order == first.order && image.dataType == first.dataType, "the formats differ"),
			// The specification does not say how the layers of a 1D array pair with the rows of another type.
			require(layered(image) == layered(first) || s.size[1] == 1, "only one layer of a 1D array can pair with another type"))
	}
	return err
}
