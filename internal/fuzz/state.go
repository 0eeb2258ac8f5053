package fuzz

import (
	"errors"
	"fmt"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
)

// state is all that is certain after some steps, whatever order the driver runs them in.
type state struct {
	nodes [mostSteps + 1]node // by step number; 0 is the case's own queue
	progress
	// mends adds the waits that a command lacks, where otherwise it would be refused.
	mends bool
	// offered, if set, refuses the steps that need more.
	offered *features
}

// progress is the part of a state that any step may change. Of the nodes, a step changes only its own and its queue's.
type progress struct {
	count     int
	done      set // commands and gates that the host knows to be complete
	closed    set // gates
	unflushed set
	released  set
	mapped    set // mappings whose unmap is still to be enqueued
	undefined set // objects without contents
	pinned    set // buffers under an image and arguments of a recorded kernel, which the specification does not say are kept alive
	bytes     int
	needs     harness.Needs
	// doubt says why the specification does not clearly allow a step. Only a file can have such a step.
	doubt   string
	origins int // has the bits of every sub-buffer's origin
}

// node is a step, and what it made.
type node struct {
	step
	object
	// For a command: what must be complete before it starts, and the objects that it touches.
	after, reads, writes set
	follows              set // the commands that it has to come after, whatever they touch
	// For a queue: its commands, and what its last barrier holds later ones back for.
	members, fence set
	// For a step that blocks: what is certain to be complete when it returns.
	blocks  bool
	awaited set
}

// object is a memory object: bytes [origin, origin+bytes) of its root.
type object struct {
	root, origin, bytes int
	access              cl.MemFlags // its own or inherited
}

func (o object) overlaps(other object) bool {
	return o.root == other.root && intersect(o.origin, o.bytes, other.origin, other.bytes)
}

func intersect(a, aSize, b, bSize int) bool { return a < b+bSize && b < a+aSize }

func newState() *state {
	st := &state{}
	st.nodes[0].op = &op{makes: aQueue}
	return st
}

func (st *state) sequence() (q Sequence) {
	for n := 1; n <= st.count; n++ {
		q.steps = append(q.steps, st.nodes[n].step)
	}
	return q
}

// add appends a step, or changes nothing and says why the step is invalid or undefined.
func (st *state) add(s step) error {
	if st.count == mostSteps {
		return fmt.Errorf("a sequence has at most %d steps", mostSteps)
	}
	before, queue := st.progress, st.nodes[s.queue]
	st.count++
	*st.newest() = node{step: s}
	err := st.checkNewest()
	if err != nil {
		st.progress, st.nodes[s.queue] = before, queue
	}
	return err
}

func (st *state) newest() *node { return &st.nodes[st.count] }

func (st *state) checkNewest() error {
	s := &st.newest().step
	if s.wait != 0 && !s.op.enqueues() && s.op.name != "wait" {
		return errors.New("it takes no wait list")
	}
	for n := range s.wait.all() {
		if err := st.expect(n, anEvent, aMapping, aGate); err != nil {
			return fmt.Errorf("wait: %w", err)
		}
	}
	if err := st.expect(s.queue, aQueue); err != nil {
		return fmt.Errorf("queue: %w", err)
	}
	if s.op.command != nil {
		st.needIf(true, s.op.command.Needs...)
	}
	bytes := st.bytes
	if err := s.op.check(st, s); err != nil {
		return err
	}
	if s.thread != 0 {
		st.bytes += (threadRounds - 1) * (st.bytes - bytes)
		if err := st.checkThreaded(); err != nil {
			return err
		}
	}
	if st.bytes > mostTotalBytes {
		return fmt.Errorf("a sequence uses at most %d MiB", mostTotalBytes>>20)
	}
	if st.offered != nil && (slices.ContainsFunc(st.needs, st.offered.lack) || st.origins%st.offered.align != 0) {
		return errors.New("the device lacks what it needs")
	}
	if st.offered != nil && st.doubt != "" {
		return errors.New(st.doubt)
	}
	if s.op.enqueues() {
		return st.enqueue()
	}
	return nil
}

// expect checks that step n made one of the kinds, and that it is still there.
func (st *state) expect(n int, kinds ...kind) error {
	switch {
	case n >= st.count || !slices.Contains(kinds, st.nodes[n].op.makes):
		return fmt.Errorf("want the name of an earlier %s", kinds[0])
	case st.released.has(n):
		return fmt.Errorf("the %s has been released", st.nodes[n].op.makes)
	}
	return nil
}

