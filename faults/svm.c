// Faults in the allocation and the commands of shared virtual memory. An address names the public report that one is modelled on.
#include "layer.h"

#include <stdatomic.h>

FAULT(svm_fill_drops_last_pattern, context, "a fill of shared virtual memory stops one pattern short")
BEFORE(svm_fill_drops_last_pattern, clEnqueueSVMMemFill, if (size > pattern_size && fire()) size -= pattern_size;)

FAULT(svm_copy_drops_last_byte, svm, "clEnqueueSVMMemcpy stops one byte short")
BEFORE(svm_copy_drops_last_byte, clEnqueueSVMMemcpy, if (size > 1 && fire()) size--;)

FAULT(svm_fill_takes_pattern_for_bytes, svm, "a pattern whose first two bytes are equal is taken for one byte")
BEFORE(svm_fill_takes_pattern_for_bytes, clEnqueueSVMMemFill,
    if (pattern && pattern_size > 2 && !memcmp(pattern, "\0", 2) && fire()) pattern_size = 1;
)

// KNOWS keeps the size of each allocation in its note.
#define KNOWS(id) AFTER(id, clSVMAlloc, if (result) note(result)->size = size;)

FAULT(svm_fill_skips_system_memory, svm, "a fill of system memory does nothing")
static atomic_uintptr_t highest_allocation, lowest_allocation = UINTPTR_MAX;
AFTER(svm_fill_skips_system_memory, clSVMAlloc,
    if (result && (uintptr_t)result < lowest_allocation) lowest_allocation = (uintptr_t)result;
    if ((uintptr_t)result + size > highest_allocation) highest_allocation = (uintptr_t)result + size;
)
BEFORE(svm_fill_skips_system_memory, clEnqueueSVMMemFill,
    if (ptr && ((uintptr_t)ptr < lowest_allocation || (uintptr_t)ptr >= highest_allocation) && fire()) return enqueue_nothing(queue, event);
)

// https://github.com/intel/compute-runtime/commit/33faf4a1e759
FAULT(svm_read_write_map_loses_writes, svm, "what the host stores in a region that is mapped for both reading and writing is lost")
AFTER(svm_read_write_map_loses_writes, clEnqueueSVMMap,
    if (result == CL_SUCCESS) *note(ptr) = (struct note){.size = size, .ptr = flags == (CL_MAP_READ | CL_MAP_WRITE) && blocking ? memcpy(malloc(size), ptr, size) : NULL};
)
BEFORE(svm_read_write_map_loses_writes, clEnqueueSVMUnmap,
    struct note *map = note(ptr);
    if (map->ptr && fire()) memcpy(ptr, map->ptr, map->size);
    free(map->ptr);
    map->ptr = NULL;
)

// https://github.com/pocl/pocl/commit/2105d7fd7e60
FAULT(svm_blocking_map_returns_early, svm, "a blocking clEnqueueSVMMap does not wait")
BEFORE(svm_blocking_map_returns_early, clEnqueueSVMMap, if (blocking && fire()) blocking = CL_FALSE;)

FAULT(svm_unmap_spoils_region, svm, "clEnqueueSVMUnmap changes the first byte of its region")
AFTER(svm_unmap_spoils_region, clEnqueueSVMUnmap, if (result == CL_SUCCESS && fire()) ++*(char *)ptr;)

// https://github.com/intel/compute-runtime/commit/49f450e09447
FAULT(svm_migration_has_old_type, svm, "the event of clEnqueueSVMMigrateMem has the type CL_COMMAND_MIGRATE_MEM_OBJECTS")
AFTER(svm_migration_has_old_type, clGetEventInfo,
    if (ANSWERED(CL_EVENT_COMMAND_TYPE) && *(cl_uint *)value == CL_COMMAND_SVM_MIGRATE_MEM && fire()) *(cl_uint *)value = CL_COMMAND_MIGRATE_MEM_OBJECTS;
)

// https://github.com/pocl/pocl/commit/8e079961d60c
FAULT(svm_migration_needs_base, svm, "a whole allocation cannot be migrated by a pointer into it")
KNOWS(svm_migration_needs_base)
BEFORE(svm_migration_needs_base, clEnqueueSVMMigrateMem,
    for (cl_uint i = 0; ptrs && i < count; i++)
        if ((!sizes || !sizes[i]) && !note(ptrs[i])->size && fire()) return CL_INVALID_VALUE;
)

