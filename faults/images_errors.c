// Faults that refuse a call with the wrong code. Each covers a family of calls.
#include "layer.h"

#define MISCODE(id, fn, right) AFTER(id, fn, if (result == (right) && fire()) result = CL_INVALID_OPERATION;)
#define MISCODE_ERRCODE(id, fn, right) AFTER(id, fn, if (!result && err && *err == (right) && fire()) *err = CL_INVALID_OPERATION;)

FAULT(image_command_error_code, images, "commands on images give CL_INVALID_OPERATION for CL_INVALID_VALUE")
MISCODE(image_command_error_code, clEnqueueReadImage, CL_INVALID_VALUE)
MISCODE(image_command_error_code, clEnqueueFillImage, CL_INVALID_VALUE)
MISCODE(image_command_error_code, clEnqueueCopyImageToBuffer, CL_INVALID_VALUE)
MISCODE(image_command_error_code, clEnqueueCopyBufferToImage, CL_INVALID_VALUE)
MISCODE(image_command_error_code, clEnqueueUnmapMemObject, CL_INVALID_VALUE)
MISCODE_ERRCODE(image_command_error_code, clEnqueueMapImage, CL_INVALID_VALUE)

FAULT(image_query_error_code, images, "queries of images and samplers give CL_INVALID_OPERATION for CL_INVALID_VALUE")
MISCODE(image_query_error_code, clGetImageInfo, CL_INVALID_VALUE)
MISCODE(image_query_error_code, clGetSupportedImageFormats, CL_INVALID_VALUE)
MISCODE(image_query_error_code, clGetSamplerInfo, CL_INVALID_VALUE)

FAULT(sampler_error_code, images, "calls on a NULL context or sampler give CL_INVALID_OPERATION")
MISCODE_ERRCODE(sampler_error_code, clCreateSampler, CL_INVALID_CONTEXT)
MISCODE_ERRCODE(sampler_error_code, clCreateSamplerWithProperties, CL_INVALID_CONTEXT)
MISCODE(sampler_error_code, clRetainSampler, CL_INVALID_SAMPLER)
MISCODE(sampler_error_code, clReleaseSampler, CL_INVALID_SAMPLER)

FAULT(create_image_error_code, images, "every image that is refused gives CL_OUT_OF_HOST_MEMORY")
#define OUT_OF_MEMORY(fn) AFTER(create_image_error_code, fn, if (!result && err && fire()) *err = CL_OUT_OF_HOST_MEMORY;)
OUT_OF_MEMORY(clCreateImage)
OUT_OF_MEMORY(clCreateImageWithProperties)
OUT_OF_MEMORY(clCreateImage2D)
OUT_OF_MEMORY(clCreateImage3D)
