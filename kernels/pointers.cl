// A slot holds an address in 8 bytes, whatever the size of a pointer.
global uchar *in_slot(global const uchar *slots, size_t i) { return (global uchar *)*(global const uintptr_t *)(slots + 8 * i); }

// Says whether the pointer is the address in a slot.
kernel void is_at(global const uchar *pointer, global const uchar *slot, global uchar *answer) { *answer = pointer == in_slot(slot, 0); }

// Stores the pointer in a slot.
kernel void store_address(global const uchar *pointer, global uchar *slot) { *(global uintptr_t *)slot = (uintptr_t)pointer; }

// Walks a ring, and adds 1 to the bytes that follow the slot of each node.
kernel void walk(global const uchar *head, uint nodes, uint size) {
    global uchar *node = in_slot(head, 0);
    for (uint n = 0; n < nodes; n++) {
        for (uint i = 0; i < size; i++) node[8 + i]++;
        node = in_slot(node, 0);
    }
}

kernel void add_one_from_constant(constant uchar *src, global uchar *dst) { dst[get_global_id(0)] = src[get_global_id(0)] + 1; }

kernel void increment_every(global uchar *bytes, uint step) { bytes[step * get_global_id(0)]++; }

// It has the arguments of add_one. As a kernel of its own, it leaves no pointer behind in that one.
kernel void add_one_at(global const uchar *src, uint from, global uchar *dst, uint to, uint size) {
    for (size_t i = get_global_id(0); i < size; i += get_global_size(0)) dst[to + i] = src[from + i] + 1;
}
