// Package commandbuffers tests cl_khr_command_buffer and the extensions on top of it, by the rules of the device's revision.
package commandbuffers

import (
	"fmt"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/past"
	"github.com/clconform/clconform/suites/internal/registry"
)

// Suite is the command_buffers suite.
var Suite = &harness.Suite{Name: "command_buffers", Needs: command.CommandBuffers}

var add = registry.For(Suite, "")

const (
	createCall   = "clCreateCommandBufferKHR"
	finalizeCall = "clFinalizeCommandBufferKHR"
	enqueueCall  = "clEnqueueCommandBufferKHR"
	retainCall   = "clRetainCommandBufferKHR"
	releaseCall  = "clReleaseCommandBufferKHR"
	infoCall     = "clGetCommandBufferInfoKHR"
	kernelCall   = "clCommandNDRangeKernelKHR"
	updateCall   = "clUpdateMutableCommandsKHR"
	remapCall    = "clRemapCommandBufferKHR"

	outOfOrder   = cl.QueueOutOfOrderExecModeEnable
	simultaneous = cl.CommandBufferSimultaneousUseKHR
)

func from(patch int) harness.Requirement { return command.FromDraft(cl.CommandBuffers, patch) }

// within is for a rule that only some drafts have. No specification has been published for 1.0.0,
// so it is held only to what the last drafts agree on.
func within(first, last int) harness.Requirement {
	return harness.Requirement{
		What: fmt.Sprintf("a revision of %s from %v to %v", cl.CommandBuffers, command.Draft(first), command.Draft(last)),
		Met:  func(d *harness.Device) bool { return from(first).Met(d) && !from(last+1).Met(d) },
	}
}

var (
	pendingState = within(0, 7)
	// identicalQueues is the time when a substitute had to have the properties of the recording's queue.
	identicalQueues, anyQueues = within(0, 6), within(7, 8)

	unordered = modes("command buffers on out-of-order queues", func(_, supported cl.QueueMode) bool { return supported&outOfOrder != 0 })
)

func modes(what string, met func(required, supported cl.QueueMode) bool) harness.Requirement {
	return harness.Requirement{What: what, Met: func(d *harness.Device) bool { return command.CommandBuffers[1].Met(d) && met(command.ReplayModes(d)) }}
}

func without(extension string) harness.Requirement {
	return harness.Requirement{What: "command buffers without " + extension, Met: func(d *harness.Device) bool { return !d.HasExtension(extension) }}
}

func extension(t *harness.T, name string) (x *cl.Extension) {
	t.Helper(func() { x = command.ExtensionOf(t.Device, name) })
	return x
}

// queueOn makes a queue that has what command buffers require.
func queueOn(t *harness.T, device *harness.Device, mode cl.QueueMode) (queue cl.Queue) {
	t.Helper(func() {
		required, _ := command.ReplayModes(device)
		queue = harness.Must(t.Context().CreateQueue(device.ID, mode|required))
	})
	return queue
}

func newQueue(t *harness.T, mode cl.QueueMode) cl.Queue { return queueOn(t, t.Device, mode) }

// peerQueue comes first in a case.
func peerQueue(t *harness.T) cl.Queue {
	past.UseTwoDevices(t)
	return queueOn(t, t.Device.Peer, 0)
}

var queueMode = harness.NewAxis("queue", harness.V("in_order", cl.QueueMode(0)), harness.V("out_of_order", outOfOrder, unordered))

// commandAxis has recordable commands, and gives each case the rule of its own call.
type commandAxis struct {
	*harness.Axis[*command.Command]
	calls string
}

// commandsThat has the commands that change memory and that keep accepts, or all of them if it is nil.
func commandsThat(keep func(*command.Command) bool) commandAxis {
	kept := slices.DeleteFunc(command.All(), func(c *command.Command) bool {
		return !c.Recordable() || c.Effect == nil || keep != nil && !keep(c)
	})
	return commandAxis{
		axes.Of("command", kept, func(c *command.Command) harness.Value[*command.Command] {
			return harness.V(c.Name, c, c.Replayed().Needs...).Since(c.Since)
		}),
		spec.CallsOf(kept, func(c *command.Command) string { return c.Replayed().Call }),
	}
}

func (a commandAxis) test(text string, test harness.Test) harness.Test {
	test.Rule.Call, test.Rule.Text = a.calls, text
	test.Clause = func(c harness.Case) harness.Rule {
		rule := test.Rule
		rule.Call = a.Of(c).Replayed().Call
		return rule
	}
	return test
}

var anyCommand = commandsThat(nil)
