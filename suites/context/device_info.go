package context

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/queries"
)

func ofDevice(t *harness.T, name cl.DeviceInfo) cl.Query { return t.Device.ID.Info(name) }

// deviceValue asks the case's device for one value.
func deviceValue[V any](t *harness.T, name cl.DeviceInfo) V {
	return harness.Must(cl.Value[V](ofDevice(t, name)))
}

var booleanQueries = slices.Concat(
	infos(int32Shape, nil, cl.InfoDeviceImageSupport, cl.InfoDeviceErrorCorrectionSupport, cl.InfoDeviceHostUnifiedMemory,
		cl.InfoDeviceEndianLittle, cl.InfoDeviceAvailable, cl.InfoDeviceCompilerAvailable),
	infos(int32Shape, cl12, cl.InfoDeviceLinkerAvailable, cl.InfoDevicePreferredInteropUserSync),
	infos(int32Shape, cl21, cl.InfoDeviceSubGroupIndependentForwardProgress),
	infos(int32Shape, cl30, cl.InfoDeviceNonUniformWorkGroupSupport, cl.InfoDeviceWorkGroupCollectiveFunctionsSupport,
		cl.InfoDeviceGenericAddressSpaceSupport, cl.InfoDevicePipeSupport),
	infos(int32Shape, cl31, cl.InfoDeviceLUIDValid),
)

