// Each work-item draws a number from memory[0], and counts its holders in the words that follow.
kernel void draw_ticket(volatile global atomic_uint *memory, uint tickets) {
    uint ticket = atomic_fetch_add_explicit(memory, 1u, memory_order_relaxed, memory_scope_all_svm_devices);
    if (ticket < tickets) atomic_fetch_add_explicit(memory + 1 + ticket, 1u, memory_order_relaxed, memory_scope_all_svm_devices);
}
