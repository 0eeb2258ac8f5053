#ifdef BROKEN
#error this build is meant to fail
#endif
#ifdef EXTERNAL
uint value(void);
#define VALUE value()
#endif
#ifndef VALUE
#define VALUE 1
#endif
kernel void stamp(global uint *out, uint base) { *out = base + VALUE; }
#ifdef WIDER
kernel void stamp_other(uint first, global uint *second) { *second = first; }
kernel void third(global uint *out) { *out = 3; }
#else
kernel void stamp_other(global uint *only) { *only = 2; }
#endif
