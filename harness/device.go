package harness

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// Device is an OpenCL device in a process that has loaded its driver.
type Device struct {
	result.Device
	ID         cl.Device
	PlatformID cl.Platform
	// Peer is another available device of the platform, or nil.
	Peer       *Device
	Type       cl.DeviceType
	Embedded   bool
	QueueModes cl.QueueMode
	// Align is a sub-buffer origin, in bytes, that suits the device and its peer.
	Align int

	version int   // major*10 + minor, the lower of device and platform
	unknown *stop // the failure of a query that every case depends on

	available, images, compiler, subDevices, littleEndian, paired fact
}

// fact is a yes or a no from the driver, or its failure to say.
type fact struct {
	yes     bool
	unknown *stop
}

// get fails the case that needs to know, if the driver did not say.
func (f fact) get() bool {
	if f.unknown != nil {
		fresh := *f.unknown
		panic(&fresh)
	}
	return f.yes
}

func (d *Device) mustBeKnown() { fact{unknown: d.unknown}.get() }

// AtLeast reports whether both the device and its platform have a version of OpenCL.
func (d *Device) AtLeast(major, minor int) bool { return d.version >= major*10+minor }

// HasExtension reports whether the device lists an extension.
func (d *Device) HasExtension(name string) bool { return slices.Contains(d.Extensions, name) }
