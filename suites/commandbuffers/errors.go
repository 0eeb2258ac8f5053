package commandbuffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/negative"
)

// creation is the arguments of clCreateCommandBufferKHR.
type creation struct {
	through    *cl.Extension
	count      int
	queues     []cl.Queue
	properties []cl.CommandBufferProperty
}

func (a *creation) also(queue cl.Queue) { a.count, a.queues = 2, append(a.queues, queue) }

func foreignQueue(t *harness.T) (queue cl.Queue) {
	t.InForeignContext(func() { queue = newQueue(t, 0) })
	return queue
}

func lacking(need harness.Requirement) harness.Requirement {
	return harness.Requirement{What: "command buffers without " + need.What, Met: func(d *harness.Device) bool { return !need.Met(d) }}
}

var (
	inOrderOnly    = harness.Needs{harness.OutOfOrder, lacking(unordered)}
	requiredModes  = modes("command buffers that require properties of a queue", func(required, _ cl.QueueMode) bool { return required != 0 })
	severalQueues  = append(slices.Clip(multiDevice), command.RecordingCapability("command buffers with several queues of one device", cl.CommandBufferCapabilityMultipleQueueKHR))
	unknownOrValue = "the specification does not say which error an unknown name of a property gives"
)

var _ = add(negative.Call[creation]{
	Name: "create_errors", Func: createCall, HasErrcode: true,
	Valid: func(t *harness.T) *creation {
		return &creation{extension(t, cl.CommandBuffers), 1, []cl.Queue{newQueue(t, 0)}, nil}
	},
	Invoke: func(a *creation) error {
		return negative.ErrorOf(a.through.CreateCommandBuffer(a.count, a.queues, a.properties))
	},
	Mistakes: []negative.Mistake[creation]{
		negative.If("null_queue", "a queue is NULL", cl.ErrInvalidCommandQueue, func(_ *harness.T, a *creation) { a.queues[0] = 0 }),
		negative.BadValue("no_queues", "num_queues is 0", func(_ *harness.T, a *creation) { a.count = 0 }),
		negative.BadValue("null_list", "queues is NULL", func(_ *harness.T, a *creation) { a.queues = nil }),
		negative.BadValue("two_queues", "there are two queues, and no extension for that", func(t *harness.T, a *creation) { a.also(newQueue(t, 0)) }).Needs(without(cl.MultiDevice)),
		negative.If("two_contexts", "the queues have different contexts", cl.ErrInvalidContext, func(t *harness.T, a *creation) { a.also(foreignQueue(t)) }).Needs(severalQueues...),
		negative.BadValue("unknown_property", "the name of a property is unknown", func(_ *harness.T, a *creation) {
			a.properties = []cl.CommandBufferProperty{0x7fff, 0, 0}
		}).Or(cl.ErrInvalidProperty).AnyCode(unknownOrValue),
		negative.BadValue("unknown_flag", "a flag is unknown", func(_ *harness.T, a *creation) { a.properties = flagged(1 << 30) }),
		negative.BadValue("repeated_property", "a property is given twice", func(_ *harness.T, a *creation) { a.properties = append(flagged(0)[:2], flagged(0)...) }),
		negative.If("unsupported_flag", "the device lacks simultaneous use", cl.ErrInvalidProperty, func(_ *harness.T, a *creation) {
			a.properties = flagged(simultaneous)
		}).Needs(pendingState, lacking(command.SimultaneousUse)),
		negative.If("out_of_order", "the queue is out of order, and command buffers cannot be", cl.ErrIncompatibleCommandQueueKHR, func(t *harness.T, a *creation) {
			a.queues[0] = newQueue(t, outOfOrder)
		}).Needs(identicalQueues).Needs(inOrderOnly...),
		negative.If("lacks_required", "the queue lacks a required property", cl.ErrIncompatibleCommandQueueKHR, func(t *harness.T, a *creation) {
			a.queues[0] = t.Queue()
		}).Needs(identicalQueues, requiredModes),
	},
}.Test())

