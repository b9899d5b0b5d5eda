// The second half of a sort pass: sorts tiles by the digit, and stores each digit's keys side by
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
#define K_SOURCE(tile) min((tile) * k_tile + k_place(item), uint(k_count) - 1)
#define K_LOAD_KEYS(tile) \
    K_EACH_ITEM(k_held[item] = VKP_AT(K_KEY, vkp_address(k_keys, 0ul, K_SOURCE(tile))))
#define K_LOAD_UNITS(byte) K_EACH_ITEM(units[item] = k_value_unit(K_SOURCE(tile), byte))

// Loads start as early as registers allow: shared memory lets few workgroups hide each other's.
void k_move_tile(uint tile, bool has_next) {
    uint length = vkp_tile_length(k_count, tile * k_tile, k_tile);
    uint positions[(K_DIGITS + VKP_WORKGROUP_SIZE - 1) / VKP_WORKGROUP_SIZE];
    K_EACH_DIGIT(digit) positions[from / VKP_WORKGROUP_SIZE] = k_first_position(tile, digit);
#ifdef K_RECORD_SIZE
    uint units[K_ITEMS];
    K_LOAD_UNITS(0)
#endif
    k_find_slots(k_real_items(length), k_shift, k_mask);
    K_EACH_DIGIT(digit) K_SHIFT(digit) = positions[from / VKP_WORKGROUP_SIZE] - vkp_shared[digit];
    k_put_keys();
    if (has_next) {
        K_LOAD_KEYS(tile + K_ROW)
    }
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

// Workgroups that run together take neighbouring tiles, whose stores complete each other's cache
// lines. So a workgroup's own tiles lie K_ROW apart.
void k_run(uint group) {
    uint tile = group / K_ROW * K_ROW * k_rounds + group % K_ROW;
    uint end = min(tile + K_ROW * k_rounds, vkp_divide_up(uint(k_count), k_tile));
    if (tile < end) {
        K_LOAD_KEYS(tile)
        do {
            k_move_tile(tile, tile + K_ROW < end);
            tile += K_ROW;
        } while (tile < end);
    }
}
