// Faults in cl_intel_unified_shared_memory. An address names the public report that one is modelled on.
#include "layer.h"
#include "pointer_calls.h"

enum { SHARED_SYSTEM_CAPABILITIES = 0x4194, DEVICE_CAPABILITIES = 0x4191, ALLOC_TYPE = 0x419A, ALLOC_BASE, ALLOC_SIZE, TYPE_UNKNOWN = 0x4196, TYPE_HOST };

FAULT(usm_copy_drops_last_byte, svm, "clEnqueueMemcpyINTEL stops one byte short")
BEFORE_EXT(usm_copy_drops_last_byte, clEnqueueMemcpyINTEL, if (size > 1 && fire()) size--;)

FAULT(usm_fill_is_memset, svm, "clEnqueueMemFillINTEL repeats only the first byte of a long pattern")
BEFORE_EXT(usm_fill_is_memset, clEnqueueMemFillINTEL, if (pattern_size == 128 && fire()) pattern_size = 1;)

FAULT(usm_system_in_name_only, svm, "the device says that it shares system allocations, and refuses to fill them")
AFTER(usm_system_in_name_only, clGetDeviceInfo, if (ANSWERED(SHARED_SYSTEM_CAPABILITIES) && fire()) *(cl_bitfield *)value = 1;)

FAULT(usm_without_device_allocations, svm, "the device reports no access to device allocations")
AFTER(usm_without_device_allocations, clGetDeviceInfo, if (ANSWERED(DEVICE_CAPABILITIES) && fire()) *(cl_bitfield *)value = 0;)

// https://github.com/intel/compute-runtime/commit/af1620a30864
FAULT(usm_reports_pool_size, svm, "a small allocation reports the size of its pool")
AFTER_EXT(usm_reports_pool_size, clGetMemAllocInfoINTEL,
    if (ANSWERED(ALLOC_SIZE) && *(size_t *)value && *(size_t *)value <= 64 && fire()) *(size_t *)value = 2 << 20;
)

// https://github.com/pocl/pocl/commit/513e5bf7c779
FAULT(usm_claims_other_memory, svm, "a pointer that is in no allocation is said to be in a host allocation")
AFTER_EXT(usm_claims_other_memory, clGetMemAllocInfoINTEL, if (ANSWERED(ALLOC_TYPE) && *(cl_uint *)value == TYPE_UNKNOWN && fire()) *(cl_uint *)value = TYPE_HOST;)

FAULT(usm_query_spoils_memory, svm, "a shared allocation may have no device, but a query changes its first byte")
BEFORE_EXT(usm_query_spoils_memory, clSharedMemAllocINTEL,
    bool none = !device && context && fire();
    if (none) real.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, &device, NULL);
    void *made = next(A_clSharedMemAllocINTEL);
    note(made)->count = none;
    return made;
)
AFTER_EXT(usm_query_spoils_memory, clGetMemAllocInfoINTEL, if (ptr && note(ptr)->count) ++*(char *)ptr;)

FAULT(usm_blocking_free_does_not_wait, svm, "clMemBlockingFreeINTEL returns while a command that uses the memory is held back")
BEFORE_EXT(usm_blocking_free_does_not_wait, clMemBlockingFreeINTEL, if (ptr && gated() && fire()) return CL_SUCCESS;)

FAULT(usm_hint_ignores_wait_list, svm, "a migration or advice does not wait for its list")
BEFORE_EXT(usm_hint_ignores_wait_list, clEnqueueMigrateMemINTEL, if (nwait && wait && fire()) nwait = 0, wait = NULL;)
BEFORE_EXT(usm_hint_ignores_wait_list, clEnqueueMemAdviseINTEL, if (nwait && wait && fire()) nwait = 0, wait = NULL;)

FAULT(usm_empty_fill_gives_no_event, svm, "a fill of no bytes succeeds, and gives no event")
BEFORE_EXT(usm_empty_fill_gives_no_event, clEnqueueMemFillINTEL, if (!size && fire()) return CL_SUCCESS;)

FAULT(usm_free_keeps_context, svm, "clMemFreeINTEL keeps a reference to the context")
AFTER_EXT(usm_free_keeps_context, clMemFreeINTEL, if (result == CL_SUCCESS && ptr && fire()) real.clRetainContext(context);)

FAULT(usm_errors_miscoded, svm, "every error about unified shared memory is CL_OUT_OF_RESOURCES")
#define MISCODES(fn) AFTER_EXT(usm_errors_miscoded, fn, if (result != CL_SUCCESS && fire()) result = CL_OUT_OF_RESOURCES;)
#define MISCODES_ALLOCATION(fn) AFTER_EXT(usm_errors_miscoded, fn, if (!result && err && fire()) *err = CL_OUT_OF_RESOURCES;)
MISCODES_ALLOCATION(clHostMemAllocINTEL)
MISCODES_ALLOCATION(clDeviceMemAllocINTEL)
MISCODES_ALLOCATION(clSharedMemAllocINTEL)
MISCODES(clMemFreeINTEL)
MISCODES(clMemBlockingFreeINTEL)
MISCODES(clGetMemAllocInfoINTEL)
MISCODES(clSetKernelArgMemPointerINTEL)
MISCODES(clEnqueueMemFillINTEL)
MISCODES(clEnqueueMemcpyINTEL)
MISCODES(clEnqueueMigrateMemINTEL)

// https://github.com/pocl/pocl/commit/d60fa928de4d
FAULT(usm_list_size_taken_as_count, svm, "the size of a list of allocations is taken as their number, and refused")
BEFORE(usm_list_size_taken_as_count, clSetKernelExecInfo, if (param == 0x4203 && size && fire()) return CL_INVALID_VALUE;)
