// Stable compaction: a single-pass scan of how many elements are kept, whose operator is a 64-bit
// sum. In a round each subgroup takes K_ITEMS runs of one element a lane, so that the survivors of
// a run are stored side by side.
#define K_ROUND (VKP_WORKGROUP_SIZE * K_ITEMS)
#include "parts/look_back.glsl"

k_element k_elements[K_ITEMS];
// A byte an item, so that one subgroup scan ranks four: 1 + its rank in its run, or 0 if dropped.
uint k_ranks[K_WORDS];
uint k_run_totals[K_WORDS];
uint k_earlier;

uint k_place(uint item) {
    return (vkp_subgroup() * K_ITEMS + item) * VKP_SUBGROUP_SIZE + vkp_lane();
}

uint k_byte(uint word, uint item) { return (word >> (8 * (item % 4))) & 0xFFu; }

uint k_keeps(k_element e, uint64_t i) {
#if K_INDEXED
    if (!k_exists(e))
        return 0;
#endif
    return k_condition(int64_t(i) K_PASS(e));
}

K_STATE k_scan_round(uint64_t first) {
    uint length = vkp_tile_length(k_count, first, K_ROUND);
    uint kept = 0;
    VKP_UNROLL(K_WORDS, word, k_ranks[word] = 0)
    if (k_place(0) < length) {
        // Items past the end repeat the thread's last one, which needs no branch, and are dropped.
        uint last = min((length - 1 - k_place(0)) / VKP_SUBGROUP_SIZE, K_ITEMS - 1);
        uint64_t mine = first + k_place(0);
#define K_OFFSET (min(item, last) * VKP_SUBGROUP_SIZE)
        VKP_UNROLL(K_ITEMS, item, k_elements[item] = k_element_at(mine, K_OFFSET))
        VKP_UNROLL(K_ITEMS, item, {
            k_ranks[item / 4] |= k_keeps(k_elements[item], mine + K_OFFSET) << 8 * (item % 4);
        })
        VKP_UNROLL(K_WORDS, word, {
            int real_items = clamp(int(last + 1 - 4 * word), 0, 4);
            k_ranks[word] &= uint((1ul << 8 * real_items) - 1);
        })
    }
    VKP_UNROLL(K_WORDS, word, {
        uint inclusive = vkp_subgroup_inclusive_sum(k_ranks[word]);
        k_ranks[word] = inclusive & (k_ranks[word] * 0xFFu);
        k_run_totals[word] = vkp_shuffle(inclusive, VKP_SUBGROUP_SIZE - 1);
        uint pairs = (k_run_totals[word] & 0x00FF00FFu) + (k_run_totals[word] >> 8 & 0x00FF00FFu);
        kept += (pairs & 0xFFFFu) + (pairs >> 16);
    })
    k_earlier = vkp_earlier_subgroups_sum(kept, kept);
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

void k_store_round(uint64_t first, K_STATE prefix) {
    uint room = vkp_tile_length(k_capacity, prefix, K_ROUND);
    uint before = k_earlier - 1;
    k_move_outputs(prefix);
    VKP_UNROLL(K_ITEMS, item, {
        uint rank = k_byte(k_ranks[item / 4], item);
        if (rank != 0 && before + rank < room)
            k_store_kept(k_elements[item], first + k_place(item), before + rank);
        before += k_byte(k_run_totals[item / 4], item);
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
