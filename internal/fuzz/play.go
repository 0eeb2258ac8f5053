package fuzz

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/worker"
)

// Rule is what every sequence checks.
var Rule = harness.Rule{Call: "Each call", Text: "of a valid sequence succeeds, keeps the order of queues and events, and changes its own bytes and no others"}

func (q Sequence) job() worker.Job {
	input, _ := json.Marshal(q.String()) // a string always can be
	return worker.Job{ID: "fuzz/" + digest(q.String()), Input: input}
}

func digest(text string) string {
	hash := fnv.New32a()
	hash.Write([]byte(text))
	return fmt.Sprintf("%08x", hash.Sum32())
}

// Case turns a job of the fuzzer into a case, in the worker. The ID, and with it the data, depends on the steps alone.
func Case(job worker.Job) (harness.Case, error) {
	var text string
	if err := json.Unmarshal(job.Input, &text); err != nil {
		return harness.Case{}, err
	}
	q, err := parse(job.ID, strings.NewReader(text))
	if err != nil {
		return harness.Case{}, err
	}
	end := q.end()
	test := harness.Test{Name: digest(text), Rule: Rule, Needs: end.allNeeds(), Run: func(t *harness.T) {
		t.PoisonFreedMemory(func() { play(t, q, end) })
	}}
	return harness.Find([]*harness.Suite{{Name: "fuzz", Tests: []harness.Test{test}}}, job.ID)
}

// end returns the state after the last step.
func (q Sequence) end() *state {
	st := newState()
	for _, s := range q.steps {
		_ = st.add(s) // every sequence has been built this way
	}
	return st
}

// player carries out a sequence. Its state already includes the step that is running.
type player struct {
	*harness.T
	*state
	things     [mostSteps + 1]thing
	withEvents set
	withImages set // buffers
	ended      set // commands whose host memory has been dealt with
	slowRounds int
}

// thing is what a step made in the driver.
type thing struct {
	queue  cl.Queue
	buffer *harness.Buffer
	image  *imagemodel.Image
	memory command.Place
	gate   *harness.Latch
	event  cl.Event
	step   *command.Step
	replay *replay
}

func play(t *harness.T, q Sequence, end *state) {
	if end.needs.Has(harness.TwoDevices) {
		requirePeer(t, end.needs)
		t.UseTwoDevices()
	}
	p := &player{T: t, state: newState(), withEvents: q.eventsNeeded(), withImages: end.pinned}
	p.things[0].queue = t.Queue()
	p.prepare(end)
	for p.count < q.Len() {
		if rest := q.steps[p.count:]; rest[0].thread != 0 {
			p.playThreads(rest)
		} else {
			p.play(rest[0])
		}
	}
	p.drain()
	p.checkObjects()
}

// prepare does what cannot happen halfway: a skip would leave mappings open, and a build behind
// a gate takes so long that the gate is opened.
func (p *player) prepare(end *state) {
	for n := 1; n <= end.count; n++ {
		switch s := &end.nodes[n]; {
		case s.op.makes == anImage:
			p.requireFormat(s)
		case s.op == slowOp:
			p.slowRounds = command.SlowRounds(p.T)
		case s.op.kernel() != nil:
			s.op.kernel().Build(p.T)
		}
	}
}

func (q Sequence) eventsNeeded() (needed set) {
	for i, s := range q.steps {
		if needed |= s.wait; s.op == releaseOp {
			needed |= only(s.dst.mem)
		} else if s.running != 0 {
			needed |= only(i + 1)
		}
	}
	return needed
}

func (p *player) play(s step) {
	closed, done, unflushed := p.closed, p.done, p.unflushed
	if p.Must(p.add(s)); p.doubt != "" {
		p.AdvisoryFromHere(p.doubt)
	}
	if s.op.enqueues() {
		p.guard(closed, func() { p.flush(unflushed & p.toFlush()) })
	}
	run := func() { s.op.run(p, &s) }
	if !p.newest().blocks {
		p.guard(closed, run)
		return
	}
	var awaited set
	for n := range closed.all() {
		if p.newest().awaited.has(n) && p.things[n].gate.StillClosed() {
			awaited |= only(n)
		}
		p.things[n].gate.OpenSoon()
	}
	run()
	for n := range awaited.all() {
		p.things[n].gate.MustBeOpen()
	}
	p.complete(p.done&^done | only(p.count))
	for n := range closed.all() {
		p.awaitGate(n)
	}
}

