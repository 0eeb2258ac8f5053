// Faults of kernel objects: their arguments, clones, launches and queries.
#include "program_calls.h"

// KEY is what note() knows an argument by.
#define KEY(kernel, index) ((const char *)(kernel) + 1 + (index))

// https://github.com/pocl/pocl/commit/d6fb2d6cb305
FAULT(wide_argument_misplaced, programs, "the end of a 64-byte argument is lost")
BEFORE(wide_argument_misplaced, clSetKernelArg,
    char copy[64] = {0};
    if (size == sizeof copy && value && fire()) value = memcpy(copy, value, sizeof copy - 4);
)

// https://github.com/pocl/pocl/commit/1c412ceaf17f
FAULT(argument_of_thirds_refused, programs, "a struct whose size is a multiple of 3 is taken for a short vector, and refused")
BEFORE(argument_of_thirds_refused, clSetKernelArg, if (value && size % 3 == 0 && size && fire()) return CL_INVALID_ARG_SIZE;)

// https://github.com/intel/compute-runtime/commit/c10ff0f3c690
FAULT(short_argument_accepted, programs, "a value that is too short is accepted")
AFTER(short_argument_accepted, clSetKernelArg, if (result == CL_INVALID_ARG_SIZE && size == 2 && fire()) result = CL_SUCCESS;)

FAULT(late_argument_set_once, programs, "an argument past the 64th keeps its first value")
BEFORE(late_argument_set_once, clSetKernelArg, if (index >= 64 && note(KEY(kernel, index))->count++ && fire()) return CL_SUCCESS;)
AFTER(late_argument_set_once, clCreateKernel, for (int i = 64; i < 256; i++) note(KEY(result, i))->count = 0;)

FAULT(null_keeps_buffer, programs, "NULL for a buffer argument leaves the buffer that it had")
BEFORE(null_keeps_buffer, clSetKernelArg,
    struct note *last = note(KEY(kernel, index));
    if (size == sizeof(cl_mem) && !value && last->ptr && fire()) return CL_SUCCESS;
    last->ptr = (void *)value;
)

FAULT(local_argument_never_grows, programs, "a local argument keeps a smaller size that it had before")
BEFORE(local_argument_never_grows, clSetKernelArg,
    struct note *last = note(KEY(kernel, index));
    if (!value && size != sizeof(cl_mem)) {
        if (last->size && size > last->size && fire()) size = last->size;
        last->size = size;
    }
)
AFTER(local_argument_never_grows, clCreateKernel, for (int i = 0; i < 16; i++) note(KEY(result, i))->size = 0;)

// https://github.com/intel/compute-runtime/commit/e3260de8caa9
FAULT(clone_loses_buffer, programs, "a clone gets NULL for its last buffer argument")
AFTER(clone_loses_buffer, clSetKernelArg,
    if (result == CL_SUCCESS && value && size == sizeof(cl_mem) && index == 3) note(kernel)->count = index;
)
AFTER(clone_loses_buffer, clCreateKernel, note(result)->count = 0;)
AFTER(clone_loses_buffer, clCloneKernel, if (result && note(kernel)->count && fire()) real.clSetKernelArg(result, 3, sizeof(cl_mem), &(cl_mem){0});)

FAULT(clone_is_the_source, programs, "a clone is one more reference to its source")
BEFORE(clone_is_the_source, clCloneKernel,
    if (kernel && fire()) {
        if (err) *err = CL_SUCCESS;
        real.clRetainKernel(kernel);
        return kernel;
    }
)

FAULT(clone_retains_buffer, programs, "a clone keeps a reference to a buffer argument")
AFTER(clone_retains_buffer, clSetKernelArg, if (result == CL_SUCCESS && value && size == sizeof(cl_mem) && index == 3) note(kernel)->ptr = *(const cl_mem *)value;)
AFTER(clone_retains_buffer, clCreateKernel, note(result)->ptr = NULL;)
AFTER(clone_retains_buffer, clCloneKernel, if (result && note(kernel)->ptr && fire()) real.clRetainMemObject(note(kernel)->ptr);)

FAULT(all_kernels_leaked, programs, "clCreateKernelsInProgram takes one more reference to its first kernel")
AFTER(all_kernels_leaked, clCreateKernelsInProgram, if (result == CL_SUCCESS && kernels && kernels[0] && fire()) real.clRetainKernel(kernels[0]);)

// https://github.com/pocl/pocl/commit/d340000ceebe
FAULT(no_kernels_refused, programs, "clCreateKernelsInProgram fails for a program without kernels")
AFTER(no_kernels_refused, clCreateKernelsInProgram, if (result == CL_SUCCESS && count && !*count && fire()) result = CL_INVALID_VALUE;)

// https://github.com/pocl/pocl/commit/8da60f2a0a9d
FAULT(long_kernel_name_refused, programs, "a kernel's name may have only 255 characters")
BEFORE(long_kernel_name_refused, clCreateKernel, if (name && strlen(name) > 255 && fire()) REFUSE(CL_INVALID_KERNEL_NAME);)

FAULT(launch_drops_third_offset, programs, "the global offset of the third dimension is ignored")
BEFORE(launch_drops_third_offset, clEnqueueNDRangeKernel,
    size_t flat[3] = {0};
    if (dims == 3 && offset && offset[2] && fire()) offset = memcpy(flat, offset, 2 * sizeof *flat);
)