// live returns the steps that made one of the kinds, and whose object has not been released.
func (st *state) live(kinds ...kind) (found set) {
	for n := range st.count + 1 {
		if slices.Contains(kinds, st.nodes[n].op.makes) {
			found |= only(n)
		}
	}
	return found &^ st.released
}

// commands returns those of every queue.
func (st *state) commands() (all set) {
	for n := range st.count + 1 {
		all |= st.nodes[n].members
	}
	return all
}

// closure returns the commands and all that must be complete before them.
func (st *state) closure(commands set) set {
	for n := range commands.all() {
		commands |= st.nodes[n].after
	}
	return commands
}

// enqueue places the newest command, and makes sure that it races with no other.
func (st *state) enqueue() error {
	c := st.newest()
	queue := &st.nodes[c.queue]
	c.after |= st.closure(c.wait | queue.fence)
	for n := st.count - 1; n > 0; n-- {
		if (c.after | st.done).has(n) || !c.follows.has(n) && !st.conflict(c, &st.nodes[n]) {
			continue
		}
		if !st.mends || st.released.has(n) {
			return fmt.Errorf("it races with step %d (%s), which is undefined: make it wait for that step", n, st.nodes[n].op.name)
		}
		c.wait |= only(n)
		c.after |= st.closure(only(n))
	}
	queue.members |= only(st.count)
	if cl.QueueMode(queue.flags)&cl.QueueOutOfOrderExecModeEnable == 0 || c.op.command == command.Barrier {
		queue.fence = only(st.count)
	}
	st.unflushed = st.unflushed&^st.toFlush() | only(st.count)
	switch {
	case c.thread != 0:
		st.block(only(st.count))
	case c.blocking == 0:
	case !c.op.command.Delivers():
		st.block(0) // a blocking write may have set its data aside
	default:
		st.block(only(st.count))
	}
	return nil
}

// toFlush returns the commands of the other queues that the newest command waits for.
// Those queues have to be flushed first.
func (st *state) toFlush() (commands set) {
	c := st.newest()
	for n := range c.wait.all() {
		if other := &st.nodes[n]; other.op.enqueues() && other.queue != c.queue {
			commands |= st.nodes[other.queue].members
		}
	}
	return commands
}

// conflict goes by whole objects, as the specification's rules on sharing and on sub-buffers do.
func (st *state) conflict(a, b *node) bool {
	return st.overlap(a.writes, b.reads|b.writes) || st.overlap(a.reads, b.writes)
}

func (st *state) overlap(these, those set) bool {
	for a := range these.all() {
		for b := range those.all() {
			if st.nodes[a].overlaps(st.nodes[b].object) {
				return true
			}
		}
	}
	return false
}

// block has the host wait for commands. A driver need not let any command pass a gated one,
// so another thread opens every gate meanwhile.
func (st *state) block(commands set) {
	st.newest().blocks, st.newest().awaited = true, st.closure(commands)
	st.done |= st.newest().awaited | st.closed
	st.closed = 0
}

// read and write note that the newest command uses an object.
func (st *state) read(n int) error {
	if st.undefined.has(st.nodes[n].root) {
		return errors.New("it reads contents that a migration left undefined, or that the object has yet to get")
	}
	st.newest().reads |= only(n)
	return st.checkNotMapped(n, ^cl.MapRead)
}

func (st *state) write(n int) error {
	st.newest().writes |= only(n)
	return st.checkNotMapped(n, ^cl.MapFlags(0))
}

func (st *state) checkNotMapped(n int, with cl.MapFlags) error {
	for m := range st.mappingsOf(n).all() {
		if cl.MapFlags(st.nodes[m].flags)&with != 0 {
			return fmt.Errorf("step %d has mapped the object or one that shares its memory, so this is undefined", m)
		}
	}
	return nil
}

// mappingsOf returns the open mappings of every object with the same root.
func (st *state) mappingsOf(n int) (mappings set) {
	for m := range st.mapped.all() {
		if st.nodes[st.nodes[m].dst.mem].root == st.nodes[n].root {
			mappings |= only(m)
		}
	}
	return mappings
}

func (st *state) checkAllowed(n int, forbidding cl.MemFlags) error {
	if flags := st.nodes[n].access & forbidding; flags != 0 {
		return fmt.Errorf("%v forbids it", flags)
	}
	return nil
}

func require(holds bool, otherwise string) error {
	if !holds {
		return errors.New(otherwise)
	}
	return nil
}
