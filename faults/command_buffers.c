// Faults of what a command buffer records and replays. An address is that of the report or the fix of a real driver.
#include "command_buffer_calls.h"

// TRACKS keeps a note for each command buffer, with its first queue in ptr.
#define TRACKS(id) AFTER_EXT(id, clCreateCommandBufferKHR, if (result) *note(result) = (struct note){.ptr = queues[0]};)
#define REPLAY_QUEUE (nqueues && queues ? queues[0] : note(buffer)->ptr)
#define RUNS_NOTHING return real.clEnqueueMarkerWithWaitList(REPLAY_QUEUE, nwait, wait, event)

FAULT(first_replay_does_nothing, command_buffers, "the first replay of a command buffer runs none of its commands")
TRACKS(first_replay_does_nothing)
BEFORE_EXT(first_replay_does_nothing, clEnqueueCommandBufferKHR, if (note(buffer)->ptr && note(buffer)->count++ == 0 && fire()) RUNS_NOTHING;)

FAULT(replay_count_wraps, command_buffers, "the 256th replay of a command buffer is lost")
TRACKS(replay_count_wraps)
BEFORE_EXT(replay_count_wraps, clEnqueueCommandBufferKHR, if (note(buffer)->ptr && ++note(buffer)->count == 256 && fire()) RUNS_NOTHING;)

FAULT(long_recording_is_cut, command_buffers, "a command buffer keeps only its first 1024 copies")
TRACKS(long_recording_is_cut)
BEFORE_EXT(long_recording_is_cut, clCommandCopyBufferKHR,
    if (++note(buffer)->count > 1024 && fire()) src = dst, src_offset = 0, dst_offset = size;
)

// https://github.com/pocl/pocl/commit/526263215eb5
FAULT(replay_uses_current_arguments, command_buffers, "a replay launches a kernel with the arguments that it has now")
TRACKS(replay_uses_current_arguments)
struct launch {
    cl_kernel kernel;
    long version;
    size_t offset[3], global[3], local[3];
};
#define LAUNCH_OF(buffer) note((char *)(buffer) + 1)->ptr
AFTER(replay_uses_current_arguments, clSetKernelArg, note(kernel)->count++;)
AFTER_EXT(replay_uses_current_arguments, clCommandNDRangeKernelKHR,
    if (result == CL_SUCCESS && dims == 3 && offset && local) {
        struct launch *l = LAUNCH_OF(buffer) = realloc(LAUNCH_OF(buffer), sizeof *l);
        l->kernel = kernel, l->version = note(kernel)->count, note(buffer)->count++;
        for (int i = 0; i < 3; i++) l->offset[i] = offset[i], l->global[i] = global[i], l->local[i] = local[i];
    }
)
BEFORE_EXT(replay_uses_current_arguments, clEnqueueCommandBufferKHR,
    struct launch *l = note(buffer)->count == 1 ? LAUNCH_OF(buffer) : NULL;
    if (l && l->version != note(l->kernel)->count && fire())
        return real.clEnqueueNDRangeKernel(REPLAY_QUEUE, l->kernel, 3, l->offset, l->global, l->local, nwait, wait, event);
)

// https://github.com/pocl/pocl/commit/edfe2f982b83
FAULT(svm_pattern_freed_by_replay, command_buffers, "from its second replay on, a fill of shared memory has lost its pattern")
TRACKS(svm_pattern_freed_by_replay)
AFTER_EXT(svm_pattern_freed_by_replay, clCommandSVMMemFillKHR, if (result == CL_SUCCESS) note(buffer)->size = (size_t)dst;)
AFTER_EXT(svm_pattern_freed_by_replay, clEnqueueCommandBufferKHR,
    if (result == CL_SUCCESS && note(buffer)->size && note(buffer)->count++ && fire())
        real.clEnqueueSVMMemFill(REPLAY_QUEUE, (void *)note(buffer)->size, "\xDD", 1, 1, 0, NULL, NULL);
)

// https://github.com/pocl/pocl/commit/24b49c1ab4c9
FAULT(replay_needs_event, command_buffers, "a replay with a wait list and without an event crashes")
BEFORE_EXT(replay_needs_event, clEnqueueCommandBufferKHR, if (nwait && wait && !event && fire()) abort();)

// https://github.com/pocl/pocl/commit/8934fc615aa4
FAULT(recorded_copy_leaks, command_buffers, "a recorded copy retains its source once too often")
AFTER_EXT(recorded_copy_leaks, clCommandCopyBufferKHR, if (result == CL_SUCCESS && fire()) real.clRetainMemObject(src);)

// https://github.com/pocl/pocl/commit/995d7db299f3
FAULT(command_buffer_leaks_queue, command_buffers, "a command buffer never releases its queue")
AFTER_EXT(command_buffer_leaks_queue, clCreateCommandBufferKHR, if (result && fire()) real.clRetainCommandQueue(queues[0]);)

