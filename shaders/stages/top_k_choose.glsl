// Chooses the k best keys of a segment, and stores them in the order of their positions.
//
// The workgroup starts at the lowest level of the tree where the segment has few blocks. It lists
// the best of those, and their parts are the candidates at the level below. The blocks at the segment's two
// ends may hold others' keys too, so they count as the best, beside k more.
#input $ranked
#input k_block_bits
#input $level_alignment
#input $edge_blocks
#input k_keys
#input k_tree    its levels above the keys
#input k_levels
#input k_few
#input k_lists   two for each segment, which the levels use in turn
#include "parts/locating.glsl"
#include "parts/order.glsl"
#include "parts/least_order.glsl"
#include "parts/shared_sums.glsl"
#include "parts/top_k_results.glsl"
#define K_ITEMS 8
#define K_ROUND (K_ITEMS * VKP_WORKGROUP_SIZE)
#define K_EACH_ITEM [[unroll]] for (uint item = 0; item < K_ITEMS; item++)

// Orders count from the best of the top level, and none that is wanted lies past the threshold of the level
// above. That leaves few digits to find.
K_RANK k_best;
K_RANK k_threshold;

// These describe the current level.
uint k_level;
vkp_view k_blocks;
uint k_first_block, k_last_block; // of the segment
Address k_parents;                // the list from the level above; null at the top
uint k_candidates;

// A thread's candidates in a round are adjacent blocks, from k_block on.
uint k_loaded; // the round's first candidate
uint k_block;
uint k_real; // a bit for each that belongs to the segment
K_RANK k_bits[K_ITEMS];
K_RANK k_orders[K_ITEMS];

void k_enter_level(const uint start, const uint length) {
    k_loaded = ~0u;
    k_first_block = start >> k_level * k_block_bits;
    k_last_block = (start + length - 1) >> k_level * k_block_bits;
    Address at = k_tree;
    for (uint below = 1; below < k_level; below++) {
        uint blocks = ((uint(k_capacity) - 1) >> below * k_block_bits) + 1;
        at = vkp_skip(at, vkp_divide_up(blocks, $level_alignment) * $level_alignment, ${ranked.size});
    }
    k_blocks = vkp_view(vkp_choose(k_level == 0, k_keys.address, at), Position(0), mix(uint(${ranked.size}), k_keys.stride, k_level == 0));
}

// A level of one round is loaded only once.
void k_load_round(const uint round_start) {
    if (round_start == k_loaded)
        return;
    k_loaded = round_start;
    uint candidate = round_start + vkp_thread() * K_ITEMS;
    Address listed = vkp_skip(k_parents, min(candidate, k_candidates - 1) >> k_block_bits, 4);
    uint parent = VKP_AT(uint, vkp_choose(vkp_is_null(k_parents), vkp_spare(), listed));
    k_block = mix((parent << k_block_bits) + (candidate & ((1u << k_block_bits) - 1)), k_first_block + candidate, vkp_is_null(k_parents));
    k_real = 0;
    K_EACH_ITEM {
        uint block = clamp(k_block + item, k_first_block, k_last_block);
        k_bits[item] = K_RANK(VKP_AT(K_KEY, vkp_element(k_blocks, block)));
        bool is_edge = mix(false, k_level > 0, min(block - k_first_block, k_last_block - block) == 0);
        k_orders[item] = mix(k_order(k_bits[item]) - k_best, K_RANK(0), is_edge);
        k_real |= uint(mix(false, candidate < k_candidates, block == k_block + item)) << item;
    }
}

void k_find_best() {
    K_RANK best = k_top_rank;
    [[dont_unroll]] for (uint start = 0; start + vkp_thread() * K_ITEMS < k_candidates; start += K_ROUND) {
        k_load_round(start);
        K_EACH_ITEM best = min(best, k_order(k_bits[item]));
    }
    k_best = vkp_workgroup_k_lowest(best);
    k_loaded = ~0u;
}