FAULT(launch_keeps_offset, programs, "a launch without an offset has that of the kernel's launch before")
BEFORE(launch_keeps_offset, clEnqueueNDRangeKernel,
    const size_t kept[3] = {note(kernel)->size};
    if (offset) note(kernel)->size = offset[0];
    else if (kept[0] && fire()) offset = kept;
)
AFTER(launch_keeps_offset, clCreateKernel, note(result)->size = 0;)

FAULT(launch_drops_last_group, programs, "the last work-group of each row does not run if there are several of more than one item")
BEFORE(launch_drops_last_group, clEnqueueNDRangeKernel,
    size_t fewer[3];
    if (dims >= 1 && dims <= 3 && global && local && local[0] > 1 && global[0] > local[0] && fire()) {
        global = memcpy(fewer, global, dims * sizeof *global);
        fewer[0] = (fewer[0] - 1) / local[0] * local[0];
    }
)

FAULT(empty_launch_does_not_wait, programs, "a launch without work-items ignores its wait list")
BEFORE(empty_launch_does_not_wait, clEnqueueNDRangeKernel, if (dims && global && !global[0] && nwait && fire()) nwait = 0, wait = NULL;)

FAULT(native_buffers_swapped, programs, "a native kernel's buffers are swapped")
BEFORE(native_buffers_swapped, clEnqueueNativeKernel,
    cl_mem swapped[2];
    if (count == 2 && mems && fire()) swapped[0] = mems[1], swapped[1] = mems[0], mems = swapped;
)

// https://github.com/pocl/pocl/commit/4ab5140cbafd
FAULT(local_memory_without_arguments, programs, "CL_KERNEL_LOCAL_MEM_SIZE leaves out the local arguments")
AFTER(local_memory_without_arguments, clCreateKernel,
    if (result) real.clGetKernelWorkGroupInfo(result, NULL, CL_KERNEL_LOCAL_MEM_SIZE, sizeof(size_t), &note(result)->size, NULL);
)
AFTER(local_memory_without_arguments, clGetKernelWorkGroupInfo, if (ANSWERED(CL_KERNEL_LOCAL_MEM_SIZE) && fire()) *(cl_ulong *)value = note(kernel)->size;)

FAULT(required_size_repeated, programs, "CL_KERNEL_COMPILE_WORK_GROUP_SIZE repeats its first size")
AFTER(required_size_repeated, clGetKernelWorkGroupInfo, if (ANSWERED(CL_KERNEL_COMPILE_WORK_GROUP_SIZE) && fire()) ((size_t *)value)[1] = *(size_t *)value;)

// https://github.com/kpet/clvk/commit/52edb12505ca
FAULT(kernel_texts_freed, programs, "a kernel's name and attributes start with what freed memory holds")
AFTER(kernel_texts_freed, clGetKernelInfo, if ((ANSWERED(CL_KERNEL_ATTRIBUTES) || ANSWERED(CL_KERNEL_FUNCTION_NAME)) && fire()) *(char *)value = 0x5a;)

// https://github.com/intel/compute-runtime/commit/e4c162c57229
FAULT(arg_info_of_first_build_only, programs, "argument information is made only for a program's first build")
AFTER(arg_info_of_first_build_only, clCreateProgramWithSource, note(result)->count = 0;)
AFTER(arg_info_of_first_build_only, clBuildProgram, note(program)->count++;)
AFTER(arg_info_of_first_build_only, clCreateKernel, note(result)->count = note(program)->count;)
BEFORE(arg_info_of_first_build_only, clGetKernelArgInfo, if (note(kernel)->count > 1 && fire()) return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;)

FAULT(arg_info_loses_restrict, programs, "no argument is said to be restrict")
AFTER(arg_info_loses_restrict, clGetKernelArgInfo,
    if (ANSWERED(CL_KERNEL_ARG_TYPE_QUALIFIER) && fire()) *(cl_kernel_arg_type_qualifier *)value &= ~CL_KERNEL_ARG_TYPE_RESTRICT;
)

FAULT(no_sub_groups_counted, programs, "a work-group is said to have no sub-groups")
AFTER(no_sub_groups_counted, clGetKernelSubGroupInfo, if (ANSWERED(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE) && fire()) *(size_t *)value = 0;)

FAULT(suggestions_in_name_only, programs, "the device lists cl_khr_suggested_local_work_size and lacks its function")
LISTS_EXTENSION(suggestions_in_name_only, "cl_khr_suggested_local_work_size")

FAULT(sub_groups_denied, programs, "the device says that it has no sub-groups, and answers for them")
AFTER(sub_groups_denied, clGetDeviceInfo, if (ANSWERED(CL_DEVICE_MAX_NUM_SUB_GROUPS) && fire()) *(cl_uint *)value = 0;)

// https://gitlab.freedesktop.org/mesa/mesa/-/commit/6ec210989fa1
FAULT(null_buffer_argument_crashes, programs, "a NULL buffer as a kernel's argument crashes the driver")
AFTER(null_buffer_argument_crashes, clSetKernelArg,
    if (result == CL_SUCCESS && size == sizeof(cl_mem) && !value) {
        bool local = next(kernel, index, 2 * size, NULL) == CL_SUCCESS; // which takes any size
        next(kernel, index, size, NULL);
        if (!local && fire()) abort();
    }
)
