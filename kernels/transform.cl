#ifdef HAS_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

typedef struct { int a; char b; float c; ushort d; } record;

// Each result depends on the width and the sign of its type, and is exact.
#define GRAY(x) ((x) ^ ((x) >> 1))
#define NEGATE(x) (-(x))

#define ONE(code, T, F) case code: { T x = ((global const T *)src)[from]; ((global T *)dst)[to] = F(x); break; }
#define ALL(scalar, T, F) ONE(scalar + 1, T, F) ONE(scalar + 2, T##2, F) ONE(scalar + 3, T##3, F) \
    ONE(scalar + 4, T##4, F) ONE(scalar + 8, T##8, F) ONE(scalar + 16, T##16, F)

// type is 100 times the scalar's number, plus the width.
kernel void transform(global const uchar *src, uint src_first, global uchar *dst, uint dst_first, uint type) {
    size_t from = src_first + get_global_id(0), to = dst_first + get_global_id(0);
    switch (type) {
    ALL(0, char, GRAY) ALL(100, uchar, GRAY) ALL(200, short, GRAY) ALL(300, ushort, GRAY)
    ALL(400, int, GRAY) ALL(500, uint, GRAY) ALL(800, float, NEGATE)
#ifdef HAS_INT64
    ALL(600, long, GRAY) ALL(700, ulong, GRAY)
#endif
#ifdef HAS_FP64
    ALL(900, double, NEGATE)
#endif
    case 1101: {
        record x = ((global const record *)src)[from];
        x.a = GRAY(x.a), x.b = GRAY(x.b), x.c = NEGATE(x.c), x.d = GRAY(x.d);
        ((global record *)dst)[to] = x;
    }
    }
}
