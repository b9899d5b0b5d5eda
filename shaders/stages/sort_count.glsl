// The first half of a sort pass: counts each tile's digits. The last of each group of tiles to
// finish turns their counts into offsets within the group and climbs on with the group's counts.
// The root's row gets each digit's start, so a tile's offsets are the sum of the rows on its path.
#include "parts/sort_digits.glsl"

void k_count_tile(uint group) {
    K_EACH_DIGIT(digit) vkp_shared[digit] = 0;
    barrier();
    uint64_t first = uint64_t(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    uint at = vkp_thread();
    for (; at + (K_ITEMS - 1) * VKP_WORKGROUP_SIZE < length; at += K_ITEMS * VKP_WORKGROUP_SIZE) {
        K_RANK keys[K_ITEMS];
        VKP_UNROLL(K_ITEMS, d, {
            keys[d] = VKP_AT(K_KEY, vkp_address(k_keys, first, at + d * VKP_WORKGROUP_SIZE));
        })
        VKP_UNROLL(K_ITEMS, d, atomicAdd(vkp_shared[k_digit(keys[d], k_shift, k_mask)], 1u))
    }
    for (; at < length; at += VKP_WORKGROUP_SIZE) {
        K_RANK key = VKP_AT(K_KEY, vkp_address(k_keys, first, at));
        atomicAdd(vkp_shared[k_digit(key, k_shift, k_mask)], 1u);
    }
    barrier();
}

uint k_sum_siblings(uint first_row, uint siblings, uint digit) {
    uint counts[K_FAN_IN];
    VKP_UNROLL(K_FAN_IN, s, {
        counts[s] =
            s < siblings ? vkp_receive(k_count_address(k_counts, first_row + s, digit)) : 0u;
    })
    uint total = 0;
    VKP_UNROLL(K_FAN_IN, s, {
        if (s < siblings)
            vkp_send(k_count_address(k_counts, first_row + s, digit), total);
        total += counts[s];
    })
    return total;
}

void k_run(uint group) {
    k_count_tile(group);
    uint level = 0;
    bool last = true;
    for (uint node = group, nodes = k_groups; last && nodes > 1;) {
        barrier();
        if (vkp_subgroup() == 0) {
            for (uint digit = vkp_lane(); digit < K_DIGITS; digit += VKP_SUBGROUP_SIZE)
                vkp_send(k_count_address(k_counts, level + node, digit), vkp_shared[digit]);
#ifdef VKP_SHARED_MEMORY_PATH
            memoryBarrierBuffer(); // its subgroups are not real ones
#endif
        }
        uint first = node - node % K_FAN_IN;
        uint siblings = min(K_FAN_IN, nodes - first);
        last = vkp_arrive_last(level + nodes - k_groups + node / K_FAN_IN, siblings);
        if (last) {
            K_EACH_DIGIT(digit) vkp_shared[digit] = k_sum_siblings(level + first, siblings, digit);
        }
        level += nodes;
        node /= K_FAN_IN;
        nodes = vkp_divide_up(nodes, K_FAN_IN);
    }
    if (last) {
        k_scan_shared(0, K_DIGITS);
        K_EACH_DIGIT(digit) vkp_send(k_count_address(k_counts, level, digit), vkp_shared[digit]);
    }
}
