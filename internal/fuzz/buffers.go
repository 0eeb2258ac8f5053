package fuzz

import (
	"cmp"
	"math/bits"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/kernels"
)

var bufferOps = []*op{readOp, writeOp, copyOp, readRectOp, writeRectOp, copyRectOp, fillOp, kernelOp}

var readOp = &op{
	name: "read", makes: anEvent, weight: 4,
	fields: []field{queueField, srcField, srcOffset, sizeField, ptrField, blocking},
	draw:   func(g *generator, s *step) { g.hostTransfer(s); g.ranges(s, &s.src) },
	check:  checkRead,
	run: func(p *player, s *step) {
		p.Must(p.queue().ReadBuffer(p.mem(s.src), s.blocking != 0, s.src.at[0], s.size[0], p.download(s), p.events()))
	},
}

var writeOp = &op{
	name: "write", makes: anEvent, weight: 4,
	fields: []field{queueField, dstField, dstOffset, sizeField, ptrField, blocking},
	draw:   func(g *generator, s *step) { g.hostTransfer(s); g.ranges(s, &s.dst) },
	check:  checkWrite,
	run: func(p *player, s *step) {
		p.Must(p.queue().WriteBuffer(p.mem(s.dst), s.blocking != 0, s.dst.at[0], s.size[0], p.upload(s), p.events()))
	},
}

var copyFields = []field{queueField, srcField, srcOffset, dstField, dstOffset, sizeField}

var copyOp = &op{
	name: "copy", makes: anEvent, weight: 4, fields: copyFields,
	draw:  func(g *generator, s *step) { g.ranges(s, &s.src, &s.dst) },
	check: checkCopy,
	run: func(p *player, s *step) {
		p.copy(s)
		p.Must(p.queue().CopyBuffer(p.mem(s.src), p.mem(s.dst), s.src.at[0], s.dst.at[0], s.size[0], p.events()))
	},
}

var readRectOp = &op{
	name: "read_rect", makes: anEvent, weight: 3,
	fields: []field{queueField, srcField, srcOrigin, srcPitch, dstOrigin, dstPitch, region, ptrField, blocking},
	draw:   func(g *generator, s *step) { g.hostTransfer(s); g.rectangles(s, &s.src) },
	check:  withRegion(checkRead),
	run: func(p *player, s *step) {
		p.Must(p.queue().ReadBufferRect(p.mem(s.src), s.blocking != 0, &s.src.at, &s.dst.at, &s.size, s.src.pitch, s.dst.pitch, p.download(s), p.events()))
	},
}

var writeRectOp = &op{
	name: "write_rect", makes: anEvent, weight: 3,
	fields: []field{queueField, srcOrigin, srcPitch, dstField, dstOrigin, dstPitch, region, ptrField, blocking},
	draw:   func(g *generator, s *step) { g.hostTransfer(s); g.rectangles(s, &s.dst) },
	check:  withRegion(checkWrite),
	run: func(p *player, s *step) {
		p.Must(p.queue().WriteBufferRect(p.mem(s.dst), s.blocking != 0, &s.dst.at, &s.src.at, &s.size, s.dst.pitch, s.src.pitch, p.upload(s), p.events()))
	},
}

var copyRectOp = &op{
	name: "copy_rect", makes: anEvent, weight: 3,
	fields: []field{queueField, srcField, srcOrigin, srcPitch, dstField, dstOrigin, dstPitch, region},
	draw:   func(g *generator, s *step) { g.rectangles(s, &s.src, &s.dst) },
	check:  withRegion(checkCopy),
	run: func(p *player, s *step) {
		p.copy(s)
		p.Must(p.queue().CopyBufferRect(p.mem(s.src), p.mem(s.dst), &s.src.at, &s.dst.at, &s.size, s.src.pitch, s.dst.pitch, p.events()))
	},
}

var fillOp = &op{
	name: "fill", makes: anEvent, weight: 4,
	fields: []field{queueField, dstField, dstOffset, sizeField, number("pattern", func(s *step) *int { return &s.pattern }).upTo(128)},
	draw: func(g *generator, s *step) {
		g.ranges(s, &s.dst)
		s.pattern = 1 << g.Intn(8)
		s.dst.at[0], s.size[0] = s.dst.at[0]&-s.pattern, s.size[0]&-s.pattern
	},
	check: func(st *state, s *step) error {
		st.uses.openCL12 = true
		aligned := bits.OnesCount(uint(s.pattern)) == 1 && (s.dst.at[0]|s.size[0])%s.pattern == 0
		return cmp.Or(require(aligned, "the pattern's size must be a power of two that divides the offset and the size"), st.writeBytes(s.dst, s.size))
	},
	run: func(p *player, s *step) {
		pattern := p.HostAt(s.pattern, 0)
		for want := p.want(s.dst)[s.dst.at[0]:][:s.size[0]]; len(want) > 0; {
			want = want[copy(want, pattern.Want):]
		}
		p.Must(p.queue().FillBuffer(p.mem(s.dst), pattern.Bytes, s.pattern, s.dst.at[0], s.size[0], p.events()))
		p.Scribble(pattern.Bytes)
	},
}