// Finds the worst order among the best `ties` candidates, a digit at a time. ties then becomes how many of those
// have that very order.
K_RANK k_find_threshold(inout uint ties) {
    K_RANK threshold = K_RANK(0);
    int shift = ${ranked.width} - 8;
    while (vkp_uniform(uint(shift > 0 && k_threshold >> shift == 0)) != 0)
        shift -= 8;
    for (; shift >= 0; shift -= 8) {
        barrier();
        for (uint digit = vkp_thread(); digit < 256; digit += VKP_WORKGROUP_SIZE)
            vkp_shared[digit] = 0;
        barrier();
        [[dont_unroll]] for (uint start = 0; start + vkp_thread() * K_ITEMS < k_candidates; start += K_ROUND) {
            k_load_round(start);
            K_EACH_ITEM {
                K_RANK digit = (k_orders[item] ^ threshold) >> shift;
                if (mix(false, digit < 256, (k_real >> item & 1) != 0))
                    atomicAdd(vkp_shared[uint(digit)], 1u);
            }
        }
        barrier();
        k_scan_shared(0, 256);
        barrier();
        uint digit = 0;
        [[unroll]] for (uint step = 128; step > 0; step /= 2)
            digit += mix(0u, step, vkp_shared[digit + step] < ties);
        threshold |= K_RANK(digit) << shift;
        // If all that have this digit are wanted, the lower digits do not matter.
        if (vkp_uniform(uint(vkp_shared[min(digit + 1, 255u)] == ties)) != 0)
            return threshold | ((K_RANK(1) << shift) - 1);
        ties -= vkp_shared[digit];
    }
    return threshold;
}

// Lists the best candidates in order, or at level 0 stores them as results. Returns how many there are.
uint k_choose(const uint wanted, const Address list, const uint first_result) {
    uint ties = wanted;
    k_threshold = k_find_threshold(ties);
    uvec2 earlier = uvec2(0); // better ones and equal ones
    [[dont_unroll]] for (uint start = 0; start < k_candidates; start += K_ROUND) {
        k_load_round(start);
        uint better = 0, equal = 0;
        K_EACH_ITEM {
            better |= uint(k_orders[item] < k_threshold) << item;
            equal |= uint(k_orders[item] == k_threshold) << item;
        }
        better &= k_real;
        equal &= k_real;
        uint total;
        uint before = vkp_workgroup_exclusive_add(bitCount(better) | bitCount(equal) << 16, total);
        K_EACH_ITEM {
            uint equals = earlier.y + (before >> 16) + bitCount(equal & ((1u << item) - 1));
            uint slot = earlier.x + (before & 0xFFFFu) + bitCount(better & ((1u << item) - 1)) + min(equals, ties);
            if (((better | mix(0u, equal, equals < ties)) >> item & 1) != 0 && slot < wanted) {
                if (k_level > 0)
                    VKP_AT(uint, vkp_skip(list, slot, 4)) = k_block + item;
                else
                    k_store_result(first_result + slot, K_KEY(k_bits[item]), k_block + item - k_first_block);
            }
        }
        earlier += uvec2(total & 0xFFFFu, total >> 16);
    }
    return vkp_uniform(min(earlier.x + min(earlier.y, ties), wanted));
}

void k_run(const uint segment) {
    if (segment >= k_segments)
        return;
    uint start = vkp_uniform(k_start_of(segment)), length = vkp_uniform(k_length_of(segment));
    uint chosen = 0;
    if (length > 0) {
        for (k_level = 0; k_level < k_levels && (length >> k_level * k_block_bits) + $edge_blocks > k_few;)
            k_level++;
        k_parents = Address(0);
        k_best = K_RANK(0);
        k_threshold = k_top_rank;
        uint room = k_k + $edge_blocks;
        do {
            k_enter_level(start, length);
            k_candidates = mix(chosen << k_block_bits, k_last_block - k_first_block + 1, vkp_is_null(k_parents));
            if (vkp_is_null(k_parents) && k_level > 0)
                k_find_best();
            Address list = vkp_skip(k_lists, 2 * Position(segment) + k_level % 2, 4 * room);
            chosen = k_choose(mix(room, k_k, k_level == 0), list, segment * k_k);
            vkp_buffer_barrier();
            k_parents = list;
        } while (k_level-- > 0);
    }
    for (uint rank = chosen + vkp_thread(); rank < k_k; rank += VKP_WORKGROUP_SIZE)
        k_store_no_result(segment * k_k + rank);
}
