package context

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/queries"
)

var (
	compiler     = harness.Needs{harness.Compiler}
	compilerOf30 = harness.Needs{cl30[0], harness.Compiler}
)

var _ = add(clauseTest("device_text", "query", harness.Rule{Call: "clGetDeviceInfo", Text: "gives strings in the required format"}, []clause{
	{"profile", "gives FULL_PROFILE or EMBEDDED_PROFILE as the profile", nil, func(t *harness.T) {
		checkProfileText(t, ofDevice(t, cl.InfoDeviceProfile))
	}},
	{"version", `gives a version of the form "OpenCL <major>.<minor> <anything>"`, nil, func(t *harness.T) {
		checkVersionText(t, ofDevice(t, cl.InfoDeviceVersion), "OpenCL")
	}},
	{"opencl_c_version", `gives a language version of the form "OpenCL C <major>.<minor> <anything>"`, compiler, func(t *harness.T) {
		checkVersionText(t, ofDevice(t, cl.InfoDeviceOpenclCVersion), "OpenCL C")
	}},
	{"extensions", "gives extension names with spaces between them", nil, func(t *harness.T) {
		checkExtensionsText(t, ofDevice(t, cl.InfoDeviceExtensions))
	}},
	{"il_version", `gives intermediate languages of the form "<name>_<major>.<minor>", with spaces between them`, cl21, func(t *harness.T) {
		askText(ofDevice(t, cl.InfoDeviceILVersion)).match(t, ` *(?:\S+_\d+\.\d+(?: +|$))*`, `a list of "<name>_<major>.<minor>"`)
	}},
}))

