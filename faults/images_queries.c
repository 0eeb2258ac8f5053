// Faults in samplers, and in what is reported about images and formats.
#include "layer.h"

FAULT(sampler_never_linear, images, "clCreateSampler makes every filter CL_FILTER_NEAREST")
BEFORE(sampler_never_linear, clCreateSampler,
    if (filter == CL_FILTER_LINEAR && fire()) filter = CL_FILTER_NEAREST;
)

FAULT(sampler_without_border, images, "clCreateSampler takes CL_ADDRESS_CLAMP as CL_ADDRESS_CLAMP_TO_EDGE")
BEFORE(sampler_without_border, clCreateSampler,
    if (addressing == CL_ADDRESS_CLAMP && fire()) addressing = CL_ADDRESS_CLAMP_TO_EDGE;
)

FAULT(sampler_default_addressing, images, "a sampler with an empty property list does not clamp to the border")
BEFORE(sampler_default_addressing, clCreateSamplerWithProperties,
    static const cl_sampler_properties edge[] = {CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_CLAMP_TO_EDGE, 0};
    if (props && !props[0] && fire()) props = edge;
)

FAULT(sampler_retain_does_nothing, images, "clRetainSampler adds no reference")
BEFORE(sampler_retain_does_nothing, clRetainSampler,
    if (sampler && fire()) return CL_SUCCESS;
)

FAULT(sampler_bool_size, images, "CL_SAMPLER_NORMALIZED_COORDS reports a size of one byte")
AFTER(sampler_bool_size, clGetSamplerInfo,
    if (result == CL_SUCCESS && param == CL_SAMPLER_NORMALIZED_COORDS && size_ret && fire()) *size_ret = 1;
)

FAULT(image_width_size, images, "CL_IMAGE_WIDTH reports the size of a cl_uint")
AFTER(image_width_size, clGetImageInfo,
    if (result == CL_SUCCESS && param == CL_IMAGE_WIDTH && size_ret && fire()) *size_ret = sizeof(cl_uint);
)

FAULT(image_array_mem_type, images, "CL_MEM_TYPE calls a 2D array a 3D image")
AFTER(image_array_mem_type, clGetMemObjectInfo,
    if (ANSWERED(CL_MEM_TYPE) && mem_type(mem) == CL_MEM_OBJECT_IMAGE2D_ARRAY && fire()) *(cl_mem_object_type *)value = CL_MEM_OBJECT_IMAGE3D;
)

FAULT(image_properties_dropped, images, "an image forgets its property list")
BEFORE(image_properties_dropped, clCreateImageWithProperties,
    if (props && !props[0] && fire()) props = NULL;
)

FAULT(listed_format_refused, images, "a CL_ARGB image is refused, though its format is listed")
BEFORE(listed_format_refused, clCreateImage,
    if (format && format->image_channel_order == CL_ARGB && fire()) REFUSE(CL_IMAGE_FORMAT_NOT_SUPPORTED);
)

FAULT(formats_count_capped, images, "num_image_formats counts only the formats that were stored")
AFTER(formats_count_capped, clGetSupportedImageFormats,
    if (result == CL_SUCCESS && formats && count && *count > capacity && fire()) *count = capacity;
)
