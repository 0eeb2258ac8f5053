// Faults in making and querying images and samplers, as real drivers had them.
#include "tracking.h"

// https://github.com/kpet/clvk/commit/d2c0cd0b1799
FAULT(create_image_copies_first_slice, images, "CL_MEM_COPY_HOST_PTR copies only the first slice of a 3D image")
BEFORE(create_image_copies_first_slice, clCreateImage,
    cl_mem whole = next(A_clCreateImage);
    if (!whole || !(flags & CL_MEM_COPY_HOST_PTR) || desc->image_type != CL_MEM_OBJECT_IMAGE3D || desc->image_depth < 2 || !fire()) return whole;
    size_t row = desc->image_row_pitch ?: desc->image_width * image_info(whole, CL_IMAGE_ELEMENT_SIZE);
    size_t slice = desc->image_slice_pitch ?: row * desc->image_height;
    real.clReleaseMemObject(whole);
    host = memcpy(calloc(desc->image_depth, slice), host, slice);
    cl_mem result = next(A_clCreateImage);
    free(host);
    return result;
)

// https://github.com/kpet/clvk/commit/5e9d766d0720
FAULT(row_pitch_query_not_calculated, images, "CL_IMAGE_ROW_PITCH is 0 for an image that was made without a pitch")
AFTER(row_pitch_query_not_calculated, clCreateImage, if (result) note(result)->count = !desc->image_row_pitch;)
ON_LAST_RELEASE(row_pitch_query_not_calculated, MemObject, mem)
AFTER(row_pitch_query_not_calculated, clGetImageInfo, if (ANSWERED(CL_IMAGE_ROW_PITCH) && note(mem)->count && fire()) *(size_t *)value = 0;)

// https://gitlab.freedesktop.org/mesa/mesa/-/commit/753f595e3d07
FAULT(image_has_no_associated_buffer, images, "CL_MEM_ASSOCIATED_MEMOBJECT of an image on a buffer is NULL")
AFTER(image_has_no_associated_buffer, clGetMemObjectInfo,
    if (ANSWERED(CL_MEM_ASSOCIATED_MEMOBJECT) && mem_type(mem) != CL_MEM_OBJECT_BUFFER && *(cl_mem *)value && fire()) *(cl_mem *)value = NULL;
)

// https://github.com/kpet/clvk/commit/d416170a6746
FAULT(buffer_image_frees_buffer_memory, images, "a 1D buffer image and its buffer both free the memory, and the second release crashes")
AFTER(buffer_image_frees_buffer_memory, clCreateImage, if (result && desc->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER) note(result)->ptr = desc->buffer;)
AFTER(buffer_image_frees_buffer_memory, clCreateBuffer, *note(result) = (struct note){0};)
ON_LAST_RELEASE(buffer_image_frees_buffer_memory, MemObject, mem,
    if (note(mem)->count && fire()) abort();
    if (note(mem)->ptr) note(note(mem)->ptr)->count = 1;
)

// https://github.com/pocl/pocl/commit/2ae970c898db
FAULT(array_size_limit_unchecked, images, "an array with more images than CL_DEVICE_IMAGE_MAX_ARRAY_SIZE is made")
BEFORE(array_size_limit_unchecked, clCreateImage,
    cl_int code;
    cl_mem result = next(context, flags, format, desc, host, &code);
    if (!result && desc && desc->image_array_size >= 2048 && fire()) {
        cl_image_desc shorter = *desc;
        shorter.image_array_size = 1;
        result = next(context, flags, format, &shorter, host, &code);
    }
    if (err) *err = code;
    return result;
)

// https://github.com/intel/compute-runtime/commit/7a476b7bc1cc
FAULT(image_accepts_stray_host_ptr, images, "a host pointer without a flag that uses it is accepted for an image")
BEFORE(image_accepts_stray_host_ptr, clCreateImage,
    if (host && !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) && fire()) host = NULL;
)

// https://github.com/ROCm/clr/commit/21a1c9075ac8
FAULT(buffer_image_accepts_mip_levels, images, "num_mip_levels is not checked for a 1D buffer image")
BEFORE(buffer_image_accepts_mip_levels, clCreateImage,
    cl_image_desc flat;
    if (desc && desc->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER && desc->num_mip_levels && fire())
        flat = *desc, flat.num_mip_levels = 0, desc = &flat;
)

// https://gitlab.freedesktop.org/mesa/mesa/-/commit/1ff4db193511
FAULT(formats_need_count, images, "clGetSupportedImageFormats refuses to store formats if num_image_formats is NULL")
BEFORE(formats_need_count, clGetSupportedImageFormats, if (context && formats && !count && fire()) return CL_INVALID_VALUE;)

// https://github.com/pocl/pocl/commit/34ac69b7472e
FAULT(sampler_leaves_errcode, images, "a successful clCreateSampler does not store CL_SUCCESS")
LEAVES_ERRCODE(sampler_leaves_errcode, clCreateSampler, true)