var _ = add(clauseTest("device_agreement", "rule", harness.Rule{Call: "clGetDeviceInfo", Text: "gives answers that agree with each other"}, []clause{
	{"platform", "names the platform that listed the device", nil, func(t *harness.T) {
		queries.Expect(t, ofDevice(t, cl.InfoDevicePlatform), t.Device.PlatformID)
	}},
	{"numeric_version", "gives the same version as a number and as a string", cl30, func(t *harness.T) {
		checkNumericVersion(t, ofDevice(t, cl.InfoDeviceNumericVersion), ofDevice(t, cl.InfoDeviceVersion))
	}},
	{"language_version", "gives a version of OpenCL C that the device's version requires", compiler, func(t *harness.T) {
		least := versionOf(1, 1)
		if isOpenCL2(t) {
			least = versionOf(2, 0)
		} else if t.Device.AtLeast(1, 2) {
			least = versionOf(1, 2)
		}
		if text := askText(ofDevice(t, cl.InfoDeviceOpenclCVersion)); text.version(t, "OpenCL C") < least {
			t.Reject(text.raw, "%v is too old\n%q, want at least %v", text.query, text, least)
		}
	}},
	{"all_language_versions", "lists OpenCL C 1.0, 1.1, 1.2, 3.0, the device's version and that of CL_DEVICE_OPENCL_C_VERSION", compilerOf30, func(t *harness.T) {
		own := askText(ofDevice(t, cl.InfoDeviceOpenclCVersion)).version(t, "OpenCL C")
		want := []string{"OpenCL C_1.0", "OpenCL C_1.1", "OpenCL C_1.2", "OpenCL C_3.0", "OpenCL C_" + t.Device.Version, "OpenCL C_" + own.String()}
		query := ofDevice(t, cl.InfoDeviceOpenclCAllVersions)
		expectNames(t, query, listedNames(query, nameAndVersion), want, "that are required")
	}},
	{"extensions_with_version", "lists the same extensions with and without versions, each once", cl30, func(t *harness.T) {
		text := askText(ofDevice(t, cl.InfoDeviceExtensions))
		checkSameNames(t, ofDevice(t, cl.InfoDeviceExtensionsWithVersion), nameVersion.name, text, text.words())
	}},
	{"ils_with_version", "lists the same intermediate languages as an array and as a string, each once", cl30, func(t *harness.T) {
		text := askText(ofDevice(t, cl.InfoDeviceILVersion))
		checkSameNames(t, ofDevice(t, cl.InfoDeviceIlsWithVersion), nameAndVersion, text, text.words())
	}},
	{"built_in_kernels", "lists the same built-in kernels with and without versions, each once", cl30, func(t *harness.T) {
		text := askText(ofDevice(t, cl.InfoDeviceBuiltInKernels))
		names := strings.Fields(strings.ReplaceAll(text.String(), ";", " "))
		checkSameNames(t, ofDevice(t, cl.InfoDeviceBuiltInKernelsWithVersion), nameVersion.name, text, names)
	}},
	{"required_extensions", "lists the extensions that became part of the device's version", standard, checkRequiredExtensions},
	{"fp64", "has a CL_DEVICE_DOUBLE_FP_CONFIG if and only if it lists cl_khr_fp64", cl12, func(t *harness.T) {
		expectSupport[cl.FPConfig](t, harness.FP64.Met(t.Device), cl.InfoDeviceDoubleFPConfig)
	}},
	{"double_width", "gives a vector width of 0 for double without double precision", nil, func(t *harness.T) {
		expectZeroWithout[uint32](t, harness.FP64, cl.InfoDevicePreferredVectorWidthDouble, cl.InfoDeviceNativeVectorWidthDouble)
	}},
	{"half_width", "gives a vector width of 0 for half without cl_khr_fp16", nil, func(t *harness.T) {
		expectZeroWithout[uint32](t, harness.FP16, cl.InfoDevicePreferredVectorWidthHalf, cl.InfoDeviceNativeVectorWidthHalf)
	}},
	{"no_images", "gives 0 for the limits of images without images", cl30, func(t *harness.T) {
		expectZeroWithout[uint32](t, harness.Images, cl.InfoDeviceMaxReadImageArgs, cl.InfoDeviceMaxWriteImageArgs, cl.InfoDeviceMaxSamplers)
		expectZeroWithout[uint](t, harness.Images, cl.InfoDeviceImage2DMaxWidth, cl.InfoDeviceImage2DMaxHeight, cl.InfoDeviceImage3DMaxWidth,
			cl.InfoDeviceImage3DMaxHeight, cl.InfoDeviceImage3DMaxDepth, cl.InfoDeviceImageMaxBufferSize, cl.InfoDeviceImageMaxArraySize)
	}},
	{"image_from_buffer", "gives powers of 2 as the alignments of 2D images on buffers if it lists cl_khr_image2d_from_buffer, and otherwise 0", cl30, func(t *harness.T) {
		for _, name := range []cl.DeviceInfo{cl.InfoDeviceImagePitchAlignment, cl.InfoDeviceImageBaseAddressAlignment} {
			expectSupport[uint32](t, t.Device.HasExtension("cl_khr_image2d_from_buffer"), name)
			alignment := deviceValue[uint32](t, name)
			harness.Equal(t, name.String()+", a power of 2,", alignment, alignment&-alignment)
		}
	}},
	{"pipes", "has limits for pipes if and only if it has pipes, which need the generic address space", cl30, func(t *harness.T) {
		supported := deviceValue[uint32](t, cl.InfoDevicePipeSupport) != 0
		expectSupport[uint32](t, supported, cl.InfoDeviceMaxPipeArgs, cl.InfoDevicePipeMaxActiveReservations, cl.InfoDevicePipeMaxPacketSize)
		if supported {
			expectSupport[uint32](t, true, cl.InfoDeviceGenericAddressSpaceSupport)
		}
	}},
	{"device_enqueue", "has limits for on-device queues if and only if it has them, which need the generic address space", cl30, func(t *harness.T) {
		capabilities := deviceValue[cl.EnqueueCapabilities](t, cl.InfoDeviceDeviceEnqueueCapabilities)
		if capabilities != 0 {
			harness.HasBits(t, "CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES", capabilities, cl.DeviceQueueSupported)
			expectSupport[uint32](t, true, cl.InfoDeviceGenericAddressSpaceSupport)
		}
		expectSupport[cl.QueueMode](t, capabilities != 0, cl.InfoDeviceQueueOnDeviceProperties)
		expectSupport[uint32](t, capabilities != 0, cl.InfoDeviceQueueOnDevicePreferredSize, cl.InfoDeviceQueueOnDeviceMaxSize,
			cl.InfoDeviceMaxOnDeviceQueues, cl.InfoDeviceMaxOnDeviceEvents)
	}},
	{"required_in_2.x", "has shared virtual memory, pipes, on-device queues and program scope variables in OpenCL 2.x", cl20, func(t *harness.T) {
		if !isOpenCL2(t) {
			t.Skip("they are optional from OpenCL 3.0")
		}
		harness.HasBits(t, "CL_DEVICE_SVM_CAPABILITIES", deviceValue[cl.SVMCapabilities](t, cl.InfoDeviceSVMCapabilities), cl.DeviceSVMCoarseGrainBuffer)
		expectSupport[uint32](t, true, cl.InfoDeviceMaxPipeArgs, cl.InfoDeviceMaxOnDeviceQueues)
		expectSupport[uint](t, true, cl.InfoDeviceMaxGlobalVariableSize)
	}},
	{"no_global_variables", "prefers a total size of 0 without program scope variables", cl30, func(t *harness.T) {
		expectZeroWithout[uint](t, globalVariables, cl.InfoDeviceGlobalVariablePreferredTotalSize)
	}},
	{"sub_groups", "has sub-groups with independent forward progress if it lists cl_khr_subgroups, and no such progress without sub-groups", cl30, func(t *harness.T) {
		if t.Device.HasExtension("cl_khr_subgroups") {
			expectSupport[uint32](t, true, cl.InfoDeviceMaxNumSubGroups, cl.InfoDeviceSubGroupIndependentForwardProgress)
		} else if deviceValue[uint32](t, cl.InfoDeviceMaxNumSubGroups) == 0 {
			expectSupport[uint32](t, false, cl.InfoDeviceSubGroupIndependentForwardProgress)
		} else {
			t.Skip("the device has sub-groups without cl_khr_subgroups")
		}
	}},
	{"atomics", "includes the weaker orders and narrower scopes of the atomics that it has", cl30, func(t *harness.T) {
		for _, name := range []cl.DeviceInfo{cl.InfoDeviceAtomicMemoryCapabilities, cl.InfoDeviceAtomicFenceCapabilities} {
			got := deviceValue[cl.AtomicCapabilities](t, name)
			const implyNextLower = cl.DeviceAtomicOrderAcqRel | cl.DeviceAtomicOrderSeqCst | cl.DeviceAtomicScopeDevice | cl.DeviceAtomicScopeAllDevices
			harness.HasBits(t, name.String(), got, got&implyNextLower>>1)
		}
	}},
	{"language_features", "lists the feature macro of each optional feature that the device has, and of none that it lacks", compilerOf30, checkLanguageFeatures},
	{"root_device", "gives no parent, no partition type and a reference count of 1 for a root device", cl12, func(t *harness.T) {
		queries.Expect[cl.Device](t, ofDevice(t, cl.InfoDeviceParentDevice), 0)
		queries.Expect[uint32](t, ofDevice(t, cl.InfoDeviceReferenceCount), 1)
		if kind := harness.Must(cl.List[cl.PartitionProperty](ofDevice(t, cl.InfoDevicePartitionType))); len(kind) > 0 {
			harness.Equal(t, "CL_DEVICE_PARTITION_TYPE", kind[0], 0)
		}
	}},
	{"max_sub_devices", "allows no more sub-devices than there are compute units", cl12, func(t *harness.T) {
		units := deviceValue[uint32](t, cl.InfoDeviceMaxComputeUnits)
		harness.AtMost(t, "CL_DEVICE_PARTITION_MAX_SUB_DEVICES", deviceValue[uint32](t, cl.InfoDevicePartitionMaxSubDevices), units)
	}},
}))

