// Finds the workgroup's stage and runs it. VKP_RUN_KINDS holds a case for each kind.

#if VKP_TREE_FAN != 32
#error "the probes of vkp_find_stage cover 32 entries"
#endif

// Moves node on to the last of up to three entries, gap apart, that starts at or before the group.
void vkp_probe(uint64_t level, uint group, uint gap, uint probes, inout uint node,
               inout uint first_group) {
    uint base = node;
    VKP_UNROLL(3, probe, if (probe < probes) {
        uint probed = base + (probe + 1) * gap;
        uint first = VKP_AT(uint, level + 4 * probed);
        node = first <= group ? probed : node;
        first_group = first <= group ? first : first_group;
    })
}

// Descends the offset tree: each level holds the first workgroups of its subtrees, in order. The
// top is in push constants, and each entry of a level has VKP_TREE_FAN entries below it.
uint vkp_find_stage(uint group, out uint first_group) {
    uint node = 0;
    for (uint span = vkp_push.top_count; span > 1; span -= span / 2) {
        if (vkp_push.top[node + span / 2] <= group)
            node += span / 2;
    }
    first_group = vkp_push.top[node];

    uint64_t level = vkp_push.table + vkp_push.tree;
    uint level_count = vkp_push.top_count;
    uint depth = vkp_push.depth;
    if (depth == 0)
        return node;
    do {
        node *= VKP_TREE_FAN;
        level_count *= VKP_TREE_FAN;
        // Several probes at a time, since each round of loads costs a trip to memory.
        vkp_probe(level, group, 8, 3, node, first_group);
        vkp_probe(level, group, 2, 3, node, first_group);
        vkp_probe(level, group, 1, 1, node, first_group);
        level += 4 * level_count;
    } while (--depth > 0);
    return node;
}

void main() {
#if VKP_DIVIDES_IN_SOFTWARE
    vkp_keep_quotients();
#endif
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (group >= vkp_push.groups)
        return;
    uint first_group;
    uint stage = vkp_find_stage(group, first_group);
    group -= first_group;

    uint64_t record = vkp_push.table + (vkp_push.records + stage * vkp_push.record_size);
    uvec4 header = vkp_load_chunk(record, 4);
    vkp_member = header.x / VKP_MAX_KINDS;
    vkp_counters = vkp_push.table + header.y;
    vkp_scratch = vkp_push.scratch + packUint2x32(header.zw);
    uint64_t arguments = record + 16;
    switch (VKP_KIND_COUNT == 1 ? 0u : header.x % VKP_MAX_KINDS) {
        VKP_RUN_KINDS
    }

    if (vkp_bad_index_position != VKP_NO_POSITION)
        vkp_report(VKP_FAULT_INDEX, vkp_bad_index_position);
#if VKP_LOOPS_ARE_CAPPED
    // Once an invocation's loop budget is spent, every loop ends after one step. The bound and the
    // step depend on data so that the compiler keeps this loop.
    uint probe = header.y | 4u;
    for (uint steps = 0; probe > (header.y | 4u) / 4 && steps < vkp_push.record_size; steps++)
        probe /= 2;
    if (probe != (header.y | 4u) / 4)
        vkp_report(VKP_FAULT_LOOP_BUDGET, 0ul);
#endif
}
