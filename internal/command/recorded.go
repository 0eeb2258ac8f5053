package command

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// recorder is the call that puts a command into a command buffer.
type recorder struct {
	call   string
	needs  harness.Needs
	record func(cl.CommandBuffer, *Args, cl.Recording) error
}

var recordsPointers = harness.Needs{FromDraft(cl.CommandBuffers, 4)}

// recorders goes by the call that enqueues the same, so it serves every command that has that call.
var recorders = map[string]recorder{
	Barrier.Call: {"clCommandBarrierWithWaitListKHR", nil, func(b cl.CommandBuffer, _ *Args, r cl.Recording) error { return b.Barrier(r) }},
	CopyBuffer.Call: {"clCommandCopyBufferKHR", nil, func(b cl.CommandBuffer, a *Args, r cl.Recording) error {
		return b.CopyBuffer(a.Src.Mem, a.Dst.Mem, a.Src.Offset, a.Dst.Offset, a.Size, r)
	}},
	CopyBufferRect.Call: {"clCommandCopyBufferRectKHR", nil, func(b cl.CommandBuffer, a *Args, r cl.Recording) error {
		return b.CopyBufferRect(a.Src.Mem, a.Dst.Mem, a.Src.Origin, a.Dst.Origin, a.Region, a.Src.Pitch, a.Dst.Pitch, r)
	}},
	FillBuffer.Call: {"clCommandFillBufferKHR", nil, func(b cl.CommandBuffer, a *Args, r cl.Recording) error {
		return b.FillBuffer(a.Dst.Mem, a.Src.Bytes, a.PatternSize, a.Dst.Offset, a.Size, r)
	}},
	CopyImage.Call: {"clCommandCopyImageKHR", nil, func(b cl.CommandBuffer, a *Args, r cl.Recording) error {
		return b.CopyImage(a.Src.Mem, a.Dst.Mem, a.Src.Origin, a.Dst.Origin, a.Region, r)
	}},
	FillImage.Call: {"clCommandFillImageKHR", nil, func(b cl.CommandBuffer, a *Args, r cl.Recording) error {
		return b.FillImage(a.Dst.Mem, a.Src.Bytes, a.Dst.Origin, a.Region, r)
	}},
	CopyImageToBuffer.Call: {"clCommandCopyImageToBufferKHR", nil, func(b cl.CommandBuffer, a *Args, r cl.Recording) error {
		return b.CopyImageToBuffer(a.Src.Mem, a.Dst.Mem, a.Src.Origin, a.Region, a.Dst.Offset, r)
	}},
	CopyBufferToImage.Call: {"clCommandCopyBufferToImageKHR", nil, func(b cl.CommandBuffer, a *Args, r cl.Recording) error {
		return b.CopyBufferToImage(a.Src.Mem, a.Dst.Mem, a.Src.Offset, a.Dst.Origin, a.Region, r)
	}},
	NDRangeKernel.Call: {"clCommandNDRangeKernelKHR", nil, func(b cl.CommandBuffer, a *Args, r cl.Recording) error {
		return b.NDRangeKernel(a.Launch.bound(), 1, nil, &cl.Vec{a.Launch.Items, 1, 1}, &cl.Vec{1, 1, 1}, r)
	}},
	SVMMemcpy.Call: {"clCommandSVMMemcpyKHR", recordsPointers, func(b cl.CommandBuffer, a *Args, r cl.Recording) error {
		return b.SVMMemcpy(a.Dst.Address(), a.Src.Address(), a.Size, r)
	}},
	SVMMemFill.Call: {"clCommandSVMMemFillKHR", recordsPointers, func(b cl.CommandBuffer, a *Args, r cl.Recording) error {
		return b.SVMFill(a.Dst.Address(), a.Src.Bytes, a.PatternSize, a.Size, r)
	}},
}

// Recordable reports whether a command buffer can hold the command.
func (c *Command) Recordable() bool { return recorders[c.Call].record != nil }

// Replayed returns a recordable command with a command buffer as its submitter: it is recorded alone, and replayed once.
// The command buffer lasts until the end of the case.
func (c *Command) Replayed() *Command {
	replayed, by := *c, recorders[c.Call]
	replayed.Call, replayed.Event, replayed.CanBlock = by.call, cl.CommandCommandBufferKHR, false
	replayed.Needs = slices.Concat(CommandBuffers, by.needs, c.Needs)
	replayed.Enqueue = func(q cl.Queue, a *Args, e cl.Events) error {
		b := NewCommandBuffer(a.t, q, 0)
		a.t.Must(by.record(b, a, cl.Recording{}))
		a.t.Must(b.Finalize())
		return b.Enqueue(0, nil, e)
	}
	return &replayed
}

// NewCommandBuffer makes one for a queue, or skips the case if the queue's device does not allow that.
func NewCommandBuffer(t *harness.T, queue cl.Queue, flags cl.CommandBufferFlags) cl.CommandBuffer {
	device := t.Device
	t.Helper(func() {
		if harness.Must(cl.Value[cl.Device](queue.Info(cl.InfoQueueDevice))) != device.ID {
			if device = device.Peer; !CommandBuffers[1].Met(device) {
				t.Skip("the second device lacks %s", CommandBuffers[1].What)
			}
		}
		mode := harness.Must(cl.Value[cl.QueueMode](queue.Info(cl.InfoQueueProperties)))
		if required, supported := ReplayModes(device); mode&required != required || mode&^supported != 0 {
			t.Skip("the device takes no command buffers on a queue whose properties are %v", mode)
		}
	})
	var properties []cl.CommandBufferProperty
	if flags != 0 {
		properties = []cl.CommandBufferProperty{cl.CommandBufferProperty(cl.CommandBufferFlagsKHR), cl.CommandBufferProperty(flags), 0}
	}
	return harness.Must(ExtensionOf(device, cl.CommandBuffers).CreateCommandBuffer(1, []cl.Queue{queue}, properties))
}

// Recorded is a command with its arguments, which has its effect at each replay.
type Recorded struct {
	Args
	command *Command
}

// ForRecording is [Command.Plan] for a recordable command. It leaves the model as it is.
func (c *Command) ForRecording(t *harness.T, a Args) *Recorded {
	idle := *c
	idle.Effect = nil
	return &Recorded{idle.Plan(t, a).Args, c}
}

// Into makes the call. If that succeeds, it overwrites what the driver had to copy.
func (r *Recorded) Into(b cl.CommandBuffer, recording cl.Recording) error {
	recording.Wait = slices.Clone(recording.Wait)
	defer clear(recording.Wait)
	err := recorders[r.command.Call].record(b, &r.Args, recording)
	if err == nil && r.command.From == Pattern {
		r.t.Scribble(r.Src.Bytes)
	}
	return err
}

// Apply gives the model the effect of one replay.
func (r *Recorded) Apply() {
	if r.command.Effect != nil {
		r.command.Effect(r.Dst.Want, r.Src.Want)
	}
}
