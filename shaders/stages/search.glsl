// For each element, how many of the sorted keys come before it.
#input $value        the keys' type, or their bits
#input $lower        the types of k_lower and k_upper; none without
#input $upper
#input $depth        searches that a thread has in flight
#input $sample_bits
#input k_tile
#define K_DEPTH $depth
#include "parts/source.glsl"
#include "parts/search_samples.glsl"
#include "parts/bisection.glsl"
#define K_EACH_NEEDLE [[unroll]] for (uint d = 0; d < K_DEPTH; d++)
#define K_PLACE min(start + d * VKP_WORKGROUP_SIZE, length - 1)

K_RANK k_probe(const uint d, const uint count, const uint bit) { return k_order_at(k_sample(min(bit / $sample_bits, k_levels), count)); }

void k_find(const K_RANK needles[K_DEPTH], const bool is_upper, out uint found[K_DEPTH]) {
    bool passes_equals[K_DEPTH];
    uint lengths[K_DEPTH];
    K_EACH_NEEDLE {
        passes_equals[d] = is_upper;
        lengths[d] = uint(k_key_count);
    }
    k_bisect(needles, passes_equals, lengths, uint(k_key_count), found);
}

// A needle past the end repeats the last one, and is dropped.
void k_run(const uint group) {
    Position first = Position(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    [[dont_unroll]] for (uint start = vkp_thread(); start < length; start += K_DEPTH * VKP_WORKGROUP_SIZE) {
        K_RANK needles[K_DEPTH];
        uint found[K_DEPTH];
        K_EACH_NEEDLE needles[d] = k_order(K_RANK(${value.to_bits}(k_value_at(first, K_PLACE))));
#if ${lower.given}
        k_find(needles, false, found);
        K_EACH_NEEDLE if (start + d * VKP_WORKGROUP_SIZE < length) VKP_AT($lower, vkp_element_after(k_lower, first, K_PLACE)) = $lower(found[d]);
#endif
#if ${upper.given}
        k_find(needles, true, found);
        K_EACH_NEEDLE if (start + d * VKP_WORKGROUP_SIZE < length) VKP_AT($upper, vkp_element_after(k_upper, first, K_PLACE)) = $upper(found[d]);
#endif
    }
}
