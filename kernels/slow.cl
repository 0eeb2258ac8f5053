// Stores only at the end of its work. A xorshift never reaches 0, which no compiler knows.
// Nothing after the loop is a loop: llvmpipe ends all of a kernel's loops after 65535 turns.
kernel void slow_add_one(global const uchar *src, uint from, global uchar *dst, uint to, uint rounds) {
    uint x = rounds | 1;
    for (uint i = 0; i < rounds; i++) {
        x ^= x << 13;
        x ^= x >> 17;
        x ^= x << 5;
    }
#define ONE(i) dst[to + i] = src[from + i] + (x != 0);
#define FOUR(i) ONE(i) ONE(i + 1) ONE(i + 2) ONE(i + 3)
    FOUR(0) FOUR(4) FOUR(8) FOUR(12)
}