// mostItems keeps kernels quick on a simulator.
const mostItems = 1024

var kernelOp = &op{
	name: "kernel", makes: anEvent, weight: 4, fields: copyFields, kernel: kernel{kernels.Increment, "increment"},
	draw: func(g *generator, s *step) {
		g.ranges(s, &s.src, &s.dst)
		s.size[0] = min(s.size[0], g.length(mostItems))
	},
	check: func(st *state, s *step) error { return cmp.Or(checkCopy(st, s), st.checkKernel(s)) },
	run: func(p *player, s *step) {
		for i, b := range p.want(s.src)[s.src.at[0]:][:s.size[0]] {
			p.want(s.dst)[s.dst.at[0]+i] = b + 1
		}
		p.Must(p.Launch(p.queue(), p.kernelOf(s.op), s.size[0], []any{p.mem(s.src), uint32(s.src.at[0]), p.mem(s.dst), uint32(s.dst.at[0])}, p.events()))
	},
}

func (st *state) checkKernel(s *step) error {
	st.uses.compiler = true
	return cmp.Or(st.checkAllowed(s.src.mem, noKernelRead), st.checkAllowed(s.dst.mem, noKernelWrite))
}

func withRegion(check func(*state, *step) error) func(*state, *step) error {
	return func(st *state, s *step) error {
		return cmp.Or(require(min(s.size[0], s.size[1], s.size[2]) > 0, "the region is empty"), check(st, s))
	}
}

func checkRead(st *state, s *step) error {
	return cmp.Or(st.readBytes(s.src, s.size), st.checkAllowed(s.src.mem, noHostRead), st.useHost(layoutOf(s.dst, s.size)))
}

func checkWrite(st *state, s *step) error {
	return cmp.Or(st.writeBytes(s.dst, s.size), st.checkAllowed(s.dst.mem, noHostWrite), st.useHost(layoutOf(s.src, s.size)))
}

func checkCopy(st *state, s *step) error {
	if err := cmp.Or(st.readBytes(s.src, s.size), st.writeBytes(s.dst, s.size)); err != nil {
		return err
	}
	if s.src.mem != s.dst.mem {
		return st.checkDistinct(s)
	}
	return cmp.Or(require(s.src.pitch == s.dst.pitch, "within one buffer, the pitches must be the same"),
		require(layoutOf(s.src, s.size).apart(layoutOf(s.dst, s.size)), "the source and the destination overlap"))
}

func (st *state) checkDistinct(s *step) error {
	return require(!st.nodes[s.src.mem].overlaps(st.nodes[s.dst.mem].object), "the two objects share memory, so this is undefined")
}

func (st *state) useHost(l layout) error {
	st.bytes += l.end()
	return l.check(mostBytes)
}

func (st *state) checkBytes(s side, region cl.Vec) error {
	return cmp.Or(st.expect(s.mem, aBuffer), layoutOf(s, region).check(st.nodes[s.mem].bytes))
}

func (st *state) readBytes(s side, region cl.Vec) error {
	return cmp.Or(st.checkBytes(s, region), st.read(s.mem))
}

func (st *state) writeBytes(s side, region cl.Vec) error {
	if root := st.nodes[s.mem].root; region[0] == st.nodes[root].bytes {
		st.undefined &^= only(root)
	}
	return cmp.Or(st.checkBytes(s, region), st.write(s.mem))
}

// download returns the host memory of a read, which is checked once the read is known to be complete.
func (p *player) download(s *step) []byte {
	to := layoutOf(s.dst, s.size)
	host := p.destination(to.end())
	copyRows(host.Want, to, p.want(s.src), layoutOf(s.src, s.size))
	return host.Bytes
}

// upload returns the host memory of a write.
func (p *player) upload(s *step) []byte {
	from := layoutOf(s.src, s.size)
	host := p.source(from.end())
	copyRows(p.want(s.dst), layoutOf(s.dst, s.size), host.Want, from)
	return host.Bytes
}

func (p *player) copy(s *step) {
	copyRows(p.want(s.dst), layoutOf(s.dst, s.size), p.want(s.src), layoutOf(s.src, s.size))
}
