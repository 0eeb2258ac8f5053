package harness

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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

	version                                               int // major*10 + minor, the lower of device and platform
	available, images, compiler, subDevices, littleEndian bool
}

// AtLeast reports whether both the device and its platform have a version of OpenCL.
func (d *Device) AtLeast(major, minor int) bool { return d.version >= major*10+minor }

// HasExtension reports whether the device lists an extension.
func (d *Device) HasExtension(name string) bool { return slices.Contains(d.Extensions, name) }

// Discover describes every device of the platforms, with a note on each platform that has none.
func Discover(platforms []cl.Platform) (devices []*Device, notes []string) {
	for index, platform := range platforms {
		name := text(platform.Info(cl.InfoPlatformName))
		ids, err := platform.Devices(cl.DeviceTypeAll)
		if err != nil && !errors.Is(err, cl.ErrDeviceNotFound) {
			notes = append(notes, fmt.Sprintf("platform %d, %s, cannot list its devices: %v", index, name, err))
			continue
		}
		if len(ids) == 0 {
			notes = append(notes, fmt.Sprintf("platform %d, %s, has no devices", index, name))
		}
		first := len(devices)
		for _, id := range ids {
			d := describe(platform, id)
			d.Index, d.Platform, d.PlatformIndex = len(devices), name, index
			devices = append(devices, d)
		}
		pair(devices[first:])
	}
	return devices, notes
}

func pair(devices []*Device) {
	for _, d := range devices {
		if i := slices.IndexFunc(devices, func(other *Device) bool { return other != d && other.available }); i >= 0 {
			d.Peer = devices[i]
			d.Align = max(d.Align, d.Peer.Align)
		}
	}
}

var typeNames = []struct {
	bit  cl.DeviceType
	name string
}{
	{cl.DeviceTypeCPU, "cpu"}, {cl.DeviceTypeGPU, "gpu"}, {cl.DeviceTypeAccelerator, "accelerator"},
	{cl.DeviceTypeCustom, "custom"}, {cl.DeviceTypeDefault, "default"},
}

// describe takes a failed query as zero: judging queries is the context suite's job.
func describe(platform cl.Platform, id cl.Device) *Device {
	d := &Device{
		ID: id, PlatformID: platform,
		Type:         value[cl.DeviceType](id, cl.InfoDeviceType),
		Embedded:     text(id.Info(cl.InfoDeviceProfile)) == "EMBEDDED_PROFILE",
		QueueModes:   value[cl.QueueMode](id, cl.InfoDeviceQueueProperties),
		Align:        max(128, int(value[uint32](id, cl.InfoDeviceMemBaseAddrAlign)/8)),
		available:    value[uint32](id, cl.InfoDeviceAvailable) != 0,
		images:       value[uint32](id, cl.InfoDeviceImageSupport) != 0,
		compiler:     value[uint32](id, cl.InfoDeviceCompilerAvailable) != 0,
		littleEndian: value[uint32](id, cl.InfoDeviceEndianLittle) != 0,
	}
	version := parseVersion(text(id.Info(cl.InfoDeviceVersion)))
	d.version = min(version, parseVersion(text(platform.Info(cl.InfoPlatformVersion))))
	if d.AtLeast(1, 2) {
		partitions, _ := cl.List[cl.PartitionProperty](id.Info(cl.InfoDevicePartitionProperties))
		d.subDevices = len(partitions) > 0 && partitions[0] != 0 && value[uint32](id, cl.InfoDevicePartitionMaxSubDevices) > 1
	}
	d.Device = result.Device{
		Name:         text(id.Info(cl.InfoDeviceName)),
		Vendor:       text(id.Info(cl.InfoDeviceVendor)),
		Version:      fmt.Sprintf("%d.%d", version/10, version%10),
		Driver:       text(id.Info(cl.InfoDriverVersion)),
		GlobalMem:    value[uint64](id, cl.InfoDeviceGlobalMemSize),
		LocalMem:     value[uint64](id, cl.InfoDeviceLocalMemSize),
		MaxAlloc:     value[uint64](id, cl.InfoDeviceMaxMemAllocSize),
		ComputeUnits: uint64(value[uint32](id, cl.InfoDeviceMaxComputeUnits)),
		Extensions:   strings.Fields(text(id.Info(cl.InfoDeviceExtensions))),
	}
	for _, t := range typeNames {
		if d.Type&t.bit != 0 {
			d.Types = append(d.Types, t.name)
		}
	}
	d.Lacks = listedFeatures.lackedBy(d)
	return d
}

// parseVersion takes a malformed text as 1.1, the oldest version that the suites support.
func parseVersion(text string) int {
	var major, minor int
	if _, err := fmt.Sscanf(text, "OpenCL %d.%d", &major, &minor); err != nil {
		return 11
	}
	return major*10 + minor
}

func value[V any](id cl.Device, name cl.DeviceInfo) V {
	v, _ := cl.Value[V](id.Info(name))
	return v
}

func text(query cl.Query) string {
	s, _ := cl.Text(query)
	return strings.TrimSpace(s)
}