// submission is the arguments of clEnqueueCommandBufferKHR.
type submission struct {
	*batch
	passed cl.CommandBuffer
	count  int
	queues []cl.Queue
	events cl.Events
	latch  *harness.Latch // if set, it holds an earlier replay back
}

func (a *submission) on(queues ...cl.Queue) { a.count, a.queues = len(queues), queues }

func finished(t *harness.T) cl.Event { return axes.FinishedMarker(t, t.Queue()) }

func nullBuffer[A any](passed func(*A) *cl.CommandBuffer) negative.Mistake[A] {
	return negative.If("null_command_buffer", "the command buffer is NULL", cl.ErrInvalidCommandBufferKHR, func(_ *harness.T, a *A) { passed(a).Handle = 0 })
}

func enqueueErrors() harness.Test {
	return negative.Call[submission]{
		Name: "enqueue_errors", Func: enqueueCall,
		Valid: func(t *harness.T) *submission {
			b := counter(t, newQueue(t, 0), 0)
			return &submission{batch: b, passed: b.CommandBuffer, events: cl.Events{Out: new(cl.Event)}}
		},
		Invoke: func(a *submission) (err error) {
			enqueue := func() { err = a.passed.Enqueue(a.count, a.queues, a.events) }
			if a.latch != nil {
				a.latch.Guard(enqueue)
			} else {
				enqueue()
			}
			return err
		},
		Settle: func(_ *harness.T, a *submission) { a.settle() },
		Unharmed: func(_ *harness.T, a *submission) {
			if a.latch != nil {
				a.latch.Open()
			}
			a.settle()
			a.replay()
		},
		Mistakes: enqueueMistakes,
	}.Test()
}

var enqueueMistakes = []negative.Mistake[submission]{
	nullBuffer(func(a *submission) *cl.CommandBuffer { return &a.passed }),
	negative.If("not_finalized", "the command buffer is not finalized", cl.ErrInvalidOperation, func(t *harness.T, a *submission) {
		b := newBatch(t, a.queue, 0)
		b.addSample(command.CopyBuffer)
		a.passed = b.CommandBuffer
	}),
	negative.If("pending", "the command buffer is pending, and is not for simultaneous use", cl.ErrInvalidOperation, pend).Needs(pendingState),
	negative.If("pending_on_other_queue", "the command buffer is pending on another queue, and is not for simultaneous use", cl.ErrInvalidOperation, func(t *harness.T, a *submission) {
		a.on(newQueue(t, 0))
		pend(t, a)
	}).Needs(pendingState),
	negative.BadValue("count_without_queues", "queues is NULL and num_queues is not 0", func(_ *harness.T, a *submission) { a.count = 1 }),
	negative.BadValue("queues_without_count", "queues is not NULL and num_queues is 0", func(_ *harness.T, a *submission) { a.queues = []cl.Queue{a.queue} }),
	negative.BadValue("more_queues", "there are more queues than it was made with", func(t *harness.T, a *submission) { a.on(a.queue, newQueue(t, 0)) }),
	negative.If("null_queue", "a queue is NULL", cl.ErrInvalidCommandQueue, func(_ *harness.T, a *submission) { a.on(0) }),
	negative.If("foreign_queue", "a queue belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *submission) {
		a.on(foreignQueue(t))
	}).Or(cl.ErrIncompatibleCommandQueueKHR),
	negative.If("other_properties", "a queue has other properties than that of the recording", cl.ErrIncompatibleCommandQueueKHR, func(t *harness.T, a *submission) {
		a.on(newQueue(t, cl.QueueProfilingEnable))
	}).Needs(identicalQueues, plainQueues),
	negative.If("other_order", "a queue is out of order, and that of the recording is not", cl.ErrIncompatibleCommandQueueKHR, func(t *harness.T, a *submission) {
		a.on(newQueue(t, outOfOrder))
	}).Needs(identicalQueues, harness.OutOfOrder),
	negative.If("unsupported_property", "a queue has a property that command buffers do not support", cl.ErrIncompatibleCommandQueueKHR, func(t *harness.T, a *submission) {
		a.on(newQueue(t, outOfOrder))
	}).Needs(inOrderOnly...),
	negative.If("lacks_required", "a queue lacks a required property", cl.ErrIncompatibleCommandQueueKHR, func(t *harness.T, a *submission) { a.on(t.Queue()) }).Needs(requiredModes),
	negative.If("count_without_list", "the wait list is NULL and its length is not 0", cl.ErrInvalidEventWaitList, func(_ *harness.T, a *submission) { a.events.Miscount = 1 }),
	negative.If("list_without_count", "the wait list is not NULL and its length is 0", cl.ErrInvalidEventWaitList, func(t *harness.T, a *submission) {
		a.events.Wait, a.events.Miscount = []cl.Event{finished(t)}, -1
	}),
	negative.If("null_in_list", "an event of the wait list is NULL", cl.ErrInvalidEventWaitList, func(t *harness.T, a *submission) { a.events.Wait = []cl.Event{finished(t), 0} }),
	negative.If("foreign_event", "an event of the wait list belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *submission) {
		t.InForeignContext(func() { a.events.Wait = []cl.Event{finished(t)} })
	}),
}

