// The calls of programs, kernels and pipes that a fault can hook, as in calls.h.
#pragma once

#include "layer.h"

typedef void(CL_CALLBACK *program_notify)(cl_program, void *);

#define R_clCreateProgramWithSource cl_program
#define P_clCreateProgramWithSource cl_context context, cl_uint count, const char **strings, const size_t *lengths, cl_int *err
#define A_clCreateProgramWithSource context, count, strings, lengths, err

#define R_clCreateProgramWithBinary cl_program
#define P_clCreateProgramWithBinary cl_context context, cl_uint count, const cl_device_id *devices, const size_t *lengths, const unsigned char **binaries, cl_int *status, cl_int *err
#define A_clCreateProgramWithBinary context, count, devices, lengths, binaries, status, err

#define R_clCreateProgramWithIL cl_program
#define P_clCreateProgramWithIL cl_context context, const void *il, size_t length, cl_int *err
#define A_clCreateProgramWithIL context, il, length, err

#define R_clCreateProgramWithBuiltInKernels cl_program
#define P_clCreateProgramWithBuiltInKernels cl_context context, cl_uint count, const cl_device_id *devices, const char *names, cl_int *err
#define A_clCreateProgramWithBuiltInKernels context, count, devices, names, err

#define R_clReleaseProgram cl_int
#define P_clReleaseProgram cl_program program
#define A_clReleaseProgram program

#define R_clSetProgramReleaseCallback cl_int
#define P_clSetProgramReleaseCallback cl_program program, program_notify notify, void *user_data
#define A_clSetProgramReleaseCallback program, notify, user_data

#define R_clSetProgramSpecializationConstant cl_int
#define P_clSetProgramSpecializationConstant cl_program program, cl_uint id, size_t size, const void *value
#define A_clSetProgramSpecializationConstant program, id, size, value

#define R_clBuildProgram cl_int
#define P_clBuildProgram cl_program program, cl_uint count, const cl_device_id *devices, const char *options, program_notify notify, void *user_data
#define A_clBuildProgram program, count, devices, options, notify, user_data

#define R_clCompileProgram cl_int
#define P_clCompileProgram cl_program program, cl_uint count, const cl_device_id *devices, const char *options, cl_uint nheaders, const cl_program *headers, const char **names, program_notify notify, void *user_data
#define A_clCompileProgram program, count, devices, options, nheaders, headers, names, notify, user_data

#define R_clLinkProgram cl_program
#define P_clLinkProgram cl_context context, cl_uint count, const cl_device_id *devices, const char *options, cl_uint ninputs, const cl_program *inputs, program_notify notify, void *user_data, cl_int *err
#define A_clLinkProgram context, count, devices, options, ninputs, inputs, notify, user_data, err

#define R_clUnloadPlatformCompiler cl_int
#define P_clUnloadPlatformCompiler cl_platform_id platform
#define A_clUnloadPlatformCompiler platform

#define R_clGetProgramInfo cl_int
#define P_clGetProgramInfo cl_program program, cl_program_info param, size_t value_size, void *value, size_t *size_ret
#define A_clGetProgramInfo program, param, value_size, value, size_ret

#define R_clGetProgramBuildInfo cl_int
#define P_clGetProgramBuildInfo cl_program program, cl_device_id device, cl_program_build_info param, size_t value_size, void *value, size_t *size_ret
#define A_clGetProgramBuildInfo program, device, param, value_size, value, size_ret

#define R_clCreateKernel cl_kernel
#define P_clCreateKernel cl_program program, const char *name, cl_int *err
#define A_clCreateKernel program, name, err

#define R_clCreateKernelsInProgram cl_int
#define P_clCreateKernelsInProgram cl_program program, cl_uint capacity, cl_kernel *kernels, cl_uint *count
#define A_clCreateKernelsInProgram program, capacity, kernels, count

#define R_clGetKernelInfo cl_int
#define P_clGetKernelInfo cl_kernel kernel, cl_kernel_info param, size_t value_size, void *value, size_t *size_ret
#define A_clGetKernelInfo kernel, param, value_size, value, size_ret

#define R_clGetKernelArgInfo cl_int
#define P_clGetKernelArgInfo cl_kernel kernel, cl_uint index, cl_kernel_arg_info param, size_t value_size, void *value, size_t *size_ret
#define A_clGetKernelArgInfo kernel, index, param, value_size, value, size_ret

#define R_clGetKernelWorkGroupInfo cl_int
#define P_clGetKernelWorkGroupInfo cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info param, size_t value_size, void *value, size_t *size_ret
#define A_clGetKernelWorkGroupInfo kernel, device, param, value_size, value, size_ret

#define R_clGetKernelSubGroupInfo cl_int
#define P_clGetKernelSubGroupInfo cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info param, size_t input_size, const void *input, size_t value_size, void *value, size_t *size_ret
#define A_clGetKernelSubGroupInfo kernel, device, param, input_size, input, value_size, value, size_ret

#define R_clCreatePipe cl_mem
#define P_clCreatePipe cl_context context, cl_mem_flags flags, cl_uint size, cl_uint packets, const cl_pipe_properties *props, cl_int *err
#define A_clCreatePipe context, flags, size, packets, props, err

#define R_clGetPipeInfo cl_int
#define P_clGetPipeInfo cl_mem mem, cl_pipe_info param, size_t value_size, void *value, size_t *size_ret
#define A_clGetPipeInfo mem, param, value_size, value, size_ret
