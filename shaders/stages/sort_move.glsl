// The second half of a sort pass: sorts a tile by the digit, a round at a time, and stores each
// digit's keys side by side where the counts say. Values follow through the same slots.
#define K_USED_ITEMS K_ITEMS
#include "parts/sort_rank.glsl"

#define K_NEXT(digit) vkp_shared[K_DIGITS + digit]

void k_find_offsets(uint group) {
    K_EACH_DIGIT(digit) {
        uint offset = 0;
        uint level = 0;
        uint node = group;
        for (uint nodes = k_groups; nodes > 1; nodes = vkp_divide_up(nodes, K_FAN_IN)) {
            offset += VKP_AT(uint, k_count_address(k_counts, level + node, digit));
            level += nodes;
            node /= K_FAN_IN;
        }
        K_NEXT(digit) = offset + VKP_AT(uint, k_count_address(k_counts, level, digit));
    }
}

void k_move_round(uint first, uint length, bool is_first_round, uint group) {
    uint real_items = k_real_items(length);
    uint mine = first + k_place(0);
    K_EACH_ITEM({
        k_held[item] = K_RANK(0);
        if (item < real_items)
            k_held[item] = VKP_AT(K_KEY, vkp_address(k_keys, uint64_t(mine), item * K_TEAM));
    })
    if (is_first_round)
        k_find_offsets(group);
    k_find_slots(real_items, k_shift, k_mask);

    // From here to the end of the round, K_NEXT turns a slot into a position.
    K_EACH_DIGIT(digit) K_NEXT(digit) -= vkp_shared[digit];
    k_put_keys();
    uint targets[K_ITEMS];
    uint real_slots = vkp_divide_up(length - min(length, vkp_thread()), VKP_WORKGROUP_SIZE);
    uint stored_keys = k_output.count > 0 ? real_slots : 0u;
    K_EACH_ITEM({
        uint slot = item * VKP_WORKGROUP_SIZE + vkp_thread();
        K_RANK key = k_key_in(slot);
        targets[item] = K_NEXT(k_digit(key, k_shift, k_mask)) + slot;
        if (item < stored_keys)
            VKP_AT(K_KEY, vkp_address(k_output, 0ul, targets[item])) = K_KEY(key);
    })
#ifdef K_RECORD_SIZE
    for (uint byte = 0; byte < K_RECORD_SIZE; byte += k_unit) {
        uint units[K_ITEMS];
        K_EACH_ITEM(units[item] = item < real_items ? k_value_unit(mine + item * K_TEAM, byte) : 0u)
        k_put_words(units);
        K_EACH_ITEM({
            uint slot = item * VKP_WORKGROUP_SIZE + vkp_thread();
            if (item < real_slots)
                k_store_value_unit(targets[item], byte, vkp_shared[K_AREA + slot]);
        })
    }
#endif
}

void k_run(uint group) {
    const uint round_size = K_ITEMS * VKP_WORKGROUP_SIZE;
    uint first = group * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    for (uint at = 0; at < length; at += round_size) {
        k_move_round(first + at, min(length - at, round_size), at == 0, group);
        if (K_ROUNDS == 1)
            break;
        barrier();
        K_EACH_DIGIT(digit) K_NEXT(digit) += digit + 1 < K_DIGITS ? vkp_shared[digit + 1] : round_size;
    }
}
