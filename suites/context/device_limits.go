package context

import (
	"fmt"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/queries"
)

const (
	kib = 1 << 10
	mib = 1 << 20
)

// minimum is the least answer to a query in the full and in the embedded profile.
func minimum[V ~uint32 | ~uint64 | ~uint](name cl.DeviceInfo, full, embedded V, needs ...harness.Requirement) clause {
	return clause{
		shortName(name, deviceInfo.prefix),
		fmt.Sprintf("gives at least %d for %v, or %d in the embedded profile", full, name, embedded),
		append(needs, standardDevice),
		func(t *harness.T) {
			harness.AtLeast(t, name.String(), deviceValue[V](t, name), byProfile(t, full, embedded))
		},
	}
}

// raisedIn20 marks a minimum that replaces a lower one. That one keeps its case.
func (c clause) raisedIn20() clause {
	return clause{c.name + "_2.0", c.text + ", from OpenCL 2.0", slices.Concat(cl20, c.needs), func(t *harness.T) {
		if !isOpenCL2(t) {
			t.AdvisoryFromHere("OpenCL 2.0 raised this minimum, and OpenCL 3.0 is meant to suit the devices of OpenCL 1.2")
		}
		c.check(t)
	}}
}

func byProfile[V any](t *harness.T, full, embedded V) V {
	if t.Device.Embedded {
		return embedded
	}
	return full
}

// largestType is the size of long16, or of int16 on a device without 64-bit integers.
func largestType(t *harness.T) uint32 {
	if harness.Int64.Met(t.Device) {
		return 128
	}
	return 64
}

var standard = harness.Needs{standardDevice}

