package fuzz

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
)

// generator proposes steps, and keeps those that the state accepts.
type generator struct {
	*harness.Random
	*state
	scale int // about the size of the sequence's buffers
	// plain sequences leave out the access flags, which forbid many commands.
	plain bool
}

// generate returns the sequence with an index among those of a seed.
func generate(seed uint64, index int, offered features, allowed []*op) Sequence {
	g := &generator{Random: harness.NewRandom(seed, strconv.Itoa(index)), state: newState()}
	g.mends, g.offered, g.plain = true, &offered, g.oneIn(2)
	g.scale = oneOf(g, 64, 1024, 4*offered.align, 4*offered.align, 20_000, 20_000, 200_000)
	length := g.Between(4, min(48, 10+index/16)) // short ones first: the plain bugs are then found in a plain form
	switch {
	case g.oneIn(150):
		g.scale, length = 20<<20, g.Between(3, 8)
	case g.oneIn(50):
		g.scale, length = 2<<20, g.Between(4, 16)
	}
	// Each sequence uses some of the operations, and so has many of each: a bug that needs three
	// particular ones is likelier than with an even mix.
	var bag []*op
	withImages := !offered.lack(harness.Images) && g.oneIn(3) || !slices.Contains(allowed, bufferOp)
	withPointers := index%5 == 4 && !offered.lack(command.SharedMemory)
	withRecordings := !offered.lack(command.CommandBuffers[0]) && g.oneIn(2)
	for _, o := range allowed {
		if o.recorded && !withRecordings {
			continue
		}
		if !withImages && (o.makes == anImage || onImage(o.command)) || !withPointers && o.onPointers() {
			continue
		}
		if o == bufferOp || o == imageOp || o == unmapOp || slices.Contains(pointerOps, o) || !g.oneIn(3) {
			bag = append(bag, slices.Repeat([]*op{o}, o.weight)...)
		}
	}
	for _, o := range []*op{queueOp, queueOp, bufferOp, bufferOp, subBufferOp, subBufferOp, imageOp, imageOp, svmOp, svmOp, usmOp, usmOp, addressedOp, addressedOp} {
		if slices.Contains(bag, o) && !g.oneIn(4) {
			g.propose(o)
		}
	}
	for tries := 0; g.count < length && tries < 4*length && len(bag) > 0; tries++ {
		switch o := oneOf(g, bag...); {
		case o == threadsOp:
			g.threads(bag)
		case o.enqueues() && g.oneIn(8):
			g.again()
		default:
			g.propose(o)
		}
	}
	return g.sequence()
}

