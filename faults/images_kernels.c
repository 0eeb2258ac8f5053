// Faults in what kernels see of images, and in the optional features of images.
#include "layer.h"
#include "program_calls.h"

// divert returns a program that starts with macros, and in which each call of a built-in function is one of FAULTY.
static char *divert(const char *source, const char *builtin, const char *macros) {
    char *text = calloc(strlen(macros) + strlen(source) + 2, 1), *end = stpcpy(stpcpy(text, macros), "\n");
    for (const char *found; (found = strstr(source, builtin)); source = found + strlen(builtin))
        end = stpcpy(stpncpy(end, source, found - source), "FAULTY");
    strcpy(end, source);
    return text;
}

// MISCOMPILES changes a built-in function in the programs that have a word.
#define MISCOMPILES(id, word, builtin, macros)                                                       \
    BEFORE(id, clCreateProgramWithSource,                                                            \
        if (count == 1 && strings && strings[0] && !lengths && strstr(strings[0], word) && fire()) { \
            char *text = divert(strings[0], builtin, macros);                                        \
            cl_program made = next(context, 1, (const char **)&text, NULL, err);                     \
            free(text);                                                                              \
            return made;                                                                             \
        })

FAULT(array_size_is_a_byte, images, "get_image_array_size gives a signed 8-bit number")
MISCOMPILES(array_size_is_a_byte, "get_image_array_size", "get_image_array_size", "#define FAULTY (char)get_image_array_size")

FAULT(kernel_sees_bgra_as_rgba, images, "get_image_channel_order gives CLK_RGBA for a BGRA image")
MISCOMPILES(kernel_sees_bgra_as_rgba, "get_image_channel_order", "get_image_channel_order",
    "#define FAULTY(image) (get_image_channel_order(image) == CLK_BGRA ? CLK_RGBA : get_image_channel_order(image))")

FAULT(read_write_image_drops_writes, images, "a write to a read_write image stores nothing")
MISCOMPILES(read_write_image_drops_writes, "read_write T image", "write_image##kind", "#define FAULTY(image, at, color) (void)0")

FAULT(samplerless_read_clamps_floats, images, "read_imagef without a sampler clamps its result to [0, 1]")
MISCOMPILES(samplerless_read_clamps_floats, "WITHOUT_SAMPLER", "read_imagef",
    "#define FOURTH(a, b, c, d, ...) d\n#define CLAMPED(image, at) clamp(read_imagef(image, at), 0.0f, 1.0f)\n"
    "#define FAULTY(...) FOURTH(__VA_ARGS__, read_imagef, CLAMPED, _)(__VA_ARGS__)")

FAULT(kernel_coordinates_are_short, images, "write_imagef keeps only 10 bits of each coordinate")
MISCOMPILES(kernel_coordinates_are_short, "PUT_COLOR", "write_imagef", "#define FAULTY(image, at, color) write_imagef(image, (at) & 1023, color)")

FAULT(one_sampler_for_a_kernel, images, "a kernel's second sampler is its first")
AFTER(one_sampler_for_a_kernel, clCreateSampler, note(result)->count = 1;)
AFTER(one_sampler_for_a_kernel, clCreateBuffer, note(result)->count = 0;) // it may have a dead sampler's address
AFTER(one_sampler_for_a_kernel, clCreateImage, note(result)->count = 0;)
BEFORE(one_sampler_for_a_kernel, clSetKernelArg,
    struct note *last = note(kernel);
    if (size == sizeof(cl_sampler) && value && note(*(void *const *)value)->count) {
        if (last->ptr && last->size + 1 == index && fire()) value = &last->ptr;
        else last->ptr = *(void *const *)value, last->size = index;
    }
)

FAULT(read_3d_two_channels_short, images, "a read of a 3D image with 2 bytes a pixel leaves out the last slice")
BEFORE(read_3d_two_channels_short, clEnqueueReadImage,
    size_t less[3];
    if (region && region[2] > 1 && mem_type(mem) == CL_MEM_OBJECT_IMAGE3D && image_info(mem, CL_IMAGE_ELEMENT_SIZE) == 2 && fire())
        region = memcpy(less, (size_t[]){region[0], region[1], region[2] - 1}, sizeof less);
)

FAULT(depth_format_without_extension, images, "a depth format is listed without cl_khr_depth_images")
AFTER(depth_format_without_extension, clGetSupportedImageFormats,
    if (result == CL_SUCCESS && formats && flags == CL_MEM_KERNEL_READ_AND_WRITE && type == CL_MEM_OBJECT_IMAGE2D && fire())
        formats[0] = (cl_image_format){CL_DEPTH, CL_FLOAT};
)

FAULT(image_2d_ignores_its_buffer, images, "without cl_khr_image2d_from_buffer, a 2D image on a buffer is made apart from it")
BEFORE(image_2d_ignores_its_buffer, clCreateImage,
    cl_image_desc apart;
    if (desc && desc->image_type == CL_MEM_OBJECT_IMAGE2D && desc->buffer && fire()) apart = *desc, apart.buffer = NULL, desc = &apart;
)
