package past

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

// State is how far a command has come when another is made to wait for it.
type State string

// The states. Those from Unflushed to BehindRunning come of real work, with no user event.
const (
	Gated         State = "gated"
	Unflushed     State = "unflushed"
	Flushed       State = "flushed"
	Running       State = "running"
	BehindRunning State = "behind_running"
	Complete      State = "complete"
)

func (s State) slow() bool { return s != Gated && s != Complete }

// States makes an axis.
func States(states ...State) *harness.Axis[State] {
	return axes.Of("state", states, func(s State) harness.Value[State] {
		if s.slow() {
			return harness.V(string(s), s, command.SlowKernel.Needs...)
		}
		return harness.V(string(s), s)
	})
}

// Dependency is a command that stores to some memory, and is to be waited for.
type Dependency struct {
	t          *harness.T
	state      State
	slow, feed *command.Step
	latch      *harness.Latch
	working    cl.Event
	// Event is there once it has begun.
	Event cl.Event
}

// Try runs an attempt. If the state comes of real work, and that was over too soon, it does so again with more.
// The attempt gets a function that plans the dependency: a write to whole memory, or slow work on the first bytes of a buffer's place.
func (s State) Try(t *harness.T, attempt func(plan func(whole, inBuffer command.Place) *Dependency) (caught bool)) {
	try := func(rounds int) bool {
		return attempt(func(whole, inBuffer command.Place) *Dependency {
			d := &Dependency{t: t, state: s}
			if s == BehindRunning {
				inBuffer = command.Place{}
			}
			t.Helper(func() {
				if s.slow() {
					d.slow = command.Slow(t, inBuffer, rounds)
				}
				if !s.slow() || s == BehindRunning {
					d.feed = command.Feed(t, whole)
				}
			})
			return d
		})
	}
	if s.slow() {
		command.Prolong(t, t.Test().Name+" "+string(s), try)
	} else {
		try(0)
	}
}

// Begin enqueues the dependency, and brings it into its state.
func (d *Dependency) Begin(queue cl.Queue) {
	t := d.t
	t.Helper(func() {
		switch d.state {
		case Gated:
			d.latch = t.Latch()
			d.Event = d.feed.BeginBehind(d.latch, queue)
		case Complete:
			d.Event = d.feed.Begin(queue)
			t.Must(cl.Wait(d.Event))
		default:
			d.working = d.slow.Begin(queue)
			if d.Event = d.working; d.state == BehindRunning {
				d.Event = d.feed.Begin(queue, d.working)
			}
		}
		if d.state != Unflushed {
			d.Guard(func() { t.Must(queue.Flush()) })
		}
		if d.state == Running || d.state == BehindRunning {
			t.Eventually(func() bool { return harness.Must(d.working.Status()) <= cl.Running })
		}
	})
}

// Guard runs calls that may block on the dependency.
func (d *Dependency) Guard(calls func()) {
	if d.latch == nil {
		calls()
		return
	}
	d.latch.Guard(calls)
}

// Pending reports whether the slow work, if any, has yet to end.
func (d *Dependency) Pending() (pending bool) {
	d.t.Helper(func() { pending = d.working == 0 || harness.Must(d.working.Status()) > cl.Complete })
	return pending
}

// MustBeOver is for as soon as what had to wait for the dependency is complete.
func (d *Dependency) MustBeOver() {
	d.t.Helper(func() {
		harness.Equal(d.t, "the status of a command that had to be waited for", harness.Must(d.Event.Status()), cl.Complete)
	})
	if d.feed != nil {
		d.feed.End()
	}
}

// route is a dependency's queue, the waiting command's, and a third one that is idle.
type route struct {
	t             *harness.T
	from, via, to cl.Queue
	// probes says that the dependency has to outlast a free command, as a command that does not wait then has its turn too.
	probes bool
}

// path is how a command comes to depend on another.
type path struct {
	site
	// link enqueues what lies between the two, and returns the command's wait list.
	link func(r route, dependency cl.Event) []cl.Event
}

func direct(_ route, dependency cl.Event) []cl.Event { return []cl.Event{dependency} }

// pass enqueues a command of its own, flushes it, and returns a list of its event.
func (r route) pass(c *command.Command, queue cl.Queue, wait ...cl.Event) []cl.Event {
	event := c.On(r.t, c.From.New(r.t, 16), c.To.New(r.t, 16)).Begin(queue, wait...)
	r.t.Must(queue.Flush())
	return []cl.Event{event}
}

// ahead is a link by a command that comes earlier on the waiting command's queue.
func ahead(c *command.Command) func(route, cl.Event) []cl.Event {
	return func(r route, dependency cl.Event) []cl.Event {
		r.pass(c, r.to, dependency)
		return nil
	}
}

func newQueues(from, to cl.QueueMode) site {
	return site{false, func(t *harness.T) (_, _ cl.Queue) { return t.NewQueue(from), t.NewQueue(to) }}
}

var directPaths = []harness.Value[path]{
	harness.V("other_queue", path{newQueues(0, 0), direct}),
	harness.V("other_device", path{fromPeer, direct}, harness.TwoDevices),
	harness.V("out_of_order", path{unordered, direct}, harness.OutOfOrder),
	harness.V("in_order", path{oneQueue, func(route, cl.Event) []cl.Event { return nil }}),
}

