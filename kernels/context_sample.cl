kernel void sample_and_multiply(read_only image2d_t src, sampler_t sampler, global uchar4 *dst, uint factor, uint width) {
    uint i = get_global_id(0);
    dst[i] = convert_uchar4(read_imageui(src, sampler, (int2)(i % width, i / width)) * factor);
}
