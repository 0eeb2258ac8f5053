// The calls of command buffers from revision 0.9.5, as calls.h has the core calls. A system's headers may have another revision, or none.
#pragma once

#include "layer.h"

#define P_HEAD void *buffer, cl_command_queue queue, const cl_ulong *properties
#define A_HEAD buffer, queue, properties
#define P_TAIL cl_uint npoints, const cl_uint *points, cl_uint *point, void **handle
#define A_TAIL npoints, points, point, handle

#define R_clCreateCommandBufferKHR void *
#define P_clCreateCommandBufferKHR cl_uint nqueues, const cl_command_queue *queues, const cl_ulong *properties, cl_int *err
#define A_clCreateCommandBufferKHR nqueues, queues, properties, err

#define R_clRemapCommandBufferKHR void *
#define P_clRemapCommandBufferKHR void *buffer, cl_bool automatic, cl_uint nqueues, const cl_command_queue *queues, cl_uint nhandles, void **handles, void **handles_ret, cl_int *err
#define A_clRemapCommandBufferKHR buffer, automatic, nqueues, queues, nhandles, handles, handles_ret, err

#define R_clFinalizeCommandBufferKHR cl_int
#define P_clFinalizeCommandBufferKHR void *buffer
#define A_clFinalizeCommandBufferKHR buffer

#define R_clRetainCommandBufferKHR cl_int
#define P_clRetainCommandBufferKHR void *buffer
#define A_clRetainCommandBufferKHR buffer

#define R_clReleaseCommandBufferKHR cl_int
#define P_clReleaseCommandBufferKHR void *buffer
#define A_clReleaseCommandBufferKHR buffer

#define R_clEnqueueCommandBufferKHR cl_int
#define P_clEnqueueCommandBufferKHR cl_uint nqueues, cl_command_queue *queues, void *buffer, cl_uint nwait, const cl_event *wait, cl_event *event
#define A_clEnqueueCommandBufferKHR nqueues, queues, buffer, nwait, wait, event

#define R_clGetCommandBufferInfoKHR cl_int
#define P_clGetCommandBufferInfoKHR void *buffer, cl_uint param, size_t value_size, void *value, size_t *size_ret
#define A_clGetCommandBufferInfoKHR buffer, param, value_size, value, size_ret

#define R_clGetMutableCommandInfoKHR cl_int
#define P_clGetMutableCommandInfoKHR void *command, cl_uint param, size_t value_size, void *value, size_t *size_ret
#define A_clGetMutableCommandInfoKHR command, param, value_size, value, size_ret

#define R_clUpdateMutableCommandsKHR cl_int
#define P_clUpdateMutableCommandsKHR void *buffer, cl_uint nconfigs, const cl_uint *types, const void **configs
#define A_clUpdateMutableCommandsKHR buffer, nconfigs, types, configs

#define R_clCommandBarrierWithWaitListKHR cl_int
#define P_clCommandBarrierWithWaitListKHR P_HEAD, P_TAIL
#define A_clCommandBarrierWithWaitListKHR A_HEAD, A_TAIL

#define R_clCommandCopyBufferKHR cl_int
#define P_clCommandCopyBufferKHR P_HEAD, cl_mem src, cl_mem dst, size_t src_offset, size_t dst_offset, size_t size, P_TAIL
#define A_clCommandCopyBufferKHR A_HEAD, src, dst, src_offset, dst_offset, size, A_TAIL

#define R_clCommandCopyBufferRectKHR cl_int
#define P_clCommandCopyBufferRectKHR P_HEAD, cl_mem src, cl_mem dst, const size_t *src_origin, const size_t *dst_origin, const size_t *region, size_t src_row, size_t src_slice, size_t dst_row, size_t dst_slice, P_TAIL
#define A_clCommandCopyBufferRectKHR A_HEAD, src, dst, src_origin, dst_origin, region, src_row, src_slice, dst_row, dst_slice, A_TAIL

