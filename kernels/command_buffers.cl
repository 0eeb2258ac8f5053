// A macro, as some compilers mishandle an axis that is no constant.
#define NOTE(axis) cell[2 + axis] = get_global_offset(axis), cell[5 + axis] = get_global_size(axis), cell[8 + axis] = get_local_size(axis) & local_mask

// Each work-item notes in its own cell what it sees of the launch. The first byte adds up, so that every run counts.
kernel void survey(global uchar *cells, uchar step, uchar local_mask, uchar16 wide, local uchar *scratch, global const uchar *optional) {
    global uchar *cell = cells + 16 * (get_global_id(0) + 8 * get_global_id(1) + 64 * get_global_id(2));
    if (local_mask) {
        scratch[get_local_id(0) + 2 * get_local_id(1) + 4 * get_local_id(2)] = step;
        step = scratch[get_local_id(0) + 2 * get_local_id(1) + 4 * get_local_id(2)];
    }
    cell[0] += step;
    cell[1] = get_work_dim();
    NOTE(0), NOTE(1), NOTE(2);
    cell[11] = wide.s0;
    cell[12] = wide.sf;
    cell[13] = optional ? optional[0] : 0;
}

#ifdef __IMAGE_SUPPORT__
// The sampler decides what lies left of the image. The vectors are its neighbours in a driver's copy of the arguments.
kernel void sample_outside(global uchar *pixel, read_only image2d_t image, uchar16 a, uchar16 b, sampler_t sampler, uchar16 c, uchar16 d) {
    vstore4(convert_uchar4(read_imageui(image, sampler, (int2)(-1, 0))) + (a ^ b ^ c ^ d).s0123, 0, pixel);
}
#endif
