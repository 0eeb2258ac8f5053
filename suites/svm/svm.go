// Package svm tests memory that calls name by its address: shared virtual memory, unified shared memory, and buffers with device addresses.
package svm

import (
	"math/bits"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
	"github.com/clconform/clconform/suites/internal/registry"
)

// Suite is the svm suite.
var Suite = &harness.Suite{Name: "svm"}

var add = registry.For(Suite, "")

// family is the allocators and the commands of shared virtual memory, or those of unified shared memory.
type family struct {
	prefix string // of its tests
	needs  harness.Needs
	// allocators ends with that of system memory.
	allocators                      []*command.Allocator
	read, write, copy, fill, launch *command.Command
	operations                      operation.Set

	memory, other, allocated *harness.Axis[*command.Allocator]
	op                       operation.Axis
}

var (
	shared = family{
		needs:      harness.Needs{command.SharedMemory},
		allocators: []*command.Allocator{command.CoarseGrained, command.FineGrained, command.WithAtomics, command.SharedSystem},
		read:       command.SVMMemcpy, write: command.SVMWrite, copy: command.SVMCopy, fill: command.SVMMemFill, launch: command.SVMKernel,
	}.with(operation.To(command.SVMMap, "map_read"), writingMap(command.SVMMap), operation.To(command.SVMUnmap, "unmap"), operation.To(command.SVMMigrateMem, "migrate"))
	unified = family{
		prefix: "usm_", needs: harness.Needs{command.UnifiedMemory},
		allocators: []*command.Allocator{command.DeviceAllocations, command.HostAllocations, command.SharedAllocations, command.UnifiedSystem},
		read:       command.USMRead, write: command.USMWrite, copy: command.USMCopy, fill: command.USMFill, launch: command.USMKernel,
	}.with(operation.To(command.USMMigrate, "migrate"))
)

// with completes a family that has some operations besides those of every family.
func (f family) with(more ...operation.Operation) *family {
	f.operations = append(operation.Set{
		operation.From(f.read, "read"), operation.To(f.write, "write"), operation.From(f.copy, "copy_from"), operation.To(f.copy, "copy_to"),
		operation.To(f.fill, "fill"), operation.From(f.launch, "kernel_load"), operation.To(f.launch, "kernel_store"),
	}, more...)
	f.memory, f.allocated = axisOf("memory", f.allocators...), axisOf("memory", f.allocators[:len(f.allocators)-1]...)
	f.other, f.op = f.memory.Named("other"), f.operations.Axis("op", nil)
	return &f
}

func axisOf(name string, allocators ...*command.Allocator) *harness.Axis[*command.Allocator] {
	return axes.Of(name, allocators, func(m *command.Allocator) harness.Value[*command.Allocator] { return harness.V(m.Name, m, m.Needs...) })
}

// add adds tests of the family.
func (f *family) add(tests ...harness.Test) bool {
	for _, test := range tests {
		test.Name, test.Needs = f.prefix+test.Name, slices.Concat(f.needs, test.Needs)
		add(test)
	}
	return true
}

// addForBoth adds a test for each family.
func addForBoth(test func(*family) harness.Test) bool {
	return shared.add(test(shared)) && unified.add(test(unified))
}

// allocating names the calls that allocate.
func (f *family) allocating() string {
	return spec.CallsOf(f.allocators[:len(f.allocators)-1], func(m *command.Allocator) string { return m.Call })
}

// largestType returns the size of the largest data type: the default alignment, and the longest pattern.
func largestType(d *harness.Device) int {
	if harness.Int64.Met(d) {
		return 128
	}
	return 64
}

func largestAllocation(t *harness.T) int {
	return int(min(harness.Must(cl.Value[uint64](t.Device.ID.Info(cl.InfoDeviceMaxMemAllocSize))), 1<<(bits.UintSize-2)))
}

// useTwoDevices is [harness.T.UseTwoDevices] for a case whose needs both devices have to meet.
func useTwoDevices(t *harness.T) (own, peer cl.Queue) {
	for _, need := range t.Needs() {
		if need.What != harness.TwoDevices.What && !need.Met(t.Device.Peer) {
			t.Skip("the second device lacks %s", need.What)
		}
	}
	return t.UseTwoDevices()
}
