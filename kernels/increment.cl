kernel void increment(global const uchar *src, uint from, global uchar *dst, uint to) {
    dst[to + get_global_id(0)] = src[from + get_global_id(0)] + 1;
}
