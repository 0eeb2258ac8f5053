// Faults in the commands on images, as real drivers had them.
#include "tracking.h"

// https://github.com/kpet/clvk/commit/98be62688c04
FAULT(write_image_offsets_host, images, "an image write applies its origin to the host's memory too")
BEFORE(write_image_offsets_host, clEnqueueWriteImage,
    if (ptr && origin && origin[0] && origin[0] < image_info(mem, CL_IMAGE_WIDTH) && fire())
        ptr = (const char *)ptr + origin[0] * image_info(mem, CL_IMAGE_ELEMENT_SIZE);
)

// https://gitlab.freedesktop.org/mesa/mesa/-/commit/df84c89d969e
FAULT(array_layer_checked_as_row, images, "any image of a 1D array but the first is out of bounds")
#define REFUSES_LAYER(fn) \
    BEFORE(array_layer_checked_as_row, fn, \
        if (origin && region && mem_type(mem) == CL_MEM_OBJECT_IMAGE1D_ARRAY && origin[1] + region[1] > 1 && fire()) return CL_INVALID_VALUE;)
REFUSES_LAYER(clEnqueueReadImage)
REFUSES_LAYER(clEnqueueWriteImage)

// https://github.com/pocl/pocl/commit/a3f6fbb1f23a
FAULT(fill_image_bounded_by_pitch, images, "a fill's pixels are checked against the row pitch in bytes, not the width")
AFTER(fill_image_bounded_by_pitch, clEnqueueFillImage,
    size_t end = origin && region ? origin[0] + region[0] : 0;
    if (result == CL_INVALID_VALUE && end > image_info(mem, CL_IMAGE_WIDTH) && end <= image_info(mem, CL_IMAGE_ROW_PITCH) && fire())
        result = enqueue_nothing(queue, event);
)

// https://gitlab.freedesktop.org/mesa/mesa/-/commit/9583ce04db3a
FAULT(map_image_accepts_null_slice_pitch, images, "an image that has slices is mapped although image_slice_pitch is NULL")
BEFORE(map_image_accepts_null_slice_pitch, clEnqueueMapImage,
    size_t unused;
    if (!slice_pitch && image_info(mem, CL_IMAGE_DEPTH) + image_info(mem, CL_IMAGE_ARRAY_SIZE) && fire()) slice_pitch = &unused;
)

// https://github.com/intel/compute-runtime/commit/078224d40006
// An image's note has the device that got its initial pixels, until a command uses it.
FAULT(initial_pixels_stay_on_first_device, images, "an image's initial pixels are lost if another device than the context's first uses it first")
AFTER(initial_pixels_stay_on_first_device, clCreateImage,
    cl_device_id devices[64];
    if (result && flags & CL_MEM_COPY_HOST_PTR && real.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL) == CL_SUCCESS)
        note(result)->ptr = devices[0];
)
ON_LAST_RELEASE(initial_pixels_stay_on_first_device, MemObject, mem)
static void use_initial_pixels(struct fault *self, cl_command_queue queue, cl_mem image) {
    cl_device_id holder = __atomic_exchange_n(&note(image)->ptr, NULL, __ATOMIC_ACQ_REL);
    if (holder && queue && holder != QUERIED(cl_device_id, clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE) && fire())
        real.clEnqueueFillImage(queue, image, zero3, zero3, (size_t[]){image_info(image, CL_IMAGE_WIDTH), 1, 1}, 0, NULL, NULL);
}
#define USES(fn, image) BEFORE(initial_pixels_stay_on_first_device, fn, use_initial_pixels(self, queue, image);)
USES(clEnqueueReadImage, mem)
USES(clEnqueueWriteImage, mem)
USES(clEnqueueFillImage, mem)
USES(clEnqueueMapImage, mem)
USES(clEnqueueCopyImage, src)
USES(clEnqueueCopyImage, dst)
USES(clEnqueueCopyImageToBuffer, src)
USES(clEnqueueCopyBufferToImage, dst)
REMEMBERS_ARGUMENTS(initial_pixels_stay_on_first_device)
ON_ARGUMENT(initial_pixels_stay_on_first_device, clReleaseMemObject, use_initial_pixels(self, queue, given);)
