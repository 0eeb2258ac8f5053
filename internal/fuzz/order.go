package fuzz

import (
	"cmp"

	"github.com/clconform/clconform/cl"
)

func drawNothing(*generator, *step) {}

var gateOp = &op{
	name: "gate", makes: aGate, weight: 2, draw: drawNothing,
	check: func(st *state, _ *step) error {
		st.closed |= only(st.count)
		return nil
	},
	run: func(p *player, _ *step) {
		gate := p.Latch()
		p.made().gate, p.made().event = gate, gate.Event
	},
}

var openOp = &op{
	name: "open", fields: []field{ofField}, weight: 2,
	draw: func(g *generator, s *step) { s.dst.mem = g.among(g.closed) },
	check: func(st *state, s *step) error {
		err := cmp.Or(st.expect(s.dst.mem, aGate), require(st.closed.has(s.dst.mem), "the gate is open: a step that blocks opens every gate"))
		st.closed &^= only(s.dst.mem)
		st.done |= only(s.dst.mem)
		return err
	},
	run: func(p *player, s *step) { p.open(s.dst.mem) },
}

// checkMarker is for markers and barriers: without a wait list, they wait for their whole queue.
func (st *state) checkMarker(s *step) error {
	if s.wait == 0 {
		st.newest().after = st.closure(st.nodes[s.queue].members)
	}
	return nil
}

func drawQueue(g *generator, s *step) { s.queue = g.pick(aQueue) }

var flushOp = &op{
	name: "flush", fields: []field{queueField}, weight: 1, draw: drawQueue,
	check: func(st *state, s *step) error {
		st.unflushed &^= st.nodes[s.queue].members
		return nil
	},
	run: func(p *player, _ *step) { p.Must(p.queue().Flush()) },
}

var finishOp = &op{
	name: "finish", fields: []field{queueField}, weight: 1, draw: drawQueue,
	check: func(st *state, s *step) error {
		st.block(st.nodes[s.queue].members)
		return nil
	},
	run: func(p *player, _ *step) { p.Must(p.queue().Finish()) },
}

var waitOp = &op{
	name: "wait", weight: 2,
	draw: func(g *generator, s *step) {
		if s.wait = g.mapped &^ g.done; s.wait == 0 {
			s.wait = g.someEvents()
		}
	},
	check: func(st *state, s *step) error {
		st.block(s.wait)
		return require(s.wait != 0, "it needs a wait list")
	},
	run: func(p *player, _ *step) { p.Must(cl.Wait(p.events().Wait...)) },
}
