package commandbuffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

var (
	multiDevice = command.KnownExtension(cl.MultiDevice)
	universal   = platformCan("sync points between any devices", cl.CommandBufferPlatformUniversalSyncKHR)
	remapping   = append(slices.Clip(multiDevice), platformCan("the remapping of command buffers", cl.CommandBufferPlatformRemapQueuesKHR))
)

func platformCan(what string, bit cl.MultiDeviceCapabilities) harness.Requirement {
	return harness.Requirement{What: what, Met: func(d *harness.Device) bool {
		return multiDevice[1].Met(d) && harness.Must(cl.Value[cl.MultiDeviceCapabilities](d.PlatformID.Info(cl.InfoPlatformCommandBufferCapabilitiesKHR)))&bit != 0
	}}
}

// secondOn makes the second queue of a command buffer. It comes first in a case.
var secondOn = harness.NewAxis("second_on",
	harness.V("same_device", func(t *harness.T) cl.Queue { return newQueue(t, 0) }, severalQueues[len(severalQueues)-1], universal),
	harness.V("peer", peerQueue, harness.TwoDevices, universal),
)

var _ = add(bufferCommand.test("waits for a sync point of another queue of its command buffer, and sees what was stored there", harness.Test{
	Name:  "two_queues",
	Needs: slices.Concat(multiDevice, command.SlowKernel.Needs),
	Axes:  harness.Axes{bufferCommand, secondOn},
	Run: func(t *harness.T) {
		second := secondOn.Of(t)(t)
		b, s := batchWith(t, nil, newQueue(t, 0), second), newSample(t, bufferCommand.Of(t))
		stored := s.dst
		if s.From == command.Buffer {
			stored = s.src
		}
		var point cl.SyncPoint
		b.record(slowWork(t, stored), cl.Recording{Queue: b.queue, Out: &point})
		b.record(s.forRecording(t), cl.Recording{Queue: second, Wait: []cl.SyncPoint{point}})
		b.finalize()
		for _, queues := range [][]cl.Queue{nil, {b.queue, second}} {
			var event cl.Event
			b.start(cl.Events{Out: &event}, queues...)
			t.Must(second.Flush())
			b.await(event)
			b.check()
			b.settle()
			s.renew(t, t.Queue())
		}
	},
}))

var _ = add(harness.Test{
	Name:  "two_queues_info",
	Rule:  harness.Rule{Call: infoCall, Text: "lists all queues of a command buffer, in their order"},
	Needs: multiDevice,
	Axes:  harness.Axes{secondOn},
	Run: func(t *harness.T) {
		second := secondOn.Of(t)(t)
		b := batchWith(t, nil, newQueue(t, 0), second)
		queries.Expect(t, b.Info(cl.InfoCommandBufferNumQueuesKHR), uint32(2))
		queries.ExpectList(t, b.Info(cl.InfoCommandBufferQueuesKHR), b.queue, second)
		negative.Refuse(t, func() error { return b.Barrier(cl.Recording{}) }, cl.ErrInvalidCommandQueue)
	},
})

var remappedTo = harness.NewAxis("to",
	harness.V("same_device", func(t *harness.T) cl.Queue { return newQueue(t, 0) }),
	harness.V("peer", peerQueue, harness.TwoDevices),
)

var _ = add(harness.Test{
	Name:  "remap",
	Rule:  harness.Rule{Call: remapCall, Text: "makes a deep copy for other queues, in the same state, which does the same and outlives the original"},
	Needs: remapping,
	Axes:  harness.Axes{portableCommand, remappedTo},
	Run: func(t *harness.T) {
		queue := remappedTo.Of(t)(t)
		b := plainBatch(t)
		s := b.addSample(portableCommand.Of(t))
		b.rotate(command.Buffer.New(t, 64))
		remapped := *b.finalize()
		remapped.queue = queue
		remapped.CommandBuffer = harness.Must(extension(t, cl.MultiDevice).RemapCommandBuffer(b.CommandBuffer, false, 1, []cl.Queue{queue}, 0, nil, nil))
		queries.Expect(t, remapped.Info(cl.InfoCommandBufferStateKHR), cl.CommandBufferStateExecutableKHR)
		queries.ExpectList(t, remapped.Info(cl.InfoCommandBufferQueuesKHR), queue)
		b.replay()
		s.renew(t, t.Queue())
		t.PoisonFreedMemory(func() {
			t.Must(b.Release())
			remapped.replay()
		})
	},
})

// remapRequest is the arguments of clRemapCommandBufferKHR.
type remapRequest struct {
	through        *cl.Extension
	passed         cl.CommandBuffer
	count, handles int
	queues         []cl.Queue
}

var _ = add(negative.Call[remapRequest]{
	Name: "remap_errors", Func: remapCall, Needs: remapping,
	Valid: func(t *harness.T) *remapRequest {
		return &remapRequest{extension(t, cl.MultiDevice), counter(t, newQueue(t, 0), 0).CommandBuffer, 1, 0, []cl.Queue{newQueue(t, 0)}}
	},
	Invoke: func(a *remapRequest) error {
		return negative.ErrorOf(a.through.RemapCommandBuffer(a.passed, false, a.count, a.queues, a.handles, nil, nil))
	},
	Mistakes: []negative.Mistake[remapRequest]{
		nullBuffer(func(a *remapRequest) *cl.CommandBuffer { return &a.passed }),
		negative.BadValue("no_queues", "num_queues is 0", func(_ *harness.T, a *remapRequest) { a.count = 0 }),
		negative.BadValue("null_list", "queues is NULL", func(_ *harness.T, a *remapRequest) { a.queues = nil }),
		negative.BadValue("more_queues", "there are more queues than the original has", func(t *harness.T, a *remapRequest) { a.count, a.queues = 2, append(a.queues, newQueue(t, 0)) }),
		negative.BadValue("count_without_handles", "the lists of handles are NULL and their length is not 0", func(_ *harness.T, a *remapRequest) { a.handles = 1 }),
		negative.If("null_queue", "a queue is NULL", cl.ErrInvalidCommandQueue, func(_ *harness.T, a *remapRequest) { a.queues[0] = 0 }),
		negative.If("foreign_queue", "a queue belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *remapRequest) { a.queues[0] = foreignQueue(t) }),
	},
}.Test())