// https://github.com/intel/compute-runtime/commit/72b727e70e1c
FAULT(svm_empty_command_is_marker, svm, "a copy of no bytes and a free of nothing are markers")
BEFORE(svm_empty_command_is_marker, clEnqueueSVMMemcpy, if (!size && fire()) return real.clEnqueueMarkerWithWaitList(queue, nwait, wait, event);)
BEFORE(svm_empty_command_is_marker, clEnqueueSVMFree, if (!count && !ptrs && fire()) return real.clEnqueueMarkerWithWaitList(queue, nwait, wait, event);)

// https://github.com/intel/compute-runtime/commit/e959d78c08ec
FAULT(svm_overlap_accepted, svm, "a copy whose destination starts below its source may overlap it")
BEFORE(svm_overlap_accepted, clEnqueueSVMMemcpy, if (dst && dst < src && (size_t)(src - dst) < size && fire()) return enqueue_nothing(queue, event);)

FAULT(svm_errors_miscoded, svm, "every error about shared virtual memory is CL_OUT_OF_RESOURCES")
#define MISCODES(fn) AFTER(svm_errors_miscoded, fn, if (result != CL_SUCCESS && fire()) result = CL_OUT_OF_RESOURCES;)
MISCODES(clEnqueueSVMMemFill)
MISCODES(clEnqueueSVMMap)
MISCODES(clEnqueueSVMUnmap)
MISCODES(clEnqueueSVMMigrateMem)
MISCODES(clEnqueueSVMFree)
MISCODES(clSetKernelArgSVMPointer)
MISCODES(clSetKernelExecInfo)

FAULT(svm_atomics_flag_unchecked, svm, "CL_MEM_SVM_ATOMICS is accepted without CL_MEM_SVM_FINE_GRAIN_BUFFER")
BEFORE(svm_atomics_flag_unchecked, clSVMAlloc, if (flags & CL_MEM_SVM_ATOMICS && !(flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) && fire()) flags &= ~CL_MEM_SVM_ATOMICS;)

FAULT(svm_alignment_capped, svm, "an allocation that asks for a page's alignment gets that of the largest data type")
BEFORE(svm_alignment_capped, clSVMAlloc, if (alignment > 128 && fire()) alignment = 128;)

FAULT(svm_denied_but_working, svm, "the device reports no shared virtual memory, and allocates it all the same")
AFTER(svm_denied_but_working, clGetDeviceInfo, if (ANSWERED(CL_DEVICE_SVM_CAPABILITIES) && fire()) *(cl_bitfield *)value = 0;)

// https://github.com/intel/compute-runtime/commit/52ac3d8cf047
FAULT(svm_buffer_may_be_larger, svm, "a buffer may be larger than the shared virtual memory that it is made on")
KNOWS(svm_buffer_may_be_larger)
BEFORE(svm_buffer_may_be_larger, clCreateBuffer, if (note(host)->size && size > note(host)->size && fire()) size = note(host)->size;)

FAULT(svm_buffer_is_a_copy, svm, "a buffer on shared virtual memory has storage of its own")
KNOWS(svm_buffer_is_a_copy)
#define COPIES(fn) BEFORE(svm_buffer_is_a_copy, fn, if (flags & CL_MEM_USE_HOST_PTR && note(host)->size && fire()) flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;)
COPIES(clCreateBuffer)
COPIES(clCreateBufferWithProperties)

FAULT(svm_is_no_host_memory, svm, "clEnqueueReadBuffer refuses to read to shared virtual memory")
KNOWS(svm_is_no_host_memory)
BEFORE(svm_is_no_host_memory, clEnqueueReadBuffer,
    for (size_t back = 0; back < 16; back++)
        if (note(ptr - back)->size > back && fire()) return CL_INVALID_VALUE;
)

FAULT(svm_free_reports_one_pointer, svm, "the callback of clEnqueueSVMFree gets only the first pointer")
BEFORE(svm_free_reports_one_pointer, clEnqueueSVMFree, if (notify && count > 1 && fire()) count = 1;)

FAULT(svm_free_ignores_wait_list, svm, "clEnqueueSVMFree with a callback does not wait for its list")
BEFORE(svm_free_ignores_wait_list, clEnqueueSVMFree, if (notify && nwait && fire()) nwait = 0, wait = NULL;)

// https://github.com/pocl/pocl/commit/daa1b27952b3
FAULT(svm_free_keeps_context, svm, "clEnqueueSVMFree keeps a reference to the context")
BEFORE(svm_free_keeps_context, clEnqueueSVMFree,
    cl_context context = NULL;
    if (queue && !notify && fire()) real.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    if (context) real.clRetainContext(context);
)