var _ = add(clauseTest("device_minimum", "query", harness.Rule{Call: "clGetDeviceInfo", Text: "gives at least the minimum for the device's profile and version"}, []clause{
	minimum[uint32](cl.InfoDeviceMaxComputeUnits, 1, 1),
	minimum[uint32](cl.InfoDeviceMaxWorkItemDimensions, 3, 3),
	minimum[uint](cl.InfoDeviceMaxWorkGroupSize, 1, 1),
	minimum[uint](cl.InfoDeviceMaxParameterSize, 1024, 256),
	minimum[uint64](cl.InfoDeviceMaxConstantBufferSize, 64*kib, kib),
	minimum[uint32](cl.InfoDeviceMaxConstantArgs, 8, 4),
	minimum[uint64](cl.InfoDeviceLocalMemSize, 32*kib, kib),
	minimum[uint](cl.InfoDevicePrintfBufferSize, mib, kib, cl12...),
	minimum[uint32](cl.InfoDeviceCompilerAvailable, 1, 0),
	minimum[uint32](cl.InfoDeviceLinkerAvailable, 1, 1, cl12[0], harness.Compiler),

	minimum[uint32](cl.InfoDeviceMaxReadImageArgs, 128, 8, harness.Images),
	minimum[uint32](cl.InfoDeviceMaxWriteImageArgs, 8, 1, harness.Images),
	minimum[uint32](cl.InfoDeviceMaxWriteImageArgs, 64, 8, harness.Images).raisedIn20(),
	minimum[uint32](cl.InfoDeviceMaxReadWriteImageArgs, 64, 8, readWriteImages),
	minimum[uint32](cl.InfoDeviceMaxSamplers, 16, 8, harness.Images),
	minimum[uint](cl.InfoDeviceImage2DMaxWidth, 8192, 2048, harness.Images),
	minimum[uint](cl.InfoDeviceImage2DMaxWidth, 16384, 2048, harness.Images).raisedIn20(),
	minimum[uint](cl.InfoDeviceImage2DMaxHeight, 8192, 2048, harness.Images),
	minimum[uint](cl.InfoDeviceImage2DMaxHeight, 16384, 2048, harness.Images).raisedIn20(),
	minimum[uint](cl.InfoDeviceImage3DMaxWidth, 2048, 0, harness.Images),
	minimum[uint](cl.InfoDeviceImage3DMaxWidth, 2048, 2048, harness.Images).raisedIn20(),
	minimum[uint](cl.InfoDeviceImage3DMaxHeight, 2048, 0, harness.Images),
	minimum[uint](cl.InfoDeviceImage3DMaxHeight, 2048, 2048, harness.Images).raisedIn20(),
	minimum[uint](cl.InfoDeviceImage3DMaxDepth, 2048, 0, harness.Images),
	minimum[uint](cl.InfoDeviceImage3DMaxDepth, 2048, 2048, harness.Images).raisedIn20(),
	minimum[uint](cl.InfoDeviceImageMaxBufferSize, 65536, 2048, cl12[0], harness.Images),
	minimum[uint](cl.InfoDeviceImageMaxArraySize, 2048, 256, cl12[0], harness.Images),

	minimum[uint32](cl.InfoDeviceMaxPipeArgs, 16, 16, pipes),
	minimum[uint32](cl.InfoDevicePipeMaxActiveReservations, 1, 1, pipes),
	minimum[uint32](cl.InfoDevicePipeMaxPacketSize, kib, kib, pipes),
	{"max_global_variable_size", "gives at least 64 KB for CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE", harness.Needs{globalVariables, standardDevice}, func(t *harness.T) {
		const name = cl.InfoDeviceMaxGlobalVariableSize
		size := deviceValue[uint](t, name)
		harness.AtLeast(t, name.String(), size, 64_000)
		t.Advisory("the specification does not say that a KB has 1024 bytes", func() { harness.AtLeast(t, name.String(), size, 64*kib) })
	}},
	minimum[uint32](cl.InfoDeviceQueueOnDevicePreferredSize, 16*kib, 16*kib, deviceQueues),
	minimum[uint32](cl.InfoDeviceQueueOnDeviceMaxSize, 256*kib, 64*kib, deviceQueues),
	minimum[uint32](cl.InfoDeviceMaxOnDeviceEvents, 1024, 1024, deviceQueues),
	minimum[uint32](cl.InfoDeviceMaxNumSubGroups, 1, 1, cl31...),

	{"max_work_item_sizes", "gives a size of at least 1 for each of CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS", standard, func(t *harness.T) {
		sizes := harness.Must(cl.List[uint](ofDevice(t, cl.InfoDeviceMaxWorkItemSizes)))
		for _, size := range sizes {
			harness.AtLeast(t, "an element of CL_DEVICE_MAX_WORK_ITEM_SIZES", size, 1)
		}
		queries.Expect(t, ofDevice(t, cl.InfoDeviceMaxWorkItemDimensions), uint32(len(sizes)))
	}},
	{"max_mem_alloc_size", "allows an allocation of a quarter of global memory or 1 GiB, and of 32 MiB (1 MiB in the embedded profile)", standard, func(t *harness.T) {
		least := max(min(1024*mib, deviceValue[uint64](t, cl.InfoDeviceGlobalMemSize)/4), byProfile[uint64](t, 32*mib, mib))
		harness.AtLeast(t, "CL_DEVICE_MAX_MEM_ALLOC_SIZE", deviceValue[uint64](t, cl.InfoDeviceMaxMemAllocSize), least)
	}},
	{"mem_base_addr_align", "gives at least the size of the largest type, in bits, for CL_DEVICE_MEM_BASE_ADDR_ALIGN", standard, func(t *harness.T) {
		harness.AtLeast(t, "CL_DEVICE_MEM_BASE_ADDR_ALIGN", deviceValue[uint32](t, cl.InfoDeviceMemBaseAddrAlign), 8*largestType(t))
	}},
	{"min_data_type_align_size", "gives at least the size of the largest type for CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE", standard, func(t *harness.T) {
		harness.AtLeast(t, "CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE", deviceValue[uint32](t, cl.InfoDeviceMinDataTypeAlignSize), largestType(t))
	}},
}))

// mandatory is the bits that the answer to a query must have.
func mandatory[V ~uint64](name cl.DeviceInfo, bits V, needs ...harness.Requirement) clause {
	return clause{shortName(name, deviceInfo.prefix), fmt.Sprintf("includes %v in %v", bits, name), append(needs, standardDevice),
		func(t *harness.T) { harness.HasBits(t, name.String(), deviceValue[V](t, name), bits) }}
}

