// The second half of a sort pass: sorts a tile by the digit, and stores each digit's keys side by
// side where the counts say. Values follow through the same slots.
#define K_USED_ITEMS K_ITEMS
#include "parts/sort_rank.glsl"

// Turns a slot that holds this digit into a position.
#define K_SHIFT(digit) vkp_shared[K_DIGITS + digit]

// Written out, so that the rows of all levels are loaded at once.
uint k_first_position(uint tile, uint digit) {
    uint position = 0;
    uint level = 0;
    uint nodes = k_groups;
    VKP_UNROLL(K_MAX_LEVELS, height, {
        position += VKP_AT(uint, k_count_address(k_counts, level + tile, digit)) * min(nodes, 1u);
        level += nodes * uint(nodes > 1);
        tile /= K_FAN_IN;
        nodes = vkp_divide_up(nodes, K_FAN_IN) * uint(nodes > 1);
    })
    return position;
}

// Padding repeats the last key.
#define K_SOURCE (tile * k_tile + min(k_place(item), length - 1))
#define K_LOAD_UNITS(byte) K_EACH_ITEM(units[item] = k_value_unit(K_SOURCE, byte))

// All loads start at once: shared memory lets too few workgroups hide each other's.
void k_move_tile(uint tile, uint length) {
    K_EACH_ITEM(k_held[item] = VKP_AT(K_KEY, vkp_address(k_keys, 0ul, K_SOURCE)))
    uint positions[(K_DIGITS + VKP_WORKGROUP_SIZE - 1) / VKP_WORKGROUP_SIZE];
    K_EACH_DIGIT(digit) positions[from / VKP_WORKGROUP_SIZE] = k_first_position(tile, digit);
#ifdef K_RECORD_SIZE
    uint units[K_ITEMS];
    K_LOAD_UNITS(0)
#endif
    k_find_slots(k_real_items(length), k_shift, k_mask);
    K_EACH_DIGIT(digit) K_SHIFT(digit) = positions[from / VKP_WORKGROUP_SIZE] - vkp_shared[digit];
    k_put_keys();
    uint targets[K_ITEMS];
    uint real_slots = vkp_divide_up(length - min(length, vkp_thread()), VKP_WORKGROUP_SIZE);
    uint stored_keys = real_slots * uint(k_output.count > 0);
    K_EACH_ITEM({
        uint slot = item * VKP_WORKGROUP_SIZE + vkp_thread();
        K_RANK key = k_key_in(slot);
        targets[item] = K_SHIFT(k_digit(key, k_shift, k_mask)) + slot;
        if (item < stored_keys)
            VKP_AT(K_KEY, vkp_address(k_output, 0ul, targets[item])) = K_KEY(key);
    })
#ifdef K_RECORD_SIZE
    for (uint byte = 0; byte < K_RECORD_SIZE; byte += K_UNIT) {
        k_put_words(units);
        if (byte + K_UNIT < K_RECORD_SIZE) {
            K_LOAD_UNITS(byte + K_UNIT)
        }
        K_EACH_ITEM({
            uint unit = vkp_shared[K_AREA + item * VKP_WORKGROUP_SIZE + vkp_thread()];
            if (item < real_slots)
                k_store_value_unit(targets[item], byte, unit);
        })
    }
#endif
}

void k_run(uint tile) {
    uint length = vkp_tile_length(k_count, tile * k_tile, k_tile);
    if (length > 0)
        k_move_tile(tile, length);
}
