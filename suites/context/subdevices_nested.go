package context

import (
	"errors"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/queries"
)

// divide makes one sub-device with that many compute units, or skips if the device will not give one.
func divide(t *harness.T, device cl.Device, units int) cl.Device {
	schemes := harness.Must(cl.List[cl.PartitionProperty](device.Info(cl.InfoDevicePartitionProperties)))
	if !slices.Contains(schemes, cl.DevicePartitionByCounts) {
		t.Skip("a sub-device cannot be divided by counts")
	}
	devices := make([]cl.Device, 1)
	err := device.CreateSubDevices(byCounts(units).properties, 1, devices, nil)
	if errors.Is(err, cl.ErrDevicePartitionFailed) {
		t.Skip("the device cannot be divided in this way")
	}
	t.Must(err)
	return devices[0]
}

var nestedUse = harness.NewAxis("check",
	harness.V("parent_device", func(t *harness.T, outer, inner cl.Device) {
		queries.Expect(t, inner.Info(cl.InfoDeviceParentDevice), outer)
		queries.Expect(t, inner.Info(cl.InfoDeviceMaxComputeUnits), uint32(1))
	}),
	harness.V("queue", func(t *harness.T, _, inner cl.Device) {
		context := t.NewContext(inner)
		roundTrip(t, context, harness.Must(context.CreateQueue(inner, 0)))
	}),
	harness.V("queue_2.x", func(t *harness.T, _, inner cl.Device) {
		context := t.NewContext(inner)
		roundTrip(t, context, harness.Must(context.CreateQueueWithProperties(inner, nil)))
	}, cl20...),
)

var _ = add(harness.Test{
	Name:  "sub_device_nested",
	Rule:  harness.Rule{Call: "clCreateSubDevices", Text: "divides a sub-device that offers it into sub-devices that work like any other"},
	Needs: harness.Needs{offersByCounts},
	Axes:  harness.Axes{nestedUse},
	Run: func(t *harness.T) {
		outer := divide(t, t.Device.ID, 2)
		nestedUse.Of(t)(t, outer, divide(t, outer, 1))
	},
})
