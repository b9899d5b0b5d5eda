// A whole sort in one workgroup: keys stay in registers and shared memory between the passes, and
// only their origins travel with them.
#define K_USED_ITEMS k_items
#include "parts/sort_rank.glsl"

void k_run(uint group) {
    uint real_items = k_real_items(uint(k_count));
    uint origins[K_ITEMS];
    K_EACH_ITEM({
        origins[item] = k_place(item);
        k_held[item] = K_RANK(0);
        if (item < real_items) {
            K_VALUE key = k_value_at(0ul, k_place(item));
            k_held[item] = K_GET_BITS(key, 0u);
        }
    })
    for (uint shift = k_first_bit; shift < k_end_bit; shift += 8) {
        k_find_slots(real_items, shift, (1u << min(k_end_bit - shift, 8u)) - 1);
        k_put_keys();
        K_EACH_ITEM(k_held[item] = k_key_in(k_place(item)))
#ifdef K_RECORD_SIZE
        k_put_words(origins);
        K_EACH_ITEM(origins[item] = vkp_shared[K_AREA + k_place(item)])
#endif
    }
    K_EACH_ITEM({
        if (item < real_items && k_output.count > 0)
            VKP_AT(K_KEY, vkp_address(k_output, 0ul, k_place(item))) = K_KEY(k_held[item]);
    })
#ifdef K_RECORD_SIZE
    for (uint byte = 0; byte < K_RECORD_SIZE; byte += K_UNIT) {
        uint units[K_ITEMS];
        K_EACH_ITEM(units[item] = item < real_items ? k_value_unit(origins[item], byte) : 0u)
        vkp_buffer_barrier(); // the values may be sorted in place
        K_EACH_ITEM({
            if (item < real_items)
                k_store_value_unit(k_place(item), byte, units[item]);
        })
    }
#endif
}
