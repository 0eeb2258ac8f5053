package context

import (
	"errors"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/queries"
)

type contextProperties = []cl.ContextProperty

func withPlatform(t *harness.T, more ...cl.ContextProperty) contextProperties {
	return slices.Concat(contextProperties{cl.ContextPlatform, cl.ContextProperty(t.Device.PlatformID)}, more, contextProperties{0})
}

var contextInfo = infoCall[cl.ContextInfo]{
	name: "context_info", call: "clGetContextInfo", prefix: "CL_CONTEXT_",
	subject: func(t *harness.T) func(cl.ContextInfo) cl.Query {
		if harness.TwoDevices.Met(t.Device) { // so that the list of devices is longer than one handle
			t.UseTwoDevices()
		}
		return t.Context().Info
	},
	rows: slices.Concat(
		infos(int32Shape, nil, cl.InfoContextReferenceCount, cl.InfoContextNumDevices),
		infos(wordsShape, nil, cl.InfoContextDevices, cl.InfoContextProperties),
	),
}

var _ = add(contextInfo.tests()...)

// recipe is the arguments of clCreateContext.
type recipe struct {
	properties contextProperties
	devices    []cl.Device
	notify     cl.Notify
}

func ofOneDevice(name string, properties func(*harness.T) contextProperties, needs ...harness.Requirement) harness.Value[func(*harness.T) recipe] {
	return harness.V(name, func(t *harness.T) recipe { return recipe{properties: properties(t), devices: []cl.Device{t.Device.ID}} }, needs...)
}

func ofDevices(name string, devices func(*harness.T) []cl.Device, needs ...harness.Requirement) harness.Value[func(*harness.T) recipe] {
	return harness.V(name, func(t *harness.T) recipe { return recipe{properties: withPlatform(t), devices: devices(t)} }, needs...)
}

// Contexts are costly on a GPU, so properties and devices are not crossed.
var contextRecipe = harness.NewAxis("from",
	ofOneDevice("no_properties", func(*harness.T) contextProperties { return nil }),
	ofOneDevice("empty_properties", func(*harness.T) contextProperties { return contextProperties{0} }),
	ofOneDevice("two_properties", func(t *harness.T) contextProperties {
		return append(contextProperties{cl.ContextInteropUserSync, 0}, withPlatform(t)...)
	}, cl12...),
	harness.V("platform_and_callback", func(t *harness.T) recipe {
		return recipe{withPlatform(t), []cl.Device{t.Device.ID}, cl.Notify{Func: func() {}}}
	}),
	ofDevices("all_devices", func(t *harness.T) []cl.Device { return available(allDevices(t)) }),
	ofDevices("other_device", func(t *harness.T) []cl.Device { return []cl.Device{t.Device.Peer.ID} }, harness.TwoDevices),
	ofDevices("reversed_devices", func(t *harness.T) []cl.Device { return []cl.Device{t.Device.Peer.ID, t.Device.ID} }, harness.TwoDevices),
	ofDevices("repeated_device", func(t *harness.T) []cl.Device { return []cl.Device{t.Device.ID, t.Device.ID} }),
	ofDevices("repeated_around_other", func(t *harness.T) []cl.Device {
		return []cl.Device{t.Device.ID, t.Device.Peer.ID, t.Device.ID}
	}, harness.TwoDevices),
)

func available(devices []cl.Device) []cl.Device {
	return slices.DeleteFunc(devices, func(d cl.Device) bool {
		return harness.Must(cl.Value[uint32](d.Info(cl.InfoDeviceAvailable))) == 0
	})
}

var _ = add(harness.Test{
	Name: "create",
	Rule: harness.Rule{Call: "clCreateContext", Text: "makes a working context that gives back its properties, and each of its devices once"},
	Axes: harness.Axes{contextRecipe},
	Run: func(t *harness.T) {
		r := contextRecipe.Of(t)(t)
		properties, devices := slices.Clone(r.properties), distinct(r.devices)
		context := harness.Must(cl.CreateContext(r.properties, len(r.devices), r.devices, r.notify))
		clear(r.properties) // the driver had to copy both
		clear(r.devices)
		expectContextDevices(t, context, devices)
		checkContext(t, context, properties, devices)
	},
})

