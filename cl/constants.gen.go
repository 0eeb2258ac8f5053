// Code generated from the Khronos OpenCL headers by internal/generate. DO NOT EDIT.

package cl

// Error is Error Codes.
type Error int32

const (
	Success                               Error = 0
	ErrDeviceNotFound                     Error = -1
	ErrDeviceNotAvailable                 Error = -2
	ErrCompilerNotAvailable               Error = -3
	ErrMemObjectAllocationFailure         Error = -4
	ErrOutOfResources                     Error = -5
	ErrOutOfHostMemory                    Error = -6
	ErrProfilingInfoNotAvailable          Error = -7
	ErrMemCopyOverlap                     Error = -8
	ErrImageFormatMismatch                Error = -9
	ErrImageFormatNotSupported            Error = -10
	ErrBuildProgramFailure                Error = -11
	ErrMapFailure                         Error = -12
	ErrMisalignedSubBufferOffset          Error = -13
	ErrExecStatusErrorForEventsInWaitList Error = -14
	ErrCompileProgramFailure              Error = -15
	ErrLinkerNotAvailable                 Error = -16
	ErrLinkProgramFailure                 Error = -17
	ErrDevicePartitionFailed              Error = -18
	ErrKernelArgInfoNotAvailable          Error = -19
	ErrInvalidValue                       Error = -30
	ErrInvalidDeviceType                  Error = -31
	ErrInvalidPlatform                    Error = -32
	ErrInvalidDevice                      Error = -33
	ErrInvalidContext                     Error = -34
	ErrInvalidQueueProperties             Error = -35
	ErrInvalidCommandQueue                Error = -36
	ErrInvalidHostPtr                     Error = -37
	ErrInvalidMemObject                   Error = -38
	ErrInvalidImageFormatDescriptor       Error = -39
	ErrInvalidImageSize                   Error = -40
	ErrInvalidSampler                     Error = -41
	ErrInvalidBinary                      Error = -42
	ErrInvalidBuildOptions                Error = -43
	ErrInvalidProgram                     Error = -44
	ErrInvalidProgramExecutable           Error = -45
	ErrInvalidKernelName                  Error = -46
	ErrInvalidKernelDefinition            Error = -47
	ErrInvalidKernel                      Error = -48
	ErrInvalidArgIndex                    Error = -49
	ErrInvalidArgValue                    Error = -50
	ErrInvalidArgSize                     Error = -51
	ErrInvalidKernelArgs                  Error = -52
	ErrInvalidWorkDimension               Error = -53
	ErrInvalidWorkGroupSize               Error = -54
	ErrInvalidWorkItemSize                Error = -55
	ErrInvalidGlobalOffset                Error = -56
	ErrInvalidEventWaitList               Error = -57
	ErrInvalidEvent                       Error = -58
	ErrInvalidOperation                   Error = -59
	ErrInvalidGLObject                    Error = -60
	ErrInvalidBufferSize                  Error = -61
	ErrInvalidMipLevel                    Error = -62
	ErrInvalidGlobalWorkSize              Error = -63
	ErrInvalidProperty                    Error = -64
	ErrInvalidImageDescriptor             Error = -65
	ErrInvalidCompilerOptions             Error = -66
	ErrInvalidLinkerOptions               Error = -67
	ErrInvalidDevicePartitionCount        Error = -68
	ErrInvalidPipeSize                    Error = -69
	ErrInvalidDeviceQueue                 Error = -70
	ErrInvalidSpecID                      Error = -71
	ErrMaxSizeRestrictionExceeded         Error = -72
	ErrPlatformNotFoundKHR                Error = -1001
)

var enumError = &Enum{"Error Codes", false, []Constant{
	{"CL_SUCCESS", 0},
	{"CL_DEVICE_NOT_FOUND", -1},
	{"CL_DEVICE_NOT_AVAILABLE", -2},
	{"CL_COMPILER_NOT_AVAILABLE", -3},
	{"CL_MEM_OBJECT_ALLOCATION_FAILURE", -4},
	{"CL_OUT_OF_RESOURCES", -5},
	{"CL_OUT_OF_HOST_MEMORY", -6},
	{"CL_PROFILING_INFO_NOT_AVAILABLE", -7},
	{"CL_MEM_COPY_OVERLAP", -8},
	{"CL_IMAGE_FORMAT_MISMATCH", -9},
	{"CL_IMAGE_FORMAT_NOT_SUPPORTED", -10},
	{"CL_BUILD_PROGRAM_FAILURE", -11},
	{"CL_MAP_FAILURE", -12},
	{"CL_MISALIGNED_SUB_BUFFER_OFFSET", -13},
	{"CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", -14},
	{"CL_COMPILE_PROGRAM_FAILURE", -15},
	{"CL_LINKER_NOT_AVAILABLE", -16},
	{"CL_LINK_PROGRAM_FAILURE", -17},
	{"CL_DEVICE_PARTITION_FAILED", -18},
	{"CL_KERNEL_ARG_INFO_NOT_AVAILABLE", -19},
	{"CL_INVALID_VALUE", -30},
	{"CL_INVALID_DEVICE_TYPE", -31},
	{"CL_INVALID_PLATFORM", -32},
	{"CL_INVALID_DEVICE", -33},
	{"CL_INVALID_CONTEXT", -34},
	{"CL_INVALID_QUEUE_PROPERTIES", -35},
	{"CL_INVALID_COMMAND_QUEUE", -36},
	{"CL_INVALID_HOST_PTR", -37},
	{"CL_INVALID_MEM_OBJECT", -38},
	{"CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", -39},
	{"CL_INVALID_IMAGE_SIZE", -40},
	{"CL_INVALID_SAMPLER", -41},
	{"CL_INVALID_BINARY", -42},
	{"CL_INVALID_BUILD_OPTIONS", -43},
	{"CL_INVALID_PROGRAM", -44},
	{"CL_INVALID_PROGRAM_EXECUTABLE", -45},
	{"CL_INVALID_KERNEL_NAME", -46},
	{"CL_INVALID_KERNEL_DEFINITION", -47},
	{"CL_INVALID_KERNEL", -48},
	{"CL_INVALID_ARG_INDEX", -49},
	{"CL_INVALID_ARG_VALUE", -50},
	{"CL_INVALID_ARG_SIZE", -51},
	{"CL_INVALID_KERNEL_ARGS", -52},
	{"CL_INVALID_WORK_DIMENSION", -53},
	{"CL_INVALID_WORK_GROUP_SIZE", -54},
	{"CL_INVALID_WORK_ITEM_SIZE", -55},
	{"CL_INVALID_GLOBAL_OFFSET", -56},
	{"CL_INVALID_EVENT_WAIT_LIST", -57},
	{"CL_INVALID_EVENT", -58},
	{"CL_INVALID_OPERATION", -59},
	{"CL_INVALID_GL_OBJECT", -60},
	{"CL_INVALID_BUFFER_SIZE", -61},
	{"CL_INVALID_MIP_LEVEL", -62},
	{"CL_INVALID_GLOBAL_WORK_SIZE", -63},
	{"CL_INVALID_PROPERTY", -64},
	{"CL_INVALID_IMAGE_DESCRIPTOR", -65},
	{"CL_INVALID_COMPILER_OPTIONS", -66},
	{"CL_INVALID_LINKER_OPTIONS", -67},
	{"CL_INVALID_DEVICE_PARTITION_COUNT", -68},
	{"CL_INVALID_PIPE_SIZE", -69},
	{"CL_INVALID_DEVICE_QUEUE", -70},
	{"CL_INVALID_SPEC_ID", -71},
	{"CL_MAX_SIZE_RESTRICTION_EXCEEDED", -72},
	{"CL_PLATFORM_NOT_FOUND_KHR", -1001},
}}

func (Error) Enum() *Enum      { return enumError }
func (v Error) String() string { return enumError.Name(int64(v)) }

// PlatformInfo is cl_platform_info.
type PlatformInfo uint32

const (
	InfoPlatformProfile               PlatformInfo = 0x0900
	InfoPlatformVersion               PlatformInfo = 0x0901
	InfoPlatformName                  PlatformInfo = 0x0902
	InfoPlatformVendor                PlatformInfo = 0x0903
	InfoPlatformExtensions            PlatformInfo = 0x0904
	InfoPlatformHostTimerResolution   PlatformInfo = 0x0905
	InfoPlatformNumericVersion        PlatformInfo = 0x0906
	InfoPlatformExtensionsWithVersion PlatformInfo = 0x0907
)

var enumPlatformInfo = &Enum{"cl_platform_info", false, []Constant{
	{"CL_PLATFORM_PROFILE", 0x0900},
	{"CL_PLATFORM_VERSION", 0x0901},
	{"CL_PLATFORM_NAME", 0x0902},
	{"CL_PLATFORM_VENDOR", 0x0903},
	{"CL_PLATFORM_EXTENSIONS", 0x0904},
	{"CL_PLATFORM_HOST_TIMER_RESOLUTION", 0x0905},
	{"CL_PLATFORM_NUMERIC_VERSION", 0x0906},
	{"CL_PLATFORM_EXTENSIONS_WITH_VERSION", 0x0907},
}}

