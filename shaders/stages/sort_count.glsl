// The first half of a sort's pass, which counts each tile's digits. The last of each K_FAN_IN tiles
// to finish turns their counts into offsets among them, and climbs on with their sum. The root's row
// gets each digit's start. So a tile's offsets are the sum of the rows on its path to the root.
#input k_keys
#input k_count
#input k_counts  the tree
#input k_tile
#input k_shift   these two pick the digit
#input k_mask
#include "parts/sort_digits.glsl"

void k_count_tile(const uint group) {
    K_EACH_DIGIT vkp_shared[K_DIGIT] = 0;
    barrier();
    Position first = Position(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    uint at = vkp_thread();
    for (; at + (K_ITEMS - 1) * VKP_WORKGROUP_SIZE < length; at += K_ITEMS * VKP_WORKGROUP_SIZE) {
        K_RANK keys[K_ITEMS];
        [[unroll]] for (uint item = 0; item < K_ITEMS; item++)
            keys[item] = VKP_AT(K_KEY, vkp_element_after(k_keys, first, at + item * VKP_WORKGROUP_SIZE));
        [[unroll]] for (uint item = 0; item < K_ITEMS; item++)
            atomicAdd(vkp_shared[k_digit(keys[item], k_shift, k_mask)], 1u);
    }
    for (; at < length; at += VKP_WORKGROUP_SIZE) {
        K_RANK key = VKP_AT(K_KEY, vkp_element_after(k_keys, first, at));
        atomicAdd(vkp_shared[k_digit(key, k_shift, k_mask)], 1u);
    }
    barrier();
}

// Replaces the siblings' counts of a digit by their exclusive sums, and returns the total.
uint k_sum_siblings(const uint first_row, const uint siblings, const uint digit) {
    uint counts[K_FAN_IN];
    [[unroll]] for (uint s = 0; s < K_FAN_IN; s++)
        counts[s] = s < siblings ? vkp_receive(k_count_address(k_counts, first_row + s, digit)) : 0u;
    uint total = 0;
    [[unroll]] for (uint s = 0; s < K_FAN_IN; s++) {
        if (s < siblings)
            vkp_send(k_count_address(k_counts, first_row + s, digit), total);
        total += counts[s];
    }
    return total;
}

void k_send_starts(const uint root) {
    k_scan_shared(0, K_DIGITS);
    K_EACH_DIGIT vkp_send(k_count_address(k_counts, root, K_DIGIT), vkp_shared[K_DIGIT]);
}

#ifdef VKP_ISOLATES
// Each phase makes one level of the tree, with a workgroup for each node.
void k_run(const uint node) {
    uint level = 0, children = 0, nodes = k_tiles(k_count, k_tile);
    for (uint height = 0; height < k_phase; height++) {
        level += children = nodes;
        nodes = nodes > 1 ? vkp_divide_up(nodes, K_FAN_IN) : 0u;
    }
    if (node >= nodes)
        return;
    if (k_phase == 0)
        k_count_tile(node);
    else
        K_EACH_DIGIT vkp_shared[K_DIGIT] = k_sum_siblings(level - children + node * K_FAN_IN, min(K_FAN_IN, children - node * K_FAN_IN), K_DIGIT);
    if (nodes == 1)
        k_send_starts(level);
    else
        K_EACH_DIGIT vkp_send(k_count_address(k_counts, level + node, K_DIGIT), vkp_shared[K_DIGIT]);
}
#else
void k_run(const uint group) {
    uint tiles = k_tiles(k_count, k_tile);
    if (group >= tiles)
        return;
    k_count_tile(group);
    uint level = 0; // the first row of the current level
    bool last = true;
    for (uint node = group, nodes = tiles; last && nodes > 1;) {
        barrier();
        // Only subgroup 0 sends, so that vkp_arrive_last needs no fence before it.
        if (vkp_subgroup() == 0) {
            for (uint digit = vkp_lane(); digit < K_DIGITS; digit += VKP_SUBGROUP_SIZE)
                vkp_send(k_count_address(k_counts, level + node, digit), vkp_shared[digit]);
#ifdef VKP_SHARED_MEMORY_PATH
            memoryBarrierBuffer(); // Here subgroup 0 may span several of the device's.
#endif
        }
        uint first = node - node % K_FAN_IN;
        uint siblings = min(K_FAN_IN, nodes - first);
        last = vkp_arrive_last(level + nodes - tiles + node / K_FAN_IN, siblings);
        if (last) {
            K_EACH_DIGIT vkp_shared[K_DIGIT] = k_sum_siblings(level + first, siblings, K_DIGIT);
        }
        level += nodes;
        node /= K_FAN_IN;
        nodes = vkp_divide_up(nodes, K_FAN_IN);
    }
    if (last)
        k_send_starts(level);
}
#endif
