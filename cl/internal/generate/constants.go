package main

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// enum says which section of the registry's requirements becomes which Go type.
type enum struct{ section, goType, base, prefix string }

var enums = []enum{
	{"Error Codes", "Error", "int32", "Err"},
	{"cl_platform_info", "PlatformInfo", "uint32", "Info"},
	{"cl_device_type", "DeviceType", "uint64", ""},
	{"cl_device_info", "DeviceInfo", "uint32", "Info"},
	{"cl_device_fp_config", "FPConfig", "uint64", ""},
	{"cl_device_mem_cache_type", "CacheType", "uint32", "Cache"},
	{"cl_device_local_mem_type", "LocalMemType", "uint32", "LocalMem"},
	{"cl_device_exec_capabilities", "ExecCapabilities", "uint64", ""},
	{"cl_command_queue_properties", "QueueMode", "uint64", ""},
	{"cl_context_info", "ContextInfo", "uint32", "Info"},
	{"cl_context_properties", "ContextProperty", "uintptr", ""},
	{"cl_device_partition_property", "PartitionProperty", "uintptr", ""},
	{"cl_device_affinity_domain", "AffinityDomain", "uint64", ""},
	{"cl_device_svm_capabilities", "SVMCapabilities", "uint64", ""},
	{"cl_command_queue_info", "QueueInfo", "uint32", "Info"},
	{"cl_mem_flags", "MemFlags", "uint64", ""},
	{"cl_mem_migration_flags", "MigrationFlags", "uint64", ""},
	{"cl_channel_order", "ChannelOrder", "uint32", "Order"},
	{"cl_channel_type", "ChannelType", "uint32", "Channel"},
	{"cl_mem_object_type", "MemType", "uint32", ""},
	{"cl_mem_info", "MemInfo", "uint32", "Info"},
	{"cl_image_info", "ImageInfo", "uint32", "Info"},
	{"cl_addressing_mode", "AddressingMode", "uint32", ""},
	{"cl_filter_mode", "FilterMode", "uint32", ""},
	{"cl_sampler_info", "SamplerInfo", "uint32", "Info"},
	{"cl_map_flags", "MapFlags", "uint64", ""},
	{"cl_program_info", "ProgramInfo", "uint32", "Info"},
	{"cl_program_build_info", "BuildInfo", "uint32", "Info"},
	{"cl_kernel_info", "KernelInfo", "uint32", "Info"},
	{"cl_build_status", "BuildStatus", "int32", ""},
	{"cl_program_binary_type", "BinaryType", "uint32", ""},
	{"cl_kernel_work_group_info", "WorkGroupInfo", "uint32", "Info"},
	{"cl_kernel_sub_group_info", "SubGroupInfo", "uint32", "Info"},
	{"cl_kernel_arg_info", "ArgInfo", "uint32", "Info"},
	{"cl_kernel_arg_address_qualifier", "AddressQualifier", "uint32", ""},
	{"cl_kernel_arg_access_qualifier", "AccessQualifier", "uint32", ""},
	{"cl_kernel_arg_type_qualifier", "TypeQualifier", "uint64", ""},
	{"cl_pipe_info", "PipeInfo", "uint32", "Info"},
	{"cl_kernel_exec_info", "ExecInfo", "uint32", ""},
	{"cl_mem_properties", "MemPropertyName", "uint32", ""},
	{"cl_unified_shared_memory_capabilities_intel", "USMCapabilities", "uint64", ""},
	{"cl_unified_shared_memory_type_intel", "USMType", "uint32", ""},
	{"cl_mem_alloc_flags_intel", "AllocFlags", "uint64", ""},
	{"cl_mem_alloc_info_intel", "AllocInfo", "uint32", "Info"},
	{"cl_device_command_buffer_capabilities_khr", "CommandBufferCapabilities", "uint64", ""},
	{"cl_platform_command_buffer_capabilities_khr", "MultiDeviceCapabilities", "uint64", ""},
	{"cl_command_buffer_properties_khr", "CommandBufferPropertyName", "uint32", ""},
	{"cl_command_buffer_flags_khr", "CommandBufferFlags", "uint64", ""},
	{"cl_command_buffer_info_khr", "CommandBufferInfo", "uint32", "Info"},
	{"cl_command_buffer_state_khr", "CommandBufferState", "uint32", ""},
	{"cl_command_buffer_update_type_khr", "UpdateType", "uint32", ""},
	{"cl_command_properties_khr", "CommandPropertyName", "uint32", ""},
	{"cl_mutable_dispatch_fields_khr", "DispatchFields", "uint64", ""},
	{"cl_mutable_dispatch_asserts_khr", "DispatchAsserts", "uint64", ""},
	{"cl_mutable_command_info_khr", "MutableCommandInfo", "uint32", "Info"},
	{"cl_semaphore_info_khr", "SemaphoreInfo", "uint32", "Info"},
	{"cl_semaphore_type", "SemaphoreType", "uint32", ""},
	{"cl_event_info", "EventInfo", "uint32", "Info"},
	{"cl_command_type", "CommandType", "uint32", ""},
	{"command execution status", "ExecStatus", "int32", ""},
	{"cl_buffer_create_type", "BufferCreateType", "uint32", ""},
	{"cl_profiling_info", "ProfilingInfo", "uint32", "Info"},
	{"cl_device_atomic_capabilities", "AtomicCapabilities", "uint64", ""},
	{"cl_device_device_enqueue_capabilities", "EnqueueCapabilities", "uint64", ""},
}

