#define HALF(width, load, store) case 1000 + width: store(-load(from, src), to, dst); break;

// The halves of transform.cl. They are a program of their own, as a compiler that cannot
// build vload_half would otherwise fail the cases of every type.
kernel void transform(global const half *src, uint src_first, global half *dst, uint dst_first, uint type) {
    size_t from = src_first + get_global_id(0), to = dst_first + get_global_id(0);
    switch (type) {
    HALF(1, vload_half, vstore_half) HALF(2, vload_half2, vstore_half2) HALF(3, vloada_half3, vstorea_half3)
    HALF(4, vload_half4, vstore_half4) HALF(8, vload_half8, vstore_half8) HALF(16, vload_half16, vstore_half16)
    }
}
