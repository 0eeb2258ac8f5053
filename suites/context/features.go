package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
)

// The versions of OpenCL, as requirements.
var (
	cl12 = harness.Needs{harness.OpenCL(1, 2)}
	cl20 = harness.Needs{harness.OpenCL(2, 0)}
	cl21 = harness.Needs{harness.OpenCL(2, 1)}
	cl30 = harness.Needs{harness.OpenCL(3, 0)}
	cl31 = harness.Needs{harness.OpenCL(3, 1)}
)

var (
	deviceQueues    = command.Feature("on-device queues", cl20, cl.InfoDeviceMaxOnDeviceQueues, ^uint32(0))
	pipes           = command.Feature("pipes", cl20, cl.InfoDeviceMaxPipeArgs, ^uint32(0))
	readWriteImages = command.Feature("read-write images", cl20, cl.InfoDeviceMaxReadWriteImageArgs, ^uint32(0))
	globalVariables = command.Feature("program scope variables", cl20, cl.InfoDeviceMaxGlobalVariableSize, ^uint(0))

	// standardDevice leaves out custom devices, which need not have the minimum capabilities.
	standardDevice = harness.Requirement{What: "a type other than custom", Met: func(d *harness.Device) bool {
		return d.Type&^cl.DeviceTypeDefault != cl.DeviceTypeCustom
	}}
)

// onlyWithout skips a case whose rule is for devices that lack the feature.
func onlyWithout(t *harness.T, feature harness.Requirement) {
	if feature.Met(t.Device) {
		t.Skip("the rule is for devices without %s", feature.What)
	}
}

// outOfOrderIfOffered is the queue mode that orders least by itself.
func outOfOrderIfOffered(t *harness.T) cl.QueueMode {
	return t.Device.QueueModes & cl.QueueOutOfOrderExecModeEnable
}
