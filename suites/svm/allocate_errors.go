package svm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/negative"
)

type requestMistake = negative.Mistake[command.Request]

func allocationCall(name string, m *command.Allocator, mistakes ...requestMistake) negative.Call[command.Request] {
	return negative.Call[command.Request]{
		Name: name, Func: m.Call, Needs: m.Needs, HasErrcode: m.Kind == command.Unified, Mistakes: mistakes,
		Valid:  func(t *harness.T) *command.Request { return m.Request(t, 256) },
		Invoke: func(r *command.Request) error { return negative.ErrorOf(m.Allocate(r)) },
	}
}

// requestMistakes are those of every allocator, each with the code that unified shared memory has for it.
func requestMistakes(codeFor func(cl.Error) cl.Error) []requestMistake {
	size := func(name, when string, size func(*harness.T) int) requestMistake {
		return negative.If(name, when, codeFor(cl.ErrInvalidBufferSize), func(t *harness.T, r *command.Request) { r.Size = size(t) })
	}
	mistakes := []requestMistake{
		negative.If("null_context", "the context is NULL", codeFor(cl.ErrInvalidContext), func(_ *harness.T, r *command.Request) { r.Context = 0 }),
		size("size_zero", "the size is 0", func(*harness.T) int { return 0 }),
		size("too_large", "the size is above CL_DEVICE_MAX_MEM_ALLOC_SIZE", func(t *harness.T) int { return largestAllocation(t) + 1 }),
		size("size_wraps", "the size is the largest size_t", func(*harness.T) int { return -1 }),
	}
	for _, alignment := range []int{3, 24, 96} {
		mistakes = append(mistakes, negative.If(fmt.Sprint("alignment_", alignment), "the alignment is not a power of two", codeFor(cl.ErrInvalidValue),
			func(_ *harness.T, r *command.Request) { r.Alignment = alignment }))
	}
	return mistakes
}

func badFlags(name, when string, flags cl.MemFlags) requestMistake {
	return negative.If(name, when, cl.ErrNullResult, func(_ *harness.T, r *command.Request) { r.Flags = flags })
}

// without is met by a device that lacks something.
func without(need harness.Requirement) harness.Requirement {
	return harness.Requirement{What: "a reason to refuse " + need.What, Met: func(d *harness.Device) bool { return !need.Met(d) }}
}

var _ = shared.add(func() harness.Test {
	const exclusive, foreign = "two access flags exclude each other", "a flag is one for buffers alone"
	test := allocationCall("allocate_errors", command.CoarseGrained, append(requestMistakes(func(cl.Error) cl.Error { return cl.ErrNullResult }),
		badFlags("atomics_alone", "CL_MEM_SVM_ATOMICS comes without CL_MEM_SVM_FINE_GRAIN_BUFFER", cl.MemReadWrite|cl.MemSVMAtomics),
		badFlags("read_write_and_read_only", exclusive, cl.MemReadWrite|cl.MemReadOnly),
		badFlags("read_write_and_write_only", exclusive, cl.MemReadWrite|cl.MemWriteOnly),
		badFlags("read_only_and_write_only", exclusive, cl.MemReadOnly|cl.MemWriteOnly),
		badFlags("use_host_ptr", foreign, cl.MemReadWrite|cl.MemUseHostPtr),
		badFlags("alloc_host_ptr", foreign, cl.MemReadWrite|cl.MemAllocHostPtr),
		badFlags("copy_host_ptr", foreign, cl.MemReadWrite|cl.MemCopyHostPtr),
		badFlags("host_no_access", foreign, cl.MemReadWrite|cl.MemHostNoAccess),
		badFlags("immutable", foreign, cl.MemImmutableEXT).Needs(harness.Extension("cl_ext_immutable_memory_objects")),
		badFlags("unknown_flag", "a flag is not defined", cl.MemReadWrite|1<<62),
		badFlags("fine_unsupported", "the device has no fine-grained buffers", command.FineGrained.Flags).Needs(without(command.FineGrained.Needs[0])),
		badFlags("atomics_unsupported", "the device has no atomics on it", command.WithAtomics.Flags).Needs(without(command.WithAtomics.Needs[1])),
	)...).Test()
	clause := test.Clause
	test.Rule.Text, test.Clause = "returns NULL for each invalid call", func(c harness.Case) harness.Rule {
		rule := clause(c)
		_, when, _ := strings.Cut(rule.Text, " if ")
		rule.Text = "returns NULL if " + when
		return rule
	}
	return test
}())

func badProperties(name, when string, properties []cl.MemProperty) requestMistake {
	return negative.If(name, when, cl.ErrInvalidProperty, func(_ *harness.T, r *command.Request) { r.Properties = properties })
}

func unifiedAllocationErrors(m *command.Allocator, own ...requestMistake) harness.Test {
	return allocationCall(m.Name+"_allocate_errors", m, slices.Concat(requestMistakes(func(code cl.Error) cl.Error { return code }), own, []requestMistake{
		negative.BadValue("alignment_256", "the alignment is above the size of the largest data type", func(_ *harness.T, r *command.Request) { r.Alignment = 256 }).
			Advisory("among the extension's unresolved issues is whether a driver may allow a larger alignment"),
		badProperties("unknown_property", "a property is not defined", []cl.MemProperty{0x7fff, 1, 0}),
		badProperties("unknown_flag", "an allocation flag is not defined", withFlags(1<<62)),
		badProperties("repeated_property", "a property comes twice", append(withFlags(cl.MemAllocWriteCombinedINTEL)[:2], withFlags(cl.MemAllocWriteCombinedINTEL)...)),
	})...).Test()
}

var (
	placedOnDevice = badProperties("placed_on_device", "it is asked for an initial placement", withFlags(cl.MemAllocInitialPlacementDeviceINTEL))
	placedOnHost   = badProperties("placed_on_host", "it is asked for an initial placement", withFlags(cl.MemAllocInitialPlacementHostINTEL))
	foreignDevice  = negative.If("foreign_device", "the device is not in the context", cl.ErrInvalidDevice,
		func(t *harness.T, r *command.Request) { r.Device = t.Device.Peer.ID }).Needs(harness.TwoDevices)
)

var _ = unified.add(
	unifiedAllocationErrors(command.HostAllocations, placedOnDevice, placedOnHost),
	unifiedAllocationErrors(command.DeviceAllocations, placedOnDevice, placedOnHost, foreignDevice,
		negative.If("null_device", "the device is NULL", cl.ErrInvalidDevice, func(_ *harness.T, r *command.Request) { r.Device = 0 })),
	unifiedAllocationErrors(command.SharedAllocations, foreignDevice,
		badProperties("placed_twice", "it is asked for both initial placements", withFlags(cl.MemAllocInitialPlacementDeviceINTEL|cl.MemAllocInitialPlacementHostINTEL))),
)