var (
	directPath   = harness.NewAxis("path", directPaths[0], directPaths[1], directPaths[2], directPaths[3].Thorough())
	indirectPath = harness.NewAxis("path", append(directPaths[:len(directPaths):len(directPaths)],
		harness.V("marker_behind", path{newQueues(0, 0), func(r route, _ cl.Event) []cl.Event { return r.pass(command.Marker11, r.from) }}),
		harness.V("barrier_behind", path{newQueues(outOfOrder, 0), func(r route, _ cl.Event) []cl.Event { return r.pass(command.Barrier, r.from) }}, openCL12, harness.OutOfOrder),
		harness.V("marker_ahead", path{newQueues(0, 0), ahead(command.Marker)}, openCL12),
		harness.V("barrier_ahead", path{newQueues(0, outOfOrder), ahead(command.Barrier)}, openCL12, harness.OutOfOrder),
		harness.V("command_ahead", path{newQueues(0, 0), ahead(command.CopyBuffer)}),
		harness.V("barrier_between", path{unordered, func(r route, _ cl.Event) []cl.Event {
			r.pass(command.Barrier, r.from)
			return nil
		}}, openCL12, harness.OutOfOrder),
		harness.V("marker_between", path{unordered, func(r route, _ cl.Event) []cl.Event { return r.pass(command.Marker, r.from) }}, openCL12, harness.OutOfOrder),
		harness.V("third_queue", path{newQueues(0, 0), func(r route, e cl.Event) []cl.Event { return r.pass(command.CopyBuffer, r.via, e) }}),
		harness.V("markers_there_and_back", path{newQueues(outOfOrder, outOfOrder), func(r route, e cl.Event) []cl.Event {
			return r.pass(command.Marker, r.from, r.pass(command.Marker, r.via, e)...)
		}}, openCL12, harness.OutOfOrder),
	)...)
)

var (
	workingState = States(Running, Flushed)
	anyState     = States(Gated, Unflushed, Flushed, Running, BehindRunning, Complete)
)

func takesWaitList(op operation.Operation) bool { return !op.NoWaitList && op.Role != command.Frees }

func (s Subject) dependent(name string, op operation.Axis, memory *harness.Axis[Memory], state *harness.Axis[State], by *harness.Axis[path]) harness.Test {
	return op.Test("waits for a command that it depends on, however far that has come, and however indirect the dependency is", harness.Test{
		Name: name,
		Rule: harness.Rule{Spec: spec.ExecutionModel},
		Where: func(c harness.Case) bool {
			return by.Of(c).suits(memory.OrFirst(c)) && s.allows(memory.OrFirst(c), op.Of(c))
		},
		Run: func(t *harness.T) {
			r := route{t: t}
			r.from, r.to = by.Of(t).queues(t)
			r.via, r.probes = t.NewQueue(0), by == directPath
			state.Of(t).Try(t, func(plan func(_, _ command.Place) *Dependency) bool {
				return r.follow(by.Of(t), sceneOf(t, memory.OrFirst(t).New(t, 4<<10)), op.Of(t), plan)
			})
		},
	})
}

// follow makes an operation depend on a command that stores to its source, or else to its destination.
func (r route) follow(by path, s scene, op operation.Operation, plan func(whole, inBuffer command.Place) *Dependency) (caught bool) {
	t := r.t
	own, other := s.sides(op, front)
	fed, inBuffer := s.Place, own
	switch {
	case op.Role == command.Unmaps: // nothing may use what is mapped
		fed, inBuffer = command.Buffer.New(t, 16), command.Place{}
	case other.Kind == command.Buffer && (!op.Source || own.Kind != command.Buffer):
		inBuffer = other
	}
	d := plan(fed, inBuffer)
	step := planBetween(t, op, own, other)
	// A blocking call would wait for ever for what has not been flushed.
	step.Blocking = op.CanBlock && t.Has(axes.Blocking) && axes.Blocking.Of(t) && d.state != Gated && d.state != Unflushed
	var events cl.Events
	if axes.Event.OrFirst(t) || !t.Has(axes.Event) || d.state == Gated {
		events.Out = new(cl.Event)
	}
	d.Begin(r.from)
	d.Guard(func() {
		t.Helper(func() { events.Wait = by.link(r, d.Event) })
		caught = d.Pending()
		step.Start(r.to, events)
		t.Helper(func() {
			t.Must(r.to.Flush())
			t.Must(r.from.Flush())
		})
	})
	if r.probes {
		t.Helper(func() { t.Must(cl.Wait(r.pass(command.CopyBuffer, r.via)...)) })
		caught = d.Pending()
	}
	if d.latch != nil {
		d.latch.Holds(r.to, *events.Out)
		d.latch.Open()
	}
	t.Helper(func() {
		switch {
		case step.Blocking && step.Delivers():
		case events.Out != nil:
			t.Must(cl.Wait(*events.Out))
		default:
			t.Must(cl.Wait(command.Mark(t, r.to))) // clFinish after a flush has its own test
		}
	})
	d.MustBeOver()
	step.Finish(r.to)
	s.check()
	return caught
}

// states has each operation wait directly for real work.
func states(s Subject) *harness.Test {
	op, memory := s.own("op", takesWaitList), s.memories(nil)
	test := s.dependent("running", op, memory, workingState, directPath)
	test.Axes, test.Needs = harness.Axes{op, directPath, workingState}, s.Memories[0].Needs
	suits := test.Where
	test.Where = func(c harness.Case) bool {
		return suits(c) && (workingState.Of(c) == Running || directPath.NameOf(c) == "other_queue")
	}
	return ifAny(test)
}

func paths(s Subject) *harness.Test {
	op, memory := s.own("op", takesWaitList), s.memories(common)
	test := s.dependent("dependency", op, memory, anyState, indirectPath)
	test.Pairs = harness.Axes{op, indirectPath, anyState, memory, axes.Blocking, axes.Event}
	return ifAny(test)
}
