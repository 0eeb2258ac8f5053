package context

import (
	"errors"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/suites/internal/negative"
)

var deviceType = harness.NewAxis("type",
	harness.V("all", cl.DeviceTypeAll),
	harness.V("default", cl.DeviceTypeDefault),
	harness.V("cpu", cl.DeviceTypeCPU),
	harness.V("gpu", cl.DeviceTypeGPU),
	harness.V("accelerator", cl.DeviceTypeAccelerator),
	harness.V("custom", cl.DeviceTypeCustom, cl12...),
	harness.V("cpu_or_gpu", cl.DeviceTypeCPU|cl.DeviceTypeGPU),
)

func allDevices(t *harness.T) (all []cl.Device) {
	t.Helper(func() { all = harness.Must(t.Device.PlatformID.Devices(cl.DeviceTypeAll)) })
	t.As(result.WrongQuery, func() { harness.OneOf(t, "the device", t.Device.ID, all...) })
	return all
}

// devicesOfType lists the platform's devices whose CL_DEVICE_TYPE matches.
// For CL_DEVICE_TYPE_DEFAULT it lists all, as any one of them may be the default.
func devicesOfType(t *harness.T, kind cl.DeviceType) (devices []cl.Device) {
	devices = allDevices(t)
	if kind == cl.DeviceTypeAll || kind == cl.DeviceTypeDefault {
		return devices
	}
	t.Helper(func() {
		if kind == cl.DeviceTypeCustom { // CL_DEVICE_TYPE_ALL used to leave these out
			custom, err := t.Device.PlatformID.Devices(kind)
			if !errors.Is(err, cl.ErrDeviceNotFound) {
				t.Must(err)
			}
			devices = distinct(append(devices, custom...))
		}
		devices = slices.DeleteFunc(devices, func(d cl.Device) bool {
			return harness.Must(cl.Value[cl.DeviceType](d.Info(cl.InfoDeviceType)))&kind == 0
		})
	})
	return devices
}

var _ = add(harness.Test{
	Name: "device_ids",
	Rule: harness.Rule{Call: "clGetDeviceIDs", Text: "counts all devices of a type and stores as many as there is room for, has one default device, and gives CL_DEVICE_NOT_FOUND for a type that the platform lacks"},
	Axes: harness.Axes{deviceType, listForm},
	Run: func(t *harness.T) {
		platform, kind := t.Device.PlatformID, deviceType.Of(t)
		want := devicesOfType(t, kind)
		if kind == cl.DeviceTypeDefault {
			chosen := make([]cl.Device, 1)
			t.Must(platform.GetDeviceIDs(kind, 1, chosen, nil))
			t.As(result.WrongQuery, func() { harness.OneOf(t, "the default device", chosen[0], want...) })
			want = chosen
		}
		list := func(capacity int, devices []cl.Device, count *uint32) error {
			return platform.GetDeviceIDs(kind, capacity, devices, count)
		}
		if len(want) > 0 {
			checkListing(t, list, want)
			return
		}
		t.Refused(list(listArguments[cl.Device](listForm.Of(t), 1)), cl.ErrDeviceNotFound)
	},
})

var _ = add(negative.Call[listArgs[cl.Device]]{
	Name: "device_ids_errors", Func: "clGetDeviceIDs",
	Valid: validListArgs[cl.Device],
	Invoke: func(a *listArgs[cl.Device]) error {
		return a.platform.GetDeviceIDs(a.kind, a.capacity, a.items, a.count)
	},
	Mistakes: append(listMistakes[cl.Device](),
		negative.If("zero_type", "device_type is 0", cl.ErrInvalidDeviceType,
			func(_ *harness.T, a *listArgs[cl.Device]) { a.kind = 0 }).AnyCode(noDeviceMatches),
		negative.If("unknown_type", "device_type is an unknown bit", cl.ErrInvalidDeviceType,
			func(_ *harness.T, a *listArgs[cl.Device]) { a.kind = unknownDeviceType }).Or(cl.ErrDeviceNotFound),
	),
}.Test())

const noDeviceMatches = "no device matches a type of 0, so CL_DEVICE_NOT_FOUND applies too"

// unknownDeviceType is part of CL_DEVICE_TYPE_ALL, so a driver may take it for a type that it lacks.
const unknownDeviceType cl.DeviceType = 1 << 20