func (g *generator) propose(o *op) {
	const attempts = 3
	for range attempts {
		s := step{op: o}
		if o.enqueues() {
			s.queue = g.pick(aQueue)
			if g.oneIn(5) {
				s.wait = g.someEvents()
			}
			if g.closed != 0 && g.oneIn(2) {
				s.wait |= only(g.among(g.closed))
			}
		}
		o.draw(g, &s)
		if g.add(s) == nil {
			return
		}
	}
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.Intn(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.Intn(n) == 0 }

// among returns a member of the set, or 0.
func (g *generator) among(s set) int {
	if s == 0 {
		return 0
	}
	return oneOf(g, slices.Collect(s.all())...)
}

func (g *generator) pick(kinds ...kind) int { return g.among(g.live(kinds...)) }

func (g *generator) someEvents() (events set) {
	for range g.Between(1, 3) {
		events |= only(g.pick(anEvent, aMapping, aGate))
	}
	return events &^ only(0)
}

// length returns a number from 1 to most, often one at which drivers change their method.
func (g *generator) length(most int) int {
	most = max(1, most)
	switch g.Intn(4) {
	case 0:
		return most
	case 1:
		return max(1, min(most, 1<<g.Intn(bits.Len(uint(most)))+g.Between(-1, 1)))
	case 2:
		return g.Between(1, min(most, 1<<g.Between(1, bits.Len(uint(most)))))
	}
	return g.Between(1, most)
}

// place returns an offset from 0 to slack.
func (g *generator) place(slack int) int {
	if slack <= 0 || g.oneIn(4) {
		return 0
	}
	return g.length(slack)
}

func (g *generator) bufferSize() int {
	if g.oneIn(3) {
		return g.length(g.scale)
	}
	return g.Between(g.scale/2, g.scale)
}

func (g *generator) accessFlags() int {
	if g.plain {
		return 0
	}
	flags := oneOf(g, 0, 0, cl.MemReadWrite, cl.MemReadOnly, cl.MemWriteOnly)
	if !g.offered.lack(openCL12) && g.oneIn(3) {
		flags |= oneOf(g, cl.MemHostReadOnly, cl.MemHostWriteOnly, cl.MemHostNoAccess)
	}
	return int(flags)
}

func (g *generator) memFlags() int {
	return g.accessFlags() | int(oneOf(g, 0, cl.MemAllocHostPtr, cl.MemCopyHostPtr, cl.MemAllocHostPtr|cl.MemCopyHostPtr, cl.MemUseHostPtr, cl.MemUseHostPtr))
}

// buffers picks a buffer for each side, and returns how many bytes a transfer between them can have.
func (g *generator) buffers(s *step, sides []*side) (room int) {
	room = mostBytes
	for _, side := range sides {
		side.mem = g.pick(s.kindOn(side))
		room = min(room, g.nodes[side.mem].bytes)
	}
	if s.src.mem == s.dst.mem {
		room /= 2
	}
	return room
}

// ranges draws a range of one size in a buffer on each side.
func (g *generator) ranges(s *step, sides ...*side) {
	size := g.length(g.buffers(s, sides))
	s.size[0] = size
	for _, side := range sides {
		side.at[0] = g.place(g.nodes[side.mem].bytes - size)
	}
	if s.src.mem == s.dst.mem && g.oneIn(2) {
		s.dst.at[0] = s.src.at[0] + size
	}
}

// rectangles draws a rectangle in a buffer on each of the sides, and in host memory on the other.
func (g *generator) rectangles(s *step, sides ...*side) {
	room := g.buffers(s, sides)
	s.size[2] = oneOf(g, 1, g.length(min(5, room/8)))
	s.size[1] = g.length(min(40, room/4/s.size[2]))
	s.size[0] = g.length(room / oneOf(g, 1, 3, 8) / s.size[1] / s.size[2])
	for _, side := range []*side{&s.src, &s.dst} {
		side.pitch = g.pitches(s.size[0], s.size[1], 1)
		l := g.layout(s, *side)
		row, slice := l.Step[1], l.Step[2]
		slack := slice + 64
		if side.mem != 0 {
			slack = g.nodes[side.mem].bytes - l.End()
		}
		side.at[2] = g.place(slack / slice)
		slack -= side.at[2] * slice
		side.at[1] = g.place(slack / row)
		side.at[0] = g.place(slack - side.at[1]*row)
	}
	if s.src.mem != s.dst.mem {
		return
	}
	if s.dst.pitch = s.src.pitch; g.oneIn(2) { // side by side
		s.src.pitch = cl.Pitch{Row: 2*s.size[0] + g.Intn(3)}
		s.dst.pitch, s.src.at, s.dst.at = s.src.pitch, cl.Vec{}, cl.Vec{}
		oneOf(g, &s.src, &s.dst).at[0] = s.size[0]
	}
}

// pitches draws pitches for rows of a width. Each may be 0, for the default.
func (g *generator) pitches(width, rows, unit int) (p cl.Pitch) {
	row := width
	if !g.oneIn(3) {
		row += unit * g.place(min(width/unit+1, 70))
		p.Row = row
	}
	if !g.oneIn(3) {
		p.Slice = row * (rows + g.Intn(3))
	}
	return p
}
