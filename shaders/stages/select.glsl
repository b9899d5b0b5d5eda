// Stable compaction: a single-pass scan of how many elements are kept, whose operator is a 64-bit
// sum. In a round each subgroup takes K_ITEMS runs of one element a lane, so that the survivors of
// a run are stored side by side.
#define K_ROUND (VKP_WORKGROUP_SIZE * K_ITEMS)
#include "parts/look_back.glsl"

k_element k_elements[K_ITEMS];
#if K_ITEMS > 32
#define K_MASK uint64_t
#else
#define K_MASK uint
#endif
K_MASK k_kept; // a bit for each of at most 63 items
uint k_earlier;

uint k_place(uint item) {
    return (vkp_subgroup() * K_ITEMS + item) * VKP_SUBGROUP_SIZE + vkp_lane();
}

uint k_keeps(k_element e, uint64_t i) {
#if K_INDEXED
    if (!k_exists(e))
        return 0;
#endif
    return k_condition(int64_t(i) K_PASS(e));
}

uint k_kept_by_subgroup() {
    uint mine = bitCount(uint(k_kept)) + bitCount(uint(uint64_t(k_kept) >> 32));
#if K_USES_BALLOTS
    uint kept = 0;
    VKP_UNROLL(6, bit,
               kept += subgroupBallotBitCount(subgroupBallot((mine & 1u << bit) != 0)) << bit)
    return kept;
#else
    return vkp_subgroup_sum(mine);
#endif
}

K_STATE k_scan_round(uint64_t first) {
    uint length = vkp_tile_length(k_count, first, K_ROUND);
    k_kept = 0;
    if (k_place(0) < length) {
        // Items past the end repeat the thread's last one, which needs no branch, and are dropped.
        uint last = min((length - 1 - k_place(0)) / VKP_SUBGROUP_SIZE, K_ITEMS - 1);
        uint64_t mine = first + k_place(0);
#define K_OFFSET (min(item, last) * VKP_SUBGROUP_SIZE)
        VKP_UNROLL(K_ITEMS, item, k_elements[item] = k_element_at(mine, K_OFFSET))
        VKP_UNROLL(K_ITEMS, item,
                   k_kept |= K_MASK(k_keeps(k_elements[item], mine + K_OFFSET)) << item)
        k_kept &= (K_MASK(2) << last) - 1;
    }
    uint kept;
    k_earlier = vkp_earlier_subgroups_sum(k_kept_by_subgroup(), kept);
    return K_STATE(kept);
}

void k_store_kept(k_element e, uint64_t i, uint slot) {
#if defined(K_RECORD_SIZE)
    k_copy_record(vkp_address(k_output, 0ul, slot), vkp_address(k_records, i));
#elif K_HAS_OUTPUT
    VKP_AT(K_VALUE, vkp_address(k_output, 0ul, slot)) = k_value(e, i);
#endif
#ifdef K_POSITION
    VKP_AT(K_POSITION, vkp_address(k_positions, 0ul, slot)) = K_POSITION(i);
#endif
}

void k_move_outputs(uint64_t by) {
    k_output.address = vkp_address(k_output, by);
#ifdef K_POSITION
    k_positions.address = vkp_address(k_positions, by);
#endif
}

// Gives the next slots to the subgroup's survivors of four runs; the low bits say which those are.
uvec4 k_take_slots(uint keeps, inout uint taken) {
    uvec4 slots;
#if K_USES_BALLOTS
    VKP_UNROLL(4, run, {
        uvec4 votes = subgroupBallot((keeps & 1u << run) != 0);
        slots[run] = taken + subgroupBallotExclusiveBitCount(votes);
        taken += subgroupBallotBitCount(votes);
    })
#else
    // With a byte a run, one scan ranks all four.
    uint flags = (keeps & 0xFu) * 0x204081u & 0x01010101u;
    uint ranks = vkp_subgroup_inclusive_sum(flags);
    uint totals = vkp_shuffle(ranks, VKP_SUBGROUP_SIZE - 1);
    VKP_UNROLL(4, run, {
        slots[run] = taken - 1 + (ranks >> 8 * run & 0xFFu);
        taken += totals >> 8 * run & 0xFFu;
    })
#endif
    return slots;
}

void k_store_round(uint64_t first, K_STATE prefix) {
    uint room = vkp_tile_length(k_capacity, prefix, K_ROUND);
    uint taken = k_earlier;
    k_move_outputs(prefix);
    VKP_UNROLL(K_QUARTETS, quartet, {
        uint keeps = uint(k_kept >> 4 * quartet);
        uvec4 slots = k_take_slots(keeps, taken);
        VKP_UNROLL(4, run, {
            const uint item = 4 * quartet + run;
            if ((keeps & 1u << run) != 0 && slots[run] < room)
                k_store_kept(k_elements[item], first + k_place(item), slots[run]);
        })
    })
    k_move_outputs(-prefix);
}

void k_run(uint group) {
    K_STATE kept = k_identity();
    if (k_scan_tile(group, kept) && vkp_thread() == 0) {
        if (kept > k_capacity)
            vkp_report(VKP_FAULT_CAPACITY, k_capacity);
        if (k_selected.count > 0)
            vkp_store_integer(k_selected.address, k_selected.stride, min(kept, k_capacity));
    }
}
