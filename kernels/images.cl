#ifdef HAS_3D_WRITES
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
#ifdef HAS_DEPTH
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif

// Each work-item reads or writes one pixel. Colours and coordinates travel as the bits of a uint4.
// kind is 0 for floats, 1 for signed integers and 2 for unsigned ones.
#define COLOR(arguments) (kind == 0 ? as_uint4(read_imagef arguments) \
    : kind == 1 ? as_uint4(read_imagei arguments) : read_imageui arguments)
#define DEPTH(arguments) as_uint4((float4)(read_imagef arguments, 0.0f, 0.0f, 1.0f))

#define WITH_SAMPLER(GET, xyz) \
    case 0: *color = GET((image, sampler, as_int4(at).xyz)); break; \
    case 1: *color = GET((image, sampler, as_float4(at).xyz)); break;
#ifdef HAS_1_2
#define WITHOUT_SAMPLER(GET, xyz) case 2: *color = GET((image, as_int4(at).xyz)); break;
#else
#define WITHOUT_SAMPLER(GET, xyz)
#endif
#define EITHER_WAY(GET, xyz) WITH_SAMPLER(GET, xyz) WITHOUT_SAMPLER(GET, xyz)

#define READER(name, T, LOOKUPS, GET, xyz) \
    kernel void name(read_only T image, global const uint4 *coords, global uint4 *colors, uint kind, sampler_t sampler, uint lookup) { \
        uint4 at = coords[get_global_id(0)]; \
        global uint4 *color = colors + get_global_id(0); \
        switch (lookup) { LOOKUPS(GET, xyz) } \
    }

#define PUT_COLOR(at) \
    if (kind == 0) write_imagef(image, at, as_float4(color)); \
    else if (kind == 1) write_imagei(image, at, as_int4(color)); \
    else write_imageui(image, at, color);
#define PUT_DEPTH(at) write_imagef(image, at, as_float(color.x));

#define WRITER(name, T, PUT, xyz) \
    kernel void name(write_only T image, global const int4 *coords, global const uint4 *colors, uint kind) { \
        uint4 color = colors[get_global_id(0)]; \
        PUT(coords[get_global_id(0)].xyz) \
    }

READER(read_2d, image2d_t, EITHER_WAY, COLOR, xy)
WRITER(write_2d, image2d_t, PUT_COLOR, xy)
#ifdef HAS_3D
READER(read_3d, image3d_t, EITHER_WAY, COLOR, xyzw)
#endif
#ifdef HAS_3D_WRITES
WRITER(write_3d, image3d_t, PUT_COLOR, xyzw)
#endif
#ifdef HAS_1_2
READER(read_1d, image1d_t, EITHER_WAY, COLOR, x)
WRITER(write_1d, image1d_t, PUT_COLOR, x)
READER(read_1d_buffer, image1d_buffer_t, WITHOUT_SAMPLER, COLOR, x)
WRITER(write_1d_buffer, image1d_buffer_t, PUT_COLOR, x)
READER(read_1d_array, image1d_array_t, EITHER_WAY, COLOR, xy)
WRITER(write_1d_array, image1d_array_t, PUT_COLOR, xy)
READER(read_2d_array, image2d_array_t, EITHER_WAY, COLOR, xyzw)
#endif
#ifdef HAS_2D_ARRAY_WRITES
WRITER(write_2d_array, image2d_array_t, PUT_COLOR, xyzw)
#endif
#ifdef HAS_DEPTH
READER(read_2d_depth, image2d_depth_t, EITHER_WAY, DEPTH, xy)
WRITER(write_2d_depth, image2d_depth_t, PUT_DEPTH, xy)
READER(read_2d_array_depth, image2d_array_depth_t, EITHER_WAY, DEPTH, xyzw)
WRITER(write_2d_array_depth, image2d_array_depth_t, PUT_DEPTH, xyzw)
#endif