func expectContextDevices(t *harness.T, context cl.Context, want []cl.Device) {
	queries.Expect(t, context.Info(cl.InfoContextNumDevices), uint32(len(want)))
	expectDevices(t, "CL_CONTEXT_DEVICES", harness.Must(cl.List[cl.Device](context.Info(cl.InfoContextDevices))), want)
}

func checkContext(t *harness.T, context cl.Context, properties contextProperties, devices []cl.Device) {
	query := context.Info(cl.InfoContextProperties)
	// An empty list may come back as nothing or as its terminator, and before OpenCL 3.0 so may NULL.
	if len(properties) == 1 || properties == nil && !t.Device.AtLeast(3, 0) {
		properties = make(contextProperties, min(1, len(harness.Must(cl.List[cl.ContextProperty](query)))))
	}
	queries.ExpectList(t, query, properties...)
	for _, device := range devices {
		roundTrip(t, context, harness.Must(context.CreateQueue(device, 0)))
	}
}

var platformGiven = harness.NewAxis("platform", harness.V("given", true), harness.V("none", false))

// fromType returns the properties for the case's type, and the devices that match it.
func fromType(t *harness.T) (contextProperties, []cl.Device) {
	devices := available(devicesOfType(t, deviceType.Of(t)))
	if platformGiven.Of(t) {
		return withPlatform(t), devices
	}
	if len(listPlatforms(t)) > 1 {
		t.Skip("with several platforms, it is open which one is the default")
	}
	return nil, devices
}

func skipWithoutDefaultPlatform(t *harness.T, err error) {
	if !platformGiven.Of(t) && errors.Is(err, cl.ErrInvalidPlatform) {
		t.Skip("the implementation selects no platform by default")
	}
}

var _ = add(harness.Test{
	Name: "create_from_type",
	Rule: harness.Rule{Call: "clCreateContextFromType", Text: "makes a working context of devices of that type, which gives back its properties"},
	Axes: harness.Axes{deviceType, platformGiven},
	Run: func(t *harness.T) {
		kind := deviceType.Of(t)
		properties, matching := fromType(t)
		if len(matching) == 0 {
			t.Skip("the platform has no device of the type %v", kind)
		}
		context, err := cl.CreateContextFromType(properties, kind, cl.Notify{})
		skipWithoutDefaultPlatform(t, err)
		t.Must(err)
		if kind == cl.DeviceTypeDefault {
			matching = harness.Must(t.Device.PlatformID.Devices(kind))
		}
		// The context may leave out some of the devices.
		devices := harness.Must(cl.List[cl.Device](context.Info(cl.InfoContextDevices)))
		harness.AtLeast(t, "the number of devices in CL_CONTEXT_DEVICES", len(devices), 1)
		for _, device := range devices {
			harness.OneOf(t, "a device of CL_CONTEXT_DEVICES", device, matching...)
		}
		expectContextDevices(t, context, distinct(devices))
		checkContext(t, context, properties, devices)
	},
})

// PoCL gives the right code with a handle, and that must not hide a wrong code.
var absentOutcome = harness.Plain("check", "code", "null")

var _ = add(harness.Test{
	Name:  "create_from_absent_type",
	Rule:  harness.Rule{Call: "clCreateContextFromType", Text: "gives CL_DEVICE_NOT_FOUND and NULL for a type that the platform lacks"},
	Axes:  harness.Axes{absentOutcome, deviceType, platformGiven},
	Where: func(c harness.Case) bool { return deviceType.Of(c)&cl.DeviceTypeDefault == 0 },
	Run: func(t *harness.T) {
		kind := deviceType.Of(t)
		if len(devicesOfType(t, kind)) > 0 {
			t.Skip("the platform has a device of the type %v", kind)
		}
		properties, _ := fromType(t)
		_, err := cl.CreateContextFromType(properties, kind, cl.Notify{})
		skipWithoutDefaultPlatform(t, err)
		if absentOutcome.Of(t) == "null" || !errors.Is(err, cl.ErrDeviceNotFound) {
			t.Refused(err, cl.ErrDeviceNotFound)
		}
	},
})
