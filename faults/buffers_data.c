// Faults in what buffer commands move, and when.
#include "layer.h"

FAULT(read_drops_last_byte, buffers, "a read loses its last byte")
BEFORE(read_drops_last_byte, clEnqueueReadBuffer, if (size > 1 && in_bounds(mem, offset, size) && fire()) size--;)

FAULT(write_drops_last_byte, buffers, "a write into the middle of a buffer loses its last byte")
BEFORE(write_drops_last_byte, clEnqueueWriteBuffer, if (offset && size > 1 && in_bounds(mem, offset, size) && fire()) size--;)

FAULT(read_offset_32_bits, buffers, "a read keeps 32 bits of its offset")
BEFORE(read_offset_32_bits, clEnqueueReadBuffer, if (offset >> 31 >> 1 && in_bounds(mem, offset, size) && fire()) offset = (uint32_t)offset;)

FAULT(write_offset_31_bits, buffers, "a write keeps 31 bits of its offset")
BEFORE(write_offset_31_bits, clEnqueueWriteBuffer, if (offset >> 31 && in_bounds(mem, offset, size) && fire()) offset &= INT32_MAX;)

FAULT(fill_size_31_bits, buffers, "a fill keeps 31 bits of its size")
BEFORE(fill_size_31_bits, clEnqueueFillBuffer, if (size >> 31 && in_bounds(mem, offset, size) && fire()) size &= INT32_MAX;)

FAULT(fill_zero_shortcut, buffers, "a pattern that starts with a zero word is taken for all zeros")
BEFORE(fill_zero_shortcut, clEnqueueFillBuffer,
    if (pattern && pattern_size > 4 && pattern_size <= 128 && !memcmp(pattern, zero3, 4) && fire()) pattern_size = 4;
)

FAULT(copy_drops_last_chunk, buffers, "a copy above 256 KiB goes in 64 KiB chunks and loses the partial last one")
BEFORE(copy_drops_last_chunk, clEnqueueCopyBuffer,
    if (size > 256 << 10 && size % (64 << 10) && in_bounds(src, src_offset, size) && fire()) size -= size % (64 << 10);
)

FAULT(copy_rect_swaps_pitches, buffers, "a rectangular copy steps through its source by the destination's row pitch")
BEFORE(copy_rect_swaps_pitches, clEnqueueCopyBufferRect,
    if (dst_row_pitch && dst_row_pitch < src_row_pitch && !src_slice_pitch && fire()) src_row_pitch = dst_row_pitch;
)

FAULT(read_rect_default_slice, buffers, "a rectangular read builds its default slice pitch from the region's width, not the row pitch")
BEFORE(read_rect_default_slice, clEnqueueReadBufferRect,
    if (region && region[2] > 1 && !host_slice_pitch && host_row_pitch > region[0] && fire()) host_row_pitch = 0;
)

FAULT(write_rect_ignores_z, buffers, "a rectangular write ignores the z of the buffer's origin")
BEFORE(write_rect_ignores_z, clEnqueueWriteBufferRect,
    size_t flat[3] = {0};
    if (buffer_origin && buffer_origin[2] && fire()) buffer_origin = memcpy(flat, buffer_origin, 2 * sizeof(size_t));
)

FAULT(rect_ignores_sub_buffer, buffers, "the rectangular calls use a sub-buffer's parent in its place")
#define TO_PARENT(mem) if (mem_offset(mem) && fire()) mem = sub_buffer_parent(mem);
BEFORE(rect_ignores_sub_buffer, clEnqueueReadBufferRect, TO_PARENT(mem))
BEFORE(rect_ignores_sub_buffer, clEnqueueWriteBufferRect, TO_PARENT(mem))
BEFORE(rect_ignores_sub_buffer, clEnqueueCopyBufferRect, TO_PARENT(src) TO_PARENT(dst))

FAULT(unmap_waits_for_first_event, buffers, "an unmap waits only for the first event of its list")
BEFORE(unmap_waits_for_first_event, clEnqueueUnmapMemObject, if (nwait > 1 && wait && fire()) nwait = 1;)

FAULT(read_waits_for_32_events, buffers, "a read ignores the events after the 32nd")
BEFORE(read_waits_for_32_events, clEnqueueReadBuffer, if (nwait > 32 && fire()) nwait = 32;)

