// For each element, how many of the sorted keys come before it. A thread makes one search at a time,
// since more would push each other's lines out of the cache before their last probes.
#input $value        the keys' type, or their bits
#input $lower        the types of k_lower and k_upper; none without
#input $upper
#input $sample_bits
#input k_tile
#define K_DEPTH 1
#include "parts/source.glsl"
#include "parts/search_samples.glsl"
#include "parts/bisection.glsl"

K_RANK k_probe(const uint d, const uint count, const uint bit) { return k_order_at(k_sample(min(bit / $sample_bits, k_levels), count)); }

uint k_find(const K_RANK needle, const bool is_upper) {
    uint found[1];
    k_bisect(K_RANK[1](needle), bool[1](is_upper), uint[1](uint(k_key_count)), uint(k_key_count), found);
    return found[0];
}

void k_run(const uint group) {
    Position first = Position(group) * k_tile;
    for (uint at = vkp_thread(); at < vkp_tile_length(k_count, first, k_tile); at += VKP_WORKGROUP_SIZE) {
        K_RANK needle = k_order(K_RANK(${value.to_bits}(k_value_at(first, at))));
#if ${lower.given}
        VKP_AT($lower, vkp_element_after(k_lower, first, at)) = $lower(k_find(needle, false));
#endif
#if ${upper.given}
        VKP_AT($upper, vkp_element_after(k_upper, first, at)) = $upper(k_find(needle, true));
#endif
    }
}