func isOpenCL2(t *harness.T) bool {
	return t.Device.AtLeast(2, 0) && askText(ofDevice(t, cl.InfoDeviceVersion)).version(t, "OpenCL") < versionOf(3, 0)
}

func nameAndVersion(n nameVersion) string { return fmt.Sprintf("%s_%v", n.name(), n.Version.version()) }

// expectSupport checks that the answers are 0 if and only if the device lacks a feature.
func expectSupport[V harness.Integer](t *harness.T, supported bool, names ...cl.DeviceInfo) {
	for _, name := range names {
		if supported {
			harness.NotEqual(t, name.String(), deviceValue[V](t, name), 0)
		} else {
			queries.Expect[V](t, ofDevice(t, name), 0)
		}
	}
}

func expectZeroWithout[V harness.Integer](t *harness.T, feature harness.Requirement, names ...cl.DeviceInfo) {
	onlyWithout(t, feature)
	expectSupport[V](t, false, names...)
}

func checkRequiredExtensions(t *harness.T) {
	want := []string{"cl_khr_byte_addressable_store", "cl_khr_global_int32_base_atomics", "cl_khr_global_int32_extended_atomics",
		"cl_khr_local_int32_base_atomics", "cl_khr_local_int32_extended_atomics"}
	if t.Device.Embedded && !t.Device.AtLeast(2, 0) {
		want = want[:1] // atomics were optional there
	}
	if isOpenCL2(t) && harness.Images.Met(t.Device) && !t.Device.Embedded {
		want = append(want, "cl_khr_3d_image_writes", "cl_khr_depth_images", "cl_khr_image2d_from_buffer")
	}
	if t.Device.AtLeast(3, 1) {
		want = append(want, "cl_khr_device_uuid", "cl_khr_extended_bit_ops", "cl_khr_integer_dot_product", "cl_khr_spirv_queries",
			"cl_khr_subgroup_extended_types", "cl_khr_subgroup_rotate", "cl_khr_subgroup_shuffle", "cl_khr_subgroup_shuffle_relative",
			"cl_khr_suggested_local_work_size")
	}
	query := ofDevice(t, cl.InfoDeviceExtensions)
	expectNames(t, query, askText(query).words(), want, "that its version requires")
}

