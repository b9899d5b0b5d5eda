// A whole sort in one workgroup. The keys stay in registers and shared memory between the passes,
// and only their origins travel with them.
#input $value        the keys' type, or their bits
#input $has_values
#input k_items       keys for each thread
#input k_output      empty if the keys are not wanted
#input k_first_bit
#input k_end_bit
#define K_USED_ITEMS k_items
#include "parts/source.glsl"
#include "parts/sort_rank.glsl"

// Loads go out four at a time, without branches. So an item past the end repeats the last key.
void k_load_keys(const uint real_items) {
    [[unroll]] for (uint first = 0; first < K_ITEMS; first += 4) if (first < K_USED_ITEMS) {
        k_element elements[4];
        [[unroll]] for (uint k = 0; k < 4; k++)
            elements[k] = k_element_at(Position(0), min(k_place(first + k), uint(k_count) - 1));
        [[unroll]] for (uint k = 0; k < 4; k++) {
            k_held[first + k] = K_RANK(0);
            if (first + k < real_items)
                k_held[first + k] = K_RANK(${value.to_bits}(K_VALUE_OF(elements[k], Position(k_place(first + k)))));
        }
    }
}

void k_run(const uint group) {
    if (k_count == 0)
        return;
    uint real_items = k_real_items(uint(k_count));
    uint origins[K_ITEMS];
    K_EACH_ITEM origins[item] = k_place(item);
    k_load_keys(real_items);
    for (uint shift = k_first_bit; shift < k_end_bit; shift += 8) {
        k_find_slots(real_items, shift, (1u << min(k_end_bit - shift, 8u)) - 1);
        k_put_keys();
        K_EACH_ITEM k_held[item] = k_key_in(k_place(item));
#if $has_values
        k_put_words(origins);
        K_EACH_ITEM origins[item] = vkp_shared[K_AREA + k_place(item)];
#endif
    }
    K_EACH_ITEM {
        if (item < real_items && k_output.count > 0)
            VKP_AT(K_KEY, vkp_element(k_output, k_place(item))) = K_KEY(k_held[item]);
    }
#if $has_values
    for (uint byte = 0; byte < K_RECORD_SIZE; byte += K_UNIT) {
        uint units[K_ITEMS];
        K_EACH_ITEM units[item] = item < real_items ? k_value_unit(origins[item], byte) : 0u;
        vkp_buffer_barrier(); // The values may be sorted in place.
        K_EACH_ITEM {
            if (item < real_items)
                k_store_value_unit(k_place(item), byte, units[item]);
        }
    }
#endif
}