func pend(t *harness.T, a *submission) {
	a.latch = t.Latch()
	if a.beginBehind(a.latch); a.latch.Opened() {
		t.Skip("%s does not return while a user event is unset, so nothing stays pending", enqueueCall)
	}
}

var _ = add(enqueueErrors())

var _ = add(harness.Test{
	Name:  "enqueue_on_other_device",
	Rule:  harness.Rule{Call: enqueueCall, Text: "refuses a queue of another device: with CL_INVALID_DEVICE, or before revision 0.9.7 with CL_INCOMPATIBLE_COMMAND_QUEUE_KHR"},
	Needs: harness.Needs{harness.TwoDevices},
	Run: func(t *harness.T) {
		peer, codes := peerQueue(t), []cl.Error{cl.ErrIncompatibleCommandQueueKHR, cl.ErrInvalidDevice}
		if identicalQueues.Met(t.Device) {
			codes = codes[:1]
		} else if anyQueues.Met(t.Device) {
			codes = codes[1:]
		}
		b := counter(t, newQueue(t, 0), 0)
		negative.Refuse(t, func() error { return b.Enqueue(1, []cl.Queue{peer}) }, codes...)
		b.replay()
	},
})

// handle is the arguments of a call that takes a command buffer, and at most the name of a query.
type handle struct {
	*batch
	passed cl.CommandBuffer
	name   cl.CommandBufferInfo
}

func handleErrors(name, call string, invoke func(*handle) error, mistakes ...negative.Mistake[handle]) harness.Test {
	return negative.Call[handle]{
		Name: name + "_errors", Func: call, Invoke: invoke,
		Valid: func(t *harness.T) *handle {
			b := plainBatch(t)
			b.addSample(command.CopyBuffer)
			return &handle{b, b.CommandBuffer, cl.InfoCommandBufferNumQueuesKHR}
		},
		Mistakes: append(mistakes, nullBuffer(func(a *handle) *cl.CommandBuffer { return &a.passed })),
	}.Test()
}

var _ = add(
	handleErrors("retain", retainCall, func(a *handle) error { return a.passed.Retain() }),
	handleErrors("release", releaseCall, func(a *handle) error { return a.passed.Release() }),
	handleErrors("finalize", finalizeCall, func(a *handle) error { return a.passed.Finalize() },
		negative.If("finalized", "the command buffer is finalized", cl.ErrInvalidOperation, func(_ *harness.T, a *handle) { a.finalize() }).Needs(from(1)),
		negative.If("replayed", "the command buffer has been replayed", cl.ErrInvalidOperation, func(_ *harness.T, a *handle) { a.finalize().replay() }).Needs(from(1)),
	),
	handleErrors("info", infoCall, func(a *handle) error { return negative.ErrorOf(cl.Value[uint64](a.passed.Info(a.name))) },
		negative.BadValue("unknown_name", "param_name is unknown", func(_ *harness.T, a *handle) { a.name = 0x7fff }),
	),
)