var deviceInfo = infoCall[cl.DeviceInfo]{
	name: "device_info", call: "clGetDeviceInfo", prefix: "CL_DEVICE_",
	subject: func(t *harness.T) func(cl.DeviceInfo) cl.Query { return t.Device.ID.Info },
	rows: slices.Concat(
		infos(int32Shape, nil, cl.InfoDeviceVendorID, cl.InfoDeviceMaxComputeUnits, cl.InfoDeviceMaxWorkItemDimensions,
			cl.InfoDevicePreferredVectorWidthChar, cl.InfoDevicePreferredVectorWidthShort, cl.InfoDevicePreferredVectorWidthInt,
			cl.InfoDevicePreferredVectorWidthLong, cl.InfoDevicePreferredVectorWidthFloat, cl.InfoDevicePreferredVectorWidthDouble,
			cl.InfoDevicePreferredVectorWidthHalf, cl.InfoDeviceNativeVectorWidthChar, cl.InfoDeviceNativeVectorWidthShort,
			cl.InfoDeviceNativeVectorWidthInt, cl.InfoDeviceNativeVectorWidthLong, cl.InfoDeviceNativeVectorWidthFloat,
			cl.InfoDeviceNativeVectorWidthDouble, cl.InfoDeviceNativeVectorWidthHalf, cl.InfoDeviceMaxClockFrequency,
			cl.InfoDeviceAddressBits, cl.InfoDeviceMaxReadImageArgs, cl.InfoDeviceMaxWriteImageArgs, cl.InfoDeviceMaxSamplers,
			cl.InfoDeviceMemBaseAddrAlign, cl.InfoDeviceMinDataTypeAlignSize, cl.InfoDeviceGlobalMemCacheType,
			cl.InfoDeviceGlobalMemCachelineSize, cl.InfoDeviceMaxConstantArgs, cl.InfoDeviceLocalMemType),
		infos(int64Shape, nil, cl.InfoDeviceType, cl.InfoDeviceMaxMemAllocSize, cl.InfoDeviceSingleFPConfig,
			cl.InfoDeviceGlobalMemCacheSize, cl.InfoDeviceGlobalMemSize, cl.InfoDeviceMaxConstantBufferSize,
			cl.InfoDeviceLocalMemSize, cl.InfoDeviceExecutionCapabilities, cl.InfoDeviceQueueProperties),
		infos(wordShape, nil, cl.InfoDeviceMaxWorkGroupSize, cl.InfoDeviceImage2DMaxWidth, cl.InfoDeviceImage2DMaxHeight,
			cl.InfoDeviceImage3DMaxWidth, cl.InfoDeviceImage3DMaxHeight, cl.InfoDeviceImage3DMaxDepth,
			cl.InfoDeviceMaxParameterSize, cl.InfoDeviceProfilingTimerResolution, cl.InfoDevicePlatform),
		infos(wordsShape, nil, cl.InfoDeviceMaxWorkItemSizes),
		infos(textShape, nil, cl.InfoDeviceName, cl.InfoDeviceVendor, cl.InfoDriverVersion, cl.InfoDeviceProfile,
			cl.InfoDeviceVersion, cl.InfoDeviceOpenclCVersion, cl.InfoDeviceExtensions),
		booleanQueries,

		infos(int32Shape, cl12, cl.InfoDevicePartitionMaxSubDevices, cl.InfoDeviceReferenceCount),
		infos(int64Shape, cl12, cl.InfoDeviceDoubleFPConfig, cl.InfoDevicePartitionAffinityDomain),
		infos(wordShape, cl12, cl.InfoDeviceImageMaxBufferSize, cl.InfoDeviceImageMaxArraySize, cl.InfoDevicePrintfBufferSize,
			cl.InfoDeviceParentDevice),
		infos(wordsShape, cl12, cl.InfoDevicePartitionProperties, cl.InfoDevicePartitionType),
		infos(textShape, cl12, cl.InfoDeviceBuiltInKernels),

		infos(int32Shape, cl20, cl.InfoDeviceImagePitchAlignment, cl.InfoDeviceImageBaseAddressAlignment,
			cl.InfoDeviceMaxReadWriteImageArgs, cl.InfoDeviceQueueOnDevicePreferredSize, cl.InfoDeviceQueueOnDeviceMaxSize,
			cl.InfoDeviceMaxOnDeviceQueues, cl.InfoDeviceMaxOnDeviceEvents, cl.InfoDeviceMaxPipeArgs,
			cl.InfoDevicePipeMaxActiveReservations, cl.InfoDevicePipeMaxPacketSize, cl.InfoDevicePreferredPlatformAtomicAlignment,
			cl.InfoDevicePreferredGlobalAtomicAlignment, cl.InfoDevicePreferredLocalAtomicAlignment),
		infos(int64Shape, cl20, cl.InfoDeviceQueueOnDeviceProperties, cl.InfoDeviceSVMCapabilities),
		infos(wordShape, cl20, cl.InfoDeviceMaxGlobalVariableSize, cl.InfoDeviceGlobalVariablePreferredTotalSize),

		infos(int32Shape, cl21, cl.InfoDeviceMaxNumSubGroups),
		infos(textShape, cl21, cl.InfoDeviceILVersion),

		infos(int32Shape, cl30, cl.InfoDeviceNumericVersion),
		infos(int64Shape, cl30, cl.InfoDeviceAtomicMemoryCapabilities, cl.InfoDeviceAtomicFenceCapabilities, cl.InfoDeviceDeviceEnqueueCapabilities),
		infos(wordShape, cl30, cl.InfoDevicePreferredWorkGroupSizeMultiple),
		infos(nameVersionsShape, cl30, cl.InfoDeviceExtensionsWithVersion, cl.InfoDeviceIlsWithVersion,
			cl.InfoDeviceBuiltInKernelsWithVersion, cl.InfoDeviceOpenclCAllVersions, cl.InfoDeviceOpenclCFeatures),
		infos(textShape, cl30, cl.InfoDeviceLatestConformanceVersionPassed),

		infos(shape{size: 16}, cl31, cl.InfoDeviceUUID, cl.InfoDriverUUID),
		infos(shape{size: 8, undefined: true}, cl31, cl.InfoDeviceLUID),
		infos(shape{size: 4, undefined: true}, cl31, cl.InfoDeviceNodeMask),
		infos(int64Shape, cl31, cl.InfoDeviceIntegerDotProductCapabilities),
		infos(shape{size: 24}, cl31, cl.InfoDeviceIntegerDotProductAccelerationProperties8bit,
			cl.InfoDeviceIntegerDotProductAccelerationProperties4x8bitPacked),
		infos(wordsShape, cl31, cl.InfoDeviceSPIRVExtendedInstructionSets, cl.InfoDeviceSPIRVExtensions),
		infos(arrayOf(4), cl31, cl.InfoDeviceSPIRVCapabilities),
	),
}

var _ = add(deviceInfo.tests()...)

var booleanQuery = queryAxis(booleanQueries, deviceInfo.prefix)

var _ = add(harness.Test{
	Name: "device_booleans",
	Rule: harness.Rule{Call: "clGetDeviceInfo", Text: "gives CL_TRUE or CL_FALSE for a cl_bool"},
	Axes: harness.Axes{booleanQuery},
	Run:  func(t *harness.T) { queries.Expect[uint32](t, ofDevice(t, booleanQuery.Of(t).name), 0, 1) },
})
