package fuzz

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
)

// Each thread goes through its steps several times, which gives a race more chances.
const mostThreads, threadRounds = 3, 8

var threadField = number("thread", func(s *step) *int { return &s.thread }).upTo(mostThreads)

// threadsOp waits for every command, so that the threads after it can race only with each other.
var threadsOp = &op{
	name: "threads", weight: 1, draw: drawNothing,
	check: func(st *state, _ *step) error {
		st.newest().follows = st.commands() &^ st.done
		st.block(st.commands())
		return nil
	},
	run: func(p *player, _ *step) { p.finish(p.newest().follows) },
}

// checkThreaded makes sure that the newest command may run at any time relative to those of the other threads.
func (st *state) checkThreaded() error {
	c, n := st.newest(), st.count-1
	for ; st.nodes[n].thread != 0; n-- {
		if other := &st.nodes[n]; other.thread != c.thread && st.conflict(c, other) {
			return fmt.Errorf("it races with step %d (%s) of another thread, which is undefined", n, other.op.name)
		}
	}
	return cmp.Or(require(st.nodes[n].op.name == "threads", "a step with a thread must follow threads, or another such step"),
		require(c.wait == 0, "on a thread it takes no wait list"),
		require(c.op.kernel() == nil || c.thread == 1, "only thread 1 may launch kernels, as their arguments are shared"))
}

// threads proposes steps for several threads. Those that do one thing at once are the likeliest to collide.
func (g *generator) threads(bag []*op) {
	bag = slices.DeleteFunc(slices.Clone(bag), func(o *op) bool { return o.command == nil || o.command.Role != command.Writes || o == slowOp })
	if len(bag) == 0 || g.add(step{op: threadsOp}) != nil {
		return
	}
	favourite := oneOf(g, bag...)
	for i := range g.Between(2, 8) {
		s := step{op: oneOf(g, favourite, favourite, oneOf(g, bag...)), queue: g.pick(aQueue), thread: 1 + i%mostThreads}
		s.op.draw(g, &s)
		_ = g.add(s) // it may race
	}
}

// playThreads plays the steps up to the first that has no thread.
func (p *player) playThreads(steps []step) {
	first := p.count + 1
	for _, s := range steps {
		if s.thread == 0 {
			break
		}
		if p.Must(p.add(s)); p.doubt != "" {
			p.AdvisoryFromHere(p.doubt)
		}
		p.ended |= only(p.count)
	}
	var events [mostSteps + 1]cl.Event
	p.Parallel(mostThreads, func(t *harness.T, thread int) {
		own := *p
		own.T = t
		for range threadRounds {
			for n := first; n <= p.count; n++ {
				if p.nodes[n].thread == thread+1 {
					events[n] = own.carryOut(n)
				}
			}
		}
	})
	for n := first; n <= p.count; n++ {
		p.things[n].event = events[n]
	}
}

// carryOut returns when a command is complete. It returns its event, if it has one.
func (p *player) carryOut(n int) (event cl.Event) {
	s := &p.nodes[n].step
	planned, queue := p.plan(s), p.things[s.queue].queue
	if planned.Blocking = s.blocking != 0; planned.Blocking && planned.Delivers() && !p.withEvents.has(n) {
		planned.Start(queue, cl.Events{})
	} else {
		event = planned.Begin(queue)
		p.Must(cl.Wait(event))
	}
	planned.End()
	return event
}
