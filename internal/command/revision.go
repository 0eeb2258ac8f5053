package command

import (
	"errors"
	"fmt"
	"sync"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

var extensions sync.Map // by extensionKey

type extensionKey struct {
	device cl.Device
	name   string
}

// ExtensionOf returns an extension of a device that meets [KnownExtension].
func ExtensionOf(d *harness.Device, name string) *cl.Extension {
	return harness.Must(lookUp(d, name))
}

func lookUp(d *harness.Device, name string) (*cl.Extension, error) {
	if x, known := extensions.Load(extensionKey{d.ID, name}); known {
		return x.(*cl.Extension), nil
	}
	x, err := d.ID.Extension(name)
	if err == nil {
		extensions.Store(extensionKey{d.ID, name}, x)
	}
	return x, err
}

// KnownExtension requires an extension, at a revision whose functions can be called.
func KnownExtension(name string) harness.Needs {
	return harness.Needs{harness.Extension(name), {What: "a known revision of " + name, Met: func(d *harness.Device) bool {
		_, err := lookUp(d, name)
		return !errors.Is(err, cl.ErrUnknownRevision) && !errors.Is(err, cl.ErrNoSuchExtension)
	}}}
}

// CommandBuffers is what recording needs.
var CommandBuffers = KnownExtension(cl.CommandBuffers)

// Draft returns a revision 0.9 of an extension.
func Draft(patch int) cl.Version { return cl.MakeVersion(0, 9, patch) }

// FromDraft requires an extension at a revision 0.9, or any later one.
func FromDraft(name string, patch int) harness.Requirement {
	return harness.Requirement{What: fmt.Sprintf("revision %v or later of %s", Draft(patch), name), Met: func(d *harness.Device) bool {
		x, err := lookUp(d, name)
		return err == nil && x.Revision >= Draft(patch)
	}}
}

// RecordingCapability requires one of CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR.
func RecordingCapability(what string, bit cl.CommandBufferCapabilities) harness.Requirement {
	return Feature(what, CommandBuffers[1:], cl.InfoDeviceCommandBufferCapabilitiesKHR, bit)
}

// SimultaneousUse lets a command buffer be enqueued while it is pending.
var SimultaneousUse = RecordingCapability("simultaneous use of command buffers", cl.CommandBufferCapabilitySimultaneousUseKHR)

// ReplayModes returns the properties that a queue must have to take command buffers, and those that it may have.
func ReplayModes(d *harness.Device) (required, supported cl.QueueMode) {
	const outOfOrderCapability = 1 << 3 // which the query for supported properties replaced
	required = harness.Must(cl.Value[cl.QueueMode](d.ID.Info(cl.InfoDeviceCommandBufferRequiredQueuePropertiesKHR)))
	switch {
	case ExtensionOf(d, cl.CommandBuffers).Revision >= Draft(6):
		supported = harness.Must(cl.Value[cl.QueueMode](d.ID.Info(cl.InfoDeviceCommandBufferSupportedQueuePropertiesKHR)))
	case RecordingCapability("", outOfOrderCapability).Met(d):
		supported = d.QueueModes
	default:
		supported = cl.QueueProfilingEnable
	}
	return required, supported & d.QueueModes
}
