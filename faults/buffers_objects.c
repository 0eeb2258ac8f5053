// Faults in the creation, queries and lifetime of memory objects.
#include "layer.h"

FAULT(copy_host_ptr_keeps_pointer, buffers, "CL_MEM_COPY_HOST_PTR goes on using the host's memory")
BEFORE(copy_host_ptr_keeps_pointer, clCreateBuffer, if (flags == CL_MEM_COPY_HOST_PTR && fire()) flags = CL_MEM_USE_HOST_PTR;)

FAULT(size_query_rounds_up, buffers, "CL_MEM_SIZE is rounded up to a whole word")
AFTER(size_query_rounds_up, clGetMemObjectInfo,
    if (ANSWERED(CL_MEM_SIZE) && *(size_t *)value % 4 && fire()) *(size_t *)value = (*(size_t *)value | 3) + 1;
)

FAULT(flags_not_inherited, buffers, "CL_MEM_FLAGS of a sub-buffer leaves out the host access of its parent")
AFTER(flags_not_inherited, clGetMemObjectInfo,
    if (ANSWERED(CL_MEM_FLAGS) && mem_flags(sub_buffer_parent(mem)) & CL_MEM_HOST_WRITE_ONLY && fire()) *(cl_mem_flags *)value &= ~CL_MEM_HOST_WRITE_ONLY;
)

FAULT(reference_count_stuck, buffers, "CL_MEM_REFERENCE_COUNT is always 1")
AFTER(reference_count_stuck, clGetMemObjectInfo, if (ANSWERED(CL_MEM_REFERENCE_COUNT) && fire()) *(cl_uint *)value = 1;)

FAULT(svm_pointer_denied, buffers, "CL_MEM_USES_SVM_POINTER is always false")
AFTER(svm_pointer_denied, clGetMemObjectInfo, if (ANSWERED(CL_MEM_USES_SVM_POINTER) && fire()) *(cl_bool *)value = CL_FALSE;)

FAULT(mem_query_accepts_short_buffer, buffers, "a memory object's query into too small a buffer succeeds")
AFTER(mem_query_accepts_short_buffer, clGetMemObjectInfo, if (result == CL_INVALID_VALUE && value && fire()) result = CL_SUCCESS;)

FAULT(sub_buffer_needs_errcode, buffers, "clCreateSubBuffer fails if errcode_ret is NULL")
BEFORE(sub_buffer_needs_errcode, clCreateSubBuffer, if (!err && fire()) return NULL;)

FAULT(largest_size_refused, buffers, "a buffer of 4 GiB or more is refused although the device allows it")
BEFORE(largest_size_refused, clCreateBuffer, if (size >> 31 >> 1 && fire()) REFUSE(CL_INVALID_BUFFER_SIZE);)

FAULT(destructors_run_at_first_release, buffers, "the first release of a buffer runs its destructor callbacks, whoever still needs it")
struct registration { mem_destructor notify; void *user_data; struct registration *earlier; };
BEFORE(destructors_run_at_first_release, clSetMemObjectDestructorCallback,
    if (mem && notify && fire()) {
        struct registration *r = malloc(sizeof *r);
        *r = (struct registration){notify, user_data, note(mem)->ptr};
        note(mem)->ptr = r;
        return CL_SUCCESS;
    }
)
BEFORE(destructors_run_at_first_release, clReleaseMemObject,
    struct registration *r = __atomic_exchange_n(&note(mem)->ptr, NULL, __ATOMIC_ACQ_REL);
    for (; r; r = r->earlier) r->notify(mem, r->user_data);
)

FAULT(kernel_retains_argument, buffers, "clSetKernelArg takes a reference to a buffer that has a destructor callback")
AFTER(kernel_retains_argument, clSetMemObjectDestructorCallback, note(mem)->count = 1;)
BEFORE(kernel_retains_argument, clReleaseMemObject, note(mem)->count = 0;)
BEFORE(kernel_retains_argument, clSetKernelArg,
    if (size == sizeof(cl_mem) && value && note(*(cl_mem *)value)->count && fire()) real.clRetainMemObject(*(cl_mem *)value);
)

