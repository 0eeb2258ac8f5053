// Faults like the bugs that the fuzzer has found in a driver whose device has memory of its own.
#include "layer.h"

// It wipes what the read has delivered, so that the outcome is no race.
FAULT(idle_command_overtakes_read, buffers, "a migration or a map completes before an earlier read of its queue")
AFTER(idle_command_overtakes_read, clEnqueueReadBuffer,
    *note(NULL) = (struct note){.ptr = result == CL_SUCCESS && !blocking && !event ? ptr : NULL, .size = size};
)
AFTER(idle_command_overtakes_read, clFinish, note(NULL)->ptr = NULL;)
AFTER(idle_command_overtakes_read, clWaitForEvents,
    if (result == CL_SUCCESS && note(NULL)->ptr &&
        (event_type(wait[0]) == CL_COMMAND_MIGRATE_MEM_OBJECTS || event_type(wait[0]) == CL_COMMAND_MAP_BUFFER) && fire())
        memset(note(NULL)->ptr, 0, note(NULL)->size);
)

FAULT(migrate_overtakes_unmap, buffers, "a migration loses the bytes of an unmap that waits for a user event")
AFTER(migrate_overtakes_unmap, clEnqueueUnmapMemObject, note(NULL)->ptr = gated() ? mem : NULL;)
AFTER(migrate_overtakes_unmap, clEnqueueMigrateMemObjects,
    if (result == CL_SUCCESS && gated() && note(NULL)->ptr == mems[0] && fire()) scribble(queue, mems[0], 0, mem_size(mems[0]));
)

FAULT(discard_overtakes_copy, buffers, "discarding a buffer's contents spoils a copy from it that waits for a user event")
AFTER(discard_overtakes_copy, clEnqueueCopyBuffer, *note(NULL) = (struct note){.ptr = gated() ? dst : NULL, .size = dst_offset};)
AFTER(discard_overtakes_copy, clEnqueueMigrateMemObjects,
    if (result == CL_SUCCESS && flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED && gated() && note(NULL)->ptr && fire())
        scribble(queue, note(NULL)->ptr, note(NULL)->size, 8);
)

FAULT(map_overtakes_unmap, buffers, "a map behind an unmap that waits for a user event shows other bytes")
AFTER(map_overtakes_unmap, clEnqueueUnmapMemObject, note(NULL)->ptr = gated() && nwait ? mem : NULL;)
BEFORE(map_overtakes_unmap, clEnqueueMapBuffer,
    if (mem && gated() && note(NULL)->ptr == mem && in_bounds(mem, offset, size) && fire()) scribble(queue, mem, offset, size);
)

// The parent's note has the size of its sub-buffer that was released last.
FAULT(nested_sub_buffer_is_stale, buffers, "a sub-buffer that is smaller than a released one of its parent reads other bytes")
AFTER(nested_sub_buffer_is_stale, clCreateBuffer, *note(result) = (struct note){0};)
BEFORE(nested_sub_buffer_is_stale, clReleaseMemObject, if (mem && sub_buffer_parent(mem)) note(sub_buffer_parent(mem))->size = mem_size(mem);)
AFTER(nested_sub_buffer_is_stale, clEnqueueReadBuffer,
    if (result == CL_SUCCESS && blocking && sub_buffer_parent(mem) && note(sub_buffer_parent(mem))->size > mem_size(mem) && fire())
        *(unsigned char *)ptr ^= 1;
)

FAULT(migrate_loses_image_write, images, "migrating a buffer to the host loses the pixels of an image on it")
AFTER(migrate_loses_image_write, clCreateBuffer, *note(result) = (struct note){0};)
AFTER(migrate_loses_image_write, clCreateImage, if (result && desc->buffer) note(desc->buffer)->count = 1;)
AFTER(migrate_loses_image_write, clEnqueueMigrateMemObjects,
    if (result == CL_SUCCESS && flags == CL_MIGRATE_MEM_OBJECT_HOST && mem_type(mems[0]) == CL_MEM_OBJECT_BUFFER && note(mems[0])->count && fire())
        scribble(queue, mems[0], 0, mem_size(mems[0]));
)
