// Faults that depend on what happened before a call.
#include "layer.h"

FAULT(offset_query_moves_buffer, buffers, "asking a small buffer that was made from host data for CL_MEM_OFFSET changes its bytes")
AFTER(offset_query_moves_buffer, clCreateBuffer, if (result) note(result)->count = size == 256 && flags & CL_MEM_COPY_HOST_PTR;)
AFTER(offset_query_moves_buffer, clGetMemObjectInfo,
    if (ANSWERED(CL_MEM_OFFSET) && mem_size(mem) == 256 && mem_type(mem) == CL_MEM_OBJECT_BUFFER && note(mem)->count) note(mem)->count = 2;
)
BEFORE(offset_query_moves_buffer, clEnqueueReadBuffer,
    if (mem && note(mem)->count == 2 && mem_size(mem) == 256 && fire()) note(mem)->count = 0, scribble(queue, mem, 0, 256);
)

// The system refuses to store to read-only memory, where a program would crash. It stores the byte that is there.
static bool read_only(const void *memory) {
    int ends[2];
    if (pipe(ends)) return false;
    bool refused = write(ends[1], memory, 1) == 1 && read(ends[0], (void *)memory, 1) < 0;
    close(ends[0]), close(ends[1]);
    return refused;
}

FAULT(staged_rect_misplaces_rows, buffers, "a rectangular write from read-only memory is staged, and its last row never arrives")
BEFORE(staged_rect_misplaces_rows, clEnqueueWriteBufferRect,
    size_t fewer_rows[3];
    if (ptr && region && region[1] > 1 && region[2] == 1 && read_only(ptr) && fire())
        fewer_rows[0] = region[0], fewer_rows[1] = region[1] - 1, fewer_rows[2] = 1, region = fewer_rows;
)

FAULT(read_only_pixels_not_copied, images, "an image that is made from read-only memory does not get its pixels")
BEFORE(read_only_pixels_not_copied, clCreateImage, if (host && flags & CL_MEM_COPY_HOST_PTR && read_only(host) && fire()) flags &= ~CL_MEM_COPY_HOST_PTR, host = NULL;)

static cl_device_id queue_device(cl_command_queue queue) {
    cl_device_id device = NULL;
    real.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    return device;
}

// The handle that an argument of a kernel was last set to.
#define ARGUMENT(kernel, index) note((char *)(kernel) + 1 + (index))->ptr
#define TRACK_ARGUMENTS(id) \
    AFTER(id, clSetKernelArg, if (result == CL_SUCCESS && index < 7) ARGUMENT(kernel, index) = size == sizeof(cl_mem) && value ? *(cl_mem *)value : NULL;)

FAULT(first_store_stays_on_device, buffers, "what a kernel stores in a buffer that no transfer has touched never reaches a kernel on another device")
TRACK_ARGUMENTS(first_store_stays_on_device)
// count is 1 while the buffer is untouched, and ptr is the device that stored to it first.
AFTER(first_store_stays_on_device, clCreateBuffer, if (result) *note(result) = (struct note){.count = !host};)
AFTER(first_store_stays_on_device, clReleaseMemObject, *note(mem) = (struct note){0};)
#define TOUCHES(fn, object) BEFORE(first_store_stays_on_device, fn, *note(object) = (struct note){0};)
TOUCHES(clEnqueueWriteBuffer, mem) TOUCHES(clEnqueueReadBuffer, mem) TOUCHES(clEnqueueCopyBuffer, dst) TOUCHES(clEnqueueFillBuffer, mem)
TOUCHES(clEnqueueMapBuffer, mem) TOUCHES(clEnqueueWriteBufferRect, mem) TOUCHES(clEnqueueCopyBufferRect, dst)
BEFORE(first_store_stays_on_device, clEnqueueNDRangeKernel,
    cl_mem loaded = kernel ? ARGUMENT(kernel, 0) : NULL, stored = kernel ? ARGUMENT(kernel, 2) : NULL;
    if (loaded && note(loaded)->ptr && note(loaded)->ptr != queue_device(queue) && fire())
        real.clEnqueueFillBuffer(queue, loaded, zero3, 1, 0, mem_size(loaded), nwait, wait, NULL);
    if (stored && note(stored)->count) *note(stored) = (struct note){.ptr = queue_device(queue)};
)

static bool running_elsewhere(cl_event event, cl_command_queue queue) {
    cl_command_queue own = NULL;
    return event && real.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof own, &own, NULL) == CL_SUCCESS && own && own != queue &&
           event_status(event) == CL_RUNNING;
}

FAULT(copy_takes_running_for_done, buffers, "a copy does not wait for a command of another queue that is running")
BEFORE(copy_takes_running_for_done, clEnqueueCopyBuffer, if (nwait == 1 && wait && !gated() && running_elsewhere(wait[0], queue) && fire()) nwait = 0, wait = NULL;)

FAULT(image_read_takes_running_for_done, images, "an image read does not wait for a command of another queue that is running")
BEFORE(image_read_takes_running_for_done, clEnqueueReadImage, if (nwait == 1 && wait && running_elsewhere(wait[0], queue) && fire()) nwait = 0, wait = NULL;)

