package svm

import (
	"errors"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
	"github.com/clconform/clconform/suites/internal/queries"
)

// span is a range of an allocation.
type span struct{ total, offset, size int }

func (s span) in(t *harness.T, m *command.Allocator) command.Place {
	return m.New(t, s.total).Range(s.offset, s.size)
}

var (
	middle = span{1024, 256, 512}
	extent = harness.NewAxis("range",
		harness.V("whole", span{256, 0, 256}),
		harness.V("only_byte", span{1, 0, 1}),
		harness.V("last_byte", span{301, 300, 1}),
		harness.V("start", span{1000, 0, 334}),
		harness.V("end", span{1000, 668, 332}),
		harness.V("middle", middle),
		harness.V("odd", span{1023, 13, 777}),
		harness.V("page", span{3 * 4096, 4096, 4096}),
		harness.V("across_pages", span{3*4096 + 5, 4088, 4200}),
		harness.V("over_64k", span{140_000, 1<<16 + 4, 1<<16 + 12}),
	)
	largeExtent = harness.NewAxis("range",
		harness.V("1m", span{1 << 20, 0, 1 << 20}).Thorough(),
		harness.V("over_4m", span{4<<20 + 9000, 4100, 4<<20 + 68}),
		harness.V("over_16m", span{16<<20 + 999, 1, 16<<20 + 77}).Thorough(),
	)
)

var _ = addRanges(shared) && addRanges(unified)

func addRanges(f *family) bool {
	for _, op := range f.operations {
		f.add(harness.Test{
			Name:  op.Name + "_range",
			Rule:  harness.Rule{Call: op.Call, Text: op.Promise},
			Needs: op.Needs,
			Pairs: append(harness.Axes{f.memory, extent, axes.Wait, axes.Event}, f.axesOf(op)...),
			Where: func(c harness.Case) bool { return suits(op, f.memory.Of(c)) },
			Run:   func(t *harness.T) { f.check(t, op, extent.Of(t).in(t, f.memory.Of(t))) },
		})
	}
	return true
}

func (f *family) check(t *harness.T, op operation.Operation, p command.Place) {
	f.perform(t, op, p)
	t.Check(p)
}

var _ = addForBoth(func(f *family) harness.Test {
	return f.op.Test("works on all of a range of megabytes, and on no more", harness.Test{
		Name: "large",
		Axes: harness.Axes{f.op, largeExtent},
		Run: func(t *harness.T) {
			r := largeExtent.Of(t)
			f.check(t, f.op.Of(t), newFor(t, f.op.Of(t), r.total).Range(r.offset, r.size))
		},
	})
})

var _ = addForBoth(func(f *family) harness.Test {
	near := slices.DeleteFunc(slices.Clone(f.operations), func(op operation.Operation) bool { return !suits(op, f.allocators[0]) })
	return harness.Test{ // one case, as a GPU takes seconds for the allocation
		Name:  "far",
		Rule:  harness.Rule{Call: near.Calls(), Text: "works at the end of an allocation of gigabytes, where an offset of 31 or 32 bits would wrap"},
		Needs: harness.Needs{harness.Compiler},
		Run: func(t *harness.T) {
			const window = 1024
			t.MayRunOut()
			m := f.allocators[0]
			r := m.Request(t, int(min(int64(largestAllocation(t)), 4<<30+8*window))&-window)
			base, err := m.Allocate(r)
			if errors.Is(err, cl.ErrNullResult) {
				t.Skip("%s has no %d bytes to give", m.Call, r.Size)
			}
			t.Must(err)
			last := r.Size - window
			var windows []command.Place
			for _, offset := range slices.Compact([]int{last & (1<<31 - 1), last}) {
				windows = append(windows, m.At(r, base+cl.Pointer(offset), make([]byte, window)))
				use(t, windows[len(windows)-1])
			}
			for _, op := range near {
				if op.Role != command.Migrates || t.Device.AtLeast(2, 1) {
					f.perform(t, op, windows[len(windows)-1].Range(window/2, window/2))
					checkAll(t, windows)
				}
			}
		},
	}
})

