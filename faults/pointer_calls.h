// As calls.h, for cl_intel_unified_shared_memory and cl_ext_buffer_device_address.
#pragma once

#define R_clHostMemAllocINTEL void *
#define P_clHostMemAllocINTEL cl_context context, const cl_ulong *props, size_t size, cl_uint alignment, cl_int *err
#define A_clHostMemAllocINTEL context, props, size, alignment, err

#define R_clDeviceMemAllocINTEL void *
#define P_clDeviceMemAllocINTEL cl_context context, cl_device_id device, const cl_ulong *props, size_t size, cl_uint alignment, cl_int *err
#define A_clDeviceMemAllocINTEL context, device, props, size, alignment, err

#define R_clSharedMemAllocINTEL void *
#define P_clSharedMemAllocINTEL cl_context context, cl_device_id device, const cl_ulong *props, size_t size, cl_uint alignment, cl_int *err
#define A_clSharedMemAllocINTEL context, device, props, size, alignment, err

#define R_clMemFreeINTEL cl_int
#define P_clMemFreeINTEL cl_context context, void *ptr
#define A_clMemFreeINTEL context, ptr

#define R_clMemBlockingFreeINTEL cl_int
#define P_clMemBlockingFreeINTEL cl_context context, void *ptr
#define A_clMemBlockingFreeINTEL context, ptr

#define R_clGetMemAllocInfoINTEL cl_int
#define P_clGetMemAllocInfoINTEL cl_context context, const void *ptr, cl_uint param, size_t value_size, void *value, size_t *size_ret
#define A_clGetMemAllocInfoINTEL context, ptr, param, value_size, value, size_ret

#define R_clSetKernelArgMemPointerINTEL cl_int
#define P_clSetKernelArgMemPointerINTEL cl_kernel kernel, cl_uint index, const void *ptr
#define A_clSetKernelArgMemPointerINTEL kernel, index, ptr

#define R_clEnqueueMemFillINTEL cl_int
#define P_clEnqueueMemFillINTEL cl_command_queue queue, void *ptr, const void *pattern, size_t pattern_size, size_t size, cl_uint nwait, const cl_event *wait, cl_event *event
#define A_clEnqueueMemFillINTEL queue, ptr, pattern, pattern_size, size, nwait, wait, event

#define R_clEnqueueMemcpyINTEL cl_int
#define P_clEnqueueMemcpyINTEL cl_command_queue queue, cl_bool blocking, void *dst, const void *src, size_t size, cl_uint nwait, const cl_event *wait, cl_event *event
#define A_clEnqueueMemcpyINTEL queue, blocking, dst, src, size, nwait, wait, event

#define R_clEnqueueMigrateMemINTEL cl_int
#define P_clEnqueueMigrateMemINTEL cl_command_queue queue, const void *ptr, size_t size, cl_mem_migration_flags flags, cl_uint nwait, const cl_event *wait, cl_event *event
#define A_clEnqueueMigrateMemINTEL queue, ptr, size, flags, nwait, wait, event

#define R_clEnqueueMemAdviseINTEL cl_int
#define P_clEnqueueMemAdviseINTEL cl_command_queue queue, const void *ptr, size_t size, cl_uint advice, cl_uint nwait, const cl_event *wait, cl_event *event
#define A_clEnqueueMemAdviseINTEL queue, ptr, size, advice, nwait, wait, event

#define R_clSetKernelArgDevicePointerEXT cl_int
#define P_clSetKernelArgDevicePointerEXT cl_kernel kernel, cl_uint index, cl_ulong address
#define A_clSetKernelArgDevicePointerEXT kernel, index, address
