// A whole sort in one workgroup: keys stay in registers and shared memory between the passes, and
// only their origins travel with them.
#include "parts/sort_rank.glsl"

void k_run(uint group) {
    uint length = uint(k_count);
    uint origins[K_ITEMS];
    K_EACH_ITEM(item) {
        origins[item] = k_place(item);
        k_held[item] = K_RANK(0);
        if (k_place(item) < length) {
            K_VALUE key = k_value_at(0ul, k_place(item));
            k_held[item] = K_GET_BITS(key, 0u);
        }
    }
    for (uint shift = k_first_bit; shift < k_end_bit; shift += 8) {
        k_find_slots(length, shift, (1u << min(k_end_bit - shift, 8u)) - 1);
        k_put_keys();
        K_EACH_ITEM(item) k_held[item] = k_key_in(k_place(item));
#ifdef K_RECORD_SIZE
        k_put_words(origins);
        K_EACH_ITEM(item) origins[item] = vkp_shared[K_AREA + k_place(item)];
#endif
    }
    K_EACH_ITEM(item) {
        if (k_place(item) < length && k_output.count > 0)
            VKP_AT(K_KEY, vkp_address(k_output, 0ul, k_place(item))) = K_KEY(k_held[item]);
    }
#ifdef K_RECORD_SIZE
    for (uint byte = 0; byte < K_RECORD_SIZE; byte += k_unit) {
        uint units[K_ITEMS];
        K_EACH_ITEM(item) units[item] = k_place(item) < length ? k_value_unit(origins[item], byte) : 0u;
        vkp_buffer_barrier(); // the values may be sorted in place
        K_EACH_ITEM(item) {
            if (k_place(item) < length)
                k_store_value_unit(k_place(item), byte, units[item]);
        }
    }
#endif
}
