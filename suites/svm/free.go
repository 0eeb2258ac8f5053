package svm

import (
	"fmt"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/operation"
	"github.com/clconform/clconform/suites/internal/queries"
)

var (
	freedBy = harness.Plain("callback", "none", "frees", "keeps")
	heldBy  = harness.Plain("held_by", "nothing", "wait_list", "earlier_command")
)

var _ = shared.add(harness.Test{
	Name: "enqueue_free",
	Rule: harness.Rule{Call: "clEnqueueSVMFree", Text: "frees the listed memory in its turn, or else calls the callback once with its queue and the list, and frees nothing itself"},
	Axes: harness.Axes{freedBy, heldBy}, Pairs: harness.Axes{listed, shared.memory, axes.Event},
	Where: func(c harness.Case) bool { return shared.memory.Of(c).Call != "" || freedBy.Of(c) == "keeps" },
	Run:   func(t *harness.T) { t.PoisonFreedMemory(func() { enqueueFree(t) }) },
})

func enqueueFree(t *harness.T) {
	m, context, queue := shared.memory.Of(t), t.Context(), t.NewQueue(0)
	places, bystander := several(t, m, listed.Of(t), 200), m.New(t, 200)
	pointers := addressesOf(places, 0)
	read := command.SVMMemcpy.On(t, places[len(places)-1], command.Host.New(t, 200))

	latch, events := t.Latch(), cl.Events{}
	if axes.Event.Of(t) {
		events.Out = new(cl.Event)
	}
	switch heldBy.Of(t) {
	case "nothing":
		latch.Open()
		read.Start(queue, cl.Events{})
	case "wait_list":
		events.Wait = []cl.Event{read.BeginBehind(latch, t.Queue())}
		latch.Flush(t.Queue())
	default:
		read.BeginBehind(latch, queue)
	}
	enqueue := func(free func(cl.Queue, []cl.Pointer)) error {
		list := slices.Clone(pointers)
		defer clear(list) // the driver had to copy it
		return queue.SVMFreeBy(len(list), list, free, events)
	}
	var callback *harness.Callback
	latch.Guard(func() {
		switch freedBy.Of(t) {
		case "none":
			t.Must(enqueue(nil))
		case "keeps":
			callback = harness.WatchFree(t, enqueue)
		default:
			callback = harness.WatchFree(t, enqueue, func() {
				for _, pointer := range pointers {
					context.SVMFree(pointer)
				}
			})
		}
	})
	if heldBy.Of(t) != "nothing" && callback != nil {
		latch.Flush(queue)
		t.Pause()
		if calls := callback.Calls(); latch.StillClosed() {
			harness.Equal(t, "the number of calls of the callback while its command is held back", calls, 0)
		}
	}
	latch.Open()
	t.Must(queue.Finish())
	read.End()
	if events.Out != nil {
		queries.Expect(t, events.Out.Info(cl.InfoEventCommandType), cl.CommandSVMFree)
	}
	if callback != nil {
		checkFreeCallback(t, callback, queue, pointers)
	}
	if freedBy.Of(t) == "keeps" {
		checkAll(t, places)
	}
	t.Check(bystander)
	use(t, m.New(t, 200)) // most likely at an address that was freed
}

func checkFreeCallback(t *harness.T, callback *harness.Callback, queue cl.Queue, pointers []cl.Pointer) {
	t.As(result.WrongData, func() {
		if !t.Eventually(callback.Called) {
			t.Failf("the callback was never called")
		}
		harness.Equal(t, "the callback's queue", cl.Queue(callback.Object()), queue)
		harness.Equal(t, "the callback's number of pointers", callback.Pointers(), len(pointers))
		for i, want := range pointers {
			harness.Equal(t, fmt.Sprint("the callback's pointer ", i), callback.Pointer(i), want)
		}
		t.Pause()
		harness.Equal(t, "the number of calls of the callback", callback.Calls(), 1)
	})
}

var _ = shared.add(harness.Test{
	Name: "enqueue_free_nothing",
	Rule: harness.Rule{Call: "clEnqueueSVMFree", Text: "with no list and a length of 0 is a command like any other"},
	Run: func(t *harness.T) {
		free := *command.SVMFree
		free.Enqueue = func(q cl.Queue, _ *command.Args, e cl.Events) error { return q.SVMFree(nil, e) }
		mustWaitIfAccepted(t, "older revisions of the specification list an error for an empty list", free.Plan(t, command.Args{}))
	},
})

// freeing is a call that frees at once.
type freeing struct {
	name, call string
	family     *family
	free       func(cl.Allocation) error
}

