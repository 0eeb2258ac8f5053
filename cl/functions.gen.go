// Code generated from the Khronos OpenCL headers by internal/generate. DO NOT EDIT.

package cl

const (
	clGetPlatformIDs                         funcID = iota
	clGetPlatformInfo                        funcID = iota
	clGetDeviceIDs                           funcID = iota
	clGetDeviceInfo                          funcID = iota
	clCreateSubDevices                       funcID = iota
	clRetainDevice                           funcID = iota
	clReleaseDevice                          funcID = iota
	clSetDefaultDeviceCommandQueue           funcID = iota
	clGetDeviceAndHostTimer                  funcID = iota
	clGetHostTimer                           funcID = iota
	clCreateContext                          funcID = iota
	clCreateContextFromType                  funcID = iota
	clRetainContext                          funcID = iota
	clReleaseContext                         funcID = iota
	clGetContextInfo                         funcID = iota
	clSetContextDestructorCallback           funcID = iota
	clCreateCommandQueueWithProperties       funcID = iota
	clRetainCommandQueue                     funcID = iota
	clReleaseCommandQueue                    funcID = iota
	clGetCommandQueueInfo                    funcID = iota
	clCreateBuffer                           funcID = iota
	clCreateSubBuffer                        funcID = iota
	clCreateImage                            funcID = iota
	clCreatePipe                             funcID = iota
	clCreateBufferWithProperties             funcID = iota
	clCreateImageWithProperties              funcID = iota
	clRetainMemObject                        funcID = iota
	clReleaseMemObject                       funcID = iota
	clGetSupportedImageFormats               funcID = iota
	clGetMemObjectInfo                       funcID = iota
	clGetImageInfo                           funcID = iota
	clGetPipeInfo                            funcID = iota
	clSetMemObjectDestructorCallback         funcID = iota
	clSVMAlloc                               funcID = iota
	clSVMFree                                funcID = iota
	clCreateSamplerWithProperties            funcID = iota
	clRetainSampler                          funcID = iota
	clReleaseSampler                         funcID = iota
	clGetSamplerInfo                         funcID = iota
	clCreateProgramWithSource                funcID = iota
	clCreateProgramWithBinary                funcID = iota
	clCreateProgramWithBuiltInKernels        funcID = iota
	clCreateProgramWithIL                    funcID = iota
	clRetainProgram                          funcID = iota
	clReleaseProgram                         funcID = iota
	clBuildProgram                           funcID = iota
	clCompileProgram                         funcID = iota
	clLinkProgram                            funcID = iota
	clSetProgramReleaseCallback              funcID = iota
	clSetProgramSpecializationConstant       funcID = iota
	clUnloadPlatformCompiler                 funcID = iota
	clGetProgramInfo                         funcID = iota
	clGetProgramBuildInfo                    funcID = iota
	clCreateKernel                           funcID = iota
	clCreateKernelsInProgram                 funcID = iota
	clCloneKernel                            funcID = iota
	clRetainKernel                           funcID = iota
	clReleaseKernel                          funcID = iota
	clSetKernelArg                           funcID = iota
	clSetKernelArgSVMPointer                 funcID = iota
	clSetKernelExecInfo                      funcID = iota
	clGetKernelInfo                          funcID = iota
	clGetKernelArgInfo                       funcID = iota
	clGetKernelWorkGroupInfo                 funcID = iota
	clGetKernelSubGroupInfo                  funcID = iota
	clWaitForEvents                          funcID = iota
	clGetEventInfo                           funcID = iota
	clCreateUserEvent                        funcID = iota
	clRetainEvent                            funcID = iota
	clReleaseEvent                           funcID = iota
	clSetUserEventStatus                     funcID = iota
	clSetEventCallback                       funcID = iota
	clGetEventProfilingInfo                  funcID = iota
	clFlush                                  funcID = iota
	clFinish                                 funcID = iota
	clEnqueueReadBuffer                      funcID = iota
	clEnqueueReadBufferRect                  funcID = iota
	clEnqueueWriteBuffer                     funcID = iota
	clEnqueueWriteBufferRect                 funcID = iota
	clEnqueueFillBuffer                      funcID = iota
	clEnqueueCopyBuffer                      funcID = iota
	clEnqueueCopyBufferRect                  funcID = iota
	clEnqueueReadImage                       funcID = iota
	clEnqueueWriteImage                      funcID = iota
	clEnqueueFillImage                       funcID = iota
	clEnqueueCopyImage                       funcID = iota
	clEnqueueCopyImageToBuffer               funcID = iota
	clEnqueueCopyBufferToImage               funcID = iota
	clEnqueueMapBuffer                       funcID = iota
	clEnqueueMapImage                        funcID = iota
	clEnqueueUnmapMemObject                  funcID = iota
	clEnqueueMigrateMemObjects               funcID = iota
	clEnqueueNDRangeKernel                   funcID = iota
	clEnqueueNativeKernel                    funcID = iota
	clEnqueueMarkerWithWaitList              funcID = iota
	clEnqueueBarrierWithWaitList             funcID = iota
	clEnqueueSVMFree                         funcID = iota
	clEnqueueSVMMemcpy                       funcID = iota
	clEnqueueSVMMemFill                      funcID = iota
	clEnqueueSVMMap                          funcID = iota
	clEnqueueSVMUnmap                        funcID = iota
	clEnqueueSVMMigrateMem                   funcID = iota
	clGetKernelSuggestedLocalWorkSize        funcID = iota
	clGetExtensionFunctionAddressForPlatform funcID = iota
	clSetCommandQueueProperty                funcID = iota
	clCreateImage2D                          funcID = iota
	clCreateImage3D                          funcID = iota
	clEnqueueMarker                          funcID = iota
	clEnqueueWaitForEvents                   funcID = iota
	clEnqueueBarrier                         funcID = iota
	clUnloadCompiler                         funcID = iota
	clGetExtensionFunctionAddress            funcID = iota
	clCreateCommandQueue                     funcID = iota
	clCreateSampler                          funcID = iota
	clEnqueueTask                            funcID = iota
)