func (PlatformInfo) Enum() *Enum      { return enumPlatformInfo }
func (v PlatformInfo) String() string { return enumPlatformInfo.Name(int64(v)) }

// DeviceType is cl_device_type.
type DeviceType uint64

const (
	DeviceTypeDefault     DeviceType = (1 << 0)
	DeviceTypeCPU         DeviceType = (1 << 1)
	DeviceTypeGPU         DeviceType = (1 << 2)
	DeviceTypeAccelerator DeviceType = (1 << 3)
	DeviceTypeCustom      DeviceType = (1 << 4)
	DeviceTypeAll         DeviceType = 0xFFFFFFFF
)

var enumDeviceType = &Enum{"cl_device_type", true, []Constant{
	{"CL_DEVICE_TYPE_DEFAULT", (1 << 0)},
	{"CL_DEVICE_TYPE_CPU", (1 << 1)},
	{"CL_DEVICE_TYPE_GPU", (1 << 2)},
	{"CL_DEVICE_TYPE_ACCELERATOR", (1 << 3)},
	{"CL_DEVICE_TYPE_CUSTOM", (1 << 4)},
	{"CL_DEVICE_TYPE_ALL", 0xFFFFFFFF},
}}

func (DeviceType) Enum() *Enum      { return enumDeviceType }
func (v DeviceType) String() string { return enumDeviceType.Name(int64(v)) }

// DeviceInfo is cl_device_info.
type DeviceInfo uint32

const (
	InfoDeviceType                                                DeviceInfo = 0x1000
	InfoDeviceVendorID                                            DeviceInfo = 0x1001
	InfoDeviceMaxComputeUnits                                     DeviceInfo = 0x1002
	InfoDeviceMaxWorkItemDimensions                               DeviceInfo = 0x1003
	InfoDeviceMaxWorkGroupSize                                    DeviceInfo = 0x1004
	InfoDeviceMaxWorkItemSizes                                    DeviceInfo = 0x1005
	InfoDeviceMaxWorkGroupSizes                                   DeviceInfo = 0x1005
	InfoDevicePreferredVectorWidthChar                            DeviceInfo = 0x1006
	InfoDevicePreferredVectorWidthShort                           DeviceInfo = 0x1007
	InfoDevicePreferredVectorWidthInt                             DeviceInfo = 0x1008
	InfoDevicePreferredVectorWidthLong                            DeviceInfo = 0x1009
	InfoDevicePreferredVectorWidthFloat                           DeviceInfo = 0x100A
	InfoDevicePreferredVectorWidthDouble                          DeviceInfo = 0x100B
	InfoDeviceMaxClockFrequency                                   DeviceInfo = 0x100C
	InfoDeviceAddressBits                                         DeviceInfo = 0x100D
	InfoDeviceMaxReadImageArgs                                    DeviceInfo = 0x100E
	InfoDeviceMaxWriteImageArgs                                   DeviceInfo = 0x100F
	InfoDeviceMaxMemAllocSize                                     DeviceInfo = 0x1010
	InfoDeviceImage2DMaxWidth                                     DeviceInfo = 0x1011
	InfoDeviceImage2DMaxHeight                                    DeviceInfo = 0x1012
	InfoDeviceImage3DMaxWidth                                     DeviceInfo = 0x1013
	InfoDeviceImage3DMaxHeight                                    DeviceInfo = 0x1014
	InfoDeviceImage3DMaxDepth                                     DeviceInfo = 0x1015
	InfoDeviceImageSupport                                        DeviceInfo = 0x1016
	InfoDeviceMaxParameterSize                                    DeviceInfo = 0x1017
	InfoDeviceMaxSamplers                                         DeviceInfo = 0x1018
	InfoDeviceMemBaseAddrAlign                                    DeviceInfo = 0x1019
	InfoDeviceMinDataTypeAlignSize                                DeviceInfo = 0x101A
	InfoDeviceSingleFPConfig                                      DeviceInfo = 0x101B
	InfoDeviceGlobalMemCacheType                                  DeviceInfo = 0x101C
	InfoDeviceGlobalMemCachelineSize                              DeviceInfo = 0x101D
	InfoDeviceGlobalMemCacheSize                                  DeviceInfo = 0x101E
	InfoDeviceGlobalMemSize                                       DeviceInfo = 0x101F
	InfoDeviceMaxConstantBufferSize                               DeviceInfo = 0x1020
	InfoDeviceMaxConstantArgs                                     DeviceInfo = 0x1021
	InfoDeviceLocalMemType                                        DeviceInfo = 0x1022
	InfoDeviceLocalMemSize                                        DeviceInfo = 0x1023
	InfoDeviceErrorCorrectionSupport                              DeviceInfo = 0x1024
	InfoDeviceProfilingTimerResolution                            DeviceInfo = 0x1025
	InfoDeviceEndianLittle                                        DeviceInfo = 0x1026
	InfoDeviceAvailable                                           DeviceInfo = 0x1027
	InfoDeviceCompilerAvailable                                   DeviceInfo = 0x1028
	InfoDeviceExecutionCapabilities                               DeviceInfo = 0x1029
	InfoDeviceQueueProperties                                     DeviceInfo = 0x102A
	InfoDeviceQueueOnHostProperties                               DeviceInfo = 0x102A
	InfoDeviceName                                                DeviceInfo = 0x102B
	InfoDeviceVendor                                              DeviceInfo = 0x102C
	InfoDriverVersion                                             DeviceInfo = 0x102D
	InfoDeviceProfile                                             DeviceInfo = 0x102E
	InfoDeviceVersion                                             DeviceInfo = 0x102F
	InfoDeviceExtensions                                          DeviceInfo = 0x1030
	InfoDevicePlatform                                            DeviceInfo = 0x1031
	InfoDeviceDoubleFPConfig                                      DeviceInfo = 0x1032
	InfoDevicePreferredVectorWidthHalf                            DeviceInfo = 0x1034
	InfoDeviceHostUnifiedMemory                                   DeviceInfo = 0x1035
	InfoDeviceNativeVectorWidthChar                               DeviceInfo = 0x1036
	InfoDeviceNativeVectorWidthShort                              DeviceInfo = 0x1037
	InfoDeviceNativeVectorWidthInt                                DeviceInfo = 0x1038
	InfoDeviceNativeVectorWidthLong                               DeviceInfo = 0x1039
	InfoDeviceNativeVectorWidthFloat                              DeviceInfo = 0x103A
	InfoDeviceNativeVectorWidthDouble                             DeviceInfo = 0x103B
	InfoDeviceNativeVectorWidthHalf                               DeviceInfo = 0x103C
	InfoDeviceOpenclCVersion                                      DeviceInfo = 0x103D
	InfoDeviceLinkerAvailable                                     DeviceInfo = 0x103E
	InfoDeviceBuiltInKernels                                      DeviceInfo = 0x103F
	InfoDeviceImageMaxBufferSize                                  DeviceInfo = 0x1040
	InfoDeviceImageMaxArraySize                                   DeviceInfo = 0x1041
	InfoDeviceParentDevice                                        DeviceInfo = 0x1042
	InfoDevicePartitionMaxSubDevices                              DeviceInfo = 0x1043
	InfoDevicePartitionProperties                                 DeviceInfo = 0x1044
	InfoDevicePartitionAffinityDomain                             DeviceInfo = 0x1045
	InfoDevicePartitionType                                       DeviceInfo = 0x1046
	InfoDeviceReferenceCount                                      DeviceInfo = 0x1047
	InfoDevicePreferredInteropUserSync                            DeviceInfo = 0x1048
	InfoDevicePrintfBufferSize                                    DeviceInfo = 0x1049
	InfoDeviceImagePitchAlignment                                 DeviceInfo = 0x104A
	InfoDeviceImageBaseAddressAlignment                           DeviceInfo = 0x104B
	InfoDeviceMaxReadWriteImageArgs                               DeviceInfo = 0x104C
	InfoDeviceMaxGlobalVariableSize                               DeviceInfo = 0x104D
	InfoDeviceQueueOnDeviceProperties                             DeviceInfo = 0x104E
	InfoDeviceQueueOnDevicePreferredSize                          DeviceInfo = 0x104F
	InfoDeviceQueueOnDeviceMaxSize                                DeviceInfo = 0x1050
	InfoDeviceMaxOnDeviceQueues                                   DeviceInfo = 0x1051
	InfoDeviceMaxOnDeviceEvents                                   DeviceInfo = 0x1052
	InfoDeviceSVMCapabilities                                     DeviceInfo = 0x1053
	InfoDeviceGlobalVariablePreferredTotalSize                    DeviceInfo = 0x1054
	InfoDeviceMaxPipeArgs                                         DeviceInfo = 0x1055
	InfoDevicePipeMaxActiveReservations                           DeviceInfo = 0x1056
	InfoDevicePipeMaxPacketSize                                   DeviceInfo = 0x1057
	InfoDevicePreferredPlatformAtomicAlignment                    DeviceInfo = 0x1058
	InfoDevicePreferredGlobalAtomicAlignment                      DeviceInfo = 0x1059
	InfoDevicePreferredLocalAtomicAlignment                       DeviceInfo = 0x105A
	InfoDeviceILVersion                                           DeviceInfo = 0x105B
	InfoDeviceMaxNumSubGroups                                     DeviceInfo = 0x105C
	InfoDeviceSubGroupIndependentForwardProgress                  DeviceInfo = 0x105D
	InfoDeviceNumericVersion                                      DeviceInfo = 0x105E
	InfoDeviceExtensionsWithVersion                               DeviceInfo = 0x1060
	InfoDeviceIlsWithVersion                                      DeviceInfo = 0x1061
	InfoDeviceBuiltInKernelsWithVersion                           DeviceInfo = 0x1062
	InfoDeviceAtomicMemoryCapabilities                            DeviceInfo = 0x1063
	InfoDeviceAtomicFenceCapabilities                             DeviceInfo = 0x1064
	InfoDeviceNonUniformWorkGroupSupport                          DeviceInfo = 0x1065
	InfoDeviceOpenclCAllVersions                                  DeviceInfo = 0x1066
	InfoDevicePreferredWorkGroupSizeMultiple                      DeviceInfo = 0x1067
	InfoDeviceWorkGroupCollectiveFunctionsSupport                 DeviceInfo = 0x1068
	InfoDeviceGenericAddressSpaceSupport                          DeviceInfo = 0x1069
	InfoDeviceUUID                                                DeviceInfo = 0x106A
	InfoDriverUUID                                                DeviceInfo = 0x106B
	InfoDeviceLUIDValid                                           DeviceInfo = 0x106C
	InfoDeviceLUID                                                DeviceInfo = 0x106D
	InfoDeviceNodeMask                                            DeviceInfo = 0x106E
	InfoDeviceOpenclCFeatures                                     DeviceInfo = 0x106F
	InfoDeviceDeviceEnqueueCapabilities                           DeviceInfo = 0x1070
	InfoDevicePipeSupport                                         DeviceInfo = 0x1071
	InfoDeviceLatestConformanceVersionPassed                      DeviceInfo = 0x1072
	InfoDeviceIntegerDotProductCapabilities                       DeviceInfo = 0x1073
	InfoDeviceIntegerDotProductAccelerationProperties8bit         DeviceInfo = 0x1074
	InfoDeviceIntegerDotProductAccelerationProperties4x8bitPacked DeviceInfo = 0x1075
	InfoDeviceSPIRVExtendedInstructionSets                        DeviceInfo = 0x12B9
	InfoDeviceSPIRVExtensions                                     DeviceInfo = 0x12BA
	InfoDeviceSPIRVCapabilities                                   DeviceInfo = 0x12BB
	InfoDeviceHalfFPConfig                                        DeviceInfo = 0x1033
)

