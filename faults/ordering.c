// Faults that let a command or a wait overtake an earlier command.
#include "layer.h"

// The next three wipe what a read has delivered, so that the outcome is no race.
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

FAULT(marker_skips_read, buffers, "a marker of an out-of-order queue does not wait for an earlier read")
AFTER(marker_skips_read, clEnqueueReadBuffer,
    *note(NULL) = (struct note){.ptr = result == CL_SUCCESS && !blocking && !event && out_of_order(queue) ? ptr : NULL, .size = size};
)
AFTER(marker_skips_read, clFinish, note(NULL)->ptr = NULL;)
AFTER(marker_skips_read, clWaitForEvents,
    if (result == CL_SUCCESS && note(NULL)->ptr && event_type(wait[0]) == CL_COMMAND_MARKER && fire()) memset(note(NULL)->ptr, 0, note(NULL)->size);
)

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
