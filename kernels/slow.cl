// Stores only at the end of its work. A xorshift never reaches 0, which no compiler knows.
// Nothing after the loop is a loop: llvmpipe ends all of a kernel's loops after 65535 turns.
kernel void slow_add_one(global const uchar *src, uint from, global uchar *dst, uint to, uint rounds) {
    uint x = rounds | 1;
    for (uint i = 0; i < rounds; i++) {
        x ^= x << 13;
        x ^= x >> 17;
        x ^= x << 5;
    }
    vstore16(vload16(0, src + from) + (uchar16)((uchar)(x != 0)), 0, dst + to);
}