// https://github.com/pocl/pocl/commit/f50077d8b2df
FAULT(recorded_kernel_not_retained, command_buffers, "releasing a command buffer after its kernel crashes")
TRACKS(recorded_kernel_not_retained)
AFTER_EXT(recorded_kernel_not_retained, clCommandNDRangeKernelKHR, if (result == CL_SUCCESS) note(buffer)->size = (size_t)kernel, note(kernel)->refs = 1;)
BEFORE(recorded_kernel_not_retained, clReleaseKernel, note(kernel)->refs = 0;)
BEFORE_EXT(recorded_kernel_not_retained, clReleaseCommandBufferKHR,
    if (note(buffer)->size && !note((void *)note(buffer)->size)->refs && fire()) abort();
)

// https://github.com/pocl/pocl/commit/ea29ae41edbe
FAULT(recorded_kernel_wrong_on_second_device, command_buffers, "a kernel that is recorded for the second device of a context has a global offset of 1")
TRACKS(recorded_kernel_wrong_on_second_device)
static bool on_second_device(cl_command_queue queue) {
    cl_context context = NULL;
    cl_device_id device = NULL, devices[2] = {0};
    real.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    real.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    real.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);
    return device == devices[1];
}
BEFORE_EXT(recorded_kernel_wrong_on_second_device, clCommandNDRangeKernelKHR,
    static const size_t shifted[3] = {1};
    if (note(buffer)->ptr && on_second_device(queue ?: note(buffer)->ptr) && fire()) offset = shifted;
)

// https://github.com/pocl/pocl/issues/1409
FAULT(svm_fill_needs_queue, command_buffers, "recording a fill of shared memory without a queue is refused")
BEFORE_EXT(svm_fill_needs_queue, clCommandSVMMemFillKHR, if (!queue && fire()) return CL_INVALID_COMMAND_QUEUE;)

// https://github.com/pocl/pocl/commit/93f86c7cbafc
FAULT(recorded_svm_copy_needs_svm, command_buffers, "a recorded copy to ordinary host memory is refused")
AFTER(recorded_svm_copy_needs_svm, clSVMAlloc, if (result) note((void *)((size_t)result >> 12))->count = 1;)
BEFORE_EXT(recorded_svm_copy_needs_svm, clCommandSVMMemcpyKHR,
    size_t page = (size_t)dst >> 12;
    if (size <= 64 && !note((void *)page)->count && !note((void *)(page - 1))->count && fire()) return CL_INVALID_OPERATION;
)

// https://github.com/pocl/pocl/pull/2306
FAULT(pending_after_complete, command_buffers, "now and then, a command buffer whose replay is complete is refused as pending")
TRACKS(pending_after_complete)
AFTER_EXT(pending_after_complete, clGetCommandBufferInfoKHR, note(buffer)->count = 0;)
BEFORE_EXT(pending_after_complete, clEnqueueCommandBufferKHR, if (++note(buffer)->count % 7 == 0 && fire()) return CL_INVALID_OPERATION;)

FAULT(replay_ignores_substitute, command_buffers, "a replay runs on the queue of the recording, whichever is given")
BEFORE_EXT(replay_ignores_substitute, clEnqueueCommandBufferKHR, if (nqueues == 1 && queues && fire()) nqueues = 0, queues = NULL;)

FAULT(replay_waits_for_first_event, command_buffers, "a replay waits only for the first event of its list")
BEFORE_EXT(replay_waits_for_first_event, clEnqueueCommandBufferKHR, if (nwait > 1 && fire()) nwait = 1;)

FAULT(replay_of_barrier_does_not_wait, command_buffers, "a replay that has a barrier drops its wait list")
TRACKS(replay_of_barrier_does_not_wait)
AFTER_EXT(replay_of_barrier_does_not_wait, clCommandBarrierWithWaitListKHR, note(buffer)->count = 1;)
BEFORE_EXT(replay_of_barrier_does_not_wait, clEnqueueCommandBufferKHR, if (nwait && note(buffer)->count && fire()) nwait = 0, wait = NULL;)

FAULT(replay_event_is_early, command_buffers, "the event of a replay is that of a marker ahead of its commands")
TRACKS(replay_event_is_early)
BEFORE_EXT(replay_event_is_early, clEnqueueCommandBufferKHR,
    if (event && note(buffer)->ptr && fire()) real.clEnqueueMarkerWithWaitList(note(buffer)->ptr, 0, NULL, event), event = NULL;
)

FAULT(pointless_barrier_is_dropped, command_buffers, "a barrier that gives no sync point is not recorded")
BEFORE_EXT(pointless_barrier_is_dropped, clCommandBarrierWithWaitListKHR, if (!point && fire()) return CL_SUCCESS;)