FAULT(wait_takes_running_for_done, context, "clWaitForEvents does not wait for a kernel that is running")
BEFORE(wait_takes_running_for_done, clWaitForEvents,
    if (nwait == 1 && wait && wait[0] && event_type(wait[0]) == CL_COMMAND_NDRANGE_KERNEL && event_status(wait[0]) == CL_RUNNING && fire()) return CL_SUCCESS;
)

FAULT(fill_leaves_image_cache, images, "a kernel that has read an image reads the old pixels after a fill")
TRACK_ARGUMENTS(fill_leaves_image_cache)
// count is 1 once a kernel has read the image, and ptr is a copy from before a fill.
AFTER(fill_leaves_image_cache, clCreateImage, if (result) *note(result) = (struct note){.refs = mem_type(result) == CL_MEM_OBJECT_IMAGE2D};)
AFTER(fill_leaves_image_cache, clReleaseMemObject, *note(mem) = (struct note){0};)
BEFORE(fill_leaves_image_cache, clEnqueueFillImage,
    if (mem && note(mem)->count && !gated() && fire()) {
        size_t all[3] = {image_info(mem, CL_IMAGE_WIDTH), image_info(mem, CL_IMAGE_HEIGHT), 1};
        note(mem)->ptr = malloc(all[0] * all[1] * image_info(mem, CL_IMAGE_ELEMENT_SIZE));
        real.clEnqueueReadImage(queue, mem, CL_TRUE, zero3, all, 0, 0, note(mem)->ptr, nwait, wait, NULL);
    }
)
BEFORE(fill_leaves_image_cache, clEnqueueNDRangeKernel,
    cl_mem image = kernel ? ARGUMENT(kernel, 0) : NULL;
    if (image && note(image)->refs) {
        size_t all[3] = {image_info(image, CL_IMAGE_WIDTH), image_info(image, CL_IMAGE_HEIGHT), 1};
        if (note(image)->ptr && !gated()) real.clEnqueueWriteImage(queue, image, CL_TRUE, zero3, all, 0, 0, note(image)->ptr, nwait, wait, NULL);
        free(note(image)->ptr);
        *note(image) = (struct note){.refs = 1, .count = 1};
    }
)

FAULT(kernel_keeps_first_sampler, images, "a kernel keeps its sampler unless its image is set again too")
BEFORE(kernel_keeps_first_sampler, clSetKernelArg,
    if (kernel && index == 0) note(kernel)->count = 0;
    if (kernel && index == 4 && size == sizeof(cl_sampler) && note(kernel)->count && fire()) return CL_SUCCESS;
)
AFTER(kernel_keeps_first_sampler, clEnqueueNDRangeKernel, if (result == CL_SUCCESS) note(kernel)->count = 1;)

FAULT(second_barrier_frees_marker, context, "a marker of an out-of-order queue waits only for what came after the last barrier")
AFTER(second_barrier_frees_marker, clEnqueueBarrierWithWaitList, note(queue)->count = result == CL_SUCCESS && gated() && out_of_order(queue);)
AFTER(second_barrier_frees_marker, clFinish, note(queue)->count = 0;)
BEFORE(second_barrier_frees_marker, clEnqueueMarkerWithWaitList,
    if (queue && note(queue)->count && !nwait && event && fire()) {
        cl_context context;
        real.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
        return real.clSetUserEventStatus(*event = real.clCreateUserEvent(context, NULL), CL_COMPLETE);
    }
)

FAULT(two_devices_leak_buffers, buffers, "in a context with two devices, a buffer that has been filled is never destroyed")
AFTER(two_devices_leak_buffers, clEnqueueFillBuffer,
    cl_context context;
    cl_uint devices = 0;
    if (result == CL_SUCCESS && real.clGetMemObjectInfo(mem, CL_MEM_CONTEXT, sizeof context, &context, NULL) == CL_SUCCESS)
        real.clGetContextInfo(context, CL_CONTEXT_NUM_DEVICES, sizeof devices, &devices, NULL);
    if (devices > 1 && fire()) real.clRetainMemObject(mem);
)

FAULT(answer_needs_somewhere_to_go, context, "a query with neither a param_value nor a param_value_size_ret is refused")
#define NEEDS_OUTPUT(id, fn) BEFORE(id, fn, if (!value && !size_ret && fire()) return CL_INVALID_VALUE;)
NEEDS_OUTPUT(answer_needs_somewhere_to_go, clGetContextInfo) NEEDS_OUTPUT(answer_needs_somewhere_to_go, clGetCommandQueueInfo)
NEEDS_OUTPUT(answer_needs_somewhere_to_go, clGetEventInfo) NEEDS_OUTPUT(answer_needs_somewhere_to_go, clGetEventProfilingInfo)

FAULT(image_answer_needs_somewhere_to_go, images, "a query of an image or a sampler with neither out-parameter is refused")
NEEDS_OUTPUT(image_answer_needs_somewhere_to_go, clGetImageInfo) NEEDS_OUTPUT(image_answer_needs_somewhere_to_go, clGetSamplerInfo)
