package commandbuffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/queries"
)

func flagged(flags cl.CommandBufferFlags) []cl.CommandBufferProperty {
	return []cl.CommandBufferProperty{cl.CommandBufferProperty(cl.CommandBufferFlagsKHR), cl.CommandBufferProperty(flags), 0}
}

// question is a query of a command buffer that has one queue, one property and one reference.
type question struct {
	name  cl.CommandBufferInfo
	size  int
	check func(b *batch, q cl.Query)
}

var questions = harness.NewAxis("query",
	harness.V("num_queues", question{cl.InfoCommandBufferNumQueuesKHR, 4, func(b *batch, q cl.Query) { queries.Expect(b.t, q, uint32(1)) }}),
	harness.V("queues", question{cl.InfoCommandBufferQueuesKHR, queries.Word, func(b *batch, q cl.Query) { queries.ExpectList(b.t, q, b.queue) }}),
	harness.V("ref_count", question{cl.InfoCommandBufferReferenceCountKHR, 4, func(b *batch, q cl.Query) {
		harness.AtLeast(b.t, q.String(), harness.Must(cl.Value[uint32](q)), 1)
	}}),
	harness.V("state", question{cl.InfoCommandBufferStateKHR, 4, func(b *batch, q cl.Query) {
		queries.Expect(b.t, q, cl.CommandBufferStateRecordingKHR, cl.CommandBufferStateExecutableKHR)
	}}),
	harness.V("prop_array", question{cl.InfoCommandBufferPropertiesArrayKHR, 3 * 8, func(b *batch, q cl.Query) { queries.ExpectList(b.t, q, flagged(0)...) }}),
	harness.V("context", question{cl.InfoCommandBufferContextKHR, queries.Word, func(b *batch, q cl.Query) { queries.Expect(b.t, q, b.t.Context()) }}, from(2)),
)

func batchWith(t *harness.T, properties []cl.CommandBufferProperty, queues ...cl.Queue) *batch {
	passedQueues, passed := slices.Clone(queues), slices.Clone(properties)
	made := harness.Must(extension(t, cl.CommandBuffers).CreateCommandBuffer(len(queues), passedQueues, passed))
	clear(passedQueues) // the driver had to copy both lists
	clear(passed)
	return &batch{t: t, CommandBuffer: made, queue: queues[0]}
}

var _ = add(harness.Test{
	Name: "info",
	Rule: harness.Rule{Call: infoCall, Text: "describes the command buffer as it was made, before and after it is finalized and replayed"},
	Axes: harness.Axes{questions},
	Run: func(t *harness.T) {
		b, q := batchWith(t, flagged(0), newQueue(t, 0)), questions.Of(t)
		q.check(b, b.Info(q.name))
		b.addSample(command.CopyBuffer)
		q.check(b.finalize(), b.Info(q.name))
		b.replay()
		q.check(b, b.Info(q.name))
		queries.CheckForms(t, b.Info(q.name))
	},
})

var _ = add(harness.Test{
	Name: "info_size",
	Rule: queries.SizeRule(infoCall),
	Axes: harness.Axes{questions, queries.Form},
	Run: func(t *harness.T) {
		queries.CheckSize(t, batchWith(t, flagged(0), newQueue(t, 0)).Info(questions.Of(t).name), questions.Of(t).size)
	},
})

var noMoreGroups = []cl.CommandBufferProperty{
	cl.CommandBufferProperty(cl.CommandBufferMutableDispatchAssertsKHR), cl.CommandBufferProperty(cl.MutableDispatchAssertNoAdditionalWorkGroupsKHR),
}

var properties = harness.NewAxis("properties",
	harness.V("null", []cl.CommandBufferProperty(nil)),
	harness.V("empty", []cl.CommandBufferProperty{0}),
	harness.V("simultaneous", flagged(simultaneous), command.SimultaneousUse),
	harness.V("mutable", flagged(cl.CommandBufferMutableKHR), mutable...),
	harness.V("both_flags", flagged(simultaneous|cl.CommandBufferMutableKHR), append(slices.Clip(mutable), command.SimultaneousUse)...),
	harness.V("two_properties", slices.Concat(noMoreGroups, flagged(cl.CommandBufferMutableKHR)), mutable...),
)

