package context

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/suites/internal/negative"
)

var _ = add(harness.Test{
	Name: "platform_ids",
	Rule: harness.Rule{Call: "clGetPlatformIDs", Text: "counts all platforms, and stores as many of them as there is room for"},
	Axes: harness.Axes{listForm},
	Run: func(t *harness.T) {
		all := listPlatforms(t)
		t.As(result.WrongQuery, func() { harness.OneOf(t, "the device's platform", t.Device.PlatformID, all...) })
		checkListing(t, cl.GetPlatformIDs, all)
	},
})

func listPlatforms(t *harness.T) []cl.Platform {
	var count uint32
	t.Must(cl.GetPlatformIDs(0, nil, &count))
	t.As(result.WrongQuery, func() { harness.AtLeast(t, "the number of platforms", count, 1) })
	all := make([]cl.Platform, count)
	t.Must(cl.GetPlatformIDs(len(all), all, nil))
	return all
}

var _ = add(negative.Call[listArgs[cl.Platform]]{
	Name: "platform_ids_errors", Func: "clGetPlatformIDs",
	Valid:    validListArgs[cl.Platform],
	Invoke:   func(a *listArgs[cl.Platform]) error { return cl.GetPlatformIDs(a.capacity, a.items, a.count) },
	Mistakes: listMistakes[cl.Platform](),
}.Test())

var platformInfo = infoCall[cl.PlatformInfo]{
	name: "platform_info", call: "clGetPlatformInfo", prefix: "CL_PLATFORM_",
	subject: func(t *harness.T) func(cl.PlatformInfo) cl.Query { return t.Device.PlatformID.Info },
	rows: slices.Concat(
		infos(textShape, nil, cl.InfoPlatformProfile, cl.InfoPlatformVersion, cl.InfoPlatformName, cl.InfoPlatformVendor, cl.InfoPlatformExtensions),
		infos(int64Shape, cl21, cl.InfoPlatformHostTimerResolution),
		infos(int32Shape, cl30, cl.InfoPlatformNumericVersion),
		infos(nameVersionsShape, cl30, cl.InfoPlatformExtensionsWithVersion),
	),
}

var _ = add(platformInfo.tests()...)

func ofPlatform(t *harness.T, name cl.PlatformInfo) cl.Query { return t.Device.PlatformID.Info(name) }

var _ = add(clauseTest("platform_values", "rule", harness.Rule{Call: "clGetPlatformInfo", Text: "gives answers that have the required format and agree with each other"}, []clause{
	{"profile", "gives FULL_PROFILE as the profile, or EMBEDDED_PROFILE if all devices have that one", nil, func(t *harness.T) {
		checkProfileText(t, ofPlatform(t, cl.InfoPlatformProfile))
		if askText(ofDevice(t, cl.InfoDeviceProfile)).String() == "FULL_PROFILE" {
			askText(ofPlatform(t, cl.InfoPlatformProfile)).match(t, "FULL_PROFILE", "FULL_PROFILE, like its device")
		}
	}},
	{"version", `gives a version of the form "OpenCL <major>.<minor> <anything>"`, nil, func(t *harness.T) {
		checkVersionText(t, ofPlatform(t, cl.InfoPlatformVersion), "OpenCL")
	}},
	{"numeric_version", "gives the same version as a number and as a string", cl30, func(t *harness.T) {
		checkNumericVersion(t, ofPlatform(t, cl.InfoPlatformNumericVersion), ofPlatform(t, cl.InfoPlatformVersion))
	}},
	{"extensions", "gives extension names with spaces between them", nil, func(t *harness.T) {
		checkExtensionsText(t, ofPlatform(t, cl.InfoPlatformExtensions))
	}},
	{"extensions_with_version", "lists the same extensions with and without versions, each once", cl30, func(t *harness.T) {
		text := askText(ofPlatform(t, cl.InfoPlatformExtensions))
		checkSameNames(t, ofPlatform(t, cl.InfoPlatformExtensionsWithVersion), nameVersion.name, text, text.words())
	}},
	{"common_extensions", "lists each extension that all devices of the platform have", cl30, func(t *harness.T) {
		common := slices.Clone(t.Device.Extensions)
		for _, device := range allDevices(t) {
			its := askText(device.Info(cl.InfoDeviceExtensions)).words()
			common = slices.DeleteFunc(common, func(name string) bool { return !slices.Contains(its, name) })
		}
		query := ofPlatform(t, cl.InfoPlatformExtensions)
		expectNames(t, query, askText(query).words(), common, "that all of its devices have")
	}},
}))