func checkLanguageFeatures(t *harness.T) {
	query := ofDevice(t, cl.InfoDeviceOpenclCFeatures)
	listed := listedNames(query, nameVersion.name)
	flag := func(name cl.DeviceInfo) bool { return deviceValue[uint32](t, name) != 0 }
	for _, feature := range []struct {
		macro     string
		supported bool
	}{
		{"__opencl_c_images", harness.Images.Met(t.Device)},
		{"__opencl_c_fp64", harness.FP64.Met(t.Device)},
		{"__opencl_c_int64", harness.Int64.Met(t.Device)},
		{"__opencl_c_3d_image_writes", t.Device.HasExtension("cl_khr_3d_image_writes")},
		{"__opencl_c_read_write_images", readWriteImages.Met(t.Device)},
		{"__opencl_c_device_enqueue", deviceQueues.Met(t.Device)},
		{"__opencl_c_program_scope_global_variables", globalVariables.Met(t.Device)},
		{"__opencl_c_pipes", flag(cl.InfoDevicePipeSupport)},
		{"__opencl_c_subgroups", flag(cl.InfoDeviceMaxNumSubGroups)},
		{"__opencl_c_generic_address_space", flag(cl.InfoDeviceGenericAddressSpaceSupport)},
		{"__opencl_c_work_group_collective_functions", flag(cl.InfoDeviceWorkGroupCollectiveFunctionsSupport)},
	} {
		if feature.supported {
			expectNames(t, query, listed, []string{feature.macro}, "of features that the device has")
		} else if slices.Contains(listed, feature.macro) {
			t.Reject(harness.Must(cl.List[byte](query)), "%v has the name of a feature that the device lacks\n%q", query, feature.macro)
		}
	}
}
