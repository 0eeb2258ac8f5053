#ifdef HAS_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

typedef struct { int a; char b; float c; ushort d; } record;

// Each result depends on the width and the sign of its type, and is exact.
#define GRAY(x) ((x) ^ ((x) >> 1))
#define NEGATE(x) (-(x))

#define ONE(width, T, F) case width: { T x = ((global const T *)src)[from]; ((global T *)dst)[to] = F(x); break; }
#define ALL(scalar, T, F) case scalar: switch (type % 100) { \
    ONE(1, T, F) ONE(2, T##2, F) ONE(3, T##3, F) ONE(4, T##4, F) ONE(8, T##8, F) ONE(16, T##16, F) } break;

// type is 100 times the scalar's number, plus the width. The switch has two levels, as a compiler
// may turn one with 61 cases into deeper nesting than its back end allows.
kernel void transform(global const uchar *src, uint src_first, global uchar *dst, uint dst_first, uint type) {
    size_t from = src_first + get_global_id(0), to = dst_first + get_global_id(0);
    switch (type / 100) {
    ALL(0, char, GRAY) ALL(1, uchar, GRAY) ALL(2, short, GRAY) ALL(3, ushort, GRAY)
    ALL(4, int, GRAY) ALL(5, uint, GRAY) ALL(8, float, NEGATE)
#ifdef HAS_INT64
    ALL(6, long, GRAY) ALL(7, ulong, GRAY)
#endif
#ifdef HAS_FP64
    ALL(9, double, NEGATE)
#endif
    case 11: {
        record x = ((global const record *)src)[from];
        x.a = GRAY(x.a), x.b = GRAY(x.b), x.c = NEGATE(x.c), x.d = GRAY(x.d);
        ((global record *)dst)[to] = x;
    }
    }
}
