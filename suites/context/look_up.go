package context

import (
	"errors"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
)

// boundExtension has each extension whose functions the binding knows.
var boundExtension = func() *harness.Axis[string] {
	var names []string
	for _, f := range cl.Funcs {
		if f.Extension != "" && !slices.Contains(names, f.Extension) {
			names = append(names, f.Extension)
		}
	}
	return axes.Of("extension", names, func(name string) harness.Value[string] { return harness.V(name, name, harness.Extension(name)) })
}()

var _ = add(harness.Test{
	Name:  "function_address",
	Rule:  harness.Rule{Call: "clGetExtensionFunctionAddressForPlatform", Text: "finds every function of an extension that a device of the platform lists"},
	Needs: harness.Needs{harness.OpenCL(1, 2)},
	Axes:  harness.Axes{boundExtension},
	Run: func(t *harness.T) {
		x, err := t.Device.ID.Extension(boundExtension.Of(t))
		if errors.Is(err, cl.ErrUnknownRevision) {
			t.Skip("the device has %v", err)
		}
		t.Must(err)
		for _, name := range x.Functions() {
			// The first is in the registry alone, and the others depend on a feature.
			optional := name == "clEnqueueMemsetINTEL" || strings.Contains(name, "SVM") && !command.SharedMemory.Met(t.Device)
			if !optional && t.Device.PlatformID.FunctionAddress(name) == 0 {
				t.As(result.ValidCallFails, func() { t.Failf("%s has no address", name) })
			}
		}
	},
})

var (
	lookUp = harness.NewAxis("call",
		harness.V("for_platform", "clGetExtensionFunctionAddressForPlatform", harness.OpenCL(1, 2)),
		harness.V("1.1", "clGetExtensionFunctionAddress"),
	)
	noFunction = harness.NewAxis("name",
		harness.V("unknown", "clNoSuchFunctionKHR"), harness.V("empty", ""), harness.V("prefix", "clIcdGetPlatform"),
		harness.V("longer", "clIcdGetPlatformIDsKHRKHR"), harness.V("very_long", "cl"+strings.Repeat("Long", 2000)+"KHR"),
	)
)

var _ = add(harness.Test{
	Name:   "function_address_unknown",
	Rule:   harness.Rule{Call: "clGetExtensionFunctionAddressForPlatform, clGetExtensionFunctionAddress", Text: "takes any name, and gives NULL if no function has it"},
	Axes:   harness.Axes{lookUp, noFunction},
	Clause: func(c harness.Case) harness.Rule { return about(c, lookUp.Of(c)) },
	Run: func(t *harness.T) {
		find := cl.FunctionAddress
		if lookUp.NameOf(t) == "for_platform" {
			find = t.Device.PlatformID.FunctionAddress
		}
		if find(noFunction.Of(t)) != 0 {
			t.Advisory("an address is said to guarantee nothing", func() { t.Failf("a function that does not exist has an address") })
		}
	},
})
