// Faults of programs: their sources, builds, binaries and queries. And of the errors and queries of kernels too.
#include "program_calls.h"

static cl_uint device_count(cl_program program) {
    cl_uint count = 0;
    if (program) real.clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, NULL);
    return count;
}

FAULT(source_lengths_ignored, programs, "each string of a source is read up to its NUL")
BEFORE(source_lengths_ignored, clCreateProgramWithSource, if (lengths && fire()) lengths = NULL;)

FAULT(source_cut_short, programs, "CL_PROGRAM_SOURCE ends after 64 KiB")
AFTER(source_cut_short, clGetProgramInfo, if (ANSWERED(CL_PROGRAM_SOURCE) && value_size > 65536 && fire()) ((char *)value)[65535] = 0;)

// https://github.com/intel/compute-runtime/commit/52feced02b4e
FAULT(program_has_one_device, programs, "a program of a context with two devices says that it has one")
AFTER(program_has_one_device, clGetProgramInfo, if (ANSWERED(CL_PROGRAM_NUM_DEVICES) && *(cl_uint *)value > 1 && fire()) *(cl_uint *)value = 1;)

FAULT(build_ignores_devices, programs, "a build for one of two devices is made for both")
BEFORE(build_ignores_devices, clBuildProgram, if (count == 1 && devices && device_count(program) > 1 && fire()) count = 0, devices = NULL;)

FAULT(build_ignores_options, programs, "a build loses options that define a value")
BEFORE(build_ignores_options, clBuildProgram, if (options && strstr(options, "VALUE=") && fire()) options = "";)

FAULT(rebuild_does_nothing, programs, "a program that has been built is not built again")
AFTER(rebuild_does_nothing, clCreateProgramWithSource, note(result)->count = 0;)
AFTER(rebuild_does_nothing, clCreateProgramWithBinary, note(result)->count = 0;)
BEFORE(rebuild_does_nothing, clBuildProgram, if (program && note(program)->count++ && fire()) return CL_SUCCESS;)

// https://github.com/pocl/pocl/commit/abd82bf7fb10
FAULT(bad_option_spoils_program, programs, "after an invalid option, a program cannot be built")
AFTER(bad_option_spoils_program, clCreateProgramWithSource, note(result)->count = 0;)
AFTER(bad_option_spoils_program, clBuildProgram,
    if (note(program)->count && result == CL_SUCCESS && fire()) result = CL_BUILD_PROGRAM_FAILURE;
    note(program)->count = result == CL_INVALID_BUILD_OPTIONS;
)

// https://github.com/kpet/clvk/commit/8cd638b3c7c0
FAULT(second_compilation_fails, programs, "a program can be compiled only once")
AFTER(second_compilation_fails, clCreateProgramWithSource, note(result)->count = 0;)
BEFORE(second_compilation_fails, clCompileProgram, if (program && note(program)->count++ && fire()) return CL_COMPILE_PROGRAM_FAILURE;)

FAULT(last_header_lost, programs, "a compilation gets only the first of several headers")
BEFORE(last_header_lost, clCompileProgram, if (nheaders > 1 && fire()) nheaders = 1;)

FAULT(failed_build_is_silent, programs, "the callback of a build that fails is not called")
BEFORE(failed_build_is_silent, clBuildProgram,
    if (notify && fire()) {
        cl_int result = next(program, count, devices, options, NULL, NULL);
        if (result == CL_SUCCESS) notify(program, user_data);
        return result;
    }
)

FAULT(build_notifies_early, programs, "a build's callback is called before the build too")
BEFORE(build_notifies_early, clBuildProgram, if (notify && program && fire()) notify(program, user_data);)

FAULT(failed_link_succeeds, programs, "a link that lacks a function gives no error")
AFTER(failed_link_succeeds, clLinkProgram, if (err && *err == CL_LINK_PROGRAM_FAILURE && fire()) *err = CL_SUCCESS;)

// https://github.com/intel/compute-runtime/commit/21aa8388bc01
FAULT(executable_without_type, programs, "CL_PROGRAM_BINARY_TYPE of an executable is NONE")
AFTER(executable_without_type, clGetProgramBuildInfo,
    if (ANSWERED(CL_PROGRAM_BINARY_TYPE) && *(cl_uint *)value == CL_PROGRAM_BINARY_TYPE_EXECUTABLE && fire()) *(cl_uint *)value = CL_PROGRAM_BINARY_TYPE_NONE;
)