var enumDeviceInfo = &Enum{"cl_device_info", false, []Constant{
	{"CL_DEVICE_TYPE", 0x1000},
	{"CL_DEVICE_VENDOR_ID", 0x1001},
	{"CL_DEVICE_MAX_COMPUTE_UNITS", 0x1002},
	{"CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS", 0x1003},
	{"CL_DEVICE_MAX_WORK_GROUP_SIZE", 0x1004},
	{"CL_DEVICE_MAX_WORK_ITEM_SIZES", 0x1005},
	{"CL_DEVICE_MAX_WORK_GROUP_SIZES", 0x1005},
	{"CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR", 0x1006},
	{"CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT", 0x1007},
	{"CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT", 0x1008},
	{"CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG", 0x1009},
	{"CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT", 0x100A},
	{"CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE", 0x100B},
	{"CL_DEVICE_MAX_CLOCK_FREQUENCY", 0x100C},
	{"CL_DEVICE_ADDRESS_BITS", 0x100D},
	{"CL_DEVICE_MAX_READ_IMAGE_ARGS", 0x100E},
	{"CL_DEVICE_MAX_WRITE_IMAGE_ARGS", 0x100F},
	{"CL_DEVICE_MAX_MEM_ALLOC_SIZE", 0x1010},
	{"CL_DEVICE_IMAGE2D_MAX_WIDTH", 0x1011},
	{"CL_DEVICE_IMAGE2D_MAX_HEIGHT", 0x1012},
	{"CL_DEVICE_IMAGE3D_MAX_WIDTH", 0x1013},
	{"CL_DEVICE_IMAGE3D_MAX_HEIGHT", 0x1014},
	{"CL_DEVICE_IMAGE3D_MAX_DEPTH", 0x1015},
	{"CL_DEVICE_IMAGE_SUPPORT", 0x1016},
	{"CL_DEVICE_MAX_PARAMETER_SIZE", 0x1017},
	{"CL_DEVICE_MAX_SAMPLERS", 0x1018},
	{"CL_DEVICE_MEM_BASE_ADDR_ALIGN", 0x1019},
	{"CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE", 0x101A},
	{"CL_DEVICE_SINGLE_FP_CONFIG", 0x101B},
	{"CL_DEVICE_GLOBAL_MEM_CACHE_TYPE", 0x101C},
	{"CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE", 0x101D},
	{"CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", 0x101E},
	{"CL_DEVICE_GLOBAL_MEM_SIZE", 0x101F},
	{"CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", 0x1020},
	{"CL_DEVICE_MAX_CONSTANT_ARGS", 0x1021},
	{"CL_DEVICE_LOCAL_MEM_TYPE", 0x1022},
	{"CL_DEVICE_LOCAL_MEM_SIZE", 0x1023},
	{"CL_DEVICE_ERROR_CORRECTION_SUPPORT", 0x1024},
	{"CL_DEVICE_PROFILING_TIMER_RESOLUTION", 0x1025},
	{"CL_DEVICE_ENDIAN_LITTLE", 0x1026},
	{"CL_DEVICE_AVAILABLE", 0x1027},
	{"CL_DEVICE_COMPILER_AVAILABLE", 0x1028},
	{"CL_DEVICE_EXECUTION_CAPABILITIES", 0x1029},
	{"CL_DEVICE_QUEUE_PROPERTIES", 0x102A},
	{"CL_DEVICE_QUEUE_ON_HOST_PROPERTIES", 0x102A},
	{"CL_DEVICE_NAME", 0x102B},
	{"CL_DEVICE_VENDOR", 0x102C},
	{"CL_DRIVER_VERSION", 0x102D},
	{"CL_DEVICE_PROFILE", 0x102E},
	{"CL_DEVICE_VERSION", 0x102F},
	{"CL_DEVICE_EXTENSIONS", 0x1030},
	{"CL_DEVICE_PLATFORM", 0x1031},
	{"CL_DEVICE_DOUBLE_FP_CONFIG", 0x1032},
	{"CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF", 0x1034},
	{"CL_DEVICE_HOST_UNIFIED_MEMORY", 0x1035},
	{"CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR", 0x1036},
	{"CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT", 0x1037},
	{"CL_DEVICE_NATIVE_VECTOR_WIDTH_INT", 0x1038},
	{"CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG", 0x1039},
	{"CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT", 0x103A},
	{"CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE", 0x103B},
	{"CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF", 0x103C},
	{"CL_DEVICE_OPENCL_C_VERSION", 0x103D},
	{"CL_DEVICE_LINKER_AVAILABLE", 0x103E},
	{"CL_DEVICE_BUILT_IN_KERNELS", 0x103F},
	{"CL_DEVICE_IMAGE_MAX_BUFFER_SIZE", 0x1040},
	{"CL_DEVICE_IMAGE_MAX_ARRAY_SIZE", 0x1041},
	{"CL_DEVICE_PARENT_DEVICE", 0x1042},
	{"CL_DEVICE_PARTITION_MAX_SUB_DEVICES", 0x1043},
	{"CL_DEVICE_PARTITION_PROPERTIES", 0x1044},
	{"CL_DEVICE_PARTITION_AFFINITY_DOMAIN", 0x1045},
	{"CL_DEVICE_PARTITION_TYPE", 0x1046},
	{"CL_DEVICE_REFERENCE_COUNT", 0x1047},
	{"CL_DEVICE_PREFERRED_INTEROP_USER_SYNC", 0x1048},
	{"CL_DEVICE_PRINTF_BUFFER_SIZE", 0x1049},
	{"CL_DEVICE_IMAGE_PITCH_ALIGNMENT", 0x104A},
	{"CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT", 0x104B},
	{"CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS", 0x104C},
	{"CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE", 0x104D},
	{"CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES", 0x104E},
	{"CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE", 0x104F},
	{"CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE", 0x1050},
	{"CL_DEVICE_MAX_ON_DEVICE_QUEUES", 0x1051},
	{"CL_DEVICE_MAX_ON_DEVICE_EVENTS", 0x1052},
	{"CL_DEVICE_SVM_CAPABILITIES", 0x1053},
	{"CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE", 0x1054},
	{"CL_DEVICE_MAX_PIPE_ARGS", 0x1055},
	{"CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS", 0x1056},
	{"CL_DEVICE_PIPE_MAX_PACKET_SIZE", 0x1057},
	{"CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT", 0x1058},
	{"CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT", 0x1059},
	{"CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT", 0x105A},
	{"CL_DEVICE_IL_VERSION", 0x105B},
	{"CL_DEVICE_MAX_NUM_SUB_GROUPS", 0x105C},
	{"CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS", 0x105D},
	{"CL_DEVICE_NUMERIC_VERSION", 0x105E},
	{"CL_DEVICE_EXTENSIONS_WITH_VERSION", 0x1060},
	{"CL_DEVICE_ILS_WITH_VERSION", 0x1061},
	{"CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION", 0x1062},
	{"CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES", 0x1063},
	{"CL_DEVICE_ATOMIC_FENCE_CAPABILITIES", 0x1064},
	{"CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT", 0x1065},
	{"CL_DEVICE_OPENCL_C_ALL_VERSIONS", 0x1066},
	{"CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", 0x1067},
	{"CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT", 0x1068},
	{"CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT", 0x1069},
	{"CL_DEVICE_UUID", 0x106A},
	{"CL_DRIVER_UUID", 0x106B},
	{"CL_DEVICE_LUID_VALID", 0x106C},
	{"CL_DEVICE_LUID", 0x106D},
	{"CL_DEVICE_NODE_MASK", 0x106E},
	{"CL_DEVICE_OPENCL_C_FEATURES", 0x106F},
	{"CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES", 0x1070},
	{"CL_DEVICE_PIPE_SUPPORT", 0x1071},
	{"CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED", 0x1072},
	{"CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES", 0x1073},
	{"CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT", 0x1074},
	{"CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED", 0x1075},
	{"CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS", 0x12B9},
	{"CL_DEVICE_SPIRV_EXTENSIONS", 0x12BA},
	{"CL_DEVICE_SPIRV_CAPABILITIES", 0x12BB},
	{"CL_DEVICE_HALF_FP_CONFIG", 0x1033},
}}

