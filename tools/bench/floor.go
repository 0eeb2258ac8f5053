//go:build linux

package main

import (
	"log"
	"os"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/devices"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/kernels"
)

// runFloor does the least that any suite with a kernel must. It launches the kernel, as some drivers compile only then.
func runFloor() {
	found, _ := harness.Discover(must(cl.Load()))
	var all []result.Device
	for _, d := range found {
		all = append(all, d.Device)
	}
	chosen := must(devices.SelectAsCTS(all, os.Getenv))
	if len(chosen) == 0 {
		log.Fatal("no device")
	}
	device := found[chosen[0].Index].ID
	context := must(cl.CreateContext(nil, 1, []cl.Device{device}, cl.Notify{}))
	queue, program := must(context.CreateQueue(device, 0)), must(context.CreateProgram(kernels.Transform))
	check(program.Build(""))
	kernel, buffer := must(program.CreateKernel("transform")), must(context.CreateBuffer(0, 64, nil))
	for i, arg := range []any{buffer, uint32(0), buffer, uint32(1), uint32(1)} {
		check(kernel.SetArg(i, arg))
	}
	check(queue.NDRangeKernel(kernel, 1, nil, &cl.Vec{1, 1, 1}, &cl.Vec{1, 1, 1}))
	check(queue.Finish())
}
