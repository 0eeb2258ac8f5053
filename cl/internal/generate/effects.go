package main

import (
	"slices"
	"strings"
)

// objectTypes are the C types that have a count of references.
var objectTypes = strings.Fields("cl_device_id cl_context cl_command_queue cl_mem cl_sampler cl_program cl_kernel cl_event cl_semaphore_khr cl_command_buffer_khr")

// effects are the flags of a cl.Func. Each is read off the signature where that tells, and is listed where it does not.
var effects = []struct {
	field string
	of    func(command) bool
}{
	{"Retains", among("clRetainDevice", "clRetainContext", "clRetainCommandQueue", "clRetainMemObject", "clRetainSampler",
		"clRetainProgram", "clRetainKernel", "clRetainEvent", "clRetainSemaphoreKHR", "clRetainCommandBufferKHR")},
	{"Releases", among("clReleaseDevice", "clReleaseContext", "clReleaseCommandQueue", "clReleaseMemObject", "clReleaseSampler",
		"clReleaseProgram", "clReleaseKernel", "clReleaseEvent", "clReleaseSemaphoreKHR", "clReleaseCommandBufferKHR")},
	{"Allocates", among("clSVMAlloc", "clHostMemAllocINTEL", "clDeviceMemAllocINTEL", "clSharedMemAllocINTEL")},
	{"Frees", among("clSVMFree", "clEnqueueSVMFree", "clMemFreeINTEL", "clMemBlockingFreeINTEL")},
	{"Maps", among("clEnqueueMapBuffer", "clEnqueueMapImage", "clEnqueueSVMMap")},
	{"Unmaps", among("clEnqueueUnmapMemObject", "clEnqueueSVMUnmap")},
	{"Enqueues", func(c command) bool {
		return eventOut(c) >= 0 || among("clEnqueueBarrier", "clEnqueueWaitForEvents")(c)
	}},
	{"Records", records},
	{"MovesData", among(
		"clEnqueueReadBuffer", "clEnqueueReadBufferRect", "clEnqueueReadImage",
		"clEnqueueWriteBuffer", "clEnqueueWriteBufferRect", "clEnqueueWriteImage",
		"clEnqueueFillBuffer", "clEnqueueFillImage", "clEnqueueSVMMemFill", "clEnqueueSVMMemcpy", "clEnqueueMemFillINTEL", "clEnqueueMemcpyINTEL",
		"clEnqueueCopyBuffer", "clEnqueueCopyBufferRect", "clEnqueueCopyImage", "clEnqueueCopyImageToBuffer", "clEnqueueCopyBufferToImage",
		"clCommandFillBufferKHR", "clCommandFillImageKHR", "clCommandSVMMemFillKHR", "clCommandSVMMemcpyKHR",
		"clCommandCopyBufferKHR", "clCommandCopyBufferRectKHR", "clCommandCopyImageKHR", "clCommandCopyImageToBufferKHR", "clCommandCopyBufferToImageKHR")},
	{"IsQuery", isQuery},
	{"OnlyAnswers", func(c command) bool {
		return isQuery(c) || among("clGetPlatformIDs", "clGetDeviceIDs", "clGetSupportedImageFormats", "clGetDeviceAndHostTimer", "clGetHostTimer",
			"clGetKernelSuggestedLocalWorkSize", "clGetKernelSuggestedLocalWorkSizeKHR", "clGetExtensionFunctionAddress", "clGetExtensionFunctionAddressForPlatform")(c)
	}},
	{"Builds", among("clBuildProgram", "clCompileProgram", "clLinkProgram")},
	{"SetsStatus", among("clSetUserEventStatus")},
}

// createsInArray has the parameter in which a function stores several new objects.
var createsInArray = map[string]string{"clCreateSubDevices": "out_devices", "clCreateKernelsInProgram": "kernels"}

func among(names ...string) func(command) bool {
	return func(c command) bool { return slices.Contains(names, c.Proto.Name) }
}

func eventOut(c command) int { return c.param("event", "cl_event*") }
func records(c command) bool { return c.param("sync_point", "cl_sync_point_khr*") >= 0 }
func isQuery(c command) bool { return c.param("param_value_size_ret", "size_t*") >= 0 }

// creates returns the C type of the objects that the command makes, or "".
func creates(c command) string {
	if array := createsInArray[c.Proto.Name]; array != "" {
		return strings.TrimSuffix(find(c.Params, array, func(p declaration) string { return p.Name }).cType(), "*")
	}
	if returned := c.Proto.cType(); slices.Contains(objectTypes, returned) {
		return returned
	}
	return ""
}