func (DeviceInfo) Enum() *Enum      { return enumDeviceInfo }
func (v DeviceInfo) String() string { return enumDeviceInfo.Name(int64(v)) }

// FPConfig is cl_device_fp_config.
type FPConfig uint64

const (
	FPDenorm                     FPConfig = (1 << 0)
	FPInfNan                     FPConfig = (1 << 1)
	FPRoundToNearest             FPConfig = (1 << 2)
	FPRoundToZero                FPConfig = (1 << 3)
	FPRoundToInf                 FPConfig = (1 << 4)
	FPFMA                        FPConfig = (1 << 5)
	FPSoftFloat                  FPConfig = (1 << 6)
	FPCorrectlyRoundedDivideSqrt FPConfig = (1 << 7)
)

var enumFPConfig = &Enum{"cl_device_fp_config", true, []Constant{
	{"CL_FP_DENORM", (1 << 0)},
	{"CL_FP_INF_NAN", (1 << 1)},
	{"CL_FP_ROUND_TO_NEAREST", (1 << 2)},
	{"CL_FP_ROUND_TO_ZERO", (1 << 3)},
	{"CL_FP_ROUND_TO_INF", (1 << 4)},
	{"CL_FP_FMA", (1 << 5)},
	{"CL_FP_SOFT_FLOAT", (1 << 6)},
	{"CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT", (1 << 7)},
}}

func (FPConfig) Enum() *Enum      { return enumFPConfig }
func (v FPConfig) String() string { return enumFPConfig.Name(int64(v)) }

// CacheType is cl_device_mem_cache_type.
type CacheType uint32

const (
	CacheNone           CacheType = 0x0
	CacheReadOnlyCache  CacheType = 0x1
	CacheReadWriteCache CacheType = 0x2
)

var enumCacheType = &Enum{"cl_device_mem_cache_type", false, []Constant{
	{"CL_NONE", 0x0},
	{"CL_READ_ONLY_CACHE", 0x1},
	{"CL_READ_WRITE_CACHE", 0x2},
}}

func (CacheType) Enum() *Enum      { return enumCacheType }
func (v CacheType) String() string { return enumCacheType.Name(int64(v)) }

// LocalMemType is cl_device_local_mem_type.
type LocalMemType uint32

const (
	LocalMemLocal  LocalMemType = 0x1
	LocalMemGlobal LocalMemType = 0x2
)

var enumLocalMemType = &Enum{"cl_device_local_mem_type", false, []Constant{
	{"CL_LOCAL", 0x1},
	{"CL_GLOBAL", 0x2},
}}

func (LocalMemType) Enum() *Enum      { return enumLocalMemType }
func (v LocalMemType) String() string { return enumLocalMemType.Name(int64(v)) }

// ExecCapabilities is cl_device_exec_capabilities.
type ExecCapabilities uint64

const (
	ExecKernel       ExecCapabilities = (1 << 0)
	ExecNativeKernel ExecCapabilities = (1 << 1)
)

var enumExecCapabilities = &Enum{"cl_device_exec_capabilities", true, []Constant{
	{"CL_EXEC_KERNEL", (1 << 0)},
	{"CL_EXEC_NATIVE_KERNEL", (1 << 1)},
}}

func (ExecCapabilities) Enum() *Enum      { return enumExecCapabilities }
func (v ExecCapabilities) String() string { return enumExecCapabilities.Name(int64(v)) }

// QueueMode is cl_command_queue_properties.
type QueueMode uint64

const (
	QueueOutOfOrderExecModeEnable QueueMode = (1 << 0)
	QueueProfilingEnable          QueueMode = (1 << 1)
	QueueOnDevice                 QueueMode = (1 << 2)
	QueueOnDeviceDefault          QueueMode = (1 << 3)
)

var enumQueueMode = &Enum{"cl_command_queue_properties", true, []Constant{
	{"CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE", (1 << 0)},
	{"CL_QUEUE_PROFILING_ENABLE", (1 << 1)},
	{"CL_QUEUE_ON_DEVICE", (1 << 2)},
	{"CL_QUEUE_ON_DEVICE_DEFAULT", (1 << 3)},
}}

func (QueueMode) Enum() *Enum      { return enumQueueMode }
func (v QueueMode) String() string { return enumQueueMode.Name(int64(v)) }

// ContextInfo is cl_context_info.
type ContextInfo uint32

const (
	InfoContextReferenceCount ContextInfo = 0x1080
	InfoContextDevices        ContextInfo = 0x1081
	InfoContextProperties     ContextInfo = 0x1082
	InfoContextNumDevices     ContextInfo = 0x1083
)

var enumContextInfo = &Enum{"cl_context_info", false, []Constant{
	{"CL_CONTEXT_REFERENCE_COUNT", 0x1080},
	{"CL_CONTEXT_DEVICES", 0x1081},
	{"CL_CONTEXT_PROPERTIES", 0x1082},
	{"CL_CONTEXT_NUM_DEVICES", 0x1083},
}}

func (ContextInfo) Enum() *Enum      { return enumContextInfo }
func (v ContextInfo) String() string { return enumContextInfo.Name(int64(v)) }

// ContextProperty is cl_context_properties.
type ContextProperty uintptr

const (
	ContextPlatform        ContextProperty = 0x1084
	ContextInteropUserSync ContextProperty = 0x1085
)

var enumContextProperty = &Enum{"cl_context_properties", false, []Constant{
	{"CL_CONTEXT_PLATFORM", 0x1084},
	{"CL_CONTEXT_INTEROP_USER_SYNC", 0x1085},
}}

func (ContextProperty) Enum() *Enum      { return enumContextProperty }
func (v ContextProperty) String() string { return enumContextProperty.Name(int64(v)) }

// PartitionProperty is cl_device_partition_property.
type PartitionProperty uintptr

const (
	DevicePartitionEqually          PartitionProperty = 0x1086
	DevicePartitionByCounts         PartitionProperty = 0x1087
	DevicePartitionByCountsListEnd  PartitionProperty = 0x0
	DevicePartitionByAffinityDomain PartitionProperty = 0x1088
)