FAULT(only_first_sync_point_counts, command_buffers, "a recorded command waits only for the first sync point of its list")
#define FIRST_POINT(fn) BEFORE_EXT(only_first_sync_point_counts, fn, if (npoints > 1 && fire()) npoints = 1;)
EACH_RECORDING(FIRST_POINT)

FAULT(recorded_rectangle_loses_slice_pitch, command_buffers, "a recorded rectangular copy has the default slice pitch on its source")
BEFORE_EXT(recorded_rectangle_loses_slice_pitch, clCommandCopyBufferRectKHR, if (src_slice && fire()) src_slice = 0;)

FAULT(recorded_pattern_is_cut, command_buffers, "a recorded fill keeps only 16 bytes of its pattern")
BEFORE_EXT(recorded_pattern_is_cut, clCommandFillBufferKHR, if (pattern_size > 16 && fire()) pattern_size = 16;)

FAULT(recorded_kernel_loses_offset, command_buffers, "a recorded kernel loses its global offset")
BEFORE_EXT(recorded_kernel_loses_offset, clCommandNDRangeKernelKHR, if (offset && fire()) offset = NULL;)

FAULT(recorded_image_fill_loses_slice, command_buffers, "a recorded fill of an image starts at its first slice")
BEFORE_EXT(recorded_image_fill_loses_slice, clCommandFillImageKHR,
    size_t flat[3] = {0};
    if (origin && origin[2] && fire()) origin = memcpy(flat, origin, 2 * sizeof *origin);
)

FAULT(recorded_copy_obeys_kernel_flags, command_buffers, "a copy to a CL_MEM_READ_ONLY buffer cannot be recorded")
BEFORE_EXT(recorded_copy_obeys_kernel_flags, clCommandCopyBufferKHR, if (mem_flags(dst) & CL_MEM_READ_ONLY && fire()) return CL_INVALID_OPERATION;)

FAULT(recorded_fill_misses_sub_buffer_origin, command_buffers, "a recorded fill of a sub-buffer counts its offset from the parent's start")
BEFORE_EXT(recorded_fill_misses_sub_buffer_origin, clCommandFillBufferKHR, if (mem_offset(mem) && fire()) mem = sub_buffer_parent(mem);)

FAULT(unusual_commands_are_not_recorded, command_buffers, "a kernel with a sampler, and a fill of an image on a buffer, are silently left out")
BEFORE_EXT(unusual_commands_are_not_recorded, clCommandFillImageKHR, if (mem_type(mem) == CL_MEM_OBJECT_IMAGE1D_BUFFER && fire()) return CL_SUCCESS;)
AFTER(unusual_commands_are_not_recorded, clCreateSampler, if (result) note(result)->count = 1;)
BEFORE(unusual_commands_are_not_recorded, clReleaseKernel, note(kernel)->refs = 0;)
AFTER(unusual_commands_are_not_recorded, clSetKernelArg,
    if (result == CL_SUCCESS && value && size == sizeof(cl_sampler) && note(*(void *const *)value)->count) note(kernel)->refs = 1;
)
BEFORE_EXT(unusual_commands_are_not_recorded, clCommandNDRangeKernelKHR, if (note(kernel)->refs && fire()) return CL_SUCCESS;)

FAULT(update_takes_first_config, command_buffers, "an update applies only its first configuration")
BEFORE_EXT(update_takes_first_config, clUpdateMutableCommandsKHR, if (nconfigs > 1 && fire()) nconfigs = 1;)

// https://github.com/pocl/pocl/commit/f4da3a537fcd has the refusal that this hides.
FAULT(refused_update_claims_success, command_buffers, "an update that cannot be made is dropped without an error")
AFTER_EXT(refused_update_claims_success, clUpdateMutableCommandsKHR, if (result != CL_SUCCESS && fire()) result = CL_SUCCESS;)

FAULT(argument_updates_in_name_only, command_buffers, "the device claims revision 0.9.5 of mutable dispatch and updates of arguments, and has neither")
AFTER(argument_updates_in_name_only, clGetDeviceInfo,
    if (ANSWERED(MUTABLE_CAPABILITIES) && fire()) *(cl_ulong *)value |= 8;
    for (size_t i = 0; ANSWERED(CL_DEVICE_EXTENSIONS_WITH_VERSION) && i < value_size / sizeof(cl_name_version); i++) {
        cl_name_version *listed = (cl_name_version *)value + i;
        if (!strncmp(listed->name, "cl_khr_command_buffer_mutable_dispatch", sizeof listed->name) && fire()) listed->version = CL_MAKE_VERSION(0, 9, 5);
    }
)
