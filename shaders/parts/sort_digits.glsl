// A radix sort's digits, which are 8 bits of a key's rank. A key is held as its bits in a K_RANK, and
// is never changed. vkp_shared starts with a word for each digit.
#input $items       keys for each thread
#input $fan_in      of the tree of counts
#input k_inversion
#include "parts/order.glsl"
#include "parts/shared_sums.glsl"
#define K_ITEMS $items
#define K_FAN_IN $fan_in
#define K_DIGITS 256

// Repeats a statement for this thread's digits, the first of which is number `turn` 0.
#if VKP_WORKGROUP_SIZE >= K_DIGITS
#define K_EACH_DIGIT [[unroll]] for (uint turn = 0; turn < 1; turn++) if (VKP_WORKGROUP_SIZE == K_DIGITS || K_DIGIT < K_DIGITS)
#elif VKP_WORKGROUP_SIZE >= 128
#define K_EACH_DIGIT [[unroll]] for (uint turn = 0; turn < K_DIGITS / VKP_WORKGROUP_SIZE; turn++)
#else
#define K_EACH_DIGIT [[dont_unroll]] for (uint turn = 0; turn < K_DIGITS / VKP_WORKGROUP_SIZE; turn++)
#endif
#define K_DIGIT (turn * VKP_WORKGROUP_SIZE + vkp_thread())

uint k_digit(const K_RANK key, const uint shift, const uint mask) { return (uint(k_sorting_rank(key) >> shift) ^ k_inversion) & mask; }

// How many tiles have keys. A tile's length is a power of two.
uint k_tiles(const Position count, const uint tile) { return max(uint((count + tile - 1) >> findMSB(tile)), 1u); }

// The tiles' digit counts form a tree. It has a row of K_DIGITS words for each node, level after level.
Address k_count_address(const vkp_view counts, const uint row, const uint digit) {
    return vkp_advance(vkp_skip(counts.address, row, 4 * K_DIGITS), 4 * digit);
}