var enumPartitionProperty = &Enum{"cl_device_partition_property", false, []Constant{
	{"CL_DEVICE_PARTITION_EQUALLY", 0x1086},
	{"CL_DEVICE_PARTITION_BY_COUNTS", 0x1087},
	{"CL_DEVICE_PARTITION_BY_COUNTS_LIST_END", 0x0},
	{"CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN", 0x1088},
}}

func (PartitionProperty) Enum() *Enum      { return enumPartitionProperty }
func (v PartitionProperty) String() string { return enumPartitionProperty.Name(int64(v)) }

// AffinityDomain is cl_device_affinity_domain.
type AffinityDomain uint64

const (
	DeviceAffinityDomainNuma              AffinityDomain = (1 << 0)
	DeviceAffinityDomainL4Cache           AffinityDomain = (1 << 1)
	DeviceAffinityDomainL3Cache           AffinityDomain = (1 << 2)
	DeviceAffinityDomainL2Cache           AffinityDomain = (1 << 3)
	DeviceAffinityDomainL1Cache           AffinityDomain = (1 << 4)
	DeviceAffinityDomainNextPartitionable AffinityDomain = (1 << 5)
)

var enumAffinityDomain = &Enum{"cl_device_affinity_domain", true, []Constant{
	{"CL_DEVICE_AFFINITY_DOMAIN_NUMA", (1 << 0)},
	{"CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE", (1 << 1)},
	{"CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE", (1 << 2)},
	{"CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE", (1 << 3)},
	{"CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE", (1 << 4)},
	{"CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE", (1 << 5)},
}}

func (AffinityDomain) Enum() *Enum      { return enumAffinityDomain }
func (v AffinityDomain) String() string { return enumAffinityDomain.Name(int64(v)) }

// SVMCapabilities is cl_device_svm_capabilities.
type SVMCapabilities uint64

const (
	DeviceSVMCoarseGrainBuffer SVMCapabilities = (1 << 0)
	DeviceSVMFineGrainBuffer   SVMCapabilities = (1 << 1)
	DeviceSVMFineGrainSystem   SVMCapabilities = (1 << 2)
	DeviceSVMAtomics           SVMCapabilities = (1 << 3)
)

var enumSVMCapabilities = &Enum{"cl_device_svm_capabilities", true, []Constant{
	{"CL_DEVICE_SVM_COARSE_GRAIN_BUFFER", (1 << 0)},
	{"CL_DEVICE_SVM_FINE_GRAIN_BUFFER", (1 << 1)},
	{"CL_DEVICE_SVM_FINE_GRAIN_SYSTEM", (1 << 2)},
	{"CL_DEVICE_SVM_ATOMICS", (1 << 3)},
}}

func (SVMCapabilities) Enum() *Enum      { return enumSVMCapabilities }
func (v SVMCapabilities) String() string { return enumSVMCapabilities.Name(int64(v)) }

// QueueInfo is cl_command_queue_info.
type QueueInfo uint32

const (
	InfoQueueContext         QueueInfo = 0x1090
	InfoQueueDevice          QueueInfo = 0x1091
	InfoQueueReferenceCount  QueueInfo = 0x1092
	InfoQueueProperties      QueueInfo = 0x1093
	InfoQueueSize            QueueInfo = 0x1094
	InfoQueueDeviceDefault   QueueInfo = 0x1095
	InfoQueuePropertiesArray QueueInfo = 0x1098
)

var enumQueueInfo = &Enum{"cl_command_queue_info", false, []Constant{
	{"CL_QUEUE_CONTEXT", 0x1090},
	{"CL_QUEUE_DEVICE", 0x1091},
	{"CL_QUEUE_REFERENCE_COUNT", 0x1092},
	{"CL_QUEUE_PROPERTIES", 0x1093},
	{"CL_QUEUE_SIZE", 0x1094},
	{"CL_QUEUE_DEVICE_DEFAULT", 0x1095},
	{"CL_QUEUE_PROPERTIES_ARRAY", 0x1098},
}}

func (QueueInfo) Enum() *Enum      { return enumQueueInfo }
func (v QueueInfo) String() string { return enumQueueInfo.Name(int64(v)) }

// MemFlags is cl_mem_flags.
type MemFlags uint64

const (
	MemReadWrite          MemFlags = (1 << 0)
	MemWriteOnly          MemFlags = (1 << 1)
	MemReadOnly           MemFlags = (1 << 2)
	MemUseHostPtr         MemFlags = (1 << 3)
	MemAllocHostPtr       MemFlags = (1 << 4)
	MemCopyHostPtr        MemFlags = (1 << 5)
	MemHostWriteOnly      MemFlags = (1 << 7)
	MemHostReadOnly       MemFlags = (1 << 8)
	MemHostNoAccess       MemFlags = (1 << 9)
	MemSVMFineGrainBuffer MemFlags = (1 << 10)
	MemSVMAtomics         MemFlags = (1 << 11)
	MemKernelReadAndWrite MemFlags = (1 << 12)
	MemImmutableEXT       MemFlags = (1 << 6)
)

var enumMemFlags = &Enum{"cl_mem_flags", true, []Constant{
	{"CL_MEM_READ_WRITE", (1 << 0)},
	{"CL_MEM_WRITE_ONLY", (1 << 1)},
	{"CL_MEM_READ_ONLY", (1 << 2)},
	{"CL_MEM_USE_HOST_PTR", (1 << 3)},
	{"CL_MEM_ALLOC_HOST_PTR", (1 << 4)},
	{"CL_MEM_COPY_HOST_PTR", (1 << 5)},
	{"CL_MEM_HOST_WRITE_ONLY", (1 << 7)},
	{"CL_MEM_HOST_READ_ONLY", (1 << 8)},
	{"CL_MEM_HOST_NO_ACCESS", (1 << 9)},
	{"CL_MEM_SVM_FINE_GRAIN_BUFFER", (1 << 10)},
	{"CL_MEM_SVM_ATOMICS", (1 << 11)},
	{"CL_MEM_KERNEL_READ_AND_WRITE", (1 << 12)},
	{"CL_MEM_IMMUTABLE_EXT", (1 << 6)},
}}

func (MemFlags) Enum() *Enum      { return enumMemFlags }
func (v MemFlags) String() string { return enumMemFlags.Name(int64(v)) }

// MigrationFlags is cl_mem_migration_flags.
type MigrationFlags uint64

const (
	MigrateMemObjectHost             MigrationFlags = (1 << 0)
	MigrateMemObjectContentUndefined MigrationFlags = (1 << 1)
)

var enumMigrationFlags = &Enum{"cl_mem_migration_flags", true, []Constant{
	{"CL_MIGRATE_MEM_OBJECT_HOST", (1 << 0)},
	{"CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED", (1 << 1)},
}}

func (MigrationFlags) Enum() *Enum      { return enumMigrationFlags }
func (v MigrationFlags) String() string { return enumMigrationFlags.Name(int64(v)) }

// ChannelOrder is cl_channel_order.
type ChannelOrder uint32

const (
	OrderR            ChannelOrder = 0x10B0
	OrderA            ChannelOrder = 0x10B1
	OrderRG           ChannelOrder = 0x10B2
	OrderRA           ChannelOrder = 0x10B3
	OrderRGB          ChannelOrder = 0x10B4
	OrderRGBA         ChannelOrder = 0x10B5
	OrderBGRA         ChannelOrder = 0x10B6
	OrderARGB         ChannelOrder = 0x10B7
	OrderIntensity    ChannelOrder = 0x10B8
	OrderLuminance    ChannelOrder = 0x10B9
	OrderRx           ChannelOrder = 0x10BA
	OrderRGx          ChannelOrder = 0x10BB
	OrderRGBx         ChannelOrder = 0x10BC
	OrderDepth        ChannelOrder = 0x10BD
	OrderSRGB         ChannelOrder = 0x10BF
	OrderSRGBx        ChannelOrder = 0x10C0
	OrderSRGBA        ChannelOrder = 0x10C1
	OrderSBGRA        ChannelOrder = 0x10C2
	OrderABGR         ChannelOrder = 0x10C3
	OrderDepthStencil ChannelOrder = 0x10BE
)

var enumChannelOrder = &Enum{"cl_channel_order", false, []Constant{
	{"CL_R", 0x10B0},
	{"CL_A", 0x10B1},
	{"CL_RG", 0x10B2},
	{"CL_RA", 0x10B3},
	{"CL_RGB", 0x10B4},
	{"CL_RGBA", 0x10B5},
	{"CL_BGRA", 0x10B6},
	{"CL_ARGB", 0x10B7},
	{"CL_INTENSITY", 0x10B8},
	{"CL_LUMINANCE", 0x10B9},
	{"CL_Rx", 0x10BA},
	{"CL_RGx", 0x10BB},
	{"CL_RGBx", 0x10BC},
	{"CL_DEPTH", 0x10BD},
	{"CL_sRGB", 0x10BF},
	{"CL_sRGBx", 0x10C0},
	{"CL_sRGBA", 0x10C1},
	{"CL_sBGRA", 0x10C2},
	{"CL_ABGR", 0x10C3},
	{"CL_DEPTH_STENCIL", 0x10BE},
}}

