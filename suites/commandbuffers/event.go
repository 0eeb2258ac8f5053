package commandbuffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

var eventQuery = harness.NewAxis("query",
	harness.V("command_type", func(b *batch, e cl.Event) {
		queries.Expect(b.t, e.Info(cl.InfoEventCommandType), cl.CommandCommandBufferKHR)
	}),
	harness.V("command_queue", func(b *batch, e cl.Event) { queries.Expect(b.t, e.Info(cl.InfoEventCommandQueue), b.queue) }),
	harness.V("context", func(b *batch, e cl.Event) { queries.Expect(b.t, e.Info(cl.InfoEventContext), b.t.Context()) }),
	harness.V("execution_status", func(b *batch, e cl.Event) {
		b.await(e)
		queries.Expect(b.t, e.Info(cl.InfoEventCommandExecutionStatus), cl.Complete)
	}),
	harness.V("reference_count", func(b *batch, e cl.Event) {
		harness.AtLeast(b.t, "CL_EVENT_REFERENCE_COUNT", harness.Must(cl.Value[uint32](e.Info(cl.InfoEventReferenceCount))), 1)
	}),
)

var _ = add(harness.Test{
	Name: "event",
	Rule: harness.Rule{Call: enqueueCall, Text: "gives an event of its own for each replay, of the type CL_COMMAND_COMMAND_BUFFER_KHR, which outlives the command buffer"},
	Axes: harness.Axes{eventQuery},
	Run: func(t *harness.T) {
		b := counter(t, newQueue(t, 0), 0)
		first := b.begin()
		eventQuery.Of(t)(b, first)
		b.settle()
		second := b.begin()
		harness.NotEqual(t, "the event of the second replay", second, first)
		b.settle()
		t.PoisonFreedMemory(func() { t.Must(b.Release()) })
		eventQuery.Of(t)(b, first)
		eventQuery.Of(t)(b, second)
	},
})

var _ = add(harness.Test{
	Name: "callback",
	Rule: harness.Rule{Call: enqueueCall, Text: "gives an event whose callback runs once, when that replay is complete"},
	Run: func(t *harness.T) {
		b := counter(t, newQueue(t, 0), 0)
		var callbacks []*harness.Callback
		for range 2 {
			latch := t.Latch()
			event := b.beginBehind(latch)
			callback := harness.WatchEvent(t, event, cl.Complete)
			latch.Holds(b.queue, event)
			if calls := callback.Calls(); latch.StillClosed() {
				t.As(result.WrongData, func() { harness.Equal(t, "the calls of a replay's callback while the replay is held back", calls, 0) })
			}
			latch.Open()
			b.settle()
			if callbacks = append(callbacks, callback); !t.Eventually(callback.Called) {
				t.Failf("the callback of a replay did not run")
			}
		}
		for _, callback := range callbacks {
			t.As(result.WrongData, func() { harness.Equal(t, "the calls of a replay's callback", callback.Calls(), 1) })
		}
	},
})

var profiled = harness.NewAxis("queues",
	harness.V("own", substitution{cl.QueueProfilingEnable, 0}),
	harness.V("substitute", substitution{cl.QueueProfilingEnable, cl.QueueProfilingEnable}),
	harness.V("only_substitute", substitution{0, cl.QueueProfilingEnable}, anyQueues),
)

func timeOf(event cl.Event, name cl.ProfilingInfo) uint64 {
	return harness.Must(cl.Value[uint64](event.ProfilingInfo(name)))
}

var _ = add(harness.Test{
	Name: "profiling",
	Rule: harness.Rule{Call: "clGetEventProfilingInfo", Text: "gives the times of each replay, in their order"},
	Axes: harness.Axes{profiled},
	Run: func(t *harness.T) {
		b := counter(t, newQueue(t, profiled.Of(t).recorded), 0)
		var queues []cl.Queue
		if mode := profiled.Of(t).replayed; mode != 0 {
			queues = append(queues, newQueue(t, mode))
		}
		last := uint64(1)
		for range 2 {
			var event cl.Event
			b.start(cl.Events{Out: &event}, queues...)
			b.await(event)
			for _, name := range []cl.ProfilingInfo{cl.InfoProfilingCommandQueued, cl.InfoProfilingCommandSubmit, cl.InfoProfilingCommandStart, cl.InfoProfilingCommandEnd} {
				time := timeOf(event, name)
				harness.AtLeast(t, name.String(), time, last)
				last = time
			}
			b.settle()
		}
	},
})

var _ = add(harness.Test{
	Name:  "no_profiling",
	Rule:  harness.Rule{Call: "clGetEventProfilingInfo", Text: "gives CL_PROFILING_INFO_NOT_AVAILABLE for a replay on a queue without profiling"},
	Needs: harness.Needs{plainQueues},
	Run: func(t *harness.T) {
		b := counter(t, newQueue(t, 0), 0)
		event := b.begin()
		b.await(event)
		negative.Refuse(t, func() error {
			return negative.ErrorOf(cl.Value[uint64](event.ProfilingInfo(cl.InfoProfilingCommandEnd)))
		}, cl.ErrProfilingInfoNotAvailable)
	},
})

var plainQueues = modes("command buffers on queues without properties", func(required, _ cl.QueueMode) bool { return required == 0 })
