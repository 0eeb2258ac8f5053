typedef struct { int a, b; } pair;
typedef uint counter;

kernel void pointers(global float *plain, const global uint4 *read, global int *restrict alone, volatile global int *changing,
                     constant short *table, local unsigned char *scratch, global int *const fixed,
                     const volatile global counter *restrict every) {}

kernel void values(unsigned int number, const float3 fixed, pair both, counter count, unsigned short small, char16 letters) {}

#ifdef __IMAGE_SUPPORT__
kernel void with_images(read_only image2d_t source, write_only image2d_t target, image3d_t plain, sampler_t how) {}
#endif
