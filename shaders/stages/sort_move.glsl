// The second half of a sort's pass. It sorts a tile by the digit, and stores the keys of each digit
// side by side where the counts say. Values follow through the same slots.
#input $has_values
#input $most_levels  of the tree of counts
#input k_keys
#input k_output      empty if the keys are not wanted
#input k_count
#input k_counts      the tree
#input k_tile
#input k_shift       these two pick the digit
#input k_mask
#define K_USED_ITEMS K_ITEMS
#include "parts/sort_rank.glsl"

// What turns a slot that holds this digit into a position in the output.
#define K_SLOT_TO_POSITION(digit) vkp_shared[K_DIGITS + digit]

// The loop is written out, so that the rows of all levels are loaded at once.
uint k_first_position(uint tile, const uint digit) {
    uint position = 0;
    uint level = 0;
    uint nodes = k_tiles(k_count, k_tile);
    [[unroll]] for (uint height = 0; height < $most_levels; height++) {
        position += VKP_AT(uint, k_count_address(k_counts, level + tile, digit)) * min(nodes, 1u);
        level += nodes * uint(nodes > 1);
        tile /= K_FAN_IN;
        nodes = vkp_divide_up(nodes, K_FAN_IN) * uint(nodes > 1);
    }
    return position;
}

// Where an item comes from. Padding repeats the last key.
uint k_origin(const uint tile, const uint length, const uint item) { return tile * k_tile + min(k_place(item), length - 1); }

// All loads start at once, because shared memory leaves too few workgroups to hide each other's.
void k_move_tile(const uint tile, const uint length) {
    K_EACH_ITEM k_held[item] = VKP_AT(K_KEY, vkp_element(k_keys, k_origin(tile, length, item)));
    uint positions[(K_DIGITS + VKP_WORKGROUP_SIZE - 1) / VKP_WORKGROUP_SIZE];
    K_EACH_DIGIT positions[turn] = k_first_position(tile, K_DIGIT);
#if $has_values
    uint units[K_ITEMS];
    K_EACH_ITEM units[item] = k_value_unit(k_origin(tile, length, item), 0);
#endif
    k_find_slots(k_real_items(length), k_shift, k_mask);
    K_EACH_DIGIT K_SLOT_TO_POSITION(K_DIGIT) = positions[turn] - vkp_shared[K_DIGIT];
    k_put_keys();
    uint targets[K_ITEMS];
    uint real_slots = vkp_divide_up(length - min(length, vkp_thread()), VKP_WORKGROUP_SIZE);
    uint stored_keys = real_slots * uint(k_output.count > 0);
    K_EACH_ITEM {
        uint slot = item * VKP_WORKGROUP_SIZE + vkp_thread();
        K_RANK key = k_key_in(slot);
        targets[item] = K_SLOT_TO_POSITION(k_digit(key, k_shift, k_mask)) + slot;
        if (item < stored_keys)
            VKP_AT(K_KEY, vkp_element(k_output, targets[item])) = K_KEY(key);
    }
#if $has_values
    for (uint byte = 0; byte < K_RECORD_SIZE; byte += K_UNIT) {
        k_put_words(units);
        if (byte + K_UNIT < K_RECORD_SIZE) {
            K_EACH_ITEM units[item] = k_value_unit(k_origin(tile, length, item), byte + K_UNIT);
        }
        K_EACH_ITEM {
            uint unit = vkp_shared[K_AREA + item * VKP_WORKGROUP_SIZE + vkp_thread()];
            if (item < real_slots)
                k_store_value_unit(targets[item], byte, unit);
        }
    }
#endif
}

void k_run(const uint tile) {
    uint length = vkp_tile_length(k_count, tile * k_tile, k_tile);
    if (length > 0)
        k_move_tile(tile, length);
}
