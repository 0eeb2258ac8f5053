package devices_test

import (
	"cmp"
	"fmt"

	"github.com/clconform/clconform/harness/devices"
	"github.com/clconform/clconform/harness/result"
)

// As "clconform devices --json" lists them.
var machine = []result.Device{
	{Index: 0, Name: "Small GPU", Vendor: "Acme", Types: []string{"gpu"}, LocalMem: 16 << 10, GlobalMem: 2 << 30},
	{Index: 1, Name: "Large GPU", Vendor: "Acme", Types: []string{"gpu"}, LocalMem: 64 << 10, GlobalMem: 8 << 30},
	{Index: 2, Name: "CPU", Vendor: "Other", Types: []string{"cpu"}, LocalMem: 512 << 10, GlobalMem: 4 << 30, PlatformIndex: 1},
}

func printNames(list []result.Device) {
	for _, d := range list {
		fmt.Println(d.Name)
	}
}

func ExampleSelect() {
	printNames(devices.Select(machine, func(d result.Device) bool { return d.GlobalMem >= 4<<30 }))
	// Output:
	// Large GPU
	// CPU
}

func ExampleBest() {
	best, found := devices.Best(machine, func(a, b result.Device) int { return cmp.Compare(a.GlobalMem, b.GlobalMem) })
	fmt.Println(best.Name, found)
	// Output: Large GPU true
}

func ExampleParseSelector() {
	wanted, err := devices.ParseSelector("vendor~ACME, type=gpu, local_mem>=32KiB")
	if err != nil {
		panic(err)
	}
	printNames(devices.Select(machine, wanted))
	// Output: Large GPU
}

func ExampleSelectAsCTS() {
	environment := map[string]string{"CL_DEVICE_TYPE": "CL_DEVICE_TYPE_GPU", "CL_DEVICE_INDEX": "1"}
	chosen, err := devices.SelectAsCTS(machine, func(name string) string { return environment[name] })
	if err != nil {
		panic(err)
	}
	printNames(chosen)
	// Output: Large GPU
}