// Funcs lists every core function.
var Funcs = []Func{
	clGetPlatformIDs:                         {ID: int(clGetPlatformIDs), Name: "clGetPlatformIDs", Returns: "cl_int", slot: 0, Params: []Param{{"num_entries", "cl_uint"}, {"platforms", "cl_platform_id*"}, {"num_platforms", "cl_uint*"}}},
	clGetPlatformInfo:                        {ID: int(clGetPlatformInfo), Name: "clGetPlatformInfo", Returns: "cl_int", slot: 1, Params: []Param{{"platform", "cl_platform_id"}, {"param_name", "cl_platform_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clGetDeviceIDs:                           {ID: int(clGetDeviceIDs), Name: "clGetDeviceIDs", Returns: "cl_int", slot: 2, Params: []Param{{"platform", "cl_platform_id"}, {"device_type", "cl_device_type"}, {"num_entries", "cl_uint"}, {"devices", "cl_device_id*"}, {"num_devices", "cl_uint*"}}},
	clGetDeviceInfo:                          {ID: int(clGetDeviceInfo), Name: "clGetDeviceInfo", Returns: "cl_int", slot: 3, Params: []Param{{"device", "cl_device_id"}, {"param_name", "cl_device_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clCreateSubDevices:                       {ID: int(clCreateSubDevices), Name: "clCreateSubDevices", Returns: "cl_int", slot: 93, Params: []Param{{"in_device", "cl_device_id"}, {"properties", "const cl_device_partition_property*"}, {"num_devices", "cl_uint"}, {"out_devices", "cl_device_id*"}, {"num_devices_ret", "cl_uint*"}}},
	clRetainDevice:                           {ID: int(clRetainDevice), Name: "clRetainDevice", Returns: "cl_int", slot: 94, Params: []Param{{"device", "cl_device_id"}}},
	clReleaseDevice:                          {ID: int(clReleaseDevice), Name: "clReleaseDevice", Returns: "cl_int", slot: 95, Params: []Param{{"device", "cl_device_id"}}},
	clSetDefaultDeviceCommandQueue:           {ID: int(clSetDefaultDeviceCommandQueue), Name: "clSetDefaultDeviceCommandQueue", Returns: "cl_int", slot: 143, Params: []Param{{"context", "cl_context"}, {"device", "cl_device_id"}, {"command_queue", "cl_command_queue"}}},
	clGetDeviceAndHostTimer:                  {ID: int(clGetDeviceAndHostTimer), Name: "clGetDeviceAndHostTimer", Returns: "cl_int", slot: 140, Params: []Param{{"device", "cl_device_id"}, {"device_timestamp", "cl_ulong*"}, {"host_timestamp", "cl_ulong*"}}},
	clGetHostTimer:                           {ID: int(clGetHostTimer), Name: "clGetHostTimer", Returns: "cl_int", slot: 141, Params: []Param{{"device", "cl_device_id"}, {"host_timestamp", "cl_ulong*"}}},
	clCreateContext:                          {ID: int(clCreateContext), Name: "clCreateContext", Returns: "cl_context", slot: 4, Params: []Param{{"properties", "const cl_context_properties*"}, {"num_devices", "cl_uint"}, {"devices", "const cl_device_id*"}, {"pfn_notify", "callback"}, {"user_data", "void*"}, {"errcode_ret", "cl_int*"}}},
	clCreateContextFromType:                  {ID: int(clCreateContextFromType), Name: "clCreateContextFromType", Returns: "cl_context", slot: 5, Params: []Param{{"properties", "const cl_context_properties*"}, {"device_type", "cl_device_type"}, {"pfn_notify", "callback"}, {"user_data", "void*"}, {"errcode_ret", "cl_int*"}}},
	clRetainContext:                          {ID: int(clRetainContext), Name: "clRetainContext", Returns: "cl_int", slot: 6, Params: []Param{{"context", "cl_context"}}},
	clReleaseContext:                         {ID: int(clReleaseContext), Name: "clReleaseContext", Returns: "cl_int", slot: 7, Params: []Param{{"context", "cl_context"}}},
	clGetContextInfo:                         {ID: int(clGetContextInfo), Name: "clGetContextInfo", Returns: "cl_int", slot: 8, Params: []Param{{"context", "cl_context"}, {"param_name", "cl_context_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clSetContextDestructorCallback:           {ID: int(clSetContextDestructorCallback), Name: "clSetContextDestructorCallback", Returns: "cl_int", slot: 148, Params: []Param{{"context", "cl_context"}, {"pfn_notify", "callback"}, {"user_data", "void*"}}},
	clCreateCommandQueueWithProperties:       {ID: int(clCreateCommandQueueWithProperties), Name: "clCreateCommandQueueWithProperties", Returns: "cl_command_queue", slot: 123, Params: []Param{{"context", "cl_context"}, {"device", "cl_device_id"}, {"properties", "const cl_queue_properties*"}, {"errcode_ret", "cl_int*"}}},
	clRetainCommandQueue:                     {ID: int(clRetainCommandQueue), Name: "clRetainCommandQueue", Returns: "cl_int", slot: 10, Params: []Param{{"command_queue", "cl_command_queue"}}},
	clReleaseCommandQueue:                    {ID: int(clReleaseCommandQueue), Name: "clReleaseCommandQueue", Returns: "cl_int", slot: 11, Params: []Param{{"command_queue", "cl_command_queue"}}},
	clGetCommandQueueInfo:                    {ID: int(clGetCommandQueueInfo), Name: "clGetCommandQueueInfo", Returns: "cl_int", slot: 12, Params: []Param{{"command_queue", "cl_command_queue"}, {"param_name", "cl_command_queue_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clCreateBuffer:                           {ID: int(clCreateBuffer), Name: "clCreateBuffer", Returns: "cl_mem", slot: 14, Params: []Param{{"context", "cl_context"}, {"flags", "cl_mem_flags"}, {"size", "size_t"}, {"host_ptr", "void*"}, {"errcode_ret", "cl_int*"}}},
	clCreateSubBuffer:                        {ID: int(clCreateSubBuffer), Name: "clCreateSubBuffer", Returns: "cl_mem", slot: 82, Params: []Param{{"buffer", "cl_mem"}, {"flags", "cl_mem_flags"}, {"buffer_create_type", "cl_buffer_create_type"}, {"buffer_create_info", "const void*"}, {"errcode_ret", "cl_int*"}}},
	clCreateImage:                            {ID: int(clCreateImage), Name: "clCreateImage", Returns: "cl_mem", slot: 96, Params: []Param{{"context", "cl_context"}, {"flags", "cl_mem_flags"}, {"image_format", "const cl_image_format*"}, {"image_desc", "const cl_image_desc*"}, {"host_ptr", "void*"}, {"errcode_ret", "cl_int*"}}},
	clCreatePipe:                             {ID: int(clCreatePipe), Name: "clCreatePipe", Returns: "cl_mem", slot: 124, Params: []Param{{"context", "cl_context"}, {"flags", "cl_mem_flags"}, {"pipe_packet_size", "cl_uint"}, {"pipe_max_packets", "cl_uint"}, {"properties", "const cl_pipe_properties*"}, {"errcode_ret", "cl_int*"}}},
	clCreateBufferWithProperties:             {ID: int(clCreateBufferWithProperties), Name: "clCreateBufferWithProperties", Returns: "cl_mem", slot: 146, Params: []Param{{"context", "cl_context"}, {"properties", "const cl_mem_properties*"}, {"flags", "cl_mem_flags"}, {"size", "size_t"}, {"host_ptr", "void*"}, {"errcode_ret", "cl_int*"}}},
	clCreateImageWithProperties:              {ID: int(clCreateImageWithProperties), Name: "clCreateImageWithProperties", Returns: "cl_mem", slot: 147, Params: []Param{{"context", "cl_context"}, {"properties", "const cl_mem_properties*"}, {"flags", "cl_mem_flags"}, {"image_format", "const cl_image_format*"}, {"image_desc", "const cl_image_desc*"}, {"host_ptr", "void*"}, {"errcode_ret", "cl_int*"}}},
	clRetainMemObject:                        {ID: int(clRetainMemObject), Name: "clRetainMemObject", Returns: "cl_int", slot: 17, Params: []Param{{"memobj", "cl_mem"}}},
	clReleaseMemObject:                       {ID: int(clReleaseMemObject), Name: "clReleaseMemObject", Returns: "cl_int", slot: 18, Params: []Param{{"memobj", "cl_mem"}}},
	clGetSupportedImageFormats:               {ID: int(clGetSupportedImageFormats), Name: "clGetSupportedImageFormats", Returns: "cl_int", slot: 19, Params: []Param{{"context", "cl_context"}, {"flags", "cl_mem_flags"}, {"image_type", "cl_mem_object_type"}, {"num_entries", "cl_uint"}, {"image_formats", "cl_image_format*"}, {"num_image_formats", "cl_uint*"}}},
	clGetMemObjectInfo:                       {ID: int(clGetMemObjectInfo), Name: "clGetMemObjectInfo", Returns: "cl_int", slot: 20, Params: []Param{{"memobj", "cl_mem"}, {"param_name", "cl_mem_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clGetImageInfo:                           {ID: int(clGetImageInfo), Name: "clGetImageInfo", Returns: "cl_int", slot: 21, Params: []Param{{"image", "cl_mem"}, {"param_name", "cl_image_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clGetPipeInfo:                            {ID: int(clGetPipeInfo), Name: "clGetPipeInfo", Returns: "cl_int", slot: 125, Params: []Param{{"pipe", "cl_mem"}, {"param_name", "cl_pipe_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clSetMemObjectDestructorCallback:         {ID: int(clSetMemObjectDestructorCallback), Name: "clSetMemObjectDestructorCallback", Returns: "cl_int", slot: 83, Params: []Param{{"memobj", "cl_mem"}, {"pfn_notify", "callback"}, {"user_data", "void*"}}},
	clSVMAlloc:                               {ID: int(clSVMAlloc), Name: "clSVMAlloc", Returns: "void *", slot: 126, Params: []Param{{"context", "cl_context"}, {"flags", "cl_svm_mem_flags"}, {"size", "size_t"}, {"alignment", "cl_uint"}}},
	clSVMFree:                                {ID: int(clSVMFree), Name: "clSVMFree", Returns: "void", slot: 127, Params: []Param{{"context", "cl_context"}, {"svm_pointer", "void*"}}},
	clCreateSamplerWithProperties:            {ID: int(clCreateSamplerWithProperties), Name: "clCreateSamplerWithProperties", Returns: "cl_sampler", slot: 133, Params: []Param{{"context", "cl_context"}, {"sampler_properties", "const cl_sampler_properties*"}, {"errcode_ret", "cl_int*"}}},
	clRetainSampler:                          {ID: int(clRetainSampler), Name: "clRetainSampler", Returns: "cl_int", slot: 23, Params: []Param{{"sampler", "cl_sampler"}}},
	clReleaseSampler:                         {ID: int(clReleaseSampler), Name: "clReleaseSampler", Returns: "cl_int", slot: 24, Params: []Param{{"sampler", "cl_sampler"}}},
	clGetSamplerInfo:                         {ID: int(clGetSamplerInfo), Name: "clGetSamplerInfo", Returns: "cl_int", slot: 25, Params: []Param{{"sampler", "cl_sampler"}, {"param_name", "cl_sampler_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clCreateProgramWithSource:                {ID: int(clCreateProgramWithSource), Name: "clCreateProgramWithSource", Returns: "cl_program", slot: 26, Params: []Param{{"context", "cl_context"}, {"count", "cl_uint"}, {"strings", "const char**"}, {"lengths", "const size_t*"}, {"errcode_ret", "cl_int*"}}},
	clCreateProgramWithBinary:                {ID: int(clCreateProgramWithBinary), Name: "clCreateProgramWithBinary", Returns: "cl_program", slot: 27, Params: []Param{{"context", "cl_context"}, {"num_devices", "cl_uint"}, {"device_list", "const cl_device_id*"}, {"lengths", "const size_t*"}, {"binaries", "const unsigned char**"}, {"binary_status", "cl_int*"}, {"errcode_ret", "cl_int*"}}},
	clCreateProgramWithBuiltInKernels:        {ID: int(clCreateProgramWithBuiltInKernels), Name: "clCreateProgramWithBuiltInKernels", Returns: "cl_program", slot: 97, Params: []Param{{"context", "cl_context"}, {"num_devices", "cl_uint"}, {"device_list", "const cl_device_id*"}, {"kernel_names", "const char*"}, {"errcode_ret", "cl_int*"}}},
	clCreateProgramWithIL:                    {ID: int(clCreateProgramWithIL), Name: "clCreateProgramWithIL", Returns: "cl_program", slot: 138, Params: []Param{{"context", "cl_context"}, {"il", "const void*"}, {"length", "size_t"}, {"errcode_ret", "cl_int*"}}},
	clRetainProgram:                          {ID: int(clRetainProgram), Name: "clRetainProgram", Returns: "cl_int", slot: 28, Params: []Param{{"program", "cl_program"}}},
	clReleaseProgram:                         {ID: int(clReleaseProgram), Name: "clReleaseProgram", Returns: "cl_int", slot: 29, Params: []Param{{"program", "cl_program"}}},
	clBuildProgram:                           {ID: int(clBuildProgram), Name: "clBuildProgram", Returns: "cl_int", slot: 30, Params: []Param{{"program", "cl_program"}, {"num_devices", "cl_uint"}, {"device_list", "const cl_device_id*"}, {"options", "const char*"}, {"pfn_notify", "callback"}, {"user_data", "void*"}}},
	clCompileProgram:                         {ID: int(clCompileProgram), Name: "clCompileProgram", Returns: "cl_int", slot: 98, Params: []Param{{"program", "cl_program"}, {"num_devices", "cl_uint"}, {"device_list", "const cl_device_id*"}, {"options", "const char*"}, {"num_input_headers", "cl_uint"}, {"input_headers", "const cl_program*"}, {"header_include_names", "const char**"}, {"pfn_notify", "callback"}, {"user_data", "void*"}}},
	clLinkProgram:                            {ID: int(clLinkProgram), Name: "clLinkProgram", Returns: "cl_program", slot: 99, Params: []Param{{"context", "cl_context"}, {"num_devices", "cl_uint"}, {"device_list", "const cl_device_id*"}, {"options", "const char*"}, {"num_input_programs", "cl_uint"}, {"input_programs", "const cl_program*"}, {"pfn_notify", "callback"}, {"user_data", "void*"}, {"errcode_ret", "cl_int*"}}},
	clSetProgramReleaseCallback:              {ID: int(clSetProgramReleaseCallback), Name: "clSetProgramReleaseCallback", Returns: "cl_int", slot: 144, Params: []Param{{"program", "cl_program"}, {"pfn_notify", "callback"}, {"user_data", "void*"}}},
	clSetProgramSpecializationConstant:       {ID: int(clSetProgramSpecializationConstant), Name: "clSetProgramSpecializationConstant", Returns: "cl_int", slot: 145, Params: []Param{{"program", "cl_program"}, {"spec_id", "cl_uint"}, {"spec_size", "size_t"}, {"spec_value", "const void*"}}},
	clUnloadPlatformCompiler:                 {ID: int(clUnloadPlatformCompiler), Name: "clUnloadPlatformCompiler", Returns: "cl_int", slot: 100, Params: []Param{{"platform", "cl_platform_id"}}},
	clGetProgramInfo:                         {ID: int(clGetProgramInfo), Name: "clGetProgramInfo", Returns: "cl_int", slot: 32, Params: []Param{{"program", "cl_program"}, {"param_name", "cl_program_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clGetProgramBuildInfo:                    {ID: int(clGetProgramBuildInfo), Name: "clGetProgramBuildInfo", Returns: "cl_int", slot: 33, Params: []Param{{"program", "cl_program"}, {"device", "cl_device_id"}, {"param_name", "cl_program_build_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clCreateKernel:                           {ID: int(clCreateKernel), Name: "clCreateKernel", Returns: "cl_kernel", slot: 34, Params: []Param{{"program", "cl_program"}, {"kernel_name", "const char*"}, {"errcode_ret", "cl_int*"}}},
	clCreateKernelsInProgram:                 {ID: int(clCreateKernelsInProgram), Name: "clCreateKernelsInProgram", Returns: "cl_int", slot: 35, Params: []Param{{"program", "cl_program"}, {"num_kernels", "cl_uint"}, {"kernels", "cl_kernel*"}, {"num_kernels_ret", "cl_uint*"}}},
	clCloneKernel:                            {ID: int(clCloneKernel), Name: "clCloneKernel", Returns: "cl_kernel", slot: 137, Params: []Param{{"source_kernel", "cl_kernel"}, {"errcode_ret", "cl_int*"}}},
	clRetainKernel:                           {ID: int(clRetainKernel), Name: "clRetainKernel", Returns: "cl_int", slot: 36, Params: []Param{{"kernel", "cl_kernel"}}},
	clReleaseKernel:                          {ID: int(clReleaseKernel), Name: "clReleaseKernel", Returns: "cl_int", slot: 37, Params: []Param{{"kernel", "cl_kernel"}}},
	clSetKernelArg:                           {ID: int(clSetKernelArg), Name: "clSetKernelArg", Returns: "cl_int", slot: 38, Params: []Param{{"kernel", "cl_kernel"}, {"arg_index", "cl_uint"}, {"arg_size", "size_t"}, {"arg_value", "const void*"}}},
	clSetKernelArgSVMPointer:                 {ID: int(clSetKernelArgSVMPointer), Name: "clSetKernelArgSVMPointer", Returns: "cl_int", slot: 134, Params: []Param{{"kernel", "cl_kernel"}, {"arg_index", "cl_uint"}, {"arg_value", "const void*"}}},
	clSetKernelExecInfo:                      {ID: int(clSetKernelExecInfo), Name: "clSetKernelExecInfo", Returns: "cl_int", slot: 135, Params: []Param{{"kernel", "cl_kernel"}, {"param_name", "cl_kernel_exec_info"}, {"param_value_size", "size_t"}, {"param_value", "const void*"}}},
	clGetKernelInfo:                          {ID: int(clGetKernelInfo), Name: "clGetKernelInfo", Returns: "cl_int", slot: 39, Params: []Param{{"kernel", "cl_kernel"}, {"param_name", "cl_kernel_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clGetKernelArgInfo:                       {ID: int(clGetKernelArgInfo), Name: "clGetKernelArgInfo", Returns: "cl_int", slot: 101, Params: []Param{{"kernel", "cl_kernel"}, {"arg_indx", "cl_uint"}, {"param_name", "cl_kernel_arg_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clGetKernelWorkGroupInfo:                 {ID: int(clGetKernelWorkGroupInfo), Name: "clGetKernelWorkGroupInfo", Returns: "cl_int", slot: 40, Params: []Param{{"kernel", "cl_kernel"}, {"device", "cl_device_id"}, {"param_name", "cl_kernel_work_group_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clGetKernelSubGroupInfo:                  {ID: int(clGetKernelSubGroupInfo), Name: "clGetKernelSubGroupInfo", Returns: "cl_int", slot: 142, Params: []Param{{"kernel", "cl_kernel"}, {"device", "cl_device_id"}, {"param_name", "cl_kernel_sub_group_info"}, {"input_value_size", "size_t"}, {"input_value", "const void*"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clWaitForEvents:                          {ID: int(clWaitForEvents), Name: "clWaitForEvents", Returns: "cl_int", slot: 41, Params: []Param{{"num_events", "cl_uint"}, {"event_list", "const cl_event*"}}},
	clGetEventInfo:                           {ID: int(clGetEventInfo), Name: "clGetEventInfo", Returns: "cl_int", slot: 42, Params: []Param{{"event", "cl_event"}, {"param_name", "cl_event_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clCreateUserEvent:                        {ID: int(clCreateUserEvent), Name: "clCreateUserEvent", Returns: "cl_event", slot: 84, Params: []Param{{"context", "cl_context"}, {"errcode_ret", "cl_int*"}}},
	clRetainEvent:                            {ID: int(clRetainEvent), Name: "clRetainEvent", Returns: "cl_int", slot: 43, Params: []Param{{"event", "cl_event"}}},
	clReleaseEvent:                           {ID: int(clReleaseEvent), Name: "clReleaseEvent", Returns: "cl_int", slot: 44, Params: []Param{{"event", "cl_event"}}},
	clSetUserEventStatus:                     {ID: int(clSetUserEventStatus), Name: "clSetUserEventStatus", Returns: "cl_int", slot: 85, Params: []Param{{"event", "cl_event"}, {"execution_status", "cl_int"}}},
	clSetEventCallback:                       {ID: int(clSetEventCallback), Name: "clSetEventCallback", Returns: "cl_int", slot: 81, Params: []Param{{"event", "cl_event"}, {"command_exec_callback_type", "cl_int"}, {"pfn_notify", "callback"}, {"user_data", "void*"}}},
	clGetEventProfilingInfo:                  {ID: int(clGetEventProfilingInfo), Name: "clGetEventProfilingInfo", Returns: "cl_int", slot: 45, Params: []Param{{"event", "cl_event"}, {"param_name", "cl_profiling_info"}, {"param_value_size", "size_t"}, {"param_value", "void*"}, {"param_value_size_ret", "size_t*"}}},
	clFlush:                                  {ID: int(clFlush), Name: "clFlush", Returns: "cl_int", slot: 46, Params: []Param{{"command_queue", "cl_command_queue"}}},
	clFinish:                                 {ID: int(clFinish), Name: "clFinish", Returns: "cl_int", slot: 47, Params: []Param{{"command_queue", "cl_command_queue"}}},
	clEnqueueReadBuffer:                      {ID: int(clEnqueueReadBuffer), Name: "clEnqueueReadBuffer", Returns: "cl_int", slot: 48, Params: []Param{{"command_queue", "cl_command_queue"}, {"buffer", "cl_mem"}, {"blocking_read", "cl_bool"}, {"offset", "size_t"}, {"size", "size_t"}, {"ptr", "void*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueReadBufferRect:                  {ID: int(clEnqueueReadBufferRect), Name: "clEnqueueReadBufferRect", Returns: "cl_int", slot: 86, Params: []Param{{"command_queue", "cl_command_queue"}, {"buffer", "cl_mem"}, {"blocking_read", "cl_bool"}, {"buffer_origin", "const size_t*"}, {"host_origin", "const size_t*"}, {"region", "const size_t*"}, {"buffer_row_pitch", "size_t"}, {"buffer_slice_pitch", "size_t"}, {"host_row_pitch", "size_t"}, {"host_slice_pitch", "size_t"}, {"ptr", "void*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueWriteBuffer:                     {ID: int(clEnqueueWriteBuffer), Name: "clEnqueueWriteBuffer", Returns: "cl_int", slot: 49, Params: []Param{{"command_queue", "cl_command_queue"}, {"buffer", "cl_mem"}, {"blocking_write", "cl_bool"}, {"offset", "size_t"}, {"size", "size_t"}, {"ptr", "const void*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueWriteBufferRect:                 {ID: int(clEnqueueWriteBufferRect), Name: "clEnqueueWriteBufferRect", Returns: "cl_int", slot: 87, Params: []Param{{"command_queue", "cl_command_queue"}, {"buffer", "cl_mem"}, {"blocking_write", "cl_bool"}, {"buffer_origin", "const size_t*"}, {"host_origin", "const size_t*"}, {"region", "const size_t*"}, {"buffer_row_pitch", "size_t"}, {"buffer_slice_pitch", "size_t"}, {"host_row_pitch", "size_t"}, {"host_slice_pitch", "size_t"}, {"ptr", "const void*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueFillBuffer:                      {ID: int(clEnqueueFillBuffer), Name: "clEnqueueFillBuffer", Returns: "cl_int", slot: 102, Params: []Param{{"command_queue", "cl_command_queue"}, {"buffer", "cl_mem"}, {"pattern", "const void*"}, {"pattern_size", "size_t"}, {"offset", "size_t"}, {"size", "size_t"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueCopyBuffer:                      {ID: int(clEnqueueCopyBuffer), Name: "clEnqueueCopyBuffer", Returns: "cl_int", slot: 50, Params: []Param{{"command_queue", "cl_command_queue"}, {"src_buffer", "cl_mem"}, {"dst_buffer", "cl_mem"}, {"src_offset", "size_t"}, {"dst_offset", "size_t"}, {"size", "size_t"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueCopyBufferRect:                  {ID: int(clEnqueueCopyBufferRect), Name: "clEnqueueCopyBufferRect", Returns: "cl_int", slot: 88, Params: []Param{{"command_queue", "cl_command_queue"}, {"src_buffer", "cl_mem"}, {"dst_buffer", "cl_mem"}, {"src_origin", "const size_t*"}, {"dst_origin", "const size_t*"}, {"region", "const size_t*"}, {"src_row_pitch", "size_t"}, {"src_slice_pitch", "size_t"}, {"dst_row_pitch", "size_t"}, {"dst_slice_pitch", "size_t"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueReadImage:                       {ID: int(clEnqueueReadImage), Name: "clEnqueueReadImage", Returns: "cl_int", slot: 51, Params: []Param{{"command_queue", "cl_command_queue"}, {"image", "cl_mem"}, {"blocking_read", "cl_bool"}, {"origin", "const size_t*"}, {"region", "const size_t*"}, {"row_pitch", "size_t"}, {"slice_pitch", "size_t"}, {"ptr", "void*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueWriteImage:                      {ID: int(clEnqueueWriteImage), Name: "clEnqueueWriteImage", Returns: "cl_int", slot: 52, Params: []Param{{"command_queue", "cl_command_queue"}, {"image", "cl_mem"}, {"blocking_write", "cl_bool"}, {"origin", "const size_t*"}, {"region", "const size_t*"}, {"input_row_pitch", "size_t"}, {"input_slice_pitch", "size_t"}, {"ptr", "const void*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueFillImage:                       {ID: int(clEnqueueFillImage), Name: "clEnqueueFillImage", Returns: "cl_int", slot: 103, Params: []Param{{"command_queue", "cl_command_queue"}, {"image", "cl_mem"}, {"fill_color", "const void*"}, {"origin", "const size_t*"}, {"region", "const size_t*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueCopyImage:                       {ID: int(clEnqueueCopyImage), Name: "clEnqueueCopyImage", Returns: "cl_int", slot: 53, Params: []Param{{"command_queue", "cl_command_queue"}, {"src_image", "cl_mem"}, {"dst_image", "cl_mem"}, {"src_origin", "const size_t*"}, {"dst_origin", "const size_t*"}, {"region", "const size_t*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueCopyImageToBuffer:               {ID: int(clEnqueueCopyImageToBuffer), Name: "clEnqueueCopyImageToBuffer", Returns: "cl_int", slot: 54, Params: []Param{{"command_queue", "cl_command_queue"}, {"src_image", "cl_mem"}, {"dst_buffer", "cl_mem"}, {"src_origin", "const size_t*"}, {"region", "const size_t*"}, {"dst_offset", "size_t"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueCopyBufferToImage:               {ID: int(clEnqueueCopyBufferToImage), Name: "clEnqueueCopyBufferToImage", Returns: "cl_int", slot: 55, Params: []Param{{"command_queue", "cl_command_queue"}, {"src_buffer", "cl_mem"}, {"dst_image", "cl_mem"}, {"src_offset", "size_t"}, {"dst_origin", "const size_t*"}, {"region", "const size_t*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueMapBuffer:                       {ID: int(clEnqueueMapBuffer), Name: "clEnqueueMapBuffer", Returns: "void *", slot: 56, Params: []Param{{"command_queue", "cl_command_queue"}, {"buffer", "cl_mem"}, {"blocking_map", "cl_bool"}, {"map_flags", "cl_map_flags"}, {"offset", "size_t"}, {"size", "size_t"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}, {"errcode_ret", "cl_int*"}}},
	clEnqueueMapImage:                        {ID: int(clEnqueueMapImage), Name: "clEnqueueMapImage", Returns: "void *", slot: 57, Params: []Param{{"command_queue", "cl_command_queue"}, {"image", "cl_mem"}, {"blocking_map", "cl_bool"}, {"map_flags", "cl_map_flags"}, {"origin", "const size_t*"}, {"region", "const size_t*"}, {"image_row_pitch", "size_t*"}, {"image_slice_pitch", "size_t*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}, {"errcode_ret", "cl_int*"}}},
	clEnqueueUnmapMemObject:                  {ID: int(clEnqueueUnmapMemObject), Name: "clEnqueueUnmapMemObject", Returns: "cl_int", slot: 58, Params: []Param{{"command_queue", "cl_command_queue"}, {"memobj", "cl_mem"}, {"mapped_ptr", "void*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueMigrateMemObjects:               {ID: int(clEnqueueMigrateMemObjects), Name: "clEnqueueMigrateMemObjects", Returns: "cl_int", slot: 104, Params: []Param{{"command_queue", "cl_command_queue"}, {"num_mem_objects", "cl_uint"}, {"mem_objects", "const cl_mem*"}, {"flags", "cl_mem_migration_flags"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueNDRangeKernel:                   {ID: int(clEnqueueNDRangeKernel), Name: "clEnqueueNDRangeKernel", Returns: "cl_int", slot: 59, Params: []Param{{"command_queue", "cl_command_queue"}, {"kernel", "cl_kernel"}, {"work_dim", "cl_uint"}, {"global_work_offset", "const size_t*"}, {"global_work_size", "const size_t*"}, {"local_work_size", "const size_t*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueNativeKernel:                    {ID: int(clEnqueueNativeKernel), Name: "clEnqueueNativeKernel", Returns: "cl_int", slot: 61, Params: []Param{{"command_queue", "cl_command_queue"}, {"user_func", "callback"}, {"args", "void*"}, {"cb_args", "size_t"}, {"num_mem_objects", "cl_uint"}, {"mem_list", "const cl_mem*"}, {"args_mem_loc", "const void**"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueMarkerWithWaitList:              {ID: int(clEnqueueMarkerWithWaitList), Name: "clEnqueueMarkerWithWaitList", Returns: "cl_int", slot: 105, Params: []Param{{"command_queue", "cl_command_queue"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueBarrierWithWaitList:             {ID: int(clEnqueueBarrierWithWaitList), Name: "clEnqueueBarrierWithWaitList", Returns: "cl_int", slot: 106, Params: []Param{{"command_queue", "cl_command_queue"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueSVMFree:                         {ID: int(clEnqueueSVMFree), Name: "clEnqueueSVMFree", Returns: "cl_int", slot: 128, Params: []Param{{"command_queue", "cl_command_queue"}, {"num_svm_pointers", "cl_uint"}, {"svm_pointers", "void*"}, {"pfn_free_func", "callback"}, {"user_data", "void*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueSVMMemcpy:                       {ID: int(clEnqueueSVMMemcpy), Name: "clEnqueueSVMMemcpy", Returns: "cl_int", slot: 129, Params: []Param{{"command_queue", "cl_command_queue"}, {"blocking_copy", "cl_bool"}, {"dst_ptr", "void*"}, {"src_ptr", "const void*"}, {"size", "size_t"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueSVMMemFill:                      {ID: int(clEnqueueSVMMemFill), Name: "clEnqueueSVMMemFill", Returns: "cl_int", slot: 130, Params: []Param{{"command_queue", "cl_command_queue"}, {"svm_ptr", "void*"}, {"pattern", "const void*"}, {"pattern_size", "size_t"}, {"size", "size_t"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueSVMMap:                          {ID: int(clEnqueueSVMMap), Name: "clEnqueueSVMMap", Returns: "cl_int", slot: 131, Params: []Param{{"command_queue", "cl_command_queue"}, {"blocking_map", "cl_bool"}, {"flags", "cl_map_flags"}, {"svm_ptr", "void*"}, {"size", "size_t"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueSVMUnmap:                        {ID: int(clEnqueueSVMUnmap), Name: "clEnqueueSVMUnmap", Returns: "cl_int", slot: 132, Params: []Param{{"command_queue", "cl_command_queue"}, {"svm_ptr", "void*"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clEnqueueSVMMigrateMem:                   {ID: int(clEnqueueSVMMigrateMem), Name: "clEnqueueSVMMigrateMem", Returns: "cl_int", slot: 139, Params: []Param{{"command_queue", "cl_command_queue"}, {"num_svm_pointers", "cl_uint"}, {"svm_pointers", "const void**"}, {"sizes", "const size_t*"}, {"flags", "cl_mem_migration_flags"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
	clGetKernelSuggestedLocalWorkSize:        {ID: int(clGetKernelSuggestedLocalWorkSize), Name: "clGetKernelSuggestedLocalWorkSize", Returns: "cl_int", slot: 149, Params: []Param{{"command_queue", "cl_command_queue"}, {"kernel", "cl_kernel"}, {"work_dim", "cl_uint"}, {"global_work_offset", "const size_t*"}, {"global_work_size", "const size_t*"}, {"suggested_local_work_size", "size_t*"}}},
	clGetExtensionFunctionAddressForPlatform: {ID: int(clGetExtensionFunctionAddressForPlatform), Name: "clGetExtensionFunctionAddressForPlatform", Returns: "void *", slot: 107, Params: []Param{{"platform", "cl_platform_id"}, {"func_name", "const char*"}}},
	clSetCommandQueueProperty:                {ID: int(clSetCommandQueueProperty), Name: "clSetCommandQueueProperty", Returns: "cl_int", slot: 13, Params: []Param{{"command_queue", "cl_command_queue"}, {"properties", "cl_command_queue_properties"}, {"enable", "cl_bool"}, {"old_properties", "cl_command_queue_properties*"}}},
	clCreateImage2D:                          {ID: int(clCreateImage2D), Name: "clCreateImage2D", Returns: "cl_mem", slot: 15, Params: []Param{{"context", "cl_context"}, {"flags", "cl_mem_flags"}, {"image_format", "const cl_image_format*"}, {"image_width", "size_t"}, {"image_height", "size_t"}, {"image_row_pitch", "size_t"}, {"host_ptr", "void*"}, {"errcode_ret", "cl_int*"}}},
	clCreateImage3D:                          {ID: int(clCreateImage3D), Name: "clCreateImage3D", Returns: "cl_mem", slot: 16, Params: []Param{{"context", "cl_context"}, {"flags", "cl_mem_flags"}, {"image_format", "const cl_image_format*"}, {"image_width", "size_t"}, {"image_height", "size_t"}, {"image_depth", "size_t"}, {"image_row_pitch", "size_t"}, {"image_slice_pitch", "size_t"}, {"host_ptr", "void*"}, {"errcode_ret", "cl_int*"}}},
	clEnqueueMarker:                          {ID: int(clEnqueueMarker), Name: "clEnqueueMarker", Returns: "cl_int", slot: 62, Params: []Param{{"command_queue", "cl_command_queue"}, {"event", "cl_event*"}}},
	clEnqueueWaitForEvents:                   {ID: int(clEnqueueWaitForEvents), Name: "clEnqueueWaitForEvents", Returns: "cl_int", slot: 63, Params: []Param{{"command_queue", "cl_command_queue"}, {"num_events", "cl_uint"}, {"event_list", "const cl_event*"}}},
	clEnqueueBarrier:                         {ID: int(clEnqueueBarrier), Name: "clEnqueueBarrier", Returns: "cl_int", slot: 64, Params: []Param{{"command_queue", "cl_command_queue"}}},
	clUnloadCompiler:                         {ID: int(clUnloadCompiler), Name: "clUnloadCompiler", Returns: "cl_int", slot: 31, Params: []Param{}},
	clGetExtensionFunctionAddress:            {ID: int(clGetExtensionFunctionAddress), Name: "clGetExtensionFunctionAddress", Returns: "void *", slot: 65, Params: []Param{{"func_name", "const char*"}}},
	clCreateCommandQueue:                     {ID: int(clCreateCommandQueue), Name: "clCreateCommandQueue", Returns: "cl_command_queue", slot: 9, Params: []Param{{"context", "cl_context"}, {"device", "cl_device_id"}, {"properties", "cl_command_queue_properties"}, {"errcode_ret", "cl_int*"}}},
	clCreateSampler:                          {ID: int(clCreateSampler), Name: "clCreateSampler", Returns: "cl_sampler", slot: 22, Params: []Param{{"context", "cl_context"}, {"normalized_coords", "cl_bool"}, {"addressing_mode", "cl_addressing_mode"}, {"filter_mode", "cl_filter_mode"}, {"errcode_ret", "cl_int*"}}},
	clEnqueueTask:                            {ID: int(clEnqueueTask), Name: "clEnqueueTask", Returns: "cl_int", slot: 60, Params: []Param{{"command_queue", "cl_command_queue"}, {"kernel", "cl_kernel"}, {"num_events_in_wait_list", "cl_uint"}, {"event_wait_list", "const cl_event*"}, {"event", "cl_event*"}}},
}
