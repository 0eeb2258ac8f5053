void report_value(global uchar *to, const uchar *value, uint size) {
    for (uint i = 0; i < size; i++) to[i] = value[i];
}

// A pointer that must be NULL is not followed, as the host says in the byte that takes the answer.
#define REPORT_POINTER(to, pointer)                                                 \
    for (uint i = 0; i < 8; i++) (to)[1 + i] = pointer && (to)[0] ? pointer[i] : 0; \
    (to)[0] = pointer ? 'P' : 'N';

void fill_local(volatile local uint *words, uint count, uint salt) {
    for (uint i = 0; i < count; i++) words[i] = i ^ salt;
}

// The report of local memory is how many of its words have kept their value.
void report_local(global uchar *to, volatile local uint *words, uint count, uint salt) {
    uint kept = 0;
    for (uint i = 0; i < count; i++) kept += words[i] == (i ^ salt);
    report_value(to, (const uchar *)&kept, 4);
}

#define REPORT_PIXEL(to, image, sampler, at) vstore4(convert_uchar4(read_imageui(image, sampler, at)), 0, to);

typedef struct { uchar a[3]; } bytes3;
typedef struct { ushort a[3]; } bytes6;
typedef struct { uint a, b, c; } bytes12;
typedef struct { uint4 a; struct { ushort b[4]; uint c, d; } inner; } nested32;
typedef struct { uchar a[101]; } bytes101;
typedef struct { uint a[130]; } bytes520;
typedef union { uint a; uchar b[4]; } either4;
