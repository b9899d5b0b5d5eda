// A binary search first probes keys that lie far apart, and so wastes most of each cache line. Levels
// of samples hold those keys side by side: each has the last of every 2^$sample_bits keys of the one below.
#input $ranked
#input $sample_bits
#input k_keys
#input k_key_count
#input k_samples   scratch; level 1 comes after all others
#input k_levels
#input k_span      the keys' number, rounded up to a power of two
#include "parts/order.glsl"

// The last of the first `count` keys, in a level that has it. Level 0 is the keys themselves.
Address k_sample(const uint level, const uint count) {
    uint shift = level * $sample_bits;
    uint first = min(k_span >> shift, k_span >> (2 * $sample_bits - 1));
    return vkp_choose(level == 0, vkp_element(k_keys, count - 1), vkp_skip(k_samples, first + (count >> shift) - 1, ${ranked.size}));
}
