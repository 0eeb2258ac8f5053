// Faults in making images and in the commands on them.
#include "layer.h"

FAULT(create_image_refuses_one_layer, images, "an image array with one layer is refused")
BEFORE(create_image_refuses_one_layer, clCreateImage,
    if (desc && desc->image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY && desc->image_array_size == 1 && fire()) REFUSE(CL_INVALID_IMAGE_SIZE);
)

FAULT(write_image_short_origin, images, "an image write keeps only 10 bits of its origin")
BEFORE(write_image_short_origin, clEnqueueWriteImage,
    size_t wrapped[3];
    if (origin && origin[0] >= 1024 && origin[0] < image_info(mem, CL_IMAGE_WIDTH) && fire())
        origin = memcpy(wrapped, (size_t[]){origin[0] % 1024, origin[1], origin[2]}, sizeof wrapped);
)

FAULT(buffer_image_is_a_copy, images, "a 1D buffer image takes a copy of the buffer's bytes")
BEFORE(buffer_image_is_a_copy, clCreateImage,
    cl_image_desc detached;
    if (desc && desc->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER && mem_type(desc->buffer) == CL_MEM_OBJECT_BUFFER && fire()) {
        cl_device_id devices[16];
        real.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);
        cl_command_queue queue = real.clCreateCommandQueue(context, devices[0], 0, NULL);
        detached = *desc;
        detached.buffer = real.clCreateBuffer(context, 0, mem_size(desc->buffer), NULL, NULL);
        real.clEnqueueCopyBuffer(queue, desc->buffer, detached.buffer, 0, 0, mem_size(desc->buffer), 0, NULL, NULL);
        real.clFinish(queue);
        real.clReleaseCommandQueue(queue);
        desc = &detached;
    }
)

FAULT(snorm_image_is_unorm, images, "a CL_SNORM_INT8 image is made as CL_UNORM_INT8")
BEFORE(snorm_image_is_unorm, clCreateImage,
    cl_image_format other;
    if (format && format->image_channel_data_type == CL_SNORM_INT8 && fire()) {
        other = (cl_image_format){format->image_channel_order, CL_UNORM_INT8};
        format = &other;
    }
)

FAULT(kernel_gets_blank_image, images, "a kernel is given a blank image in place of a 2D one")
AFTER(kernel_gets_blank_image, clCreateImage,
    if (result) note(result)->ptr = desc->image_type == CL_MEM_OBJECT_IMAGE2D ? context : NULL;
)
AFTER(kernel_gets_blank_image, clCreateBuffer, note(result)->ptr = NULL;)
BEFORE(kernel_gets_blank_image, clSetKernelArg,
    cl_mem image = index == 0 && size == sizeof image && value ? *(const cl_mem *)value : NULL, blank;
    if (note(image)->ptr && mem_type(image) == CL_MEM_OBJECT_IMAGE2D && fire()) {
        cl_image_format format = image_format(image);
        cl_image_desc desc = {CL_MEM_OBJECT_IMAGE2D, image_info(image, CL_IMAGE_WIDTH), image_info(image, CL_IMAGE_HEIGHT)};
        blank = real.clCreateImage(note(image)->ptr, 0, &format, &desc, NULL, NULL);
        return next(kernel, index, size, &blank);
    }
)

FAULT(fill_image_first_slice, images, "a fill of a 3D image stops after one slice")
BEFORE(fill_image_first_slice, clEnqueueFillImage,
    size_t flat[3];
    if (region && region[2] > 1 && mem_type(mem) == CL_MEM_OBJECT_IMAGE3D && fire())
        region = memcpy(flat, (size_t[]){region[0], region[1], 1}, sizeof flat);
)

FAULT(fill_image_needs_access, images, "a fill is refused on an image that kernels may only read")
BEFORE(fill_image_needs_access, clEnqueueFillImage,
    if (mem_flags(mem) & CL_MEM_READ_ONLY && fire()) return CL_INVALID_OPERATION;
)