var _ = addForBoth(func(f *family) harness.Test {
	lone := f.operations.Axis("op", func(op operation.Operation) bool { return op.MapFlags == 0 })
	return lone.Test("keeps its own arguments and its place when many commands are queued at once, one of each size up to 130 bytes", harness.Test{
		Name: "burst",
		Rule: harness.Rule{Spec: spec.QueueOrder},
		Axes: harness.Axes{lone},
		Run: func(t *harness.T) {
			const commands = 130
			whole := newFor(t, lone.Of(t), 35*commands)
			steps := make([]*command.Step, commands)
			for i := range steps {
				steps[i] = f.plan(t, lone.Of(t), whole.Range(33*i+t.Fixed.Intn(2), i+1))
			}
			for _, s := range steps {
				s.Start(t.Queue(), cl.Events{})
			}
			t.Helper(func() { t.Must(t.Queue().Finish()) })
			for _, s := range steps {
				s.Finish(t.Queue())
			}
			t.Check(whole)
		},
	})
})

var _ = addForBoth(func(f *family) harness.Test {
	return f.op.Test("gives an event of its own type, queue and context, on any memory", harness.Test{
		Name:  "event",
		Rule:  harness.Rule{Spec: spec.Events},
		Axes:  harness.Axes{f.op, f.memory, axes.Blocking},
		Where: func(c harness.Case) bool { return f.suited(c) && (f.op.Of(c).CanBlock || !axes.Blocking.Of(c)) },
		Run: func(t *harness.T) {
			p := middle.in(t, f.memory.Of(t))
			s := f.plan(t, f.op.Of(t), p)
			s.Blocking = axes.Blocking.Of(t)
			checkEvent(t, s.Begin(t.Queue()), s.Event)
			s.Finish(t.Queue())
			t.Check(p)
		},
	})
})

// checkEvent waits for the event of a command of the case's queue.
func checkEvent(t *harness.T, event cl.Event, want cl.CommandType) {
	t.Helper(func() { t.Must(cl.Wait(event)) })
	queries.Expect(t, event.Info(cl.InfoEventCommandType), want)
	queries.Expect(t, event.Info(cl.InfoEventCommandQueue), t.Queue())
	queries.Expect(t, event.Info(cl.InfoEventContext), t.Context())
	queries.Expect(t, event.Info(cl.InfoEventCommandExecutionStatus), cl.Complete)
}

// mustWaitIfAccepted is for a command that changes nothing, and that a driver may refuse. Doubt says why it may.
func mustWaitIfAccepted(t *harness.T, doubt string, s *command.Step) {
	accepted := false
	t.Advisory(doubt, func() {
		s.Start(t.Queue(), cl.Events{})
		accepted = true
	})
	if !accepted {
		return
	}
	latch := t.Latch()
	event := s.BeginBehind(latch, t.Queue())
	latch.Holds(t.Queue(), event)
	latch.Open()
	checkEvent(t, event, s.Event)
}

var _ = addForBoth(func(f *family) harness.Test {
	moving := f.operations.Axis("op", func(op operation.Operation) bool { return op.Effect != nil && op.Kernel == nil })
	return moving.Test("with a size of 0 changes nothing, and is a command like any other", harness.Test{
		Name: "no_bytes",
		Axes: harness.Axes{moving},
		Run: func(t *harness.T) {
			p := middle.in(t, f.allocators[0])
			op := moving.Of(t)
			other := op.Other().New(t, p.Len())
			idle := *op.Command
			idle.Effect, op.Command = nil, &idle
			s := op.Between(t, p, other, command.Args{})
			s.Size = 0
			idle.From &^= command.Pattern // it is issued twice
			mustWaitIfAccepted(t, "no error is listed for a size of 0, but nothing says that it is valid", s)
			t.Check(p, other)
		},
	})
})