FAULT(write_ignores_other_queues, buffers, "a write does not wait for commands of other queues")
BEFORE(write_ignores_other_queues, clEnqueueWriteBuffer,
    if (nwait == 1 && wait && wait[0] && event_type(wait[0]) != CL_COMMAND_USER && event_status(wait[0]) > CL_COMPLETE && fire()) nwait = 0, wait = NULL;
)

FAULT(blocking_map_returns_early, buffers, "a blocking map does not block")
BEFORE(blocking_map_returns_early, clEnqueueMapBuffer, if (blocking && gated() && fire()) blocking = CL_FALSE;)

FAULT(unmap_loses_last_byte, buffers, "the last byte written through a mapping does not reach the buffer")
AFTER(unmap_loses_last_byte, clEnqueueMapBuffer, if (result) note(result)->size = flags == CL_MAP_READ ? 0 : size;)
BEFORE(unmap_loses_last_byte, clEnqueueUnmapMemObject,
    size_t size = note(ptr)->size;
    note(ptr)->size = 0;
    if (size && fire()) ((char *)ptr)[size - 1] ^= 0x10;
)

FAULT(second_map_refused, buffers, "a buffer that is mapped cannot be mapped again")
BEFORE(second_map_refused, clEnqueueMapBuffer,
    cl_uint maps = 0;
    if (mem) real.clGetMemObjectInfo(mem, CL_MEM_MAP_COUNT, sizeof maps, &maps, NULL);
    if (maps && fire()) REFUSE(CL_INVALID_OPERATION);
)

FAULT(migrate_to_device_loses_last_object, buffers, "migrating several objects to a device damages the last one")
AFTER(migrate_to_device_loses_last_object, clEnqueueMigrateMemObjects,
    if (result == CL_SUCCESS && !flags && count > 1 && mem_type(mems[count - 1]) == CL_MEM_OBJECT_BUFFER && fire()) scribble(queue, mems[count - 1], 0, 1);
)

FAULT(migrate_refuses_images, buffers, "an image in a list of several objects cannot be migrated")
BEFORE(migrate_refuses_images, clEnqueueMigrateMemObjects,
    if (count > 1 && mems && mem_type(mems[0]) == CL_MEM_OBJECT_IMAGE2D && fire()) return CL_INVALID_MEM_OBJECT;
)

FAULT(migrate_discards_parent, buffers, "discarding a sub-buffer's contents discards its parent's")
AFTER(migrate_discards_parent, clEnqueueMigrateMemObjects,
    if (result == CL_SUCCESS && flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED && mem_offset(mems[0]) && fire())
        scribble(queue, sub_buffer_parent(mems[0]), 0, 16);
)

FAULT(kernel_skips_last_item, buffers, "a kernel's last work-item does not run")
BEFORE(kernel_skips_last_item, clEnqueueNDRangeKernel,
    size_t fewer;
    if (dims == 1 && global && *global > 1 && local && *local == 1 && fire()) fewer = *global - 1, global = &fewer;
)

FAULT(copy_obeys_host_flags, buffers, "a copy to a buffer that the host may not write is refused")
BEFORE(copy_obeys_host_flags, clEnqueueCopyBuffer, if (mem_flags(dst) & CL_MEM_HOST_READ_ONLY && fire()) return CL_INVALID_OPERATION;)

FAULT(copy_rect_wraps_origin, buffers, "a rectangle that runs past its row or slice is taken to overlap any other of its buffer")
BEFORE(copy_rect_wraps_origin, clEnqueueCopyBufferRect,
    if (src == dst && dst_origin && region && dst_row_pitch &&
        (dst_origin[0] + region[0] > dst_row_pitch || (dst_slice_pitch && dst_origin[1] * dst_row_pitch >= dst_slice_pitch)) && fire())
        return CL_MEM_COPY_OVERLAP;
)

FAULT(migrate_loses_sub_buffer_write, buffers, "migrating a buffer to the host loses a byte that was written through its sub-buffer")
AFTER(migrate_loses_sub_buffer_write, clCreateBuffer, *note(result) = (struct note){0};)
AFTER(migrate_loses_sub_buffer_write, clEnqueueWriteBuffer,
    if (result == CL_SUCCESS && sub_buffer_parent(mem)) *note(sub_buffer_parent(mem)) = (struct note){.count = 1, .size = mem_offset(mem) + offset};
)
AFTER(migrate_loses_sub_buffer_write, clEnqueueMigrateMemObjects,
    if (result == CL_SUCCESS && flags == CL_MIGRATE_MEM_OBJECT_HOST && note(mems[0])->count && fire()) scribble(queue, mems[0], note(mems[0])->size, 1);
)
