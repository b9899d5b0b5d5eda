// The table that a build writes (glsl/interface.h has its layout), and the faults reported in it.

layout(push_constant) uniform vkp_push_block {
    uint64_t table;
    uint64_t scratch;
    uint tree;    // byte offsets into the table
    uint records;
    uint record_size;
    uint groups;
    uint depth;   // tree levels in the table
    uint top_count;
    uint top[VKP_TOP_CAPACITY];
} vkp_push;

// Zero, but no compiler knows that.
int vkp_opaque_zero() { return int(vkp_push.depth) >> 31; }

// NVIDIA's driver narrows the bit count of a widened byte back to 8 bits, and then counts copies of
// its sign too.
#define bitCount(value) bitCount((value) ^ vkp_opaque_zero())

// Of the stage that this workgroup runs.
uint vkp_member;
uint64_t vkp_counters; // zero when built; a stage leaves them fit for its next run
uint64_t vkp_scratch;  // garbage

uint64_t vkp_counter(uint i) { return vkp_counters + 4 * uint64_t(i); }

const uint64_t VKP_NO_POSITION = ~0ul;

// Keeps the lowest member and, for each fault, its lowest position. Both are stored inverted, so
// that zero means none, and a position picks its slot by its high bits, so that 32-bit atomics do.
void vkp_report(uint fault, uint64_t position) {
    uint64_t blocks = VKP_AT(uint, vkp_push.table + 4);
    uint64_t block = vkp_member * blocks + (position >> 31);
    uint64_t slot = vkp_push.table + VKP_TABLE_FAULTS + 4 * (block * VKP_FAULT_COUNT + fault);
    atomicMax(VKP_AT(uint, slot), ~(uint(position) & 0x7FFFFFFFu));
    atomicMax(VKP_AT(uint, vkp_push.table), ~vkp_member);
}

// Reported once the stage ends, which keeps atomics out of its loops.
uint64_t vkp_bad_index_position = VKP_NO_POSITION;

void vkp_note_bad_index(uint64_t position) {
    vkp_bad_index_position = min(vkp_bad_index_position, position);
}

// An index outside the view leads to a spare slot of the table.
uint64_t vkp_checked_address(vkp_view view, uint64_t index, uint64_t position) {
    bool inside = index < view.count;
    if (!inside)
        vkp_note_bad_index(position);
    return inside ? vkp_address(view, index) : vkp_push.table + VKP_TABLE_SPARE;
}