var (
	svmFree      = freeing{"free", "clSVMFree", shared, cl.Allocation.Release}
	memFree      = freeing{"free", "clMemFreeINTEL", unified, cl.Allocation.Release}
	blockingFree = freeing{"blocking_free", "clMemBlockingFreeINTEL", unified, func(a cl.Allocation) error { return a.Through.MemBlockingFree(a.Context, a.Pointer) }}
)

var _ = svmFree.add() && memFree.add() && blockingFree.add()

func (f freeing) add() bool {
	return f.family.add(harness.Test{
		Name: f.name,
		Rule: harness.Rule{Call: f.call, Text: "frees one allocation and no other, and does nothing for NULL"},
		Axes: harness.Axes{f.family.allocated},
		Run: func(t *harness.T) {
			places := several(t, f.family.allocated.Of(t), 3, 100)
			first := places[1].Allocation().Allocation
			t.PoisonFreedMemory(func() {
				t.Must(f.free(cl.Allocation{Context: first.Context, Through: first.Through}))
				checkAll(t, places)
				t.Must(f.free(first))
			})
			places[1] = f.family.allocated.Of(t).New(t, 90)
			checkAll(t, places)
		},
	})
}

var _ = unified.add(memFree.errors(), blockingFree.errors())

func (f freeing) errors() harness.Test {
	type args struct {
		cl.Allocation
		memory command.Place
	}
	const notAllocated = "the pointer is not one that an allocator of the extension has returned"
	return negative.Call[args]{
		Name: f.name + "_errors", Func: f.call,
		Valid: func(t *harness.T) *args {
			p := command.Unified.New(t, 256)
			return &args{p.Allocation().Allocation, p}
		},
		Invoke:   func(a *args) error { return f.free(a.Allocation) },
		Unharmed: func(t *harness.T, a *args) { t.Check(a.memory) },
		Mistakes: []negative.Mistake[args]{
			negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *args) { a.Context = 0 }),
			negative.BadValue("inside", notAllocated, func(_ *harness.T, a *args) { a.Pointer += 16 }),
			negative.BadValue("host_memory", notAllocated, func(t *harness.T, a *args) { a.Pointer = cl.PointerTo(t.Host(256).Bytes) }),
		},
	}.Test()
}

var throughBase = harness.NewAxis("pointer", harness.V("base", span{512, 0, 512}), harness.V("inside", middle))

var _ = unified.add(harness.Test{
	Name:  "blocking_free_waits",
	Rule:  harness.Rule{Call: blockingFree.call, Text: "waits for the commands that use the memory, on any queue"},
	Axes:  harness.Axes{unified.op, unified.allocated, throughBase},
	Where: func(c harness.Case) bool { return unified.op.Of(c).Effect != nil },
	Run: func(t *harness.T) {
		p, queue := throughBase.Of(t).in(t, unified.allocated.Of(t)), t.NewQueue(0)
		s, latch := unified.plan(t, unified.op.Of(t), p), t.Latch()
		done := s.BeginBehind(latch, queue)
		latch.Flush(queue)
		if !latch.StillClosed() {
			return
		}
		latch.OpenSoon()
		t.PoisonFreedMemory(func() { t.Must(blockingFree.free(p.Allocation().Allocation)) })
		latch.MustBeOpen()
		t.Must(cl.Wait(done))
		s.Finish(queue)
	},
})

var _ = addForBoth(func(f *family) harness.Test {
	all := f.operations
	if f == shared {
		all = append(slices.Clip(all), operation.To(command.SVMFree, "free"))
	}
	op := all.Axis("op", func(op operation.Operation) bool { return op.Kernel == nil && op.Other()&command.Allocated == 0 })
	return op.Test("leaves no reference to its context behind, once its memory is freed and its queue released", harness.Test{
		Name:  "no_leak",
		Rule:  harness.Rule{Spec: spec.ContextLifetime},
		Needs: harness.Needs{harness.OpenCL(3, 0)},
		Axes:  harness.Axes{op},
		Run: func(t *harness.T) {
			t.UseOwnContext()
			destroyed := destruction.Of(t, "the context", t.Context())
			p := newFor(t, op.Of(t), 256)
			if op.Of(t).Role == command.Frees {
				t.Must(t.Queue().SVMFree(append(addressesOf(several(t, command.CoarseGrained, 2, 64), 0), p.Address())))
				t.Must(t.Queue().Finish())
			} else {
				f.perform(t, op.Of(t), p)
				t.Must(p.Allocation().Release())
			}
			t.Must(t.Queue().Release())
			t.Must(t.Context().Release())
			destroyed.MustCome()
		},
	})
})
