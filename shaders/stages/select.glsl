// Stable compaction: a single-pass scan of how many elements are kept. In a round, each subgroup
// takes $items runs of one element a lane, so that the survivors of a run are stored side by side.
#input $items         a multiple of 4, and below 64
#input $rule          what keeps an element: 0 its flag, 1 the user's condition, 2 that it starts a run
#input $flags         the stream that holds the flags
#input $value
#input $indexed
#input $has_output
#input $positions     the type of k_positions; none without
#input $uses_ballots
#input k_output
#input k_capacity
#input k_selected     these two are for parts/count_output.glsl
#input k_chosen
#include "parts/moved.glsl"
#include "parts/count_output.glsl"
#include "operators/count.glsl"
#include "operators/collectives.glsl"
#define K_ROUND (VKP_WORKGROUP_SIZE * $items)
#include "parts/look_back.glsl"

k_element k_elements[$items];
k_element k_no_elements[$items]; // never set
uvec2 k_kept;   // a bit for each item
uint k_earlier; // how many the subgroups before this one keep

uint k_place(const uint item) { return (vkp_subgroup() * $items + item) * VKP_SUBGROUP_SIZE + vkp_lane(); }

#if $rule == 2
#include "parts/rank.glsl"
#include "parts/least_order.glsl"

K_RANK k_run_key(const k_element e, const Position i) { return k_sorting_rank(K_RANK(${value.to_bits}(K_VALUE_OF(e, i)))); }

// The bits of this thread's items that start a run. The key before an item is the previous lane's, or
// for the first lane the last one's item before. Only a subgroup's very first needs a load.
uvec2 k_find_run_starts(const Position first, const Position mine, const uint last) {
    Position before = min(max(first + k_place(0) - vkp_lane(), Position(1)) - 1, mine);
    K_RANK earlier = k_run_key(K_PEEK_AT(before, 0), before);
    uvec2 starts = uvec2(mine == 0, 0);
    [[unroll]] for (uint item = 0; item < $items; item++) {
        K_RANK key = k_run_key(k_elements[item], mine + min(item, last) * VKP_SUBGROUP_SIZE);
        K_RANK sent = mix(key, earlier, vkp_lane() == VKP_SUBGROUP_SIZE - 1);
        starts[item / 32] |= uint(key != vkp_shuffle_k_lowest(sent, (vkp_lane() - 1) % VKP_SUBGROUP_SIZE)) << item % 32;
        earlier = key;
    }
    return starts;
}