// fromExtensions lists the constants of extensions that are not bound, which the suites need all the same, with their Go types.
var fromExtensions = map[string]string{
	"CL_PLATFORM_NOT_FOUND_KHR": "Error", "CL_MEM_IMMUTABLE_EXT": "MemFlags", "CL_DEPTH_STENCIL": "ChannelOrder",
	"CL_UNORM_INT24": "ChannelType", "CL_DEVICE_HALF_FP_CONFIG": "DeviceInfo", "CL_MEM_ALLOC_FLAGS_INTEL": "AllocInfo",
}

var acronyms = strings.Fields("CPU GPU FP SVM USM INTEL ID IL UUID LUID GL FMA KHR EXT SPIRV")

// members lists an enumeration's constants, in the order of their values.
func (r *registry) members(e enum) []constant {
	wanted := map[string]bool{}
	for _, set := range slices.Concat(r.Features, r.Extensions) {
		bound := set.Number != "" || slices.ContainsFunc(extensions, func(x extension) bool { return x.name == set.Name })
		for _, required := range set.Requires {
			inSection := strings.Contains(" "+strings.ToLower(required.Comment)+" ", " "+strings.ToLower(e.section)+" ")
			for _, c := range required.Enums {
				wanted[c.Name] = wanted[c.Name] || inSection && bound || fromExtensions[c.Name] == e.goType
			}
		}
	}
	found := slices.DeleteFunc(slices.Clone(r.Constants), func(c constant) bool { return !wanted[c.Name] })
	slices.SortStableFunc(found, func(a, b constant) int { return cmp.Compare(a.magnitude(), b.magnitude()) })
	return found
}

func (c constant) text() string {
	if c.Bit != "" {
		return "(1 << " + c.Bit + ")"
	}
	return c.Value
}

func (c constant) magnitude() uint64 {
	if c.Bit != "" {
		return 1 << must(strconv.Atoi(c.Bit))
	}
	return must(strconv.ParseUint(strings.TrimPrefix(c.Value, "-"), 0, 64))
}

func (r *registry) constants() []byte {
	var out, index bytes.Buffer
	for _, e := range enums {
		var table bytes.Buffer
		fmt.Fprintf(&out, "// %s is %s.\ntype %s %s\n\nconst (\n", e.goType, e.section, e.goType, e.base)
		for _, c := range r.members(e) {
			fmt.Fprintf(&out, "%s %s = %s\n", goName(e, c.Name), e.goType, c.text())
			fmt.Fprintf(&table, "{%q, %s},\n", c.Name, c.text())
		}
		fmt.Fprintf(&out, ")\n\nvar enum%s = &Enum{%q, %t, []Constant{\n%s}}\n\n", e.goType, e.section, e.base == "uint64", &table)
		fmt.Fprintf(&out, "func (%[1]s) Enum() *Enum { return enum%[1]s }\n", e.goType)
		fmt.Fprintf(&out, "func (v %[1]s) String() string { return enum%[1]s.Name(int64(v)) }\n\n", e.goType)
		fmt.Fprintf(&index, "enum%s,\n", e.goType)
	}
	fmt.Fprintf(&out, "// Enums lists every enumeration and bit-field.\nvar Enums = []*Enum{\n%s}\n", &index)
	return out.Bytes()
}

func goName(e enum, cName string) string {
	if cName == "CL_SUCCESS" {
		return "Success"
	}
	name := e.prefix
	for _, word := range strings.Split(cName, "_")[1:] {
		spellsChannels := e.goType == "ChannelOrder" && strings.Trim(word, "RGBAsx") == ""
		if spellsChannels || slices.Contains(acronyms, word) {
			name += strings.ToUpper(word[:1]) + word[1:]
		} else {
			name += word[:1] + strings.Replace(strings.ToLower(word[1:]), "ge1d", "ge1D", 1)
		}
	}
	return strings.NewReplacer("2d", "2D", "3d", "3D").Replace(name)
}