func (ChannelOrder) Enum() *Enum      { return enumChannelOrder }
func (v ChannelOrder) String() string { return enumChannelOrder.Name(int64(v)) }

// ChannelType is cl_channel_type.
type ChannelType uint32

const (
	ChannelSnormInt8       ChannelType = 0x10D0
	ChannelSnormInt16      ChannelType = 0x10D1
	ChannelUnormInt8       ChannelType = 0x10D2
	ChannelUnormInt16      ChannelType = 0x10D3
	ChannelUnormShort565   ChannelType = 0x10D4
	ChannelUnormShort555   ChannelType = 0x10D5
	ChannelUnormInt101010  ChannelType = 0x10D6
	ChannelSignedInt8      ChannelType = 0x10D7
	ChannelSignedInt16     ChannelType = 0x10D8
	ChannelSignedInt32     ChannelType = 0x10D9
	ChannelUnsignedInt8    ChannelType = 0x10DA
	ChannelUnsignedInt16   ChannelType = 0x10DB
	ChannelUnsignedInt32   ChannelType = 0x10DC
	ChannelHalfFloat       ChannelType = 0x10DD
	ChannelFloat           ChannelType = 0x10DE
	ChannelUnormInt1010102 ChannelType = 0x10E0
	ChannelUnormInt24      ChannelType = 0x10DF
)

var enumChannelType = &Enum{"cl_channel_type", false, []Constant{
	{"CL_SNORM_INT8", 0x10D0},
	{"CL_SNORM_INT16", 0x10D1},
	{"CL_UNORM_INT8", 0x10D2},
	{"CL_UNORM_INT16", 0x10D3},
	{"CL_UNORM_SHORT_565", 0x10D4},
	{"CL_UNORM_SHORT_555", 0x10D5},
	{"CL_UNORM_INT_101010", 0x10D6},
	{"CL_SIGNED_INT8", 0x10D7},
	{"CL_SIGNED_INT16", 0x10D8},
	{"CL_SIGNED_INT32", 0x10D9},
	{"CL_UNSIGNED_INT8", 0x10DA},
	{"CL_UNSIGNED_INT16", 0x10DB},
	{"CL_UNSIGNED_INT32", 0x10DC},
	{"CL_HALF_FLOAT", 0x10DD},
	{"CL_FLOAT", 0x10DE},
	{"CL_UNORM_INT_101010_2", 0x10E0},
	{"CL_UNORM_INT24", 0x10DF},
}}

func (ChannelType) Enum() *Enum      { return enumChannelType }
func (v ChannelType) String() string { return enumChannelType.Name(int64(v)) }

// MemType is cl_mem_object_type.
type MemType uint32

const (
	MemObjectBuffer        MemType = 0x10F0
	MemObjectImage2D       MemType = 0x10F1
	MemObjectImage3D       MemType = 0x10F2
	MemObjectImage2DArray  MemType = 0x10F3
	MemObjectImage1D       MemType = 0x10F4
	MemObjectImage1DArray  MemType = 0x10F5
	MemObjectImage1DBuffer MemType = 0x10F6
	MemObjectPipe          MemType = 0x10F7
)

var enumMemType = &Enum{"cl_mem_object_type", false, []Constant{
	{"CL_MEM_OBJECT_BUFFER", 0x10F0},
	{"CL_MEM_OBJECT_IMAGE2D", 0x10F1},
	{"CL_MEM_OBJECT_IMAGE3D", 0x10F2},
	{"CL_MEM_OBJECT_IMAGE2D_ARRAY", 0x10F3},
	{"CL_MEM_OBJECT_IMAGE1D", 0x10F4},
	{"CL_MEM_OBJECT_IMAGE1D_ARRAY", 0x10F5},
	{"CL_MEM_OBJECT_IMAGE1D_BUFFER", 0x10F6},
	{"CL_MEM_OBJECT_PIPE", 0x10F7},
}}

func (MemType) Enum() *Enum      { return enumMemType }
func (v MemType) String() string { return enumMemType.Name(int64(v)) }

// MemInfo is cl_mem_info.
type MemInfo uint32

const (
	InfoMemType                MemInfo = 0x1100
	InfoMemFlags               MemInfo = 0x1101
	InfoMemSize                MemInfo = 0x1102
	InfoMemHostPtr             MemInfo = 0x1103
	InfoMemMapCount            MemInfo = 0x1104
	InfoMemReferenceCount      MemInfo = 0x1105
	InfoMemContext             MemInfo = 0x1106
	InfoMemAssociatedMemobject MemInfo = 0x1107
	InfoMemOffset              MemInfo = 0x1108
	InfoMemUsesSVMPointer      MemInfo = 0x1109
	InfoMemProperties          MemInfo = 0x110A
)

var enumMemInfo = &Enum{"cl_mem_info", false, []Constant{
	{"CL_MEM_TYPE", 0x1100},
	{"CL_MEM_FLAGS", 0x1101},
	{"CL_MEM_SIZE", 0x1102},
	{"CL_MEM_HOST_PTR", 0x1103},
	{"CL_MEM_MAP_COUNT", 0x1104},
	{"CL_MEM_REFERENCE_COUNT", 0x1105},
	{"CL_MEM_CONTEXT", 0x1106},
	{"CL_MEM_ASSOCIATED_MEMOBJECT", 0x1107},
	{"CL_MEM_OFFSET", 0x1108},
	{"CL_MEM_USES_SVM_POINTER", 0x1109},
	{"CL_MEM_PROPERTIES", 0x110A},
}}

func (MemInfo) Enum() *Enum      { return enumMemInfo }
func (v MemInfo) String() string { return enumMemInfo.Name(int64(v)) }

// ImageInfo is cl_image_info.
type ImageInfo uint32

const (
	InfoImageFormat       ImageInfo = 0x1110
	InfoImageElementSize  ImageInfo = 0x1111
	InfoImageRowPitch     ImageInfo = 0x1112
	InfoImageSlicePitch   ImageInfo = 0x1113
	InfoImageWidth        ImageInfo = 0x1114
	InfoImageHeight       ImageInfo = 0x1115
	InfoImageDepth        ImageInfo = 0x1116
	InfoImageArraySize    ImageInfo = 0x1117
	InfoImageBuffer       ImageInfo = 0x1118
	InfoImageNumMipLevels ImageInfo = 0x1119
	InfoImageNumSamples   ImageInfo = 0x111A
)

var enumImageInfo = &Enum{"cl_image_info", false, []Constant{
	{"CL_IMAGE_FORMAT", 0x1110},
	{"CL_IMAGE_ELEMENT_SIZE", 0x1111},
	{"CL_IMAGE_ROW_PITCH", 0x1112},
	{"CL_IMAGE_SLICE_PITCH", 0x1113},
	{"CL_IMAGE_WIDTH", 0x1114},
	{"CL_IMAGE_HEIGHT", 0x1115},
	{"CL_IMAGE_DEPTH", 0x1116},
	{"CL_IMAGE_ARRAY_SIZE", 0x1117},
	{"CL_IMAGE_BUFFER", 0x1118},
	{"CL_IMAGE_NUM_MIP_LEVELS", 0x1119},
	{"CL_IMAGE_NUM_SAMPLES", 0x111A},
}}

func (ImageInfo) Enum() *Enum      { return enumImageInfo }
func (v ImageInfo) String() string { return enumImageInfo.Name(int64(v)) }

// AddressingMode is cl_addressing_mode.
type AddressingMode uint32

const (
	AddressNone           AddressingMode = 0x1130
	AddressClampToEdge    AddressingMode = 0x1131
	AddressClamp          AddressingMode = 0x1132
	AddressRepeat         AddressingMode = 0x1133
	AddressMirroredRepeat AddressingMode = 0x1134
)

var enumAddressingMode = &Enum{"cl_addressing_mode", false, []Constant{
	{"CL_ADDRESS_NONE", 0x1130},
	{"CL_ADDRESS_CLAMP_TO_EDGE", 0x1131},
	{"CL_ADDRESS_CLAMP", 0x1132},
	{"CL_ADDRESS_REPEAT", 0x1133},
	{"CL_ADDRESS_MIRRORED_REPEAT", 0x1134},
}}

func (AddressingMode) Enum() *Enum      { return enumAddressingMode }
func (v AddressingMode) String() string { return enumAddressingMode.Name(int64(v)) }

// FilterMode is cl_filter_mode.
type FilterMode uint32

const (
	FilterNearest FilterMode = 0x1140
	FilterLinear  FilterMode = 0x1141
)

var enumFilterMode = &Enum{"cl_filter_mode", false, []Constant{
	{"CL_FILTER_NEAREST", 0x1140},
	{"CL_FILTER_LINEAR", 0x1141},
}}

