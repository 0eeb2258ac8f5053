package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/operation"
	"github.com/clconform/clconform/suites/internal/queries"
)

var semaphores = harness.Needs{harness.Extension(cl.Semaphores)}

const (
	signalCall = "clEnqueueSignalSemaphoresKHR"
	awaitCall  = "clEnqueueWaitSemaphoresKHR"
)

var binaryType = []cl.SemaphoreProperty{cl.SemaphoreProperty(cl.InfoSemaphoreTypeKHR), cl.SemaphoreProperty(cl.SemaphoreTypeBinaryKHR), 0}

func semaphoreCalls(t *harness.T) (x *cl.Extension) {
	t.Helper(func() { x = harness.Must(t.Device.ID.Extension(cl.Semaphores)) })
	return x
}

func newSemaphore(t *harness.T) cl.Semaphore {
	return harness.Must(semaphoreCalls(t).CreateSemaphore(t.Context(), binaryType))
}

// semaphoreSteps plans the signal of some semaphores, and the wait for them.
func semaphoreSteps(t *harness.T, list ...cl.Semaphore) (signal, await *command.Step) {
	var handles []cl.SemaphoreHandle
	for _, s := range list {
		handles = append(handles, s.Handle)
	}
	plan := func(enqueue func(cl.Queue, int, []cl.SemaphoreHandle, ...cl.Events) error) *command.Step {
		c := &command.Command{Role: command.Orders, Enqueue: func(q cl.Queue, _ *command.Args, e cl.Events) error { return enqueue(q, len(handles), handles, e) }}
		return c.Plan(t, command.Args{})
	}
	return plan(list[0].Through.SignalSemaphores), plan(list[0].Through.WaitSemaphores)
}

var (
	// The write that the command depends on comes before the signal in its queue, or is in the wait list of the signal or of the wait.
	semaphoreLink = harness.NewAxis("link",
		harness.V("in_order", "in_order"), harness.V("signal_list", "signal_list"), harness.V("wait_list", "wait_list"),
		harness.V("out_of_order", "out_of_order", harness.OutOfOrder),
	)
	semaphoreCount = harness.Plain("semaphores", 1, 3)
	afterSemaphore = commands.Axis("command", func(op operation.Operation) bool {
		return op.From == command.Buffer && !op.Rectangular && op.To != command.Image
	})
)

var _ = add(harness.Test{
	Name:  "semaphore_order",
	Rule:  harness.Rule{Call: awaitCall + ", " + signalCall, Text: "completes only after its wait list, and after the signal of each semaphore, which has its own turn; and may then be used again"},
	Needs: semaphores,
	Axes:  harness.Axes{semaphoreLink, semaphoreCount, afterSemaphore},
	Run: func(t *harness.T) {
		link, feeding, signalling, awaiting := semaphoreLink.Of(t), t.NewQueue(0), t.NewQueue(0), t.NewQueue(0)
		switch link {
		case "in_order":
			signalling = feeding
		case "out_of_order":
			signalling = t.NewQueue(cl.QueueOutOfOrderExecModeEnable)
			awaiting = signalling
		}
		var list []cl.Semaphore
		for range semaphoreCount.Of(t) {
			list = append(list, newSemaphore(t))
		}
		for round := range 3 {
			j, latch := jobOf(t, afterSemaphore.Of(t).Command), t.Latch()
			fed := []cl.Event{j.feed.BeginBehind(latch, feeding)}
			latch.Flush(feeding)
			var done cl.Event
			latch.Guard(func() {
				for i, s := range list { // another one is the last in each round
					signal, _ := semaphoreSteps(t, s)
					if i != round%len(list) || link == "wait_list" || link == "in_order" {
						signal.Start(signalling, cl.Events{})
					} else {
						signal.Start(signalling, cl.Events{Wait: fed})
					}
				}
				t.Must(signalling.Flush())
				if link != "wait_list" {
					fed = nil
				}
				_, await := semaphoreSteps(t, list...)
				done = j.Begin(awaiting, await.Begin(awaiting, fed...))
			})
			if !latch.Opened() { // both calls are allowed to block
				latch.Holds(awaiting, done)
			}
			latch.Open()
			j.end(t, done)
		}
	},
})

var _ = add(harness.Test{
	Name:  "semaphore_event",
	Rule:  harness.Rule{Call: signalCall + ", " + awaitCall, Text: "gives an event of its own type and queue"},
	Needs: semaphores,
	Run: func(t *harness.T) {
		signal, await := semaphoreSteps(t, newSemaphore(t))
		for i, s := range []*command.Step{signal, await} {
			event := s.Begin(t.Queue())
			t.Must(cl.Wait(event))
			queries.Expect(t, event.Info(cl.InfoEventCommandType), []cl.CommandType{cl.CommandSemaphoreSignalKHR, cl.CommandSemaphoreWaitKHR}[i])
			queries.Expect(t, event.Info(cl.InfoEventCommandQueue), t.Queue())
		}
	},
})

