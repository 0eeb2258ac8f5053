// Bytes have no byte order, and the loop lets a single work-item do it all.
kernel void multiply(global const uchar *src, global uchar *dst, uint factor, uint size) {
    for (size_t i = get_global_id(0); i < size; i += get_global_size(0))
        dst[i] = (uchar)(src[i] * factor);
}
