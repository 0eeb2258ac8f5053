// Package spec knows where the specification describes each call.
package spec

import (
	"slices"
	"strings"
)

const (
	api      = "https://registry.khronos.org/OpenCL/specs/unified/html/OpenCL_API.html#"
	language = "https://registry.khronos.org/OpenCL/specs/unified/html/OpenCL_C.html#"
)

// Links for the Spec of a rule that its call's own section does not state.
const (
	ExecutionModel      = api + "_execution_model"
	RequiredExtensions  = api + "required-opencl-extensions"
	RequiredFormats     = api + "minimum-list-of-supported-image-formats"
	ImageDescriptor     = api + "image-descriptor"
	MappedRegions       = api + "accessing-mapped-regions"
	MemoryLifetime      = api + "clReleaseMemObject"
	Events              = api + "event-objects"
	Barriers            = api + "markers-barriers-waiting-for-events"
	QueueOrder          = api + "_out_of_order_execution_of_kernels_and_memory_object_commands"
	Flushing            = api + "clFlush"
	HostThreads         = api + "_multiple_host_threads"
	BufferCreation      = api + "clCreateBuffer"
	ContextLifetime     = api + "clReleaseContext"
	SharedFlags         = api + "clSVMAlloc"
	SharedMappings      = api + "clEnqueueSVMUnmap"
	SharedGranularity   = api + "_svm_sharing_granularity_coarse_and_fine_grained_sharing"
	SharedConsistency   = api + "_memory_consistency_for_svm_allocations"
	UnifiedMemory       = "https://registry.khronos.org/OpenCL/extensions/intel/cl_intel_unified_shared_memory.html"
	CommandBuffers      = api + "_command_buffers"
	BorderColor         = language + "determining-the-border-color-or-value"
	AddressingAndFilter = language + "addressing-and-filter-modes"
	PixelConversion     = language + "conversion-rules"
	ImageQueries        = language + "built-in-image-query-functions"
	ArrayLayers         = language + "selecting-an-image-from-an-image-array"
)

const separator = ", "

// Calls makes the Call of a rule that holds for several functions. Each name may be such a list itself.
func Calls(names ...string) string {
	var distinct []string
	for name := range strings.SplitSeq(strings.Join(names, separator), separator) {
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return strings.Join(distinct, separator)
}

// CallsOf is [Calls] for the rows of a table.
func CallsOf[Row any](rows []Row, call func(Row) string) string {
	names := make([]string, len(rows))
	for i, row := range rows {
		names[i] = call(row)
	}
	return Calls(names...)
}
