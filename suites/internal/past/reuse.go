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

var sameArguments = harness.NewAxis("again", harness.V("same_arguments", true), harness.V("new_arguments", false))

// useAgain runs an operation, then another on the same bytes, and then the first again.
func useAgain(t *harness.T, used, changed scene, queue, between cl.Queue, op, other operation.Operation) {
	at := extent.Of(t)
	last := used.perform(queue, op, at.first)
	changed.perform(between, other, at.second)
	if sameArguments.Of(t) {
		used.repeat(queue, op, last, other)
	} else {
		used.perform(queue, op, at.first)
	}
	used.check()
}

func (s Subject) reuse(name, text string, op, between operation.Axis, memory *harness.Axis[Memory], size *harness.Axis[int], where *harness.Axis[site]) harness.Test {
	return op.Test(text, harness.Test{
		Name:  name,
		Rule:  harness.Rule{Spec: spec.ExecutionModel},
		Pairs: harness.Axes{op, between, where, size, extent, sameArguments, axes.Blocking, axes.Event},
		Where: func(c harness.Case) bool {
			return where.Of(c).suits(memory.Of(c)) && s.allows(memory.Of(c), op.Of(c), between.Of(c)) &&
				(size.Of(c) < large || reads(op.Of(c)) && writes(between.Of(c)))
		},
		Run: func(t *harness.T) {
			queue, other := where.Of(t).queues(t)
			scene := sceneOf(t, memory.Of(t).New(t, size.Of(t)), op.Of(t), between.Of(t))
			useAgain(t, scene, scene, queue, other, op.Of(t), between.Of(t))
		},
	})
}

// use has every two operations meet.
func use(s Subject) *harness.Test {
	memory, size := s.memories(nil), size
	if s.Memories[0].Kind == command.Image { // on a CPU, pixels cost too much more than bytes
		size = modestSize
	}
	test := s.reuse("use", "does the same whatever its memory was last used for, and on whichever queue or device",
		s.every("op", whole), s.every("between", whole), memory, size, where)
	test.Pairs = append(harness.Axes{memory}, test.Pairs...)
	return ifAny(test)
}

// change has every reader meet every writer on each common memory, as that is where a driver keeps stale copies.
func change(s Subject) *harness.Test {
	memory := s.memories(common)
	test := s.reuse("change", "gets the current bytes, when they have been changed since it last read them",
		s.every("op", reads), s.every("between", writes), memory, modestSize, oneDevice)
	test.Axes = harness.Axes{memory}
	return ifAny(test)
}

func changeOnPeer(s Subject) *harness.Test {
	memory := s.memories(func(m Memory) bool { return common(m) && !m.OneDevice })
	test := s.reuse("change_on_peer", "gets the current bytes, when another device has changed them since it last read them",
		s.every("op", reads), s.every("between", writes), memory, modestSize, twoDevices)
	test.Axes = harness.Axes{memory}
	return ifAny(test)
}

// Aliases is two objects with bytes in common: one is used, the other is changed, and the first is used again.
type Aliases struct {
	Name           string
	Needs          harness.Needs
	Used, Changed  operation.Set
	New            func(t *harness.T, flags cl.MemFlags) (used, changed command.Place)
	WithSubBuffers bool
}

// Test returns the test.
func (a Aliases) Test() harness.Test {
	suits := func(op operation.Operation) bool { return whole(op) && (!a.WithSubBuffers || suitsSubBuffers(op)) }
	op := a.Used.Axis("op", func(op operation.Operation) bool { return suits(op) && op.Role != command.Migrates && !op.Changes() })
	between := a.Changed.Axis("between", func(op operation.Operation) bool { return suits(op) && op.Changes() })
	return op.Test("gets the current bytes, when they have been changed through another object since it last read them", harness.Test{
		Name:  "past_" + a.Name,
		Rule:  harness.Rule{Spec: spec.ExecutionModel},
		Needs: a.Needs,
		Pairs: harness.Axes{op, between, axes.Flags, where, extent, sameArguments},
		Run: func(t *harness.T) {
			queue, other := where.Of(t).queues(t)
			used, changed := a.New(t, axes.Flags.Of(t))
			ops := []operation.Operation{op.Of(t), between.Of(t)}
			useAgain(t, sceneOf(t, used, ops...), sceneOf(t, changed, ops...), queue, other, ops[0], ops[1])
			t.Check(changed)
		},
	})
}

// define is for the first bytes that a span gets.
func (s scene) define(queue cl.Queue, op operation.Operation, at span) {
	step := s.plan(op, at)
	if op.Role == command.Maps {
		step.Completed = func() { step.Overwrite() }
	}
	axes.Submit(s.t, queue, step)
}

var firstSpans = harness.NewAxis("extent",
	harness.V("all", []span{all}),
	harness.V("part", []span{{2, 8, false}}),
	harness.V("part_from_each", []span{{0, 6, false}, {8, 8, false}}),
)