// https://github.com/pocl/pocl/commit/5642547e3398
FAULT(log_needs_a_build, programs, "CL_PROGRAM_BUILD_LOG is refused unless the last build has succeeded")
BEFORE(log_needs_a_build, clGetProgramBuildInfo,
    cl_build_status status = CL_BUILD_SUCCESS;
    if (param == CL_PROGRAM_BUILD_LOG) next(program, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL);
    if (status != CL_BUILD_SUCCESS && fire()) return CL_INVALID_PROGRAM;
)

// https://github.com/kpet/clvk/commit/7bdb90663f08
FAULT(kernels_counted_before_build, programs, "CL_PROGRAM_NUM_KERNELS succeeds without an executable")
AFTER(kernels_counted_before_build, clGetProgramInfo, if (result == CL_INVALID_PROGRAM_EXECUTABLE && fire()) result = CL_SUCCESS;)

FAULT(binary_size_too_small, programs, "the size of a binary is given 16 bytes too small")
AFTER(binary_size_too_small, clGetProgramInfo, if (ANSWERED(CL_PROGRAM_BINARY_SIZES) && *(size_t *)value > 16 && fire()) *(size_t *)value -= 16;)

FAULT(program_words_wrong, programs, "a program has one device too many, and constructors")
AFTER(program_words_wrong, clGetProgramInfo,
    if ((ANSWERED(CL_PROGRAM_NUM_DEVICES) || ANSWERED(CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT)) && fire()) ++*(cl_uint *)value;
)

FAULT(kernel_forgets_program, programs, "a kernel has no program once that is released")
AFTER(kernel_forgets_program, clCreateProgramWithSource, note(result)->count = 0;)
AFTER(kernel_forgets_program, clReleaseProgram, note(program)->count = 1;)
AFTER(kernel_forgets_program, clGetKernelInfo, if (ANSWERED(CL_KERNEL_PROGRAM) && note(*(cl_program *)value)->count && fire()) *(cl_program *)value = NULL;)

FAULT(release_callback_dropped, programs, "a program's release callback is accepted, and never called")
BEFORE(release_callback_dropped, clSetProgramReleaseCallback, if (fire()) return CL_SUCCESS;)

FAULT(specialization_dropped, programs, "a specialization constant is not set")
BEFORE(specialization_dropped, clSetProgramSpecializationConstant, if (fire()) return CL_SUCCESS;)

FAULT(built_in_names_ignored, programs, "a program of built-in kernels is an empty one of source")
BEFORE(built_in_names_ignored, clCreateProgramWithBuiltInKernels, if (fire()) return real.clCreateProgramWithSource(context, 1, &(const char *){"\n"}, NULL, err);)

FAULT(program_answer_sizes_doubled, programs, "the queries of programs and kernels give twice the size of an answer when asked for both")
#define DOUBLES(fn) AFTER(program_answer_sizes_doubled, fn, if (result == CL_SUCCESS && value && size_ret && fire()) *size_ret = 2 * *size_ret + 1;)
DOUBLES(clGetProgramInfo)
DOUBLES(clGetProgramBuildInfo)
DOUBLES(clGetKernelInfo)
DOUBLES(clGetKernelWorkGroupInfo)

FAULT(program_errors_all_alike, programs, "each invalid call on a program or a kernel gives CL_OUT_OF_HOST_MEMORY")
#define IS_INVALID(code) ((code) <= CL_INVALID_VALUE)
#define RETURNS(fn) AFTER(program_errors_all_alike, fn, if (IS_INVALID(result) && fire()) result = CL_OUT_OF_HOST_MEMORY;)
#define STORES(fn) AFTER(program_errors_all_alike, fn, if (err && IS_INVALID(*err) && fire()) *err = CL_OUT_OF_HOST_MEMORY;)
STORES(clCreateProgramWithSource)
STORES(clCreateProgramWithBinary)
STORES(clCreateProgramWithIL)
STORES(clLinkProgram)
STORES(clCreateKernel)
STORES(clCloneKernel)
RETURNS(clBuildProgram)
RETURNS(clCompileProgram)
RETURNS(clCreateKernelsInProgram)
RETURNS(clGetProgramBuildInfo)
RETURNS(clGetKernelInfo)
RETURNS(clGetKernelArgInfo)
RETURNS(clGetKernelWorkGroupInfo)
RETURNS(clGetKernelSubGroupInfo)
RETURNS(clEnqueueNDRangeKernel)
RETURNS(clEnqueueTask)
RETURNS(clEnqueueNativeKernel)