// Each call of the suite's negative tests lets one kind of mistake through.
#define ACCEPTS(id, fn, code) AFTER(id, fn, if (result == code && fire()) result = enqueue_nothing(queue, event);)

FAULT(copy_accepts_overlap, buffers, "a copy between overlapping ranges is accepted")
ACCEPTS(copy_accepts_overlap, clEnqueueCopyBuffer, CL_MEM_COPY_OVERLAP)

FAULT(rect_accepts_invalid_values, buffers, "the rectangular calls accept a region out of bounds or a bad pitch")
ACCEPTS(rect_accepts_invalid_values, clEnqueueReadBufferRect, CL_INVALID_VALUE)
ACCEPTS(rect_accepts_invalid_values, clEnqueueWriteBufferRect, CL_INVALID_VALUE)
ACCEPTS(rect_accepts_invalid_values, clEnqueueCopyBufferRect, CL_INVALID_VALUE)

FAULT(unmap_accepts_any_pointer, buffers, "an unmap of a pointer that no map gave is accepted")
ACCEPTS(unmap_accepts_any_pointer, clEnqueueUnmapMemObject, CL_INVALID_VALUE)

FAULT(migrate_accepts_foreign_objects, buffers, "a migration of another context's object is accepted")
ACCEPTS(migrate_accepts_foreign_objects, clEnqueueMigrateMemObjects, CL_INVALID_CONTEXT)

FAULT(map_gives_wrong_error, buffers, "a map that the host-access flags forbid gives CL_MAP_FAILURE")
AFTER(map_gives_wrong_error, clEnqueueMapBuffer, if (!result && err && *err == CL_INVALID_OPERATION && fire()) *err = CL_MAP_FAILURE;)

FAULT(properties_ignored, buffers, "clCreateBufferWithProperties ignores an unknown property")
BEFORE(properties_ignored, clCreateBufferWithProperties, if (props && *props && fire()) props = NULL;)

FAULT(null_mem_accepted, buffers, "retaining, releasing or watching a NULL memory object succeeds")
BEFORE(null_mem_accepted, clRetainMemObject, if (!mem && fire()) return CL_SUCCESS;)
BEFORE(null_mem_accepted, clReleaseMemObject, if (!mem && fire()) return CL_SUCCESS;)
BEFORE(null_mem_accepted, clSetMemObjectDestructorCallback, if (!mem && fire()) return CL_SUCCESS;)

FAULT(release_frees_busy_parent, buffers, "the release of a buffer that has a sub-buffer frees it under a queued read, and the driver crashes")
AFTER(release_frees_busy_parent, clCreateBuffer, *note(result) = (struct note){0};)
AFTER(release_frees_busy_parent, clCreateSubBuffer, note(mem)->count = 1;)
AFTER(release_frees_busy_parent, clEnqueueReadBuffer, if (!blocking) note(NULL)->ptr = mem;)
AFTER(release_frees_busy_parent, clFinish, note(NULL)->ptr = NULL;)
BEFORE(release_frees_busy_parent, clReleaseMemObject, if (mem && note(NULL)->ptr == mem && note(mem)->count && fire()) abort();)

// The parent's note has the size of its sub-buffer that was released last.
FAULT(nested_sub_buffer_is_stale, buffers, "a sub-buffer that is smaller than a released one of its parent reads other bytes")
AFTER(nested_sub_buffer_is_stale, clCreateBuffer, *note(result) = (struct note){0};)
BEFORE(nested_sub_buffer_is_stale, clReleaseMemObject, if (mem && sub_buffer_parent(mem)) note(sub_buffer_parent(mem))->size = mem_size(mem);)
AFTER(nested_sub_buffer_is_stale, clEnqueueReadBuffer,
    if (result == CL_SUCCESS && blocking && sub_buffer_parent(mem) && note(sub_buffer_parent(mem))->size > mem_size(mem) && fire())
        *(unsigned char *)ptr ^= 1;
)
