// Stable compaction: a single-pass scan of how many elements are kept, whose operator is a 64-bit
// sum. In a round each subgroup takes K_ITEMS runs of one element a lane, so that the survivors of
// a run are stored side by side.
#define K_ROUND (VKP_WORKGROUP_SIZE * K_ITEMS)
#include "parts/look_back.glsl"

k_element k_elements[K_ITEMS];
// A byte an item, so that one subgroup scan ranks four: 1 + its rank in its run, or 0 if dropped.
uint k_ranks[K_ITEMS / 4];
uint k_run_totals[K_ITEMS / 4];
uint k_earlier;

uint k_place(uint item) { return (vkp_subgroup() * K_ITEMS + item) * VKP_SUBGROUP_SIZE + vkp_lane(); }

uint k_byte(uint word, uint item) { return (word >> (8 * (item % 4))) & 0xFFu; }

K_STATE k_scan_round(uint64_t first) {
    uint length = vkp_tile_length(k_count, first, K_ROUND);
    [[unroll]] for (uint item = 0; item < K_ITEMS; item++) {
        if (k_place(item) < length)
            k_elements[item] = k_element_at(first, k_place(item));
    }
    uint kept = 0;
    [[unroll]] for (uint word = 0; word < K_ITEMS / 4; word++) {
        uint flags = 0;
        [[unroll]] for (uint item = 4 * word; item < 4 * word + 4; item++) {
            if (k_place(item) < length && k_elements[item].exists &&
                k_condition(int64_t(first + k_place(item)) K_PASS(k_elements[item])) != 0)
                flags |= 1u << (8 * (item % 4));
        }
        uint inclusive = vkp_subgroup_inclusive_sum(flags);
        k_ranks[word] = inclusive & (flags * 0xFFu);
        k_run_totals[word] = vkp_shuffle(inclusive, VKP_SUBGROUP_SIZE - 1);
        [[unroll]] for (uint item = 0; item < 4; item++)
            kept += k_byte(k_run_totals[word], item);
    }
    k_earlier = vkp_earlier_subgroups_sum(kept, kept);
    return K_STATE(kept);
}

void k_store_round(uint64_t first, K_STATE prefix) {
    uint room = vkp_tile_length(k_capacity, prefix, K_ROUND);
    uint before = k_earlier;
    [[unroll]] for (uint item = 0; item < K_ITEMS; item++) {
        uint rank = k_byte(k_ranks[item / 4], item);
        uint slot = before + rank - 1;
        uint64_t i = first + k_place(item);
        if (rank != 0 && slot < room) {
#if defined(K_RECORD_SIZE)
            k_copy_record(vkp_address(k_output, prefix, slot), vkp_address(k_records, i));
#elif K_HAS_OUTPUT
            VKP_AT(K_VALUE, vkp_address(k_output, prefix, slot)) = k_value(k_elements[item], i);
#endif
#ifdef K_POSITION
            VKP_AT(K_POSITION, vkp_address(k_positions, prefix, slot)) = K_POSITION(i);
#endif
        }
        before += k_byte(k_run_totals[item / 4], item);
    }
}

void k_run(uint group) {
    K_STATE kept = k_identity();
    if (k_scan_tile(kept) && vkp_thread() == 0) {
        if (kept > k_capacity)
            vkp_report(VKP_FAULT_CAPACITY, k_capacity);
        if (k_selected.count > 0)
            vkp_store_integer(k_selected.address, k_selected.stride, min(kept, k_capacity));
    }
}
