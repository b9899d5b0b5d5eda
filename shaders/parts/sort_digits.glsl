// A radix sort's digits: 8 bits of a key's rank at a time. Keys (K_KEY in memory) are held as their
// bits in a K_RANK, and are never changed. vkp_shared starts with a word for each digit.
#include "parts/shared_sums.glsl"

#define K_DIGITS 256
#if VKP_WORKGROUP_SIZE >= 128
#define K_DIGIT_LOOP [[unroll]] for
#else
#define K_DIGIT_LOOP [[dont_unroll]] for
#endif
#define K_EACH_DIGIT(digit) \
    K_DIGIT_LOOP (uint from = 0, digit = vkp_thread(); from < K_DIGITS; \
                    from += VKP_WORKGROUP_SIZE, digit += VKP_WORKGROUP_SIZE) \
        if (VKP_WORKGROUP_SIZE <= K_DIGITS || digit < K_DIGITS)

uint k_digit(K_RANK key, uint shift, uint mask) {
    K_RANK rank = mix(k_rank_with_equal_zeros(key), k_top_rank, k_is_nan(key));
    return (uint(rank >> shift) ^ k_inversion) & mask;
}

// Tiles' digit counts form a tree in k_counts, of fan-in K_FAN_IN: a row of K_DIGITS words for each
// node, level after level.
uint64_t k_count_address(vkp_view counts, uint row, uint digit) {
    return counts.address + uint64_t(row) * (4 * K_DIGITS) + 4 * digit;
}
