package context

import (
	"errors"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

type partitionList = []cl.PartitionProperty

func offers(scheme cl.PartitionProperty) harness.Requirement {
	return harness.Requirement{What: scheme.String(), Met: func(d *harness.Device) bool {
		if !harness.SubDevices.Met(d) {
			return false
		}
		return slices.Contains(harness.Must(cl.List[cl.PartitionProperty](d.ID.Info(cl.InfoDevicePartitionProperties))), scheme)
	}}
}

var (
	offersEqually  = offers(cl.DevicePartitionEqually)
	offersByCounts = offers(cl.DevicePartitionByCounts)
)

// partition is a request, and the compute units of each sub-device, if the request decides them.
type partition struct {
	properties partitionList
	units      []int
}

// partitioner plans a partition of a device with that many compute units, into at most that many parts.
type partitioner func(units, most int) partition

func equally(each, units int) partition {
	return partition{partitionList{cl.DevicePartitionEqually, cl.PartitionProperty(each), 0}, slices.Repeat([]int{each}, units/max(1, each))}
}

func byCounts(counts ...int) partition {
	properties := partitionList{cl.DevicePartitionByCounts}
	for _, count := range counts {
		properties = append(properties, cl.PartitionProperty(count))
	}
	return partition{append(properties, cl.DevicePartitionByCountsListEnd, 0), counts}
}

func byAffinity(name string, domain cl.AffinityDomain) harness.Value[partitioner] {
	plan := func(_, _ int) partition {
		return partition{properties: partitionList{cl.DevicePartitionByAffinityDomain, cl.PartitionProperty(domain), 0}}
	}
	return harness.V[partitioner](name, plan, offers(cl.DevicePartitionByAffinityDomain),
		command.Feature(domain.String(), cl12, cl.InfoDevicePartitionAffinityDomain, domain))
}

var partitionAxis = harness.NewAxis("partition",
	harness.V[partitioner]("equally_smallest", func(units, most int) partition { return equally((units+most-1)/most, units) }, offersEqually),
	harness.V[partitioner]("equally_with_rest", func(units, _ int) partition { return equally(units/3+1, units) }, offersEqually),
	harness.V[partitioner]("one_count", func(_, _ int) partition { return byCounts(1) }, offersByCounts),
	harness.V[partitioner]("uneven_counts", func(units, _ int) partition { return byCounts(units-1, 1) }, offersByCounts),
	byAffinity("numa", cl.DeviceAffinityDomainNuma),
	byAffinity("l4_cache", cl.DeviceAffinityDomainL4Cache),
	byAffinity("l3_cache", cl.DeviceAffinityDomainL3Cache),
	byAffinity("l2_cache", cl.DeviceAffinityDomainL2Cache),
	byAffinity("l1_cache", cl.DeviceAffinityDomainL1Cache),
	byAffinity("next_partitionable", cl.DeviceAffinityDomainNextPartitionable),
)

func partitionLimits(t *harness.T) (units, most int) {
	return int(deviceValue[uint32](t, cl.InfoDeviceMaxComputeUnits)), int(deviceValue[uint32](t, cl.InfoDevicePartitionMaxSubDevices))
}

// planPartition returns the case's partition, and how many sub-devices it gives.
func planPartition(t *harness.T) (partition, int) {
	p := partitionAxis.Of(t)(partitionLimits(t))
	var count uint32
	err := t.Device.ID.CreateSubDevices(p.properties, 0, nil, &count)
	if errors.Is(err, cl.ErrDevicePartitionFailed) && len(p.units) < 2 {
		t.Skip("the device cannot be divided in this way")
	}
	t.Must(err)
	t.As(result.WrongQuery, func() {
		if p.units != nil {
			harness.Equal(t, "the number of sub-devices", count, uint32(len(p.units)))
		}
		harness.AtLeast(t, "the number of sub-devices", count, 1)
	})
	return p, int(count)
}

func makeSubDevices(t *harness.T) (partition, []cl.Device) {
	p, count := planPartition(t)
	devices := make([]cl.Device, count)
	t.Must(t.Device.ID.CreateSubDevices(p.properties, count, devices, nil))
	return p, devices
}

var _ = add(harness.Test{
	Name: "sub_devices",
	Rule: harness.Rule{Call: "clCreateSubDevices", Text: "counts the sub-devices of a partition, and stores them in any array that has room for them"},
	Axes: harness.Axes{partitionAxis, listForm},
	Where: func(c harness.Case) bool {
		form := listForm.Of(c)
		return !form.array || form.capacity(2) >= 2
	},
	Run: func(t *harness.T) {
		p, total := planPartition(t)
		capacity, devices, count := listArguments[cl.Device](listForm.Of(t), total)
		t.Must(t.Device.ID.CreateSubDevices(p.properties, capacity, devices, count))
		if count != nil {
			t.As(result.WrongQuery, func() { harness.Equal(t, "the count", *count, uint32(total)) })
		}
		for i, device := range devices[:min(total, len(devices))] {
			for _, other := range append([]cl.Device{0, t.Device.ID}, devices[:i]...) {
				harness.NotEqual(t, "a new sub-device", device, other)
			}
		}
	},
})

// subDeviceQuery checks the answers of one sub-device of a partition.
var subDeviceQuery = harness.NewAxis("query",
	harness.V("parent_device", func(t *harness.T, _ partition, device cl.Device) {
		queries.Expect(t, device.Info(cl.InfoDeviceParentDevice), t.Device.ID)
	}),
	harness.V("max_compute_units", func(t *harness.T, p partition, device cl.Device) {
		units := harness.Must(cl.Value[uint32](device.Info(cl.InfoDeviceMaxComputeUnits)))
		harness.AtLeast(t, "CL_DEVICE_MAX_COMPUTE_UNITS", units, 1)
		if p.units != nil {
			harness.OneOf(t, "CL_DEVICE_MAX_COMPUTE_UNITS", units, uint32(slices.Min(p.units)), uint32(slices.Max(p.units)))
		}
	}),
	harness.V("partition_type", func(t *harness.T, p partition, device cl.Device) {
		got := harness.Must(cl.List[cl.PartitionProperty](device.Info(cl.InfoDevicePartitionType)))
		// Whether the zeros that end the list come back is open.
		for i, want := range p.properties[:slices.Index(p.properties, 0)] {
			harness.AtLeast(t, "the length of CL_DEVICE_PARTITION_TYPE", len(got), i+1)
			if p.units == nil && want == cl.PartitionProperty(cl.DeviceAffinityDomainNextPartitionable) {
				harness.NotEqual(t, "the domain in CL_DEVICE_PARTITION_TYPE", got[i], want)
			} else {
				harness.Equal(t, "an element of CL_DEVICE_PARTITION_TYPE", got[i], want)
			}
		}
	}),
	harness.V("inherited", func(t *harness.T, _ partition, device cl.Device) {
		queries.Expect(t, device.Info(cl.InfoDevicePlatform), t.Device.PlatformID)
		for _, name := range []cl.DeviceInfo{cl.InfoDeviceVendorID, cl.InfoDeviceAddressBits, cl.InfoDeviceImageSupport, cl.InfoDeviceMemBaseAddrAlign} {
			queries.Expect(t, device.Info(name), deviceValue[uint32](t, name))
		}
	}),
)

var _ = add(harness.Test{
	Name: "sub_device_info",
	Rule: harness.Rule{Call: "clGetDeviceInfo", Text: "gives a sub-device's parent, compute units and partition, and otherwise what the parent gives"},
	Axes: harness.Axes{subDeviceQuery, partitionAxis},
	Run: func(t *harness.T) {
		p, devices := makeSubDevices(t)
		for _, device := range devices {
			subDeviceQuery.Of(t)(t, p, device)
		}
	},
})

var subDeviceUse = harness.NewAxis("check",
	harness.V("devices", expectContextDevices),
	harness.V("queues", func(t *harness.T, context cl.Context, devices []cl.Device) {
		for _, device := range devices {
			queue := harness.Must(context.CreateQueue(device, 0))
			queries.Expect(t, queue.Info(cl.InfoQueueDevice), device)
			roundTrip(t, context, queue)
		}
	}),
)

var _ = add(harness.Test{
	Name: "sub_device_context",
	Rule: harness.Rule{Call: "clCreateContext", Text: "makes a context of sub-devices that lists them, and has working queues on them"},
	Axes: harness.Axes{subDeviceUse, partitionAxis},
	Run: func(t *harness.T) {
		_, devices := makeSubDevices(t)
		devices = devices[:min(len(devices), 3)] // there may be hundreds
		subDeviceUse.Of(t)(t, t.NewContext(devices...), devices)
	},
})

type partitionArgs struct {
	device     cl.Device
	properties partitionList
	capacity   int
}

// badPartition is a mistake in the properties.
func badPartition(name, when string, code cl.Error, need harness.Requirement, plan partitioner) negative.Mistake[partitionArgs] {
	return negative.If(name, when, code, func(t *harness.T, a *partitionArgs) { a.properties = plan(partitionLimits(t)).properties }).Needs(need)
}

var _ = add(negative.Call[partitionArgs]{
	Name: "sub_devices_errors", Func: "clCreateSubDevices", Needs: harness.Needs{offersEqually},
	Valid: func(t *harness.T) *partitionArgs {
		units, _ := partitionLimits(t)
		return &partitionArgs{t.Device.ID, equally(units/2, units).properties, units + 1}
	},
	Invoke: func(a *partitionArgs) error {
		return a.device.CreateSubDevices(a.properties, a.capacity, make([]cl.Device, a.capacity+4), nil)
	},
	Mistakes: []negative.Mistake[partitionArgs]{
		negative.If("null_device", "the device is NULL", cl.ErrInvalidDevice, func(_ *harness.T, a *partitionArgs) { a.device = 0 }),
		negative.If("short_array", "the array has room for too few sub-devices", cl.ErrInvalidValue, func(_ *harness.T, a *partitionArgs) { a.capacity = 1 }),
		negative.If("unknown_scheme", "the scheme is unknown", cl.ErrInvalidValue, func(_ *harness.T, a *partitionArgs) { a.properties[0] = 0x7fff0000 }),
		negative.If("no_scheme", "the properties are empty", cl.ErrInvalidValue, func(_ *harness.T, a *partitionArgs) { a.properties = partitionList{0, 0, 0} }),
		badPartition("equally_zero", "each sub-device is to have no compute unit", cl.ErrInvalidValue, offersEqually,
			func(units, _ int) partition { return equally(0, units) }).Or(cl.ErrDevicePartitionFailed, cl.ErrInvalidDevicePartitionCount),
		badPartition("equally_too_large", "each sub-device is to have more compute units than the device", cl.ErrInvalidValue, offersEqually,
			func(units, _ int) partition { return equally(units+1, units) }).Or(cl.ErrDevicePartitionFailed, cl.ErrInvalidDevicePartitionCount),
		badPartition("too_many_units", "the counts add up to more compute units than the device has", cl.ErrInvalidDevicePartitionCount, offersByCounts,
			func(units, _ int) partition { return byCounts(units, 1) }),
		badPartition("too_many_counts", "there are more counts than CL_DEVICE_PARTITION_MAX_SUB_DEVICES", cl.ErrInvalidDevicePartitionCount, offersByCounts,
			func(_, most int) partition { return byCounts(slices.Repeat([]int{1}, most+1)...) }),
		badPartition("negative_count", "a count is negative", cl.ErrInvalidDevicePartitionCount, offersByCounts,
			func(_, _ int) partition { return byCounts(2, -1) }),
	},
}.Test())

var anyPartition = harness.NewAxis("partition",
	harness.V("equally", equally(1, 1).properties),
	harness.V("by_counts", byCounts(1, 1).properties),
	harness.V("by_affinity_domain", partitionList{cl.DevicePartitionByAffinityDomain, cl.PartitionProperty(cl.DeviceAffinityDomainNextPartitionable), 0}),
)

var _ = add(harness.Test{
	Name:  "sub_devices_not_offered",
	Rule:  harness.Rule{Call: "clCreateSubDevices", Text: "refuses a scheme that CL_DEVICE_PARTITION_PROPERTIES does not list"},
	Needs: cl12,
	Axes:  harness.Axes{anyPartition},
	Run: func(t *harness.T) {
		properties := anyPartition.Of(t)
		if slices.Contains(harness.Must(cl.List[cl.PartitionProperty](ofDevice(t, cl.InfoDevicePartitionProperties))), properties[0]) {
			t.Skip("the device offers %v", properties[0])
		}
		// The other two errors apply as well to a device that cannot be divided at all.
		negative.Refuse(t, func() error { return t.Device.ID.CreateSubDevices(properties, 0, nil, new(uint32)) },
			cl.ErrInvalidValue, cl.ErrDevicePartitionFailed, cl.ErrInvalidDevicePartitionCount)
	},
})