// complete is for as soon as the host memory of some steps is the program's again.
func (p *player) complete(steps set) {
	for n := range (steps &^ p.ended).all() {
		if step := p.things[n].step; step != nil {
			step.End()
		}
	}
	p.ended |= steps
}

// guard runs calls that need not block on the gates, but may.
func (p *player) guard(gates set, calls func()) {
	if gates == 0 {
		calls()
		return
	}
	p.things[gates.last()].gate.Guard(func() { p.guard(gates&^only(gates.last()), calls) })
}

// queuesOf leaves out the queues that have been released, as a release flushes.
func (p *player) queuesOf(commands set) (queues set) {
	for n := range commands.all() {
		queues |= only(p.nodes[n].queue)
	}
	return queues &^ p.released
}

func (p *player) flush(commands set) {
	for n := range p.queuesOf(commands).all() {
		p.Helper(func() { p.Must(p.things[n].queue.Flush()) })
	}
}

// open gives the commands behind a gate their chance to run too early, and then opens it.
func (p *player) open(n int) {
	var held set
	var events []cl.Event
	for c := n + 1; c <= p.count; c++ {
		if p.nodes[c].after.has(n) {
			held |= only(c)
			if p.things[c].event != 0 && !p.released.has(c) {
				events = append(events, p.things[c].event)
			}
		}
	}
	gate := p.things[n].gate
	for queue := range p.queuesOf(held).all() {
		p.guard(p.closed, func() { gate.Holds(p.things[queue].queue, events...) })
	}
	if gate.Opened() {
		p.awaitGate(n)
	}
	gate.Open()
}

// awaitGate waits for the thread that opens a gate: until then, a release would be undefined.
func (p *player) awaitGate(n int) {
	p.Helper(func() { p.Must(cl.Wait(p.things[n].event)) })
	p.things[n].gate.Open()
}

// drain brings every command to its end, and closes the mappings that are left.
func (p *player) drain() {
	for n := range p.closed.all() {
		p.open(n)
	}
	pending := p.commands() &^ p.done
	p.Helper(func() {
		p.finish(pending)
		p.complete(pending)
		for n := range p.mapped.all() {
			queue := p.Queue()
			if own := p.nodes[n].queue; !p.released.has(own) {
				queue = p.things[own].queue
			}
			p.things[n].step.Conclude(queue)
		}
	})
}

// finish waits for commands through their queues.
func (p *player) finish(commands set) {
	for n := range p.queuesOf(commands).all() {
		p.Must(p.things[n].queue.Finish())
	}
	for n := range commands.all() {
		if p.nodes[n].op == releaseQueueOp {
			p.Must(cl.Wait(p.things[n].event))
		}
	}
}

func (p *player) checkObjects() {
	for n := range p.live(anSVM, aUSM).all() {
		p.Check(p.things[n].memory)
	}
	for n := range p.live(aBuffer, anImage).all() {
		// What an object was made on has its own turn, unless it has been released.
		switch buffer, image := p.things[n].buffer, p.things[n].image; {
		case p.undefined.has(p.nodes[n].root):
		case buffer != nil:
			buffer.Parent = nil
			p.Check(buffer)
		default:
			image.Buffer = nil
			p.Check(image)
		}
	}
}

func (p *player) made() *thing    { return &p.things[p.count] }
func (p *player) queue() cl.Queue { return p.things[p.newest().queue].queue }

func (p *player) mem(s side) cl.Mem {
	if image := p.things[s.mem].image; image != nil {
		return image.Mem
	}
	return p.things[s.mem].buffer.Mem
}

func (p *player) events() (events cl.Events) {
	for n := range p.newest().wait.all() {
		events.Wait = append(events.Wait, p.things[n].event)
	}
	if p.withEvents.has(p.count) {
		events.Out = &p.made().event
	}
	return events
}