var firstSite = harness.NewAxis("on",
	harness.V("one_queue", oneQueue),
	harness.V("own_then_peer", toPeer, harness.TwoDevices),
	harness.V("peer_then_own", fromPeer, harness.TwoDevices),
	harness.V("two_queues", twoQueues).Thorough(),
)

func firstUse(s Subject) *harness.Test {
	first, op, memory := s.every("first", writes), s.every("op", reads), s.memories(func(m Memory) bool { return m.Untouched != nil })
	return ifAny(op.Test("gets what was stored by the first command that its memory ever had, on whichever queue or device", harness.Test{
		Name:  "first_use",
		Rule:  harness.Rule{Spec: spec.ExecutionModel},
		Axes:  harness.Axes{firstSite},
		Pairs: harness.Axes{first, op, memory, modestSize, firstSpans, axes.Blocking},
		Where: func(c harness.Case) bool {
			return firstSite.Of(c).suits(memory.Of(c)) && s.allows(memory.Of(c), first.Of(c), op.Of(c))
		},
		Run: func(t *harness.T) {
			var queues [2]cl.Queue
			queues[0], queues[1] = firstSite.Of(t).queues(t)
			scene := sceneOf(t, memory.Of(t).Untouched(t, modestSize.Of(t)), first.Of(t), op.Of(t))
			for i, at := range firstSpans.Of(t) {
				scene.define(queues[i], first.Of(t), at)
			}
			for _, queue := range []cl.Queue{queues[1], queues[0]} {
				for _, at := range firstSpans.Of(t) {
					scene.perform(queue, op.Of(t), at)
				}
			}
		},
	}))
}

func canBeFreed(m Memory) bool { return isObject(m) || m.Free != nil }

// free also releases the buffer that an object was made on.
func (m Memory) free(t *harness.T, p command.Place) {
	if m.Free != nil {
		m.Free(t, p)
		return
	}
	t.Must(p.Mem.Release())
	under, _ := p.Whole.(*harness.Buffer)
	if under != nil {
		under = under.Parent
	} else if p.Image() != nil {
		under = p.Image().Buffer
	}
	if under != nil {
		t.Must(under.Mem.Release())
	}
}

var sameSize = harness.NewAxis("before", harness.V("same_size", 1), harness.V("larger", 2))

func recycled(s Subject) *harness.Test {
	op, memory := s.own("op", whole), s.memories(func(m Memory) bool { return canBeFreed(m) && common(m) })
	earlier := memory.Named("earlier")
	return ifAny(op.Test("works on new memory as such, when it was last used on memory that has since been freed", harness.Test{
		Name:  "recycled",
		Rule:  harness.Rule{Spec: spec.MemoryLifetime},
		Pairs: harness.Axes{op, memory, earlier, modestSize, sameSize, where},
		Where: func(c harness.Case) bool {
			on := where.Of(c)
			return s.allows(memory.Of(c), op.Of(c)) && s.allows(earlier.Of(c), op.Of(c)) && on.suits(memory.Of(c)) && on.suits(earlier.Of(c))
		},
		Run: func(t *harness.T) {
			first, second := where.Of(t).queues(t)
			// The second of these is of the case's own kind, and so may also follow one exactly like it.
			for _, m := range []Memory{earlier.Of(t), memory.Of(t)} {
				old := sceneOf(t, m.New(t, sameSize.Of(t)*modestSize.Of(t)), op.Of(t))
				old.perform(first, op.Of(t), all)
				old.check()
				t.Must(first.Finish())
				m.free(t, old.Place)
			}
			scene := sceneOf(t, memory.Of(t).New(t, modestSize.Of(t)), op.Of(t))
			scene.perform(second, op.Of(t), front)
			scene.check()
		},
	}))
}

// SameHostMemory is the test of a buffer on the host memory of one that has been destroyed.
func SameHostMemory() harness.Test {
	op := BufferOperations.Axis("op", whole)
	return op.Test("works on a buffer whose host memory belonged to an earlier buffer, and has new bytes", harness.Test{
		Name: "past_host_ptr",
		Rule: harness.Rule{Spec: spec.MemoryLifetime},
		Axes: harness.Axes{op, hostFlags},
		Run: func(t *harness.T) {
			host := t.HostAt(8<<10, 0)
			for range 2 {
				scene := sceneOf(t, command.OfBuffer(t.BufferFrom(host, hostFlags.Of(t))), op.Of(t))
				scene.perform(t.Queue(), op.Of(t), front)
				scene.check()
				destroyed := destruction.Of(t, "the buffer", scene.Mem)
				// A driver may hold on to its last command, and a kernel to its last arguments.
				t.Helper(func() { sceneOf(t, command.Buffer.New(t, 256)).perform(t.Queue(), op.Of(t), all) })
				t.Must(scene.Mem.Release())
				destroyed.MustCome()
				copy(host.Want, t.Randomize(host.Bytes))
			}
		},
	})
}

var hostFlags = harness.NewAxis("flags", harness.V("copy_host_ptr", cl.MemCopyHostPtr), harness.V("use_host_ptr", cl.MemUseHostPtr))
