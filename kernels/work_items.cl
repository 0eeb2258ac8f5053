// The dimensions are constants, as some compilers fail at any other, and compilers are not under test.
#define PLACE(d) (get_global_id(d) - get_global_offset(d))
#define RECORD(d)                              \
    *out++ = get_local_size(d);                \
    *out++ = get_global_size(d);               \
    *out++ = get_num_groups(d);                \
    *out++ = get_global_offset(d);             \
    *out++ = get_global_offset(d) >> 16 >> 16; \
    *out++ = get_global_id(d);                 \
    *out++ = get_global_id(d) >> 16 >> 16;     \
    *out++ = get_local_id(d);                  \
    *out++ = get_group_id(d);

// Each work-item counts its own runs, and stores the rest of its record if that has more than one word.
// Those that have no record count in the one after the last.
void record(global uint *out, uint records, uint words) {
    size_t index = (PLACE(2) * get_global_size(1) + PLACE(1)) * get_global_size(0) + PLACE(0);
    out += (index < records ? index : records) * words;
    *out++ += 1;
    if (words == 1 || index >= records) return;
    *out++ = get_work_dim();
    RECORD(0) RECORD(1) RECORD(2)
}

kernel void locate(global uint *out, uint records, uint words) { record(out, records, words); }

kernel __attribute__((reqd_work_group_size(2,3,2))) void locate_fixed(global uint *out, uint records, uint words) { record(out, records, words); }

kernel __attribute__((vec_type_hint(float4))) __attribute__((work_group_size_hint(4,2,1))) void hinted(global uint *out) { *out = 1; }

kernel void no_arguments(void) {}

// The work-items of a group exchange their words, through both kinds of local memory.
kernel void exchange(global uint *data, local uint *given) {
    volatile local uint own[256];
    size_t id = get_local_id(0), last = get_local_size(0) - 1;
    own[255 - id] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    given[id] = own[255 - (last - id)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = given[id == last ? 0 : id + 1];
}
