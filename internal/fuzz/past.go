package fuzz

import (
	"cmp"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
)

// asideOp makes calls on an object that must change nothing.
func asideOp(name string, releases bool, calls func(command.Place, *harness.T)) *op {
	return &op{
		name: name, fields: []field{ofField}, weight: 1,
		draw: func(g *generator, s *step) { s.dst.mem = g.pick(aBuffer, anImage) },
		check: func(st *state, s *step) error {
			if releases && st.closed != 0 {
				return errReleaseBehindGate
			}
			return st.expect(s.dst.mem, aBuffer, anImage)
		},
		run: func(p *player, s *step) {
			if thing := p.things[s.dst.mem]; thing.image != nil {
				calls(command.OfImage(thing.image), p.T)
			} else {
				calls(command.OfBuffer(thing.buffer), p.T)
			}
		},
	}
}

var (
	queryOp  = asideOp("query", false, command.Place.Ask)
	refuseOp = asideOp("refuse", false, command.Place.Provoke)
	retainOp = asideOp("retain", true, func(p command.Place, t *harness.T) {
		t.Must(p.Mem.Retain())
		t.Must(p.Mem.Release())
	})
)

var slowOp = &op{
	name: "slow", makes: anEvent, command: command.SlowKernel, weight: 2,
	fields: []field{queueField, srcField, srcOffset, dstField, dstOffset, sizeField, number("running", func(s *step) *int { return &s.running }).upTo(1)},
	draw: func(g *generator, s *step) {
		g.ranges(s, &s.src, &s.dst)
		s.size[0], s.running = command.SlowSize, g.Intn(2)
	},
	check: func(st *state, s *step) error {
		return cmp.Or(require(s.size[0] == command.SlowSize, "the size must be 16"),
			require(s.running == 0 || st.closed == 0, "behind a gate, it need not start"), st.checkTransfer(s))
	},
	run: func(p *player, s *step) {
		if p.issue(s); s.running != 0 {
			p.Must(p.queue().Flush())
			p.Eventually(func() bool { return harness.Must(p.made().event.Status()) <= cl.Running })
		}
	},
}

func (g *generator) emptiness(s *step) {
	if cl.MemFlags(s.flags)&(cl.MemUseHostPtr|cl.MemCopyHostPtr) == 0 && g.oneIn(2) {
		s.empty = 1
	}
}

// coverIfUndefined makes a command store to all of an object that nothing may read before that.
func (g *generator) coverIfUndefined(s *step) {
	switch dst := &g.nodes[s.dst.mem]; {
	case !g.undefined.has(s.dst.mem) || s.op.command.Rectangular:
	case dst.op == imageOp:
		s.src.at, s.src.pitch, s.dst.at, s.size = cl.Vec{}, cl.Pitch{}, cl.Vec{}, dst.size
	case !onImage(s.op.command):
		s.src.at, s.dst.at, s.size[0] = cl.Vec{}, cl.Vec{}, dst.bytes
	}
}

// again proposes one of the last commands once more, as a driver may have kept something from the first time.
func (g *generator) again() {
	const recent = 4
	if s := g.nodes[max(0, g.count-g.Intn(recent))].step; s.op.command != nil {
		s.wait, s.thread = 0, 0
		_ = g.add(s) // it may no longer be valid
	}
}

func backingFields(c *command.Command) []field {
	fields := []field{
		number("read_only", func(s *step) *int { return &s.readOnly }).upTo(1),
		number("file", func(s *step) *int { return &s.file }).upTo(1),
		number("shared", func(s *step) *int { return &s.shared }).upTo(1),
		number("split", func(s *step) *int { return &s.split }).upTo(1),
	}
	switch {
	case c.From == command.Host:
		return fields
	case c.To == command.Host:
		return fields[1:]
	}
	return nil
}

func (g *generator) backing(s *step) {
	if g.oneIn(6) {
		for _, f := range backingFields(s.op.command) {
			*f.slots(s)[0] = g.Intn(2)
		}
	}
}

func (s *step) backing() harness.Backing {
	return harness.Backing{ReadOnly: s.readOnly != 0, File: s.file != 0, Shared: s.shared != 0, Split: s.split != 0}
}
