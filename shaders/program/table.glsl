// The table that a build writes, and the faults that stages report in it.
#input $top_capacity  entries of the offset tree that fit the device's push constants
#define VKPI_WORD uint
#define VKPI_ADDRESS Address
#define VKPI_TOP_CAPACITY $top_capacity
#include "program/layout.h"

layout(push_constant) uniform vkp_push_block { vkpi_push fields; } vkp_push_constants;
#define vkp_push vkp_push_constants.fields

VKP_POINTER(vkp_at_table_header, vkpi_table_header, 16)
VKP_POINTER(vkp_at_record_header, vkpi_record_header, 16)

// These describe the stage that this workgroup runs.
uint vkp_member;
Address vkp_counters; // They are zero when built, and a stage leaves them fit for its next run.
uint vkp_group;       // within the stage
bool vkp_has_result;  // A stage that may lead a chain sets this in the workgroup that stores its result.

Address vkp_record(const uint offset) { return vkp_aligned(vkp_advance(vkp_push.table, offset), 16); }
Address vkp_counter(const uint i) { return vkp_skip(vkp_counters, i, 4); }
Address vkp_spare() { return vkp_advance(vkp_push.table, VKPI_SPARE_OFFSET); }

// Zero, but no compiler can know that.
uint vkp_opaque_zero() { return vkp_push.depth >> 31; }

// The table keeps the lowest faulty member and, for each of its faults, the lowest position. Both
// are stored inverted, so that zero means none. A position's high bits pick its slot, so that
// 32-bit atomics are enough.
void vkp_report(const uint member, const uint fault, const Position position) {
    uint blocks = VKP_AT(table_header, vkp_push.table).fault_blocks;
    uint slot = (member * blocks + uint(position >> 31)) * VKPI_FAULT_SORTS + fault;
    Address at = vkp_advance(vkp_push.table, VKPI_FAULTS_OFFSET + 4 * slot);
    atomicMax(VKP_AT(uint, at), ~(uint(position) & 0x7FFFFFFFu));
    atomicMax(VKP_AT(table_header, vkp_push.table).inverted_faulty_member, ~member);
}
