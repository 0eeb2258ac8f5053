// Bytes have no byte order, and the loop lets any number of work-items do it all.
kernel void add_one(global const uchar *src, uint from, global uchar *dst, uint to, uint size) {
    for (size_t i = get_global_id(0); i < size; i += get_global_size(0))
        dst[to + i] = src[from + i] + 1;
}