// allowed is the answers that a query can have.
func allowed[V harness.Integer](name cl.DeviceInfo, needs harness.Needs, values ...V) clause {
	return clause{shortName(name, deviceInfo.prefix), fmt.Sprintf("gives one of %v for %v", values, name), needs,
		func(t *harness.T) { queries.Expect(t, ofDevice(t, name), values...) }}
}

var _ = add(clauseTest("device_capability", "query", harness.Rule{Call: "clGetDeviceInfo", Text: "gives a value of the query's enumeration, or the mandatory bits of its bit-field"}, []clause{
	allowed[uint32](cl.InfoDeviceAddressBits, standard, 32, 64),
	allowed(cl.InfoDeviceGlobalMemCacheType, nil, cl.CacheNone, cl.CacheReadOnlyCache, cl.CacheReadWriteCache),
	allowed(cl.InfoDeviceLocalMemType, standard, cl.LocalMemLocal, cl.LocalMemGlobal),
	mandatory(cl.InfoDeviceExecutionCapabilities, cl.ExecKernel),
	mandatory(cl.InfoDeviceQueueProperties, cl.QueueProfilingEnable),
	mandatory(cl.InfoDeviceQueueOnDeviceProperties, cl.QueueOutOfOrderExecModeEnable|cl.QueueProfilingEnable, deviceQueues),
	mandatory(cl.InfoDeviceAtomicMemoryCapabilities, cl.DeviceAtomicOrderRelaxed|cl.DeviceAtomicScopeWorkGroup, cl30...),
	mandatory(cl.InfoDeviceAtomicFenceCapabilities, cl.DeviceAtomicOrderRelaxed|cl.DeviceAtomicOrderAcqRel|cl.DeviceAtomicScopeWorkGroup, cl30...),
	{"single_fp_config", "includes rounding to nearest, infinities and NaNs for floats; in the embedded profile, rounding to nearest or to zero", standard, func(t *harness.T) {
		config, bits := deviceValue[cl.FPConfig](t, cl.InfoDeviceSingleFPConfig), cl.FPRoundToNearest|cl.FPInfNan
		if t.Device.Embedded {
			bits = max(config&cl.FPRoundToZero, cl.FPRoundToNearest)
		}
		harness.HasBits(t, "CL_DEVICE_SINGLE_FP_CONFIG", config, bits)
	}},
	{"double_fp_config", "includes FMA, rounding to nearest, infinities, NaNs and denormals for doubles, and before OpenCL 2.0 the other roundings", harness.Needs{harness.FP64, standardDevice}, func(t *harness.T) {
		bits := cl.FPFMA | cl.FPRoundToNearest | cl.FPInfNan | cl.FPDenorm
		if !t.Device.AtLeast(2, 0) {
			bits |= cl.FPRoundToZero | cl.FPRoundToInf
		}
		harness.HasBits(t, "CL_DEVICE_DOUBLE_FP_CONFIG", deviceValue[cl.FPConfig](t, cl.InfoDeviceDoubleFPConfig), bits)
	}},
	{"half_fp_config", "includes rounding to zero, or else rounding to nearest, infinities and NaNs, for halves", harness.Needs{harness.FP16, standardDevice}, func(t *harness.T) {
		if config := deviceValue[cl.FPConfig](t, cl.InfoDeviceHalfFPConfig); config&cl.FPRoundToZero == 0 {
			harness.HasBits(t, "CL_DEVICE_HALF_FP_CONFIG", config, cl.FPRoundToNearest|cl.FPInfNan)
		}
	}},
	{"type", "gives a type of device, and from OpenCL 3.1 a single one that is not CL_DEVICE_TYPE_DEFAULT", nil, func(t *harness.T) {
		if t.Device.AtLeast(3, 1) {
			queries.Expect(t, ofDevice(t, cl.InfoDeviceType), cl.DeviceTypeCPU, cl.DeviceTypeGPU, cl.DeviceTypeAccelerator, cl.DeviceTypeCustom)
		}
		kind := deviceValue[cl.DeviceType](t, cl.InfoDeviceType)
		harness.AtLeast(t, "CL_DEVICE_TYPE", kind, cl.DeviceTypeDefault)
		harness.AtMost(t, "CL_DEVICE_TYPE", kind, 2*cl.DeviceTypeCustom-1)
	}},
}))
