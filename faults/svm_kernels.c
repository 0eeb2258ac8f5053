// Faults in the pointers that kernels get. An address names the public report that one is modelled on.
#include "layer.h"
#include "pointer_calls.h"

// ARGUMENT is the note of one argument of a kernel.
#define ARGUMENT note((char *)kernel + index % 16)
#define FORGETS_OLD_KERNELS(id) BEFORE(id, clReleaseKernel, for (cl_uint index = 0; index < 16; index++) *ARGUMENT = (struct note){0};)

// https://github.com/intel/compute-runtime/commit/d0a32b14371c
FAULT(svm_argument_stays_null, svm, "an argument that is set to a pointer, to NULL and to that pointer again stays NULL")
FORGETS_OLD_KERNELS(svm_argument_stays_null)
BEFORE(svm_argument_stays_null, clSetKernelArgSVMPointer,
    struct note *cached = ARGUMENT;
    if (ptr && ptr == cached->ptr && cached->count && fire()) return CL_SUCCESS;
    if (!(cached->count = !ptr)) cached->ptr = (void *)ptr;
)

// https://github.com/intel/compute-runtime/commit/9bc364e7a7fa
FAULT(svm_argument_keeps_offset, svm, "an argument keeps its pointer when it is set to a later one in the same allocation")
FORGETS_OLD_KERNELS(svm_argument_keeps_offset)
AFTER(svm_argument_keeps_offset, clSVMAlloc, if (result) note(result)->size = size;)
BEFORE(svm_argument_keeps_offset, clSetKernelArgSVMPointer,
    void *old = ARGUMENT->ptr;
    if (old && ptr > old && (size_t)(ptr - old) < note(old)->size && fire()) return CL_SUCCESS;
    ARGUMENT->ptr = (void *)ptr;
)

// https://github.com/intel/compute-runtime/commit/e2680d395c85
FAULT(svm_argument_rounded_down, svm, "a kernel gets its pointer rounded down to a multiple of 4")
BEFORE(svm_argument_rounded_down, clSetKernelArgSVMPointer, if ((uintptr_t)ptr % 4 && fire()) ptr -= (uintptr_t)ptr % 4;)

// https://github.com/intel/compute-runtime/commit/6f2a8e8a1c6a
FAULT(svm_argument_refuses_null, svm, "NULL is refused as a pointer argument")
BEFORE(svm_argument_refuses_null, clSetKernelArgSVMPointer, if (!ptr && fire()) return CL_INVALID_ARG_VALUE;)

FAULT(svm_kernel_runs_twice, svm, "a kernel whose first argument is shared virtual memory runs twice, the first time at once")
AFTER(svm_kernel_runs_twice, clSetKernelArgSVMPointer, if (index == 0) note(kernel)->count = result == CL_SUCCESS;)
AFTER(svm_kernel_runs_twice, clSetKernelArg, if (index == 0) note(kernel)->count = 0;)
BEFORE(svm_kernel_runs_twice, clEnqueueNDRangeKernel,
    if (kernel && note(kernel)->count && fire()) real.clEnqueueNDRangeKernel(queue, kernel, dims, offset, global, local, 0, NULL, NULL);
)

FAULT(svm_kernel_reads_early, svm, "a kernel that waits for a user event takes its data from fine-grained memory when it is enqueued")
AFTER(svm_kernel_reads_early, clSetKernelArgSVMPointer, if (index == 0) note(kernel)->ptr = (void *)ptr;)
AFTER(svm_kernel_reads_early, clSetKernelArg, if (index == 0) note(kernel)->ptr = NULL;)
AFTER(svm_kernel_reads_early, clEnqueueNDRangeKernel,
    char *source = result == CL_SUCCESS && nwait && gated() ? note(kernel)->ptr : NULL;
    if (source) *note(NULL) = (struct note){.ptr = source, .count = *source};
)
BEFORE(svm_kernel_reads_early, clSetUserEventStatus,
    struct note *taken = note(NULL);
    if (taken->ptr && fire()) *(char *)taken->ptr = taken->count;
    taken->ptr = NULL;
)

// https://github.com/pocl/pocl/commit/80ccde11d6bf
FAULT(svm_list_limited_by_arguments, svm, "a kernel cannot list more allocations than it has arguments")
BEFORE(svm_list_limited_by_arguments, clSetKernelExecInfo,
    if (param == CL_KERNEL_EXEC_INFO_SVM_PTRS && size > 3 * sizeof(void *) && fire()) return CL_OUT_OF_RESOURCES;
)

FAULT(indirect_access_refused, svm, "a kernel cannot be allowed to reach all memory of a type")
BEFORE(indirect_access_refused, clSetKernelExecInfo, if (size == sizeof(cl_bool) && fire()) return CL_INVALID_OPERATION;)

FAULT(usm_argument_rounded_down, svm, "a kernel gets its pointer into unified shared memory rounded down to a multiple of 4")
BEFORE_EXT(usm_argument_rounded_down, clSetKernelArgMemPointerINTEL, if ((uintptr_t)ptr % 4 && fire()) ptr -= (uintptr_t)ptr % 4;)

#define DEVICE_ADDRESS 0x5001 // CL_MEM_DEVICE_ADDRESS_EXT

FAULT(address_kernel_falls_short, svm, "a kernel that is given device addresses does its work one byte short")
AFTER_EXT(address_kernel_falls_short, clSetKernelArgDevicePointerEXT, if (index == 2) note(kernel)->count = 1;)
BEFORE(address_kernel_falls_short, clSetKernelArg,
    cl_uint less;
    if (index == 4 && note(kernel)->count && size == sizeof less && fire()) less = *(const cl_uint *)value - 1, value = &less;
    if (index == 2 || index == 4) note(kernel)->count = 0;
    return next(A_clSetKernelArg);
)

FAULT(address_must_be_known, svm, "a device address that is in no buffer is refused")
BEFORE_EXT(address_must_be_known, clSetKernelArgDevicePointerEXT, if (address && address < 1 << 16 && fire()) return CL_INVALID_ARG_VALUE;)

FAULT(address_of_one_device, svm, "CL_MEM_DEVICE_ADDRESS_EXT has one address however many devices there are")
AFTER(address_of_one_device, clGetMemObjectInfo,
    if (result == CL_SUCCESS && param == DEVICE_ADDRESS && size_ret && *size_ret > 8 && fire()) *size_ret = 8;
)

FAULT(address_excludes_flags, svm, "a buffer with a device address cannot have access flags")
BEFORE(address_excludes_flags, clCreateBufferWithProperties, if (props && *props && flags & CL_MEM_READ_WRITE && fire()) REFUSE(CL_INVALID_VALUE);)

FAULT(address_errors_miscoded, svm, "every error about a device address is CL_OUT_OF_RESOURCES")
AFTER(address_errors_miscoded, clGetMemObjectInfo, if (result != CL_SUCCESS && param == DEVICE_ADDRESS && fire()) result = CL_OUT_OF_RESOURCES;)
AFTER_EXT(address_errors_miscoded, clSetKernelArgDevicePointerEXT, if (result != CL_SUCCESS && fire()) result = CL_OUT_OF_RESOURCES;)