var semaphoreQuery = harness.NewAxis("query",
	harness.V("context", func(t *harness.T, s cl.Semaphore) { queries.Expect(t, s.Info(cl.InfoSemaphoreContextKHR), t.Context()) }),
	harness.V("type", func(t *harness.T, s cl.Semaphore) {
		queries.Expect(t, s.Info(cl.InfoSemaphoreTypeKHR), cl.SemaphoreTypeBinaryKHR)
	}),
	harness.V("properties", func(t *harness.T, s cl.Semaphore) {
		queries.ExpectList(t, s.Info(cl.InfoSemaphorePropertiesKHR), binaryType...)
	}),
	harness.V("payload", func(t *harness.T, s cl.Semaphore) {
		queries.Expect[uint64](t, s.Info(cl.InfoSemaphorePayloadKHR), 0)
		signal, await := semaphoreSteps(t, s)
		t.Must(cl.Wait(signal.Begin(t.Queue())))
		queries.Expect[uint64](t, s.Info(cl.InfoSemaphorePayloadKHR), 1)
		t.Must(cl.Wait(await.Begin(t.Queue())))
	}),
)

var _ = add(harness.Test{
	Name:  "semaphore_info",
	Rule:  harness.Rule{Call: "clGetSemaphoreInfoKHR", Text: "gives what a semaphore was made with and whether it is signaled, after a retain and a release too"},
	Needs: semaphores,
	Axes:  harness.Axes{semaphoreQuery},
	Run: func(t *harness.T) {
		s := newSemaphore(t)
		t.Must(s.Retain())
		t.PoisonFreedMemory(func() { t.Must(s.Release()) })
		semaphoreQuery.Of(t)(t, s)
	},
})

type semaphoreCreation struct {
	calls      *cl.Extension
	context    cl.Context
	properties []cl.SemaphoreProperty
}

func withProperties(name, when string, code cl.Error, properties ...cl.SemaphoreProperty) negative.Mistake[semaphoreCreation] {
	return negative.If(name, when, code, func(_ *harness.T, a *semaphoreCreation) { a.properties = properties })
}

var _ = add(negative.Call[semaphoreCreation]{
	Name: "semaphore_create_errors", Func: "clCreateSemaphoreWithPropertiesKHR", Needs: semaphores, HasErrcode: true,
	Valid: func(t *harness.T) *semaphoreCreation {
		return &semaphoreCreation{semaphoreCalls(t), t.Context(), binaryType}
	},
	Invoke: func(a *semaphoreCreation) error {
		return negative.ErrorOf(a.calls.CreateSemaphore(a.context, a.properties))
	},
	Mistakes: []negative.Mistake[semaphoreCreation]{
		negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *semaphoreCreation) { a.context = 0 }),
		withProperties("null_properties", "the properties are NULL", cl.ErrInvalidValue),
		withProperties("no_type", "no type is given", cl.ErrInvalidValue, 0),
		withProperties("unknown_type", "the type is not defined", cl.ErrInvalidProperty, binaryType[0], 0x7fff, 0),
		withProperties("unknown_property", "a property is not defined", cl.ErrInvalidProperty, binaryType[0], binaryType[1], 0x7fff, 1, 0),
		withProperties("repeated_property", "a property comes twice", cl.ErrInvalidProperty, binaryType[0], binaryType[1], binaryType[0], binaryType[1], 0),
	},
}.Test())

type semaphoreUse struct {
	calls  *cl.Extension
	queue  cl.Queue
	count  int
	list   []cl.SemaphoreHandle
	events cl.Events
}

// semaphoreErrors gives a wait only semaphores that are signaled, so that one that is wrongly accepted ends.
func semaphoreErrors(name, call string) harness.Test {
	ready := func(t *harness.T) cl.SemaphoreHandle {
		s := newSemaphore(t)
		if signal, _ := semaphoreSteps(t, s); call == awaitCall {
			t.Must(cl.Wait(signal.Begin(t.Queue())))
		}
		return s.Handle
	}
	return negative.Call[semaphoreUse]{
		Name: name, Func: call, Needs: semaphores,
		Valid: func(t *harness.T) *semaphoreUse {
			return &semaphoreUse{semaphoreCalls(t), t.Queue(), 1, []cl.SemaphoreHandle{ready(t)}, cl.Events{Out: new(cl.Event)}}
		},
		Invoke: func(a *semaphoreUse) error {
			if call == awaitCall {
				return a.calls.WaitSemaphores(a.queue, a.count, a.list, a.events)
			}
			return a.calls.SignalSemaphores(a.queue, a.count, a.list, a.events)
		},
		Settle: func(t *harness.T, _ *semaphoreUse) { t.Must(t.Queue().Finish()) },
		Mistakes: []negative.Mistake[semaphoreUse]{
			negative.If("null_queue", "the queue is NULL", cl.ErrInvalidCommandQueue, func(_ *harness.T, a *semaphoreUse) { a.queue = 0 }),
			negative.BadValue("count_zero", "the number of semaphores is 0", func(_ *harness.T, a *semaphoreUse) { a.count = 0 }),
			negative.If("null_semaphore", "a semaphore is NULL", cl.ErrInvalidSemaphoreKHR, func(_ *harness.T, a *semaphoreUse) { a.list[0] = 0 }),
			negative.If("foreign_semaphore", "a semaphore belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *semaphoreUse) {
				t.InForeignContext(func() { a.list[0] = ready(t) })
			}),
			negative.If("count_without_list", "the wait list is NULL and its length is not 0", cl.ErrInvalidEventWaitList, func(_ *harness.T, a *semaphoreUse) { a.events.Miscount = 1 }),
		},
	}.Test()
}

var _ = add(semaphoreErrors("semaphore_signal_errors", signalCall), semaphoreErrors("semaphore_wait_errors", awaitCall))
