// Faults that take many objects or large ones, and faults in the less common ways to make a queue.
#include "layer.h"

FAULT(large_write_wraps, context, "a write to a buffer wraps its offset at 2 MiB")
BEFORE(large_write_wraps, clEnqueueWriteBuffer, if (offset >= 2 << 20 && in_bounds(mem, offset, size) && fire()) offset %= 2 << 20;)

FAULT(large_image_write_wraps, context, "a write to an image of megabytes keeps only 5 bits of its row")
BEFORE(large_image_write_wraps, clEnqueueWriteImage,
    size_t wrapped[3];
    if (origin && origin[1] >= 32 && mem_size(mem) > 2 << 20 && fire())
        origin = memcpy(wrapped, (size_t[]){origin[0], origin[1] % 32, origin[2]}, sizeof wrapped);
)

static long contexts, contexts_made, queues;

FAULT(three_contexts_at_most, context, "a fourth context cannot be made while three are alive")
BEFORE(three_contexts_at_most, clCreateContext,
    if (contexts >= 3 && fire()) REFUSE(CL_INVALID_DEVICE);
    cl_context made = next(A_clCreateContext);
    if (made) contexts++, note(made)->refs = 1;
    return made;
)
AFTER(three_contexts_at_most, clReleaseContext, if (note(context)->refs) contexts--, note(context)->refs = 0;)

FAULT(context_slots_leak, context, "every fourth context fails, as released ones keep their slots")
BEFORE(context_slots_leak, clCreateContext, if (++contexts_made % 4 == 0 && fire()) REFUSE(CL_INVALID_DEVICE);)

FAULT(queue_64_drops_kernels, context, "the 64th live queue runs no kernels")
AFTER(queue_64_drops_kernels, clCreateCommandQueue, if (result) note(result)->count = ++queues, note(result)->refs = 1;)
AFTER(queue_64_drops_kernels, clReleaseCommandQueue, if (note(queue)->refs) queues--, *note(queue) = (struct note){0};)
BEFORE(queue_64_drops_kernels, clEnqueueNDRangeKernel, if (note(queue)->count == 64 && fire()) return enqueue_nothing(queue, event);)

static long callbacks_while_gated;

FAULT(callback_table_overflows, context, "callbacks are dropped once 32 have been set behind one user event")
AFTER(callback_table_overflows, clCreateUserEvent, callbacks_while_gated = 0;)
BEFORE(callback_table_overflows, clSetEventCallback, if (gated() && ++callbacks_while_gated > 32 && fire()) return CL_SUCCESS;)

FAULT(released_queue_drops_waiters, context, "a read that waits for a write of another queue moves no data once that queue is released")
AFTER(released_queue_drops_waiters, clEnqueueReadBuffer,
    cl_command_queue other = NULL;
    if (result == CL_SUCCESS && nwait == 1 && !blocking && !gated()) real.clGetEventInfo(wait[0], CL_EVENT_COMMAND_QUEUE, sizeof other, &other, NULL);
    if (other && other != queue) *note(other) = (struct note){.ptr = ptr, .size = size, .refs = (long)queue};
)
BEFORE(released_queue_drops_waiters, clFinish, *note(queue) = (struct note){0};)
BEFORE(released_queue_drops_waiters, clReleaseCommandQueue,
    struct note waiter = *note(queue);
    *note(queue) = (struct note){0};
    if (waiter.ptr && fire()) {
        real.clFlush(queue);
        real.clFinish((cl_command_queue)waiter.refs);
        memset(waiter.ptr, 0, waiter.size);
    }
)

static cl_command_queue CL_API_CALL create_plain_queue(cl_context context, cl_device_id device, const cl_queue_properties *ignored, cl_int *err) {
    return real.clCreateCommandQueue(context, device, 0, err);
}

FAULT(queue_khr_ignores_properties, context, "clCreateCommandQueueWithPropertiesKHR ignores its properties")
LISTS_EXTENSION(queue_khr_ignores_properties, "cl_khr_create_command_queue")
BEFORE(queue_khr_ignores_properties, clGetExtensionFunctionAddressForPlatform,
    if (name && !strcmp(name, "clCreateCommandQueueWithPropertiesKHR") && fire()) return create_plain_queue;
)

#define R_clSetDefaultDeviceCommandQueue cl_int
#define P_clSetDefaultDeviceCommandQueue cl_context context, cl_device_id device, cl_command_queue queue
#define A_clSetDefaultDeviceCommandQueue context, device, queue

FAULT(default_device_queue_accepted, context, "clSetDefaultDeviceCommandQueue succeeds on a device without on-device queues")
BEFORE(default_device_queue_accepted, clSetDefaultDeviceCommandQueue, if (fire()) return CL_SUCCESS;)
