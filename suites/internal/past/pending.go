package past

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/operation"
)

// chain is what keeps several pending commands in order. They take turns on its two queues.
type chain struct {
	site
	events, barriers bool
}

var chainAxis = harness.NewAxis("order",
	harness.V("in_order", chain{site: oneQueue}),
	harness.V("two_queues", chain{site: twoQueues, events: true}),
	harness.V("two_devices", chain{site: toPeer, events: true}, harness.TwoDevices).Since(sparingly),
	harness.V("events", chain{site: unordered, events: true}, harness.OutOfOrder),
	harness.V("barriers", chain{site: unordered, barriers: true}, harness.OutOfOrder),
)

var held = harness.NewAxis("start", harness.V("at_once", false), harness.V("gated", true))

// enqueue starts the steps without waiting for any, and returns when all are complete.
func (c chain) enqueue(t *harness.T, queues [2]cl.Queue, steps []*command.Step) {
	var wait []cl.Event
	guard, open := func(calls func()) { calls() }, func() {}
	if held.Of(t) {
		latch := t.Latch()
		wait, guard, open = []cl.Event{latch.Event}, latch.Guard, latch.Open
	}
	guard(func() {
		for i, step := range steps {
			switch queue := queues[i%2]; {
			case c.events:
				wait = []cl.Event{step.Begin(queue, wait...)}
				if queues[0] != queues[1] {
					t.Helper(func() { t.Must(queue.Flush()) })
				}
			default:
				step.Start(queue, cl.Events{Wait: wait})
				if wait = nil; c.barriers {
					t.Helper(func() { t.Must(queue.Barrier11()) })
				}
			}
		}
	})
	open()
	t.Helper(func() {
		if wait != nil { // clFinish after a flush has its own test
			t.Must(cl.Wait(wait...))
		} else {
			t.Must(queues[0].Finish())
		}
	})
}

func pending(s Subject) *harness.Test {
	keep := func(op operation.Operation) bool { return alone(op) && !op.NoWaitList }
	op, between, memory := s.every("op", keep), s.every("between", keep), s.memories(common)
	return ifAny(op.Test("has its effect at its own turn, when several commands on its memory are pending at once", harness.Test{
		Name:  "pending",
		Rule:  harness.Rule{Spec: spec.ExecutionModel},
		Pairs: harness.Axes{op, between, memory, chainAxis, held, modestSize, extent},
		Where: func(c harness.Case) bool {
			return chainAxis.Of(c).suits(memory.Of(c)) && s.allows(memory.Of(c), op.Of(c), between.Of(c))
		},
		Run: func(t *harness.T) {
			var queues [2]cl.Queue
			queues[0], queues[1] = chainAxis.Of(t).queues(t)
			scene, at := sceneOf(t, memory.Of(t).New(t, modestSize.Of(t)), op.Of(t), between.Of(t)), extent.Of(t)
			steps := []*command.Step{scene.plan(op.Of(t), at.first), scene.plan(between.Of(t), at.second), scene.plan(op.Of(t), back)}
			chainAxis.Of(t).enqueue(t, queues, steps)
			for _, step := range steps {
				step.Finish(t.Queue())
			}
			scene.check()
		},
	}))
}

var gatedQueues = harness.NewAxis("on", harness.V("in_order", oneQueue), harness.V("two_queues", twoQueues), harness.V("out_of_order", unordered, harness.OutOfOrder))

