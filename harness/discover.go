package harness

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// Discover describes every device of the platforms, with a note on each platform that has none.
func Discover(platforms []cl.Platform) (devices []*Device, notes []string) {
	devices, notes, _ = Survey(platforms)
	return devices, notes
}

// Survey is [Discover] that also reports whether every platform could list its devices.
func Survey(platforms []cl.Platform) (devices []*Device, notes []string, whole bool) {
	whole = true
	for index, platform := range platforms {
		name := label(platform.Info(cl.InfoPlatformName))
		ids, err := platform.Devices(cl.DeviceTypeAll)
		if err != nil && !errors.Is(err, cl.ErrDeviceNotFound) {
			notes, whole = append(notes, fmt.Sprintf("platform %d, %s, cannot list its devices: %v", index, name, err)), false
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
	return devices, notes, whole
}

func pair(devices []*Device) {
	for _, d := range devices {
		for _, other := range devices {
			if other == d {
				continue
			}
			if d.paired.unknown = cmp.Or(d.paired.unknown, other.available.unknown); other.available.yes {
				d.Peer, d.Align, d.paired = other, max(d.Align, other.Align), fact{yes: true}
				break
			}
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

// describe keeps each query that fails for the cases that depend on it, which fail in turn.
// Those that only label the device are the context suite's to judge.
func describe(platform cl.Platform, id cl.Device) *Device {
	d := &Device{ID: id, PlatformID: platform}
	d.Type = ask(&d.unknown, cl.Value[cl.DeviceType], id.Info(cl.InfoDeviceType))
	d.Embedded = strings.TrimSpace(ask(&d.unknown, cl.Text, id.Info(cl.InfoDeviceProfile))) == "EMBEDDED_PROFILE"
	d.QueueModes = ask(&d.unknown, cl.Value[cl.QueueMode], id.Info(cl.InfoDeviceQueueProperties))
	d.Align = max(128, int(ask(&d.unknown, cl.Value[uint32], id.Info(cl.InfoDeviceMemBaseAddrAlign))/8))
	d.available, d.littleEndian = askBool(id, cl.InfoDeviceAvailable), askBool(id, cl.InfoDeviceEndianLittle)
	d.images, d.compiler = askBool(id, cl.InfoDeviceImageSupport), askBool(id, cl.InfoDeviceCompilerAvailable)
	version := askVersion(&d.unknown, id.Info(cl.InfoDeviceVersion))
	d.version = min(version, askVersion(&d.unknown, platform.Info(cl.InfoPlatformVersion)))
	if d.AtLeast(1, 2) {
		partitions := ask(&d.subDevices.unknown, cl.List[cl.PartitionProperty], id.Info(cl.InfoDevicePartitionProperties))
		d.subDevices.yes = len(partitions) > 0 && partitions[0] != 0 &&
			ask(&d.subDevices.unknown, cl.Value[uint32], id.Info(cl.InfoDevicePartitionMaxSubDevices)) > 1
	}
	var unjudged *stop
	d.Device = result.Device{
		Name:         label(id.Info(cl.InfoDeviceName)),
		Vendor:       label(id.Info(cl.InfoDeviceVendor)),
		Version:      fmt.Sprintf("%d.%d", version/10, version%10),
		Driver:       label(id.Info(cl.InfoDriverVersion)),
		Library:      platform.DriverPath(),
		GlobalMem:    ask(&d.unknown, cl.Value[uint64], id.Info(cl.InfoDeviceGlobalMemSize)),
		LocalMem:     ask(&unjudged, cl.Value[uint64], id.Info(cl.InfoDeviceLocalMemSize)),
		MaxAlloc:     ask(&d.unknown, cl.Value[uint64], id.Info(cl.InfoDeviceMaxMemAllocSize)),
		ComputeUnits: uint64(ask(&unjudged, cl.Value[uint32], id.Info(cl.InfoDeviceMaxComputeUnits))),
		Extensions:   strings.Fields(ask(&d.unknown, cl.Text, id.Info(cl.InfoDeviceExtensions))),
	}
	for _, t := range typeNames {
		if d.Type&t.bit != 0 {
			d.Types = append(d.Types, t.name)
		}
	}
	d.Lacks = listedFeatures.lackedBy(d)
	return d
}

// ask returns the answer to a query. If there is none, it leaves a failure in unknown, unless one is there.
func ask[V any](unknown **stop, fetch func(cl.Query) (V, error), query cl.Query) V {
	answer, err := fetch(query)
	if err != nil && *unknown == nil {
		*unknown = unanswered(query, fmt.Sprint("gave ", err))
	}
	return answer
}

func unanswered(query cl.Query, how string) *stop {
	cause := fmt.Sprintf("the query for %v %s", query, how)
	s := failure(nil, cause, cause+", so it is not known whether the case applies to the device")
	s.symptom, s.subject, s.got = result.Refused, query.String(), how
	return s
}

func askBool(id cl.Device, name cl.DeviceInfo) (f fact) {
	f.yes = ask(&f.unknown, cl.Value[uint32], id.Info(name)) != 0
	return f
}

// askVersion returns major*10 + minor.
func askVersion(unknown **stop, query cl.Query) int {
	var major, minor int
	text := strings.TrimSpace(ask(unknown, cl.Text, query))
	if _, err := fmt.Sscanf(text, "OpenCL %d.%d", &major, &minor); err != nil {
		*unknown = cmp.Or(*unknown, unanswered(query, fmt.Sprintf("gave %.40q", text)))
	}
	return major*10 + minor
}

func label(query cl.Query) string {
	const longest = 1000
	text, _ := cl.Text(query)
	return words.Clip(strings.TrimSpace(text), longest)
}