func (FilterMode) Enum() *Enum      { return enumFilterMode }
func (v FilterMode) String() string { return enumFilterMode.Name(int64(v)) }

// SamplerInfo is cl_sampler_info.
type SamplerInfo uint32

const (
	InfoSamplerReferenceCount   SamplerInfo = 0x1150
	InfoSamplerContext          SamplerInfo = 0x1151
	InfoSamplerNormalizedCoords SamplerInfo = 0x1152
	InfoSamplerAddressingMode   SamplerInfo = 0x1153
	InfoSamplerFilterMode       SamplerInfo = 0x1154
	InfoSamplerMipFilterMode    SamplerInfo = 0x1155
	InfoSamplerLodMin           SamplerInfo = 0x1156
	InfoSamplerLodMax           SamplerInfo = 0x1157
	InfoSamplerProperties       SamplerInfo = 0x1158
)

var enumSamplerInfo = &Enum{"cl_sampler_info", false, []Constant{
	{"CL_SAMPLER_REFERENCE_COUNT", 0x1150},
	{"CL_SAMPLER_CONTEXT", 0x1151},
	{"CL_SAMPLER_NORMALIZED_COORDS", 0x1152},
	{"CL_SAMPLER_ADDRESSING_MODE", 0x1153},
	{"CL_SAMPLER_FILTER_MODE", 0x1154},
	{"CL_SAMPLER_MIP_FILTER_MODE", 0x1155},
	{"CL_SAMPLER_LOD_MIN", 0x1156},
	{"CL_SAMPLER_LOD_MAX", 0x1157},
	{"CL_SAMPLER_PROPERTIES", 0x1158},
}}

func (SamplerInfo) Enum() *Enum      { return enumSamplerInfo }
func (v SamplerInfo) String() string { return enumSamplerInfo.Name(int64(v)) }

// MapFlags is cl_map_flags.
type MapFlags uint64

const (
	MapRead                  MapFlags = (1 << 0)
	MapWrite                 MapFlags = (1 << 1)
	MapWriteInvalidateRegion MapFlags = (1 << 2)
)

var enumMapFlags = &Enum{"cl_map_flags", true, []Constant{
	{"CL_MAP_READ", (1 << 0)},
	{"CL_MAP_WRITE", (1 << 1)},
	{"CL_MAP_WRITE_INVALIDATE_REGION", (1 << 2)},
}}

func (MapFlags) Enum() *Enum      { return enumMapFlags }
func (v MapFlags) String() string { return enumMapFlags.Name(int64(v)) }

// ProgramInfo is cl_program_info.
type ProgramInfo uint32

const (
	InfoProgramReferenceCount          ProgramInfo = 0x1160
	InfoProgramContext                 ProgramInfo = 0x1161
	InfoProgramNumDevices              ProgramInfo = 0x1162
	InfoProgramDevices                 ProgramInfo = 0x1163
	InfoProgramSource                  ProgramInfo = 0x1164
	InfoProgramBinarySizes             ProgramInfo = 0x1165
	InfoProgramBinaries                ProgramInfo = 0x1166
	InfoProgramNumKernels              ProgramInfo = 0x1167
	InfoProgramKernelNames             ProgramInfo = 0x1168
	InfoProgramIL                      ProgramInfo = 0x1169
	InfoProgramScopeGlobalCtorsPresent ProgramInfo = 0x116A
	InfoProgramScopeGlobalDtorsPresent ProgramInfo = 0x116B
)

var enumProgramInfo = &Enum{"cl_program_info", false, []Constant{
	{"CL_PROGRAM_REFERENCE_COUNT", 0x1160},
	{"CL_PROGRAM_CONTEXT", 0x1161},
	{"CL_PROGRAM_NUM_DEVICES", 0x1162},
	{"CL_PROGRAM_DEVICES", 0x1163},
	{"CL_PROGRAM_SOURCE", 0x1164},
	{"CL_PROGRAM_BINARY_SIZES", 0x1165},
	{"CL_PROGRAM_BINARIES", 0x1166},
	{"CL_PROGRAM_NUM_KERNELS", 0x1167},
	{"CL_PROGRAM_KERNEL_NAMES", 0x1168},
	{"CL_PROGRAM_IL", 0x1169},
	{"CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT", 0x116A},
	{"CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT", 0x116B},
}}

func (ProgramInfo) Enum() *Enum      { return enumProgramInfo }
func (v ProgramInfo) String() string { return enumProgramInfo.Name(int64(v)) }

// BuildInfo is cl_program_build_info.
type BuildInfo uint32

const (
	InfoProgramBuildStatus                  BuildInfo = 0x1181
	InfoProgramBuildOptions                 BuildInfo = 0x1182
	InfoProgramBuildLog                     BuildInfo = 0x1183
	InfoProgramBinaryType                   BuildInfo = 0x1184
	InfoProgramBuildGlobalVariableTotalSize BuildInfo = 0x1185
)

var enumBuildInfo = &Enum{"cl_program_build_info", false, []Constant{
	{"CL_PROGRAM_BUILD_STATUS", 0x1181},
	{"CL_PROGRAM_BUILD_OPTIONS", 0x1182},
	{"CL_PROGRAM_BUILD_LOG", 0x1183},
	{"CL_PROGRAM_BINARY_TYPE", 0x1184},
	{"CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE", 0x1185},
}}

func (BuildInfo) Enum() *Enum      { return enumBuildInfo }
func (v BuildInfo) String() string { return enumBuildInfo.Name(int64(v)) }

// KernelInfo is cl_kernel_info.
type KernelInfo uint32

const (
	InfoKernelFunctionName   KernelInfo = 0x1190
	InfoKernelNumArgs        KernelInfo = 0x1191
	InfoKernelReferenceCount KernelInfo = 0x1192
	InfoKernelContext        KernelInfo = 0x1193
	InfoKernelProgram        KernelInfo = 0x1194
	InfoKernelAttributes     KernelInfo = 0x1195
)

var enumKernelInfo = &Enum{"cl_kernel_info", false, []Constant{
	{"CL_KERNEL_FUNCTION_NAME", 0x1190},
	{"CL_KERNEL_NUM_ARGS", 0x1191},
	{"CL_KERNEL_REFERENCE_COUNT", 0x1192},
	{"CL_KERNEL_CONTEXT", 0x1193},
	{"CL_KERNEL_PROGRAM", 0x1194},
	{"CL_KERNEL_ATTRIBUTES", 0x1195},
}}

func (KernelInfo) Enum() *Enum      { return enumKernelInfo }
func (v KernelInfo) String() string { return enumKernelInfo.Name(int64(v)) }

// EventInfo is cl_event_info.
type EventInfo uint32

const (
	InfoEventCommandQueue           EventInfo = 0x11D0
	InfoEventCommandType            EventInfo = 0x11D1
	InfoEventReferenceCount         EventInfo = 0x11D2
	InfoEventCommandExecutionStatus EventInfo = 0x11D3
	InfoEventContext                EventInfo = 0x11D4
)

var enumEventInfo = &Enum{"cl_event_info", false, []Constant{
	{"CL_EVENT_COMMAND_QUEUE", 0x11D0},
	{"CL_EVENT_COMMAND_TYPE", 0x11D1},
	{"CL_EVENT_REFERENCE_COUNT", 0x11D2},
	{"CL_EVENT_COMMAND_EXECUTION_STATUS", 0x11D3},
	{"CL_EVENT_CONTEXT", 0x11D4},
}}

func (EventInfo) Enum() *Enum      { return enumEventInfo }
func (v EventInfo) String() string { return enumEventInfo.Name(int64(v)) }

// CommandType is cl_command_type.
type CommandType uint32

const (
	CommandNdrangeKernel     CommandType = 0x11F0
	CommandTask              CommandType = 0x11F1
	CommandNativeKernel      CommandType = 0x11F2
	CommandReadBuffer        CommandType = 0x11F3
	CommandWriteBuffer       CommandType = 0x11F4
	CommandCopyBuffer        CommandType = 0x11F5
	CommandReadImage         CommandType = 0x11F6
	CommandWriteImage        CommandType = 0x11F7
	CommandCopyImage         CommandType = 0x11F8
	CommandCopyImageToBuffer CommandType = 0x11F9
	CommandCopyBufferToImage CommandType = 0x11FA
	CommandMapBuffer         CommandType = 0x11FB
	CommandMapImage          CommandType = 0x11FC
	CommandUnmapMemObject    CommandType = 0x11FD
	CommandMarker            CommandType = 0x11FE
	CommandAcquireGLObjects  CommandType = 0x11FF
	CommandReleaseGLObjects  CommandType = 0x1200
	CommandReadBufferRect    CommandType = 0x1201
	CommandWriteBufferRect   CommandType = 0x1202
	CommandCopyBufferRect    CommandType = 0x1203
	CommandUser              CommandType = 0x1204
	CommandBarrier           CommandType = 0x1205
	CommandMigrateMemObjects CommandType = 0x1206
	CommandFillBuffer        CommandType = 0x1207
	CommandFillImage         CommandType = 0x1208
	CommandSVMFree           CommandType = 0x1209
	CommandSVMMemcpy         CommandType = 0x120A
	CommandSVMMemfill        CommandType = 0x120B
	CommandSVMMap            CommandType = 0x120C
	CommandSVMUnmap          CommandType = 0x120D
	CommandSVMMigrateMem     CommandType = 0x120E
)

