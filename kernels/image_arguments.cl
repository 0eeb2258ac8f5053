#ifdef HAS_3D_WRITES
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
#ifdef HAS_DEPTH
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif

// The CLK_ constants need not have the host's values, so an answer is the constant's place in a list.
#define FIND(name, ...) int name(int value) { \
        const int list[] = {__VA_ARGS__}; \
        for (int i = 0; i < (int)(sizeof list / sizeof list[0]); i++) if (list[i] == value) return i; \
        return -1; \
    }
FIND(find_order, ORDERS)
FIND(find_data_type, DATA_TYPES)

#define ANSWER(image, x, y, z) (int8)(get_image_width(image), y, z, x, \
    find_order(get_image_channel_order(image)), find_data_type(get_image_channel_data_type(image)))
#define NO_DIM (int3)(0)
#define DIM_2D(image) (int3)(get_image_dim(image), 0)
#define OF_1D(image) ANSWER(image, NO_DIM, 1, 1)
#define OF_1D_ARRAY(image) ANSWER(image, NO_DIM, (int)get_image_array_size(image), 1)
#define OF_2D(image) ANSWER(image, DIM_2D(image), get_image_height(image), 1)
#define OF_2D_ARRAY(image) ANSWER(image, DIM_2D(image), get_image_height(image), (int)get_image_array_size(image))
#define OF_3D(image) ANSWER(image, get_image_dim(image).xyz, get_image_height(image), get_image_depth(image))

// One kernel for five types spares four compilations. Each answer is the size, get_image_dim, the order and the data type.
#define DESCRIBE(name, ACCESS) \
    kernel void name(global int8 *answers, ACCESS image2d_t a, ACCESS image1d_t b, ACCESS image1d_buffer_t c, ACCESS image1d_array_t d, ACCESS image2d_array_t e) { \
        answers[0] = OF_2D(a), answers[1] = OF_1D(b), answers[2] = OF_1D(c), answers[3] = OF_1D_ARRAY(d), answers[4] = OF_2D_ARRAY(e); \
    }
#define DESCRIBE_ONE(name, T, OF) kernel void name(global int8 *answers, T image) { answers[0] = OF(image); }

// Each work-item reads its pixel and then overwrites it. Colours travel as the bits of a uint4.
#define SWAP(name, T, xyz, kind, AS) \
    kernel void name(read_write T image, global const int4 *coords, global const uint4 *stored, global uint4 *found) { \
        size_t i = get_global_id(0); \
        found[i] = as_uint4(read_image##kind(image, coords[i].xyz)); \
        write_image##kind(image, coords[i].xyz, AS(stored[i])); \
    }
#define SWAPS(name, T, xyz) SWAP(name##_f, T, xyz, f, as_float4) SWAP(name##_i, T, xyz, i, as_int4) SWAP(name##_ui, T, xyz, ui, as_uint4)

#ifdef HAS_1_2
DESCRIBE(describe_read_only, read_only)
#endif
#ifdef HAS_3D
DESCRIBE_ONE(describe_read_only_3d, read_only image3d_t, OF_3D)
#endif
#ifdef HAS_DEPTH
DESCRIBE_ONE(describe_read_only_2d_depth, read_only image2d_depth_t, OF_2D)
DESCRIBE_ONE(describe_read_only_2d_array_depth, read_only image2d_array_depth_t, OF_2D_ARRAY)
#endif
#ifdef HAS_READ_WRITE
SWAP(swap_plain, image2d_t, xy, ui, as_uint4)
#endif

#ifdef THOROUGH
#ifdef HAS_2D_ARRAY_WRITES
DESCRIBE(describe_write_only, write_only)
#endif
#ifdef HAS_3D_WRITES
DESCRIBE_ONE(describe_write_only_3d, write_only image3d_t, OF_3D)
#endif
#ifdef HAS_DEPTH
DESCRIBE_ONE(describe_write_only_2d_depth, write_only image2d_depth_t, OF_2D)
DESCRIBE_ONE(describe_write_only_2d_array_depth, write_only image2d_array_depth_t, OF_2D_ARRAY)
#endif
#ifdef HAS_READ_WRITE
SWAPS(swap_2d, image2d_t, xy)
SWAPS(swap_1d, image1d_t, x)
SWAPS(swap_1d_buffer, image1d_buffer_t, x)
SWAPS(swap_1d_array, image1d_array_t, xy)
SWAPS(swap_2d_array, image2d_array_t, xyzw)
#ifdef HAS_3D_WRITES
SWAPS(swap_3d, image3d_t, xyzw)
#endif
#endif
#endif
