// Faults in how long a driver knows of a mapping.
#include "layer.h"

// The queue's note counts the maps that nothing has waited for.
#define FORGETS_PENDING_MAP(id, map)                                                            \
    AFTER(id, map, if (result && !blocking && !event) note(queue)->count++;)                    \
    AFTER(id, clFinish, note(queue)->count = 0;)                                                \
    BEFORE(id, clEnqueueUnmapMemObject, if (note(queue)->count && fire()) return CL_INVALID_VALUE;)

FAULT(unmap_refuses_pending_map, buffers, "the pointer of a buffer's map is unknown until the map has been waited for")
FORGETS_PENDING_MAP(unmap_refuses_pending_map, clEnqueueMapBuffer)

FAULT(unmap_refuses_pending_image_map, images, "the pointer of an image's map is unknown until the map has been waited for")
FORGETS_PENDING_MAP(unmap_refuses_pending_image_map, clEnqueueMapImage)

FAULT(mapping_ends_with_queue, images, "the release of a queue forgets the image mapping that was made on it")
AFTER(mapping_ends_with_queue, clEnqueueMapImage, note(queue)->ptr = result, note(result)->count = 0;)
BEFORE(mapping_ends_with_queue, clReleaseCommandQueue,
    if (note(queue)->ptr) note(note(queue)->ptr)->count = 1;
    note(queue)->ptr = NULL;
)
BEFORE(mapping_ends_with_queue, clEnqueueUnmapMemObject,
    if (note(ptr)->count && mem_type(mem) != CL_MEM_OBJECT_BUFFER && fire()) return CL_INVALID_VALUE;
)

FAULT(image_maps_share_unmap, images, "one unmap ends every map of an image at that address")
AFTER(image_maps_share_unmap, clEnqueueMapImage, if (result) note(mem)->ptr = NULL;)
AFTER(image_maps_share_unmap, clEnqueueUnmapMemObject,
    if (result == CL_SUCCESS && mem_type(mem) != CL_MEM_OBJECT_BUFFER) {
        if (note(mem)->ptr == ptr && fire()) result = CL_INVALID_VALUE;
        note(mem)->ptr = ptr;
    }
)
