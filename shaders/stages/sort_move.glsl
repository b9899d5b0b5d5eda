// The second half of a sort pass: sorts a tile by the digit, a round at a time, and stores each
// digit's keys side by side where the counts say. Values follow through the same slots.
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
    K_EACH_ITEM(item) {
        uint at = min(k_place(item), length - 1);
        k_held[item] = VKP_AT(K_KEY, vkp_address(k_keys, 0ul, first + at));
    }
    if (is_first_round)
        k_find_offsets(group);
    k_find_slots(length, k_shift, k_mask);

    // From here to the end of the round, K_NEXT turns a slot into a position.
    K_EACH_DIGIT(digit) K_NEXT(digit) -= vkp_shared[digit];
    k_put_keys();
    uint targets[K_ITEMS];
    K_EACH_ITEM(item) {
        uint slot = item * VKP_WORKGROUP_SIZE + vkp_thread();
        K_RANK key = k_key_in(slot);
        targets[item] = K_NEXT(k_digit(key, k_shift, k_mask)) + slot;
        if (slot < length && k_output.count > 0)
            VKP_AT(K_KEY, vkp_address(k_output, 0ul, targets[item])) = K_KEY(key);
    }
#ifdef K_RECORD_SIZE
    for (uint byte = 0; byte < K_RECORD_SIZE; byte += k_unit) {
        uint units[K_ITEMS];
        K_EACH_ITEM(item) units[item] = k_value_unit(first + min(k_place(item), length - 1), byte);
        k_put_words(units);
        K_EACH_ITEM(item) {
            uint slot = item * VKP_WORKGROUP_SIZE + vkp_thread();
            if (slot < length)
                k_store_value_unit(targets[item], byte, vkp_shared[K_AREA + slot]);
        }
    }
#endif
}

void k_run(uint group) {
    uint round_size = k_items * VKP_WORKGROUP_SIZE;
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