FAULT(copy_image_always_overlaps, images, "every copy within one image is refused as an overlap")
BEFORE(copy_image_always_overlaps, clEnqueueCopyImage,
    if (src && src == dst && fire()) return CL_MEM_COPY_OVERLAP;
)

FAULT(buffer_to_image_ignores_offset, images, "a copy to an image always starts at byte 0 of the buffer")
BEFORE(buffer_to_image_ignores_offset, clEnqueueCopyBufferToImage,
    if (offset && offset < mem_size(src) && fire()) offset = 0;
)

FAULT(map_image_ignores_origin, images, "a map of an image starts at its first row")
BEFORE(map_image_ignores_origin, clEnqueueMapImage,
    size_t top[3];
    if (origin && origin[1] && mem_type(mem) == CL_MEM_OBJECT_IMAGE2D && fire())
        origin = memcpy(top, (size_t[]){origin[0], 0, origin[2]}, sizeof top);
)

FAULT(map_image_slice_pitch, images, "a mapped 2D image reports a slice pitch")
AFTER(map_image_slice_pitch, clEnqueueMapImage,
    if (result && slice_pitch && mem_type(mem) == CL_MEM_OBJECT_IMAGE2D && fire()) *slice_pitch = mem_size(mem);
)

FAULT(migrate_image_needs_content, images, "CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED is refused for a 3D image")
BEFORE(migrate_image_needs_content, clEnqueueMigrateMemObjects,
    if (count && mems && flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED && mem_type(mems[0]) == CL_MEM_OBJECT_IMAGE3D && fire())
        return CL_INVALID_VALUE;
)

FAULT(read_image_ignores_wait_list, images, "an image read does not wait for its wait list")
BEFORE(read_image_ignores_wait_list, clEnqueueReadImage,
    if (nwait && wait && fire()) nwait = 0, wait = NULL;
)

FAULT(read_image_leaks, images, "an image read keeps a reference to its image")
AFTER(read_image_leaks, clEnqueueReadImage,
    if (result == CL_SUCCESS && fire()) real.clRetainMemObject(mem);
)

FAULT(fill_image_event_type, images, "the event of an image fill has the type of a buffer fill")
AFTER(fill_image_event_type, clGetEventInfo,
    if (ANSWERED(CL_EVENT_COMMAND_TYPE) && *(cl_command_type *)value == CL_COMMAND_FILL_IMAGE && fire())
        *(cl_command_type *)value = CL_COMMAND_FILL_BUFFER;
)

FAULT(migrate_packs_padded_image, images, "migration takes an image that was made from padded rows as packed, and loses its second row")
AFTER(migrate_packs_padded_image, clCreateImage,
    if (result) note(result)->count = host && desc->image_row_pitch > desc->image_width * image_info(result, CL_IMAGE_ELEMENT_SIZE);
)
AFTER(migrate_packs_padded_image, clEnqueueMigrateMemObjects,
    const cl_uint junk[4] = {0};
    if (result == CL_SUCCESS && image_info(mems[0], CL_IMAGE_HEIGHT) > 1 && note(mems[0])->count && fire())
        real.clEnqueueFillImage(queue, mems[0], junk, (size_t[]){0, 1, 0}, (size_t[]){1, 1, 1}, 0, NULL, NULL);
)

FAULT(migrate_loses_image_write, images, "migrating a buffer to the host loses the pixels of an image on it")
AFTER(migrate_loses_image_write, clCreateBuffer, *note(result) = (struct note){0};)
AFTER(migrate_loses_image_write, clCreateImage, if (result && desc->buffer) note(desc->buffer)->count = 1;)
AFTER(migrate_loses_image_write, clEnqueueMigrateMemObjects,
    if (result == CL_SUCCESS && flags == CL_MIGRATE_MEM_OBJECT_HOST && mem_type(mems[0]) == CL_MEM_OBJECT_BUFFER && note(mems[0])->count && fire())
        scribble(queue, mems[0], 0, mem_size(mems[0]));
)
