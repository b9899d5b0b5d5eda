// A whole shader: its kinds of stage, and a main that finds the workgroup's stage and runs it.
#input $kinds[]      each with the inputs of program/kind.glsl
#input $caps_loops   the driver ends an invocation's loops after 65,535 steps in all
#input $chains       a workgroup may run several stages, one after another
#include "program/prelude.glsl"
#if $chains
#define VKP_CHAINS
bool vkp_leaves_partials;
#endif
#for $kind in $kinds
#kind $kind
#endfor

/// The offset tree

// Moves node on to the last of some entries, gap apart, that starts at or before the group.
void vkp_probe(const Address level, const uint group, const uint gap, const uint probes,
               inout uint node, inout uint first_group) {
    uint base = node;
    [[unroll]] for (uint probe = 1; probe < 4; probe++) {
        if (probe <= probes) {
            uint first = VKP_AT(uint, vkp_advance(level, 4 * (base + probe * gap)));
            node = first <= group ? base + probe * gap : node;
            first_group = first <= group ? first : first_group;
        }
    }
}

#if VKPI_TREE_FAN != 32
#error "the probes of vkp_find_stage cover 32 entries"
#endif

// Descends the offset tree. Each level holds the first workgroups of its subtrees, in order, and
// the top level is in push constants.
uint vkp_find_stage(const uint group, out uint first_group) {
    uint node = 0;
    for (uint span = vkp_push.top_count; span > 1; span -= span / 2) {
        if (vkp_push.top[node + span / 2] <= group)
            node += span / 2;
    }
    first_group = vkp_push.top[node];
    Address level = vkp_advance(vkp_push.table, vkp_push.tree);
    uint level_count = vkp_push.top_count;
    uint depth = vkp_push.depth;
    if (depth != 0) do {
        node *= VKPI_TREE_FAN;
        // Several probes go out together, since each round of loads costs a trip to memory.
        vkp_probe(level, group, 8, 3, node, first_group);
        vkp_probe(level, group, 2, 3, node, first_group);
        vkp_probe(level, group, 1, 1, node, first_group);
        level = vkp_advance(level, 4 * (level_count *= VKPI_TREE_FAN));
    } while (--depth > 0);
    return node;
}

// Once an invocation's loop budget is spent, every loop ends after one step. This one should take
// two. Its bound and its step depend on data, so that the compiler keeps it.
void vkp_check_loop_budget(const uint seed) {
    uint probe = seed | 4u;
    for (uint steps = 0; probe > (seed | 4u) / 4 && steps < vkp_push.record_size; steps++)
        probe /= 2;
    if (probe != (seed | 4u) / 4)
        vkp_report(vkp_member, VKPI_FAULT_LOOP_BUDGET, Position(0));
}

// Asks for all of some records at once, so that reading them later waits for memory no more. The word
// goes to vkp_keep, and as late as can be, since that waits for it.
uint vkp_prefetch_records(const uint first, const uint count) {
    return VKP_AT(uint, vkp_advance(vkp_push.table, first + min(32 * vkp_thread(), count * vkp_push.record_size - 4)));
}

// Makes a compiler keep a word's load. If a stage's path depended on the word instead, all of the
// stage would be compiled as divergent.
void vkp_keep(const uint word) {
    if ((word & vkp_opaque_zero()) != 0)
        VKP_AT(uint, vkp_spare()) = word;
}

void vkp_run_stage(const Address record) {
    uint member_and_kind = VKP_AT(record_header, record).member_and_kind;
    vkp_member = member_and_kind / VKPI_KINDS_IN_A_PROGRAM;
    vkp_counters = vkp_advance(vkp_push.table, VKP_AT(record_header, record).counters);
#ifdef VKP_NOTES_BAD_INDICES
    vkp_bad_index_position = vkp_no_position;
#endif
#if $kinds == 1
    k0_main(vkp_advance(record, VKPI_ARGUMENTS_OFFSET), vkp_group);
#else
    switch (vkp_uniform(member_and_kind) % VKPI_KINDS_IN_A_PROGRAM) {
#for $kind in $kinds
    case ${kind.position}: k${kind.position}_main(vkp_advance(record, VKPI_ARGUMENTS_OFFSET), vkp_group); break;
#endfor
    }
#endif
#ifdef VKP_NOTES_BAD_INDICES
    if (vkp_bad_index_position != vkp_no_position)
        vkp_report(vkp_member, VKPI_FAULT_INDEX, vkp_bad_index_position);
#endif
#if $caps_loops
    vkp_check_loop_budget(member_and_kind);
#endif
}

#if $chains
#include "program/chains.glsl"
#endif

#roots
void main() {
    uint group = vkp_push.first_group + gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (group >= vkp_push.groups)
        return;
    uint first_group;
    uint record = vkp_push.records + vkp_find_stage(group, first_group) * vkp_push.record_size;
    vkp_group = group - first_group;
#if $chains
    // Where a dispatch has few stages, the records that follow them lie close by.
    vkp_keep(vkp_prefetch_records(record, vkp_push.depth == 0 && vkp_push.top_count < VKPI_NEAR_RECORDS ? VKPI_NEAR_RECORDS : 1));
    vkp_run_chain(record);
#elif $kinds == 1
    vkp_run_stage(vkp_record(record));
#else
    uint word = vkp_prefetch_records(record, 1);
    vkp_run_stage(vkp_record(record));
    vkp_keep(word);
#endif
}