bool k_keeps(const k_element e, const Position i) {
    Position before = max(i, Position(1)) - 1;
    return mix(k_run_key(e, i) != k_run_key(K_PEEK_AT(before, 0), before), true, i == 0);
}
#else
#if $rule == 1
spirv_instruction(set = "k_where", id = 1) bool k_where(Position i
#include "parts/element_parameters.glsl"
#endif

bool k_keeps(const k_element e, const Position i) {
#if ${indexed.given}
    if (!k_exists(e))
        return false;
#endif
#if $rule == 1
    return k_where(i
#include "parts/element_arguments.glsl"
#else
    return e.$flags != 0;
#endif
}
#endif

uint k_kept_by_subgroup() {
    uint mine = bitCount(k_kept.x) + ($items > 32 ? bitCount(k_kept.y) : 0);
#if $uses_ballots
    uint kept = 0;
    [[unroll]] for (uint bit = 0; bit < 6; bit++)
        kept += subgroupBallotBitCount(subgroupBallot((mine & 1u << bit) != 0)) << bit;
    return kept;
#else
    return vkp_subgroup_add(mine);
#endif
}

#ifdef K_IS_FED
// Stores what the pass's steps make of a thread's items. It computes them once more, since stores
// among the first loads would double the registers, also where nothing is stored.
void k_store_produced(const Position mine, const uint last) {
    K_RARE_LOOP for (uint quartet = 0; quartet < $items; quartet += 4) {
        k_element elements[4];
        [[unroll]] for (uint run = 0; run < 4; run++)
            elements[run] = k_loaded_at(mine, min(quartet + run, last) * VKP_SUBGROUP_SIZE);
        [[unroll]] for (uint run = 0; run < 4; run++)
            k_complete(elements[run], mine, min(quartet + run, last) * VKP_SUBGROUP_SIZE);
    }
}
#endif

K_STATE k_scan_round(const Position first) {
    uint length = vkp_tile_length(k_count, first, K_ROUND);
    k_kept = uvec2(0);
    k_elements = k_no_elements; // Or a compiler would keep the old ones in registers throughout a chain.
    // For runs, a thread past the end takes part too, for the sake of the shuffles.
    if (($rule == 2 ? 0u : k_place(0)) < length) {
        // Items past the end repeat the thread's last one, which needs no branch, and are dropped.
        uint place = $rule == 2 ? min(k_place(0), length - 1) : k_place(0);
        uint last = min((length - 1 - place) / VKP_SUBGROUP_SIZE, $items - 1);
        Position mine = first + place;
        [[unroll]] for (uint item = 0; item < $items; item++)
            k_elements[item] = K_PEEK_AT(mine, min(item, last) * VKP_SUBGROUP_SIZE);
#ifdef K_IS_FED
        if (k_stores_any())
            k_store_produced(mine, last);
#endif
#if $rule == 2
        k_kept = k_find_run_starts(first, mine, last) * uint(place == k_place(0));
#else
        [[unroll]] for (uint item = 0; item < $items; item++)
            k_kept[item / 32] |= uint(k_keeps(k_elements[item], mine + min(item, last) * VKP_SUBGROUP_SIZE)) << item % 32;
#endif
        uint mask = (2u << last % 32) - 1;
        k_kept &= last < 32 ? uvec2(mask, 0) : uvec2(~0u, mask);
    }
    uint kept;
    k_earlier = vkp_earlier_subgroups_add(k_kept_by_subgroup(), kept);
    return K_STATE(kept);
}

K_STATE k_count_round(const Position first) {
    uint kept = 0;
    K_RARE_LOOP for (uint item = 0; item < $items; item++) {
        if (k_place(item) < vkp_tile_length(k_count, first, K_ROUND))
            kept += uint(k_keeps(K_PEEK_AT(first, k_place(item)), first + k_place(item)));
    }
    return K_STATE(vkp_workgroup_add(kept));
}

// Gives the next slots to the subgroup's survivors of four runs. The low bits of keeps say in which
// runs this lane has one.
uvec4 k_take_slots(const uint keeps, inout uint taken) {
    uvec4 slots;
#if $uses_ballots
    [[unroll]] for (uint run = 0; run < 4; run++) {
        uvec4 votes = subgroupBallot((keeps & 1u << run) != 0);
        slots[run] = taken + subgroupBallotExclusiveBitCount(votes);
        taken += subgroupBallotBitCount(votes);
    }
#else
    // The product spreads the four bits over four bytes, so that one scan ranks all four runs.
    uint flags = (keeps & 0xFu) * 0x204081u & 0x01010101u;
    uint ranks = vkp_subgroup_inclusive_add(flags);
    uint totals = VKP_LAST_LANE(ranks);
    [[unroll]] for (uint run = 0; run < 4; run++) {
        slots[run] = taken - 1 + (ranks >> 8 * run & 0xFFu);
        taken += totals >> 8 * run & 0xFFu;
    }
#endif
    return slots;
}

void k_store_round(const Position first, const K_STATE within, const k_bounds tile) {
    Position start = tile.before + within;
    uint room = vkp_tile_length(k_capacity, start, K_ROUND);
    // The first run that does not fit tells where the last one ends.
    uint room_for_positions = $rule == 2 ? vkp_tile_length(k_capacity + 1, start, K_ROUND) : room;
    uint taken = k_earlier;
    Address outputs = vkp_element(k_output, start);
#if ${positions.given}
    Address positions = vkp_element(k_positions, start);
#endif
    [[unroll]] for (uint quartet = 0; quartet < $items; quartet += 4) {
        uint keeps = k_kept[quartet / 32] >> quartet % 32;
        uvec4 slots = k_take_slots(keeps, taken);
        [[unroll]] for (uint run = 0; run < 4; run++) {
            if ((keeps & 1u << run) != 0 && slots[run] < room_for_positions) {
                Position i = first + k_place(quartet + run);
#if $has_output
                if (slots[run] < room)
                    k_move(vkp_skip(outputs, slots[run], k_output.stride), k_elements[quartet + run], i);
#endif
#if ${positions.given}
                VKP_AT($positions, vkp_skip(positions, slots[run], k_positions.stride)) = $positions(i);
#endif
            }
        }
    }
}

void k_run(const uint group) {
    K_STATE kept;
    if (k_scan_tile(group, k_identity(), kept) && vkp_thread() == 0) {
        if (kept > k_capacity)
            vkp_report(vkp_member, VKPI_FAULT_CAPACITY, k_capacity);
        k_store_count(k_selected, min(kept, k_capacity));
        k_store_count(k_chosen, kept);
#if $rule == 2 && ${positions.given}
        if (kept <= k_capacity)
            VKP_AT($positions, vkp_element(k_positions, kept)) = $positions(k_count);
#endif
    }
}