var enumCommandType = &Enum{"cl_command_type", false, []Constant{
	{"CL_COMMAND_NDRANGE_KERNEL", 0x11F0},
	{"CL_COMMAND_TASK", 0x11F1},
	{"CL_COMMAND_NATIVE_KERNEL", 0x11F2},
	{"CL_COMMAND_READ_BUFFER", 0x11F3},
	{"CL_COMMAND_WRITE_BUFFER", 0x11F4},
	{"CL_COMMAND_COPY_BUFFER", 0x11F5},
	{"CL_COMMAND_READ_IMAGE", 0x11F6},
	{"CL_COMMAND_WRITE_IMAGE", 0x11F7},
	{"CL_COMMAND_COPY_IMAGE", 0x11F8},
	{"CL_COMMAND_COPY_IMAGE_TO_BUFFER", 0x11F9},
	{"CL_COMMAND_COPY_BUFFER_TO_IMAGE", 0x11FA},
	{"CL_COMMAND_MAP_BUFFER", 0x11FB},
	{"CL_COMMAND_MAP_IMAGE", 0x11FC},
	{"CL_COMMAND_UNMAP_MEM_OBJECT", 0x11FD},
	{"CL_COMMAND_MARKER", 0x11FE},
	{"CL_COMMAND_ACQUIRE_GL_OBJECTS", 0x11FF},
	{"CL_COMMAND_RELEASE_GL_OBJECTS", 0x1200},
	{"CL_COMMAND_READ_BUFFER_RECT", 0x1201},
	{"CL_COMMAND_WRITE_BUFFER_RECT", 0x1202},
	{"CL_COMMAND_COPY_BUFFER_RECT", 0x1203},
	{"CL_COMMAND_USER", 0x1204},
	{"CL_COMMAND_BARRIER", 0x1205},
	{"CL_COMMAND_MIGRATE_MEM_OBJECTS", 0x1206},
	{"CL_COMMAND_FILL_BUFFER", 0x1207},
	{"CL_COMMAND_FILL_IMAGE", 0x1208},
	{"CL_COMMAND_SVM_FREE", 0x1209},
	{"CL_COMMAND_SVM_MEMCPY", 0x120A},
	{"CL_COMMAND_SVM_MEMFILL", 0x120B},
	{"CL_COMMAND_SVM_MAP", 0x120C},
	{"CL_COMMAND_SVM_UNMAP", 0x120D},
	{"CL_COMMAND_SVM_MIGRATE_MEM", 0x120E},
}}

func (CommandType) Enum() *Enum      { return enumCommandType }
func (v CommandType) String() string { return enumCommandType.Name(int64(v)) }

// ExecStatus is command execution status.
type ExecStatus int32

const (
	Complete  ExecStatus = 0x0
	Running   ExecStatus = 0x1
	Submitted ExecStatus = 0x2
	Queued    ExecStatus = 0x3
)

var enumExecStatus = &Enum{"command execution status", false, []Constant{
	{"CL_COMPLETE", 0x0},
	{"CL_RUNNING", 0x1},
	{"CL_SUBMITTED", 0x2},
	{"CL_QUEUED", 0x3},
}}

func (ExecStatus) Enum() *Enum      { return enumExecStatus }
func (v ExecStatus) String() string { return enumExecStatus.Name(int64(v)) }

// BufferCreateType is cl_buffer_create_type.
type BufferCreateType uint32

const (
	BufferCreateTypeRegion BufferCreateType = 0x1220
)

var enumBufferCreateType = &Enum{"cl_buffer_create_type", false, []Constant{
	{"CL_BUFFER_CREATE_TYPE_REGION", 0x1220},
}}

func (BufferCreateType) Enum() *Enum      { return enumBufferCreateType }
func (v BufferCreateType) String() string { return enumBufferCreateType.Name(int64(v)) }

// ProfilingInfo is cl_profiling_info.
type ProfilingInfo uint32

const (
	InfoProfilingCommandQueued   ProfilingInfo = 0x1280
	InfoProfilingCommandSubmit   ProfilingInfo = 0x1281
	InfoProfilingCommandStart    ProfilingInfo = 0x1282
	InfoProfilingCommandEnd      ProfilingInfo = 0x1283
	InfoProfilingCommandComplete ProfilingInfo = 0x1284
)

var enumProfilingInfo = &Enum{"cl_profiling_info", false, []Constant{
	{"CL_PROFILING_COMMAND_QUEUED", 0x1280},
	{"CL_PROFILING_COMMAND_SUBMIT", 0x1281},
	{"CL_PROFILING_COMMAND_START", 0x1282},
	{"CL_PROFILING_COMMAND_END", 0x1283},
	{"CL_PROFILING_COMMAND_COMPLETE", 0x1284},
}}

func (ProfilingInfo) Enum() *Enum      { return enumProfilingInfo }
func (v ProfilingInfo) String() string { return enumProfilingInfo.Name(int64(v)) }

// AtomicCapabilities is cl_device_atomic_capabilities.
type AtomicCapabilities uint64

const (
	DeviceAtomicOrderRelaxed    AtomicCapabilities = (1 << 0)
	DeviceAtomicOrderAcqRel     AtomicCapabilities = (1 << 1)
	DeviceAtomicOrderSeqCst     AtomicCapabilities = (1 << 2)
	DeviceAtomicScopeWorkItem   AtomicCapabilities = (1 << 3)
	DeviceAtomicScopeWorkGroup  AtomicCapabilities = (1 << 4)
	DeviceAtomicScopeDevice     AtomicCapabilities = (1 << 5)
	DeviceAtomicScopeAllDevices AtomicCapabilities = (1 << 6)
)

var enumAtomicCapabilities = &Enum{"cl_device_atomic_capabilities", true, []Constant{
	{"CL_DEVICE_ATOMIC_ORDER_RELAXED", (1 << 0)},
	{"CL_DEVICE_ATOMIC_ORDER_ACQ_REL", (1 << 1)},
	{"CL_DEVICE_ATOMIC_ORDER_SEQ_CST", (1 << 2)},
	{"CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM", (1 << 3)},
	{"CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP", (1 << 4)},
	{"CL_DEVICE_ATOMIC_SCOPE_DEVICE", (1 << 5)},
	{"CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES", (1 << 6)},
}}

func (AtomicCapabilities) Enum() *Enum      { return enumAtomicCapabilities }
func (v AtomicCapabilities) String() string { return enumAtomicCapabilities.Name(int64(v)) }

// EnqueueCapabilities is cl_device_device_enqueue_capabilities.
type EnqueueCapabilities uint64

const (
	DeviceQueueSupported          EnqueueCapabilities = (1 << 0)
	DeviceQueueReplaceableDefault EnqueueCapabilities = (1 << 1)
)

var enumEnqueueCapabilities = &Enum{"cl_device_device_enqueue_capabilities", true, []Constant{
	{"CL_DEVICE_QUEUE_SUPPORTED", (1 << 0)},
	{"CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT", (1 << 1)},
}}

func (EnqueueCapabilities) Enum() *Enum      { return enumEnqueueCapabilities }
func (v EnqueueCapabilities) String() string { return enumEnqueueCapabilities.Name(int64(v)) }

// Enums lists every enumeration and bit-field.
var Enums = []*Enum{
	enumError,
	enumPlatformInfo,
	enumDeviceType,
	enumDeviceInfo,
	enumFPConfig,
	enumCacheType,
	enumLocalMemType,
	enumExecCapabilities,
	enumQueueMode,
	enumContextInfo,
	enumContextProperty,
	enumPartitionProperty,
	enumAffinityDomain,
	enumSVMCapabilities,
	enumQueueInfo,
	enumMemFlags,
	enumMigrationFlags,
	enumChannelOrder,
	enumChannelType,
	enumMemType,
	enumMemInfo,
	enumImageInfo,
	enumAddressingMode,
	enumFilterMode,
	enumSamplerInfo,
	enumMapFlags,
	enumProgramInfo,
	enumBuildInfo,
	enumKernelInfo,
	enumEventInfo,
	enumCommandType,
	enumExecStatus,
	enumBufferCreateType,
	enumProfilingInfo,
	enumAtomicCapabilities,
	enumEnqueueCapabilities,
}
