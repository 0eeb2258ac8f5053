// Faults in the commands on buffers, as real drivers had them.
#include "tracking.h"

// https://github.com/pocl/pocl/commit/734ed6e9bd25
FAULT(sibling_overlap_ignores_origins, buffers, "a copy between sub-buffers of one buffer compares offsets without the origins")
BEFORE(sibling_overlap_ignores_origins, clEnqueueCopyBuffer,
    if (src != dst && sub_buffer_parent(src) && sub_buffer_parent(src) == sub_buffer_parent(dst) && !(mem_flags(src) & CL_MEM_USE_HOST_PTR) &&
        src_offset < dst_offset + size && dst_offset < src_offset + size && fire())
        return CL_MEM_COPY_OVERLAP;
)

// https://github.com/pocl/pocl/commit/15d118834ff6
FAULT(fill_needs_kernel_access, buffers, "a fill is refused on a buffer that kernels may only read")
BEFORE(fill_needs_kernel_access, clEnqueueFillBuffer, if (mem_flags(mem) & CL_MEM_READ_ONLY && fire()) return CL_INVALID_MEM_OBJECT;)

// https://github.com/pocl/pocl/commit/2e8f02c897d2
FAULT(non_blocking_map_leaves_errcode, buffers, "a map that does not block does not store CL_SUCCESS")
LEAVES_ERRCODE(non_blocking_map_leaves_errcode, clEnqueueMapBuffer, !blocking)

// https://github.com/pocl/pocl/commit/63c47c765fdb
FAULT(twin_unmaps_free_twice, buffers, "two unmaps of two maps of one range, with no wait between them, free one record twice")
COUNTS_WAITS(twin_unmaps_free_twice)
AFTER(twin_unmaps_free_twice, clEnqueueMapBuffer, if (result) note(result)->count = 0;)
AFTER(twin_unmaps_free_twice, clEnqueueUnmapMemObject,
    if (result == CL_SUCCESS && mem_type(mem) == CL_MEM_OBJECT_BUFFER) {
        if (note(ptr)->count == PERIOD && note(ptr)->ptr == mem && fire()) abort();
        *note(ptr) = (struct note){.count = PERIOD, .ptr = mem};
    }
)

// https://github.com/pocl/pocl/commit/4a4f297fb928
FAULT(unmap_crashes_on_null_event, buffers, "an unmap with NULL in its wait list frees a command that it never made")
BEFORE(unmap_crashes_on_null_event, clEnqueueUnmapMemObject,
    for (cl_uint i = 0; wait && i < nwait; i++)
        if (!wait[i] && fire()) abort();
)

// https://gitlab.freedesktop.org/mesa/mesa/-/commit/d70ad1a4f911
FAULT(rect_bounds_count_last_padding, buffers, "a rectangle is refused unless the padding after its last row is in the buffer too")
static bool padding_outside(cl_mem mem, const size_t *origin, const size_t *region, size_t row, size_t slice) {
    if (!origin || !region) return false;
    row = row ?: region[0], slice = slice ?: row * region[1];
    return origin[0] + origin[1] * row + (origin[2] + region[2]) * slice > mem_size(mem);
}
#define REFUSES_PADDING(fn, ...) BEFORE(rect_bounds_count_last_padding, fn, if (queue && padding_outside(__VA_ARGS__) && fire()) return CL_INVALID_VALUE;)
REFUSES_PADDING(clEnqueueReadBufferRect, mem, buffer_origin, region, buffer_row_pitch, buffer_slice_pitch)
REFUSES_PADDING(clEnqueueWriteBufferRect, mem, buffer_origin, region, buffer_row_pitch, buffer_slice_pitch)

// https://github.com/intel/compute-runtime/commit/3381dc258b8c
FAULT(rect_aligns_host_pointer, buffers, "a rectangular read or write rounds its host pointer down to a word")
#define ALIGNS_HOST(fn) BEFORE(rect_aligns_host_pointer, fn, if ((uintptr_t)ptr % 4 && fire()) ptr = (void *)((uintptr_t)ptr & ~(uintptr_t)3);)
ALIGNS_HOST(clEnqueueReadBufferRect)
ALIGNS_HOST(clEnqueueWriteBufferRect)

// https://github.com/intel/compute-runtime/commit/48dc0a823d4b
FAULT(copy_rect_assumes_aligned_rows, buffers, "wide, word-aligned rows are copied as words although the destination's row pitch is not whole words")
BEFORE(copy_rect_assumes_aligned_rows, clEnqueueCopyBufferRect,
    if (src_origin && dst_origin && region && region[0] >= 64 && region[1] > 1 && (src_origin[0] - dst_origin[0]) % 4 == 0 &&
        (src_row_pitch ?: region[0]) % 4 == 0 && dst_row_pitch % 4 && (dst_row_pitch & ~(size_t)3) >= region[0] && fire()) {
        dst_slice_pitch = dst_slice_pitch / dst_row_pitch * (dst_row_pitch & ~(size_t)3);
        dst_row_pitch &= ~(size_t)3;
    }
)

// https://github.com/pocl/pocl/issues/349
FAULT(copy_rect_crashes_with_event, buffers, "a rectangular copy crashes if its event is asked for")
AFTER(copy_rect_crashes_with_event, clEnqueueCopyBufferRect, if (result == CL_SUCCESS && event && fire()) abort();)

// https://github.com/intel/compute-runtime/issues/866
FAULT(read_refuses_mapped_destination, buffers, "a read into the mapping of another buffer fails")
static struct { char *start; size_t size; } last_mapping;
AFTER(read_refuses_mapped_destination, clEnqueueMapBuffer,
    if (result && !(mem_flags(mem) & CL_MEM_USE_HOST_PTR)) last_mapping.start = result, last_mapping.size = size;
)
BEFORE(read_refuses_mapped_destination, clEnqueueUnmapMemObject, if (ptr == last_mapping.start) last_mapping.size = 0;)
BEFORE(read_refuses_mapped_destination, clReleaseMemObject, last_mapping.size = 0;)
BEFORE(read_refuses_mapped_destination, clEnqueueReadBuffer,
    if ((uintptr_t)ptr - (uintptr_t)last_mapping.start < last_mapping.size && fire()) return CL_OUT_OF_RESOURCES;
)

// https://gitlab.freedesktop.org/mesa/mesa/-/commit/e4d61f37d471
FAULT(migrate_overlooks_unknown_flag, buffers, "an unknown migration flag is accepted beside a known one")
BEFORE(migrate_overlooks_unknown_flag, clEnqueueMigrateMemObjects,
    const cl_mem_migration_flags known = CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
    if (flags & known && flags & ~known && fire()) flags &= known;
)
