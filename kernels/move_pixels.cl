int2 place(int x, int y, int width) { return (int2)(x + (int)get_global_id(0) % width, y + (int)get_global_id(0) / width); }

kernel void from_image(read_only image2d_t image, int x, int y, int width, global uchar *buffer, uint offset) {
    const sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
    vstore4(convert_uchar4(read_imageui(image, exact, place(x, y, width))), get_global_id(0), buffer + offset);
}

kernel void to_image(write_only image2d_t image, int x, int y, int width, global const uchar *buffer, uint offset) {
    write_imageui(image, place(x, y, width), convert_uint4(vload4(get_global_id(0), buffer + offset)));
}
