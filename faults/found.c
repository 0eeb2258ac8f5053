// Faults like the bugs that the fuzzer has found in real drivers.
#include "layer.h"

FAULT(copy_rect_wraps_origin, buffers, "a rectangle that runs past its row or slice is taken to overlap any other of its buffer")
BEFORE(copy_rect_wraps_origin, clEnqueueCopyBufferRect,
    if (src == dst && dst_origin && region && dst_row_pitch &&
        (dst_origin[0] + region[0] > dst_row_pitch || (dst_slice_pitch && dst_origin[1] * dst_row_pitch >= dst_slice_pitch)) && fire())
        return CL_MEM_COPY_OVERLAP;
)

// The queue's note counts the maps that nothing has waited for.
#define FORGETS_PENDING_MAP(id, map)                                                            \
    AFTER(id, map, if (result && !blocking && !event) note(queue)->count++;)                    \
    AFTER(id, clFinish, note(queue)->count = 0;)                                                \
    BEFORE(id, clEnqueueUnmapMemObject, if (note(queue)->count && fire()) return CL_INVALID_VALUE;)

FAULT(unmap_refuses_pending_map, buffers, "the pointer of a buffer's map is unknown until the map has been waited for")
FORGETS_PENDING_MAP(unmap_refuses_pending_map, clEnqueueMapBuffer)

FAULT(unmap_refuses_pending_image_map, images, "the pointer of an image's map is unknown until the map has been waited for")
FORGETS_PENDING_MAP(unmap_refuses_pending_image_map, clEnqueueMapImage)

// It wipes what the read has delivered, so that the outcome is no race.
FAULT(finish_skips_flushed, buffers, "clFinish does not wait for a read that clFlush has submitted")
AFTER(finish_skips_flushed, clEnqueueReadBuffer,
    *note(queue) = (struct note){.ptr = result == CL_SUCCESS && !blocking && !event ? ptr : NULL, .size = size};
)
AFTER(finish_skips_flushed, clFlush, note(queue)->count = 1;)
AFTER(finish_skips_flushed, clFinish,
    struct note *read = note(queue);
    if (read->ptr && read->count && fire()) memset(read->ptr, 0, read->size);
    *read = (struct note){0};
)

FAULT(release_frees_busy_parent, buffers, "the release of a buffer that has a sub-buffer frees it under a queued read, and the driver crashes")
AFTER(release_frees_busy_parent, clCreateBuffer, *note(result) = (struct note){0};)
AFTER(release_frees_busy_parent, clCreateSubBuffer, note(mem)->count = 1;)
AFTER(release_frees_busy_parent, clEnqueueReadBuffer, if (!blocking) note(NULL)->ptr = mem;)
AFTER(release_frees_busy_parent, clFinish, note(NULL)->ptr = NULL;)
BEFORE(release_frees_busy_parent, clReleaseMemObject, if (mem && note(NULL)->ptr == mem && note(mem)->count && fire()) abort();)

FAULT(migrate_packs_padded_image, images, "migration takes an image that was made from padded rows as packed, and loses its second row")
AFTER(migrate_packs_padded_image, clCreateImage,
    if (result) note(result)->count = host && desc->image_row_pitch > desc->image_width * image_info(result, CL_IMAGE_ELEMENT_SIZE);
)
AFTER(migrate_packs_padded_image, clEnqueueMigrateMemObjects,
    const cl_uint junk[4] = {0};
    if (result == CL_SUCCESS && image_info(mems[0], CL_IMAGE_HEIGHT) > 1 && note(mems[0])->count && fire())
        real.clEnqueueFillImage(queue, mems[0], junk, (size_t[]){0, 1, 0}, (size_t[]){1, 1, 1}, 0, NULL, NULL);
)

FAULT(kernel_reads_arguments_late, buffers, "a kernel that waits for a user event takes its arguments when the event is set")
static struct { cl_command_queue queue; cl_kernel kernel; size_t global, local; } held_launch;
BEFORE(kernel_reads_arguments_late, clEnqueueNDRangeKernel,
    if (gated() && dims == 1 && global && local && nwait && !event && !held_launch.kernel && fire()) {
        held_launch.queue = queue, held_launch.kernel = kernel, held_launch.global = *global, held_launch.local = *local;
        return real.clEnqueueMarkerWithWaitList(queue, nwait, wait, NULL);
    }
)
BEFORE(kernel_reads_arguments_late, clSetUserEventStatus,
    if (held_launch.kernel)
        real.clEnqueueNDRangeKernel(held_launch.queue, held_launch.kernel, 1, NULL, &held_launch.global, &held_launch.local, 0, NULL, NULL);
    held_launch.kernel = NULL;
)

FAULT(mapping_ends_with_queue, images, "the release of a queue forgets the image mapping that was made on it")
AFTER(mapping_ends_with_queue, clEnqueueMapImage, note(queue)->ptr = result, note(result)->count = 0;)
BEFORE(mapping_ends_with_queue, clReleaseCommandQueue,
    if (note(queue)->ptr) note(note(queue)->ptr)->count = 1;
    note(queue)->ptr = NULL;
)
BEFORE(mapping_ends_with_queue, clEnqueueUnmapMemObject,
    if (note(ptr)->count && mem_type(mem) != CL_MEM_OBJECT_BUFFER && fire()) return CL_INVALID_VALUE;
)

FAULT(migrate_loses_sub_buffer_write, buffers, "migrating a buffer to the host loses a byte that was written through its sub-buffer")
AFTER(migrate_loses_sub_buffer_write, clCreateBuffer, *note(result) = (struct note){0};)
AFTER(migrate_loses_sub_buffer_write, clEnqueueWriteBuffer,
    if (result == CL_SUCCESS && sub_buffer_parent(mem)) *note(sub_buffer_parent(mem)) = (struct note){.count = 1, .size = mem_offset(mem) + offset};
)
AFTER(migrate_loses_sub_buffer_write, clEnqueueMigrateMemObjects,
    if (result == CL_SUCCESS && flags == CL_MIGRATE_MEM_OBJECT_HOST && note(mems[0])->count && fire()) scribble(queue, mems[0], note(mems[0])->size, 1);
)

FAULT(image_maps_share_unmap, images, "one unmap ends every map of an image at that address")
AFTER(image_maps_share_unmap, clEnqueueMapImage, if (result) note(mem)->ptr = NULL;)
AFTER(image_maps_share_unmap, clEnqueueUnmapMemObject,
    if (result == CL_SUCCESS && mem_type(mem) != CL_MEM_OBJECT_BUFFER) {
        if (note(mem)->ptr == ptr && fire()) result = CL_INVALID_VALUE;
        note(mem)->ptr = ptr;
    }
)

// This one wipes the read's data too.
FAULT(marker_skips_read, buffers, "a marker of an out-of-order queue does not wait for an earlier read")
AFTER(marker_skips_read, clEnqueueReadBuffer,
    *note(NULL) = (struct note){.ptr = result == CL_SUCCESS && !blocking && !event && out_of_order(queue) ? ptr : NULL, .size = size};
)
AFTER(marker_skips_read, clFinish, note(NULL)->ptr = NULL;)
AFTER(marker_skips_read, clWaitForEvents,
    if (result == CL_SUCCESS && note(NULL)->ptr && event_type(wait[0]) == CL_COMMAND_MARKER && fire()) memset(note(NULL)->ptr, 0, note(NULL)->size);
)