#define R_clCommandFillBufferKHR cl_int
#define P_clCommandFillBufferKHR P_HEAD, cl_mem mem, const void *pattern, size_t pattern_size, size_t offset, size_t size, P_TAIL
#define A_clCommandFillBufferKHR A_HEAD, mem, pattern, pattern_size, offset, size, A_TAIL

#define R_clCommandCopyImageKHR cl_int
#define P_clCommandCopyImageKHR P_HEAD, cl_mem src, cl_mem dst, const size_t *src_origin, const size_t *dst_origin, const size_t *region, P_TAIL
#define A_clCommandCopyImageKHR A_HEAD, src, dst, src_origin, dst_origin, region, A_TAIL

#define R_clCommandFillImageKHR cl_int
#define P_clCommandFillImageKHR P_HEAD, cl_mem mem, const void *color, const size_t *origin, const size_t *region, P_TAIL
#define A_clCommandFillImageKHR A_HEAD, mem, color, origin, region, A_TAIL

#define R_clCommandCopyImageToBufferKHR cl_int
#define P_clCommandCopyImageToBufferKHR P_HEAD, cl_mem src, cl_mem dst, const size_t *origin, const size_t *region, size_t offset, P_TAIL
#define A_clCommandCopyImageToBufferKHR A_HEAD, src, dst, origin, region, offset, A_TAIL

#define R_clCommandCopyBufferToImageKHR cl_int
#define P_clCommandCopyBufferToImageKHR P_HEAD, cl_mem src, cl_mem dst, size_t offset, const size_t *origin, const size_t *region, P_TAIL
#define A_clCommandCopyBufferToImageKHR A_HEAD, src, dst, offset, origin, region, A_TAIL

#define R_clCommandNDRangeKernelKHR cl_int
#define P_clCommandNDRangeKernelKHR P_HEAD, cl_kernel kernel, cl_uint dims, const size_t *offset, const size_t *global, const size_t *local, P_TAIL
#define A_clCommandNDRangeKernelKHR A_HEAD, kernel, dims, offset, global, local, A_TAIL

#define R_clCommandSVMMemcpyKHR cl_int
#define P_clCommandSVMMemcpyKHR P_HEAD, void *dst, const void *src, size_t size, P_TAIL
#define A_clCommandSVMMemcpyKHR A_HEAD, dst, src, size, A_TAIL

#define R_clCommandSVMMemFillKHR cl_int
#define P_clCommandSVMMemFillKHR P_HEAD, void *dst, const void *pattern, size_t pattern_size, size_t size, P_TAIL
#define A_clCommandSVMMemFillKHR A_HEAD, dst, pattern, pattern_size, size, A_TAIL

// EACH_RECORDING applies a macro to every call that records a command.
#define EACH_RECORDING(MACRO) \
    MACRO(clCommandBarrierWithWaitListKHR) MACRO(clCommandCopyBufferKHR) MACRO(clCommandCopyBufferRectKHR) MACRO(clCommandFillBufferKHR) \
    MACRO(clCommandCopyImageKHR) MACRO(clCommandFillImageKHR) MACRO(clCommandCopyImageToBufferKHR) MACRO(clCommandCopyBufferToImageKHR) \
    MACRO(clCommandNDRangeKernelKHR) MACRO(clCommandSVMMemcpyKHR) MACRO(clCommandSVMMemFillKHR)

enum {
    INVALID_COMMAND_BUFFER = -1138, INVALID_SYNC_POINTS = -1139, INCOMPATIBLE_QUEUE = -1140, INVALID_MUTABLE_COMMAND = -1141,
    BUFFER_QUEUES = 0x1294, BUFFER_NUM_QUEUES, BUFFER_REFERENCE_COUNT, BUFFER_STATE, BUFFER_PROPERTIES,
    SUPPORTED_QUEUE_PROPERTIES = 0x129A, COMMAND_PROPERTIES = 0x12A2, DISPATCH_GLOBAL_SIZE = 0x12A6, MUTABLE_CAPABILITIES = 0x12B0,
};