var _ = add(harness.Test{
	Name: "properties",
	Rule: harness.Rule{Call: createCall, Text: "takes each valid list of properties, which CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR gives back"},
	Axes: harness.Axes{properties, axes.Errcode},
	Run: func(t *harness.T) {
		var b *batch
		queue, want := newQueue(t, 0), properties.Of(t)
		axes.Errcode.Of(t)(func() { b = batchWith(t, want, queue) })
		query := b.Info(cl.InfoCommandBufferPropertiesArrayKHR)
		if want == nil && len(harness.Must(cl.List[byte](query))) > 0 {
			want = []cl.CommandBufferProperty{0}
		}
		if len(want) > 3 && slices.Index(harness.Must(cl.List[cl.CommandBufferProperty](query)), want[2]) == 0 { // their order is open
			want = slices.Concat(want[2:4], want[:2], want[4:])
		}
		queries.ExpectList(t, query, want...)
		b.addSample(command.CopyBuffer)
		b.finalize().replay()
	},
})

var _ = add(harness.Test{
	Name: "state",
	Rule: harness.Rule{Call: infoCall, Text: "says that a command buffer is recording until it is finalized, and executable from then on"},
	Run: func(t *harness.T) {
		b := plainBatch(t)
		state := b.Info(cl.InfoCommandBufferStateKHR)
		queries.Expect(t, state, cl.CommandBufferStateRecordingKHR)
		b.addSample(command.CopyBuffer)
		queries.Expect(t, state, cl.CommandBufferStateRecordingKHR)
		b.finalize()
		queries.Expect(t, state, cl.CommandBufferStateExecutableKHR)
		b.replay()
	},
})

var pendingReplays = harness.NewAxis("replays", harness.V("one", cl.CommandBufferFlags(0)), harness.V("second_of_two", simultaneous, command.SimultaneousUse))

var _ = add(harness.Test{
	Name:  "pending_state",
	Rule:  harness.Rule{Call: infoCall, Text: "says that a command buffer is pending while any replay of it has yet to complete"},
	Needs: harness.Needs{pendingState},
	Axes:  harness.Axes{pendingReplays},
	Run: func(t *harness.T) {
		const pending = 2 // later revisions give this number to another state
		b, first, latch := counter(t, newQueue(t, 0), pendingReplays.Of(t)), t.Latch(), t.Latch()
		if pendingReplays.Of(t) == 0 {
			b.beginBehind(latch)
		} else {
			event := b.beginBehind(first)
			first.Guard(func() { b.beginBehind(latch) })
			first.Open()
			latch.Guard(func() { b.await(event) })
			t.Pause()
		}
		if state := harness.Must(cl.Value[uint32](b.Info(cl.InfoCommandBufferStateKHR))); latch.StillClosed() {
			harness.Equal(t, "the state, for which 2 is pending,", state, pending)
		}
		latch.Open()
		b.settle()
		b.check()
	},
})

var _ = add(harness.Test{
	Name:  "device_info",
	Rule:  harness.Rule{Call: "clGetDeviceInfo", Text: "says that command buffers work on queues with profiling, and require no property that they do not support"},
	Needs: harness.Needs{from(6)},
	Run: func(t *harness.T) {
		required := harness.Must(cl.Value[cl.QueueMode](t.Device.ID.Info(cl.InfoDeviceCommandBufferRequiredQueuePropertiesKHR)))
		supported := t.Device.ID.Info(cl.InfoDeviceCommandBufferSupportedQueuePropertiesKHR)
		harness.HasBits(t, supported.String(), harness.Must(cl.Value[cl.QueueMode](supported)), required|cl.QueueProfilingEnable)
		queries.CheckForms(t, supported, t.Device.ID.Info(cl.InfoDeviceCommandBufferCapabilitiesKHR))
	},
})
