// Faults in what a buffer is made with and what keeps it alive, as real drivers had them.
#include "tracking.h"

// https://github.com/pocl/pocl/commit/f0a831e97873
FAULT(buffer_retained_for_each_device, buffers, "a buffer starts with a reference for each device of its context")
AFTER(buffer_retained_for_each_device, clCreateBuffer,
    if (result && size <= 1 << 20 && DEVICE_COUNT(context) > 1 && fire()) real.clRetainMemObject(result);
)

// https://github.com/kpet/clvk/commit/4078c3785438
FAULT(host_ptr_query_gives_copied_pointer, buffers, "CL_MEM_HOST_PTR gives the pointer that CL_MEM_COPY_HOST_PTR copied from")
AFTER(host_ptr_query_gives_copied_pointer, clCreateBuffer, if (result) note(result)->ptr = host;)
ON_LAST_RELEASE(host_ptr_query_gives_copied_pointer, MemObject, mem)
AFTER(host_ptr_query_gives_copied_pointer, clGetMemObjectInfo,
    if (ANSWERED(CL_MEM_HOST_PTR) && mem_flags(mem) & CL_MEM_COPY_HOST_PTR && note(mem)->ptr && fire()) *(void **)value = note(mem)->ptr;
)

// https://github.com/intel/compute-runtime/commit/d0196381194e
FAULT(sub_buffer_offsets_null_host_ptr, buffers, "CL_MEM_HOST_PTR of a sub-buffer adds its origin to NULL")
AFTER(sub_buffer_offsets_null_host_ptr, clGetMemObjectInfo,
    if (ANSWERED(CL_MEM_HOST_PTR) && !*(void **)value && mem_offset(mem) && fire()) *(size_t *)value = mem_offset(mem);
)

// https://gitlab.freedesktop.org/mesa/mesa/-/commit/354b12681bc0
FAULT(sub_buffer_cannot_narrow_host_access, buffers, "CL_MEM_HOST_NO_ACCESS is refused for a part of a buffer that the host may only read or only write")
BEFORE(sub_buffer_cannot_narrow_host_access, clCreateSubBuffer,
    if (flags & CL_MEM_HOST_NO_ACCESS && mem_flags(mem) & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY) && fire()) REFUSE(CL_INVALID_VALUE);
)

// https://github.com/pocl/pocl/commit/74b99fa784a7
FAULT(sub_buffer_drops_host_access, buffers, "a sub-buffer's own host-access flag has no effect")
BEFORE(sub_buffer_drops_host_access, clCreateSubBuffer,
    const cl_mem_flags access = CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;
    if (__builtin_popcountl(flags & access) == 1 && !(mem_flags(mem) & access) && fire()) flags &= ~access;
)

// https://github.com/intel/compute-runtime/commit/0cea7fe6d135
FAULT(pool_reuses_busy_memory, buffers, "a small buffer's memory goes to a new buffer while a command still has to write to it")
COUNTS_WAITS(pool_reuses_busy_memory)
#define WRITES_TO(fn, mem) AFTER(pool_reuses_busy_memory, fn, if (result == CL_SUCCESS) note(mem)->count = PERIOD;)
WRITES_TO(clEnqueueFillBuffer, mem)
WRITES_TO(clEnqueueCopyBuffer, dst)
WRITES_TO(clEnqueueCopyBufferRect, dst)
AFTER(pool_reuses_busy_memory, clEnqueueWriteBuffer, if (result == CL_SUCCESS && !blocking) note(mem)->count = PERIOD;)
ON_LAST_RELEASE(pool_reuses_busy_memory, MemObject, mem,
    if (note(mem)->count == PERIOD && mem_size(mem) <= 4096 && !sub_buffer_parent(mem)) note(CONTEXT_OF(mem))->count = PERIOD;
)
BEFORE(pool_reuses_busy_memory, clCreateBuffer,
    char overwritten[4096];
    if (context && host && flags & CL_MEM_COPY_HOST_PTR && size <= sizeof overwritten && note(context)->count == PERIOD && fire())
        host = memset(overwritten, 0xDD, size);
)

// https://github.com/intel/compute-runtime/commit/10ada58bd639
// A context's note counts its queues, and its size is 1 once the application has released it.
FAULT(buffer_does_not_hold_context, context, "a context is freed before its buffers, whose release then crashes")
#define NEW_CONTEXT(fn) AFTER(buffer_does_not_hold_context, fn, *note(result) = (struct note){0};)
NEW_CONTEXT(clCreateContext)
NEW_CONTEXT(clCreateContextFromType)
#define NEW_QUEUE(fn) AFTER(buffer_does_not_hold_context, fn, if (result) *note(result) = (struct note){.ptr = context}, note(context)->count++;)
NEW_QUEUE(clCreateCommandQueue)
NEW_QUEUE(clCreateCommandQueueWithProperties)
ON_LAST_RELEASE(buffer_does_not_hold_context, CommandQueue, queue, note(note(queue)->ptr)->count--;)
AFTER(buffer_does_not_hold_context, clRetainContext, note(context)->refs++;)
BEFORE(buffer_does_not_hold_context, clReleaseContext, if (context && note(context)->refs-- <= 0) note(context)->size = 1;)
BEFORE(buffer_does_not_hold_context, clReleaseMemObject,
    struct note *owner = note(CONTEXT_OF(mem));
    if (owner->size && !owner->count && fire()) abort();
)