// gates opens the latches of three commands, the last first. Readers share one memory.
func gates(s Subject) *harness.Test {
	op, memory := s.own("op", takesWaitList), s.memories(nil)
	return ifAny(op.Test("waits for its own user event, when others like it are pending and theirs are set first", harness.Test{
		Name:  "gates",
		Rule:  harness.Rule{Spec: spec.ExecutionModel},
		Needs: s.Memories[0].Needs,
		Axes:  harness.Axes{op, gatedQueues},
		Where: func(c harness.Case) bool { return s.allows(memory.OrFirst(c), op.Of(c)) },
		Run: func(t *harness.T) {
			var queues [2]cl.Queue
			queues[0], queues[1] = gatedQueues.Of(t).queues(t)
			var scenes [3]scene
			var steps [3]*command.Step
			for i, at := range []span{front, back, sliver} {
				if scenes[i] = scenes[0]; i == 0 || !op.Of(t).Source {
					scenes[i] = sceneOf(t, memory.OrFirst(t).New(t, 1<<10))
				}
				steps[i] = scenes[i].plan(op.Of(t), at)
			}
			latches, events := []*harness.Latch{t.Latch(), t.Latch(), t.Latch()}, make([]cl.Event, len(steps))
			latches[0].Guard(func() {
				latches[1].Guard(func() {
					for i, step := range steps {
						events[i] = step.BeginBehind(latches[i], queues[i%2])
					}
				})
			})
			latches[2].Open()
			latches[1].Open()
			latches[0].Flush(queues[1])
			latches[0].Holds(queues[0], events[0])
			latches[0].Open()
			t.Helper(func() { t.Must(cl.Wait(events...)) })
			for i, step := range steps {
				step.Finish(queues[i%2])
				scenes[i].check()
			}
		},
	}))
}

var (
	releasedWhen = harness.NewAxis("released", harness.V("afterwards", false), harness.V("while_pending", true, command.SlowKernel.Needs...))
	lifetimeSite = harness.NewAxis("on", harness.V("one_device", oneQueue), harness.V("own_of_two", fromPeer, harness.TwoDevices), harness.V("peer", toPeer, harness.TwoDevices))
)

func lifetime(s Subject) *harness.Test {
	op, memory := s.own("op", whole), s.memories(func(m Memory) bool { return isObject(m) && common(m) })
	return ifAny(op.Test("keeps its object alive until it has finished, and no longer, on whichever device of a context", harness.Test{
		Name:  "lifetime",
		Rule:  harness.Rule{Spec: spec.MemoryLifetime},
		Axes:  harness.Axes{releasedWhen},
		Pairs: harness.Axes{op, lifetimeSite, memory},
		Where: func(c harness.Case) bool {
			return s.allows(memory.Of(c), op.Of(c)) && (!releasedWhen.Of(c) || alone(op.Of(c)))
		},
		Run: func(t *harness.T) {
			_, queue := lifetimeSite.Of(t).queues(t)
			newScene := func() scene { return sceneOf(t, memory.Of(t).New(t, 1<<10)) }
			scene, next := newScene(), newScene()
			destroyed := destruction.Of(t, "the object", scene.Mem)
			step := scene.plan(op.Of(t), front)
			if releasedWhen.Of(t) {
				releaseBehindWork(t, queue, step, scene.Place, destroyed)
			} else {
				axes.Submit(t, queue, step)
				t.Must(scene.Mem.Release())
			}
			// A driver may hold on to its last command, and a kernel to its last arguments.
			t.Helper(func() { next.perform(queue, op.Of(t), front) })
			next.check()
			destroyed.MustCome()
		},
	}))
}

func releaseBehindWork(t *harness.T, queue cl.Queue, step *command.Step, own command.Place, destroyed *destruction.Watch) {
	// A read ahead of the command shows how far the queue has come, where a status may lag.
	ahead := command.ReadBuffer.On(t, command.Buffer.New(t, 16), command.Host.New(t, 16))
	t.Helper(func() {
		command.Slow(t, command.Place{}, command.SlowRounds(t)).Start(queue, cl.Events{})
		ahead.Start(queue, cl.Events{})
	})
	step.Start(queue, cl.Events{})
	t.Must(own.Mem.Release())
	// Several drivers are early for a migration or a sub-buffer. That is a race, and has its own test.
	buffer, _ := own.Whole.(*harness.Buffer)
	if step.Role != command.Migrates && (buffer == nil || buffer.Parent == nil) && destroyed.Happened() {
		t.Compare("an earlier read's data, when the destructor callback had run,", ahead.Dst.Bytes, ahead.Dst.Want.Bytes())
	}
	t.Must(queue.Finish())
	step.Finish(queue)
}
