// Drivers that are not wrong: they take another reading of the specification than the tests' own.
#include "layer.h"

FAULT(other_readings, process, "not a bug: where the specification is open, the driver does what no test expects")
AFTER(other_readings, clGetDeviceInfo,
    if (ANSWERED(CL_DEVICE_MAX_WRITE_IMAGE_ARGS) && fire()) *(cl_uint *)value = 32;
    if (ANSWERED(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE) && fire()) *(size_t *)value = 64000;
)
BEFORE(other_readings, clEnqueueReadBuffer, if (blocking && nwait && wait && event_status(wait[0]) < 0 && fire()) return CL_OUT_OF_RESOURCES;)
BEFORE(other_readings, clEnqueueFillBuffer,
    if (pattern_size && !(offset % pattern_size) != !(size % pattern_size) && fire()) return enqueue_nothing(queue, event);
)
BEFORE(other_readings, clCreateImage, if (desc && (desc->num_mip_levels || desc->num_samples) && fire()) REFUSE(CL_INVALID_VALUE);)
AFTER(other_readings, clEnqueueSVMFree, if (result == CL_INVALID_CONTEXT && fire()) result = enqueue_nothing(queue, event);)
AFTER(other_readings, clEnqueueMarker, if (!event && fire()) result = CL_SUCCESS;)
AFTER(other_readings, clEnqueueUnmapMemObject,
    if (result == CL_INVALID_CONTEXT && fire()) real.clEnqueueUnmapMemObject(queue, mem, ptr, 0, NULL, NULL);
)
AFTER(other_readings, clGetImageInfo,
    if (ANSWERED(CL_IMAGE_ROW_PITCH) && mem_type(mem) == CL_MEM_OBJECT_IMAGE1D_BUFFER && fire()) *(size_t *)value = 0;
)
// It wants a slice pitch of row_pitch * region[1] or more, and steps through a 1D array by it.
BEFORE(other_readings, clEnqueueReadImage,
    if (slice_pitch && mem_type(mem) == CL_MEM_OBJECT_IMAGE1D_ARRAY && fire()) {
        if (slice_pitch < (row_pitch ? row_pitch : region[0] * image_info(mem, CL_IMAGE_ELEMENT_SIZE)) * region[1]) return CL_INVALID_VALUE;
        row_pitch = slice_pitch;
    }
)

static unsigned char staging[8192];

FAULT(maps_share_pointer, process, "not a bug: maps for reading that start alike give one pointer, and an unmap ends the longest")
BEFORE(maps_share_pointer, clEnqueueMapBuffer,
    if (blocking && flags == CL_MAP_READ && size <= sizeof staging && fire()) {
        cl_int status = real.clEnqueueReadBuffer(queue, mem, CL_TRUE, offset, size, staging, nwait, wait, event);
        if (status != CL_SUCCESS) REFUSE(status);
        if (!note(staging)->count++ || size < note(staging)->size) note(staging)->size = size;
        if (err) *err = CL_SUCCESS;
        return staging;
    }
)
BEFORE(maps_share_pointer, clEnqueueUnmapMemObject,
    if (ptr == staging) {
        size_t kept = --note(staging)->count ? note(staging)->size : 0;
        memset(staging + kept, 0, sizeof staging - kept);
        return enqueue_nothing(queue, event);
    }
)
