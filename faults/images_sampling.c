// Faults in what a kernel sees of an image or a sampler, as real drivers had them.
#include "tracking.h"

static cl_image_desc described(cl_mem image) {
    return (cl_image_desc){mem_type(image), image_info(image, CL_IMAGE_WIDTH), image_info(image, CL_IMAGE_HEIGHT),
                           image_info(image, CL_IMAGE_DEPTH), image_info(image, CL_IMAGE_ARRAY_SIZE)};
}

static cl_mem image_like(cl_mem image, cl_image_desc desc) {
    cl_image_format format = image_format(image);
    return real.clCreateImage(CONTEXT_OF(image), 0, &format, &desc, NULL, NULL);
}

static bool only_read(cl_kernel kernel, cl_uint index) {
    cl_kernel_arg_access_qualifier access = 0;
    real.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access, NULL);
    return access ? access == CL_KERNEL_ARG_ACCESS_READ_ONLY : index == 0;
}

// The note of a 1D buffer image has its buffer.
#define KNOWS_BUFFER_IMAGES(id)                                                                                                \
    AFTER(id, clCreateImage, if (result && desc->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER) note(result)->ptr = desc->buffer;) \
    ON_LAST_RELEASE(id, MemObject, mem)                                                                                        \
    REMEMBERS_ARGUMENTS(id)

// https://github.com/kpet/clvk/commit/a300662551a7
FAULT(buffer_image_as_wide_as_buffer, images, "a kernel takes a 1D buffer image to be as wide as its whole buffer")
KNOWS_BUFFER_IMAGES(buffer_image_as_wide_as_buffer)
ON_ARGUMENT(buffer_image_as_wide_as_buffer, clReleaseMemObject,
    cl_mem buffer = note(given)->ptr;
    size_t width = buffer ? mem_size(buffer) / image_info(given, CL_IMAGE_ELEMENT_SIZE) : 0;
    if (buffer && width > image_info(given, CL_IMAGE_WIDTH) && fire())
        other = image_like(given, (cl_image_desc){CL_MEM_OBJECT_IMAGE1D_BUFFER, width, .buffer = buffer});
)

// https://github.com/intel/compute-runtime/commit/bbcca976820b
// A buffer's note counts 1 once a kernel has read its image, and 2 once it has then been written.
FAULT(buffer_image_cache_is_stale, images, "a kernel that reads a 1D buffer image again misses what was written to the buffer meanwhile")
KNOWS_BUFFER_IMAGES(buffer_image_cache_is_stale)
#define CHANGES(fn, buffer) AFTER(buffer_image_cache_is_stale, fn, if (result == CL_SUCCESS && note(buffer)->count) note(buffer)->count = 2;)
CHANGES(clEnqueueWriteBuffer, mem)
CHANGES(clEnqueueFillBuffer, mem)
CHANGES(clEnqueueCopyBuffer, dst)
ON_ARGUMENT(buffer_image_cache_is_stale, clReleaseMemObject,
    cl_mem buffer = note(given)->ptr;
    if (!buffer || !only_read(kernel, index)) continue;
    if (note(buffer)->count == 2 && fire()) {
        cl_image_desc desc = described(given);
        desc.buffer = real.clCreateBuffer(CONTEXT_OF(buffer), 0, mem_size(buffer), NULL, NULL);
        other = image_like(given, desc);
        real.clReleaseMemObject(desc.buffer);
    }
    note(buffer)->count = 1;
)

// https://github.com/intel/compute-runtime/commit/7db5f6d5bf0c
// An image's note has its size, and counts 1 once a kernel has read it. A context's has the size of the last such image that was freed.
FAULT(texture_cache_outlives_image, images, "a kernel's first read of an image misses its pixels if a kernel read the image that had its memory before")
REMEMBERS_ARGUMENTS(texture_cache_outlives_image)
AFTER(texture_cache_outlives_image, clCreateImage,
    if (result && !desc->buffer && !(flags & CL_MEM_USE_HOST_PTR)) {
        *note(result) = (struct note){.size = mem_size(result), .ptr = note(context)->size == mem_size(result) ? context : NULL};
        note(context)->size = 0;
    }
)
AFTER(texture_cache_outlives_image, clReleaseContext, note(context)->size = 0;)
ON_LAST_RELEASE(texture_cache_outlives_image, MemObject, mem, if (note(mem)->count) note(CONTEXT_OF(mem))->size = note(mem)->size;)
ON_ARGUMENT(texture_cache_outlives_image, clReleaseMemObject,
    struct note *image = note(given);
    if (!image->size || !only_read(kernel, index)) continue;
    if (image->ptr && !image->count && fire()) other = image_like(given, described(given));
    image->count = 1;
)

// https://github.com/kpet/clvk/commit/b65b365a8ad6
// The note of a 3D image counts 1, and that of a sampler with unnormalized coordinates has its context.
FAULT(volume_sampler_always_normalized, images, "a sampler takes coordinates in a 3D image as normalized")
REMEMBERS_ARGUMENTS(volume_sampler_always_normalized)
AFTER(volume_sampler_always_normalized, clCreateImage, if (result) note(result)->count = desc->image_type == CL_MEM_OBJECT_IMAGE3D;)
AFTER(volume_sampler_always_normalized, clCreateSampler, if (result && !normalized) note(result)->ptr = context;)
AFTER(volume_sampler_always_normalized, clCreateSamplerWithProperties,
    if (result && !QUERIED(cl_bool, clGetSamplerInfo, result, CL_SAMPLER_NORMALIZED_COORDS)) note(result)->ptr = context;
)
ON_LAST_RELEASE(volume_sampler_always_normalized, MemObject, mem)
ON_LAST_RELEASE(volume_sampler_always_normalized, Sampler, sampler)
ON_ARGUMENT(volume_sampler_always_normalized, clReleaseSampler,
    for (cl_uint i = 0; note(given)->ptr && !other && i < arguments; i++)
        if (note(ARGUMENT(i))->count && fire())
            other = real.clCreateSampler(note(given)->ptr, CL_TRUE, QUERIED(cl_addressing_mode, clGetSamplerInfo, given, CL_SAMPLER_ADDRESSING_MODE),
                                         QUERIED(cl_filter_mode, clGetSamplerInfo, given, CL_SAMPLER_FILTER_MODE), NULL);
)

// https://github.com/intel/compute-runtime/commit/53d99ead24b4
FAULT(launch_does_not_hold_sampler, images, "a sampler is freed under a kernel that has not been waited for, and the driver crashes")
REMEMBERS_ARGUMENTS(launch_does_not_hold_sampler)
COUNTS_WAITS(launch_does_not_hold_sampler)
ON_ARGUMENT(launch_does_not_hold_sampler, clReleaseSampler, note(given)->count = PERIOD;)
ON_LAST_RELEASE(launch_does_not_hold_sampler, Sampler, sampler, if (note(sampler)->count == PERIOD && fire()) abort();)
