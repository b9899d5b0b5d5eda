// A pass that merges the sorted stretches of long segments in pairs. Each key searches the other
// stretch, and goes after as many of those keys as it finds. A tile is no longer than a stretch, so only the
// segments of its first and last key can need this pass.
#input $has_values
#input $items   searches that a thread has in flight
#input k_pass   a stretch has 2^k_pass pieces
#input k_tile
#define K_DEPTH $items
#include "parts/locating.glsl"
#include "parts/order.glsl"
#include "parts/sort_sides.glsl"
#include "parts/bisection.glsl"
#if $has_values
#include "parts/units.glsl"
#endif
#define K_EACH_KEY [[unroll]] for (uint d = 0; d < K_DEPTH; d++)

vkp_view k_from;
uint k_other_starts[K_DEPTH];

K_RANK k_probe(const uint d, const uint count, const uint bit) { return k_compared(k_order_at(vkp_element(k_from, k_other_starts[d] + count - 1))); }

// Moves the keys from first to end that are the segment's.
void k_merge(const uint segment, const uint first, const uint end) {
    uint start = k_start_of(segment), length = k_length_of(segment);
    uint stretch = k_piece << k_pass;
    if (length <= stretch)
        return;
    bool from_other = (k_passes_of(length) - k_pass) % 2 == 1;
    k_from = k_side(k_output, k_other_keys, from_other);
    vkp_view to = k_side(k_output, k_other_keys, !from_other);
    uint stop = min(end - min(end, start), length);
    [[dont_unroll]] for (uint at = first - min(first, start) + vkp_thread(); at < stop; at += K_DEPTH * VKP_WORKGROUP_SIZE) {
        K_RANK keys[K_DEPTH], needles[K_DEPTH];
        bool is_second[K_DEPTH];
        uint places[K_DEPTH], lengths[K_DEPTH], found[K_DEPTH];
        K_EACH_KEY {
            places[d] = min(at + d * VKP_WORKGROUP_SIZE, stop - 1);
            uint other = (places[d] ^ stretch) & ~(stretch - 1);
            is_second[d] = (places[d] & stretch) != 0;
            lengths[d] = min(length - min(length, other), stretch);
            k_other_starts[d] = start + min(other, length - 1);
            keys[d] = K_RANK(VKP_AT(K_KEY, vkp_element(k_from, start + places[d])));
            needles[d] = k_compared(k_order(keys[d]));
        }
        k_bisect(needles, is_second, lengths, stretch, found);
        K_EACH_KEY if (at + d * VKP_WORKGROUP_SIZE < stop) {
            uint target = start + min((places[d] & ~stretch) + found[d], length - 1);
            if (to.count > 0)
                VKP_AT(K_KEY, vkp_element(to, target)) = K_KEY(keys[d]);
#if $has_values
            k_copy_record(vkp_element(k_side(k_output_values, k_other_values, !from_other), target),
                          vkp_element(k_side(k_output_values, k_other_values, from_other), start + places[d]));
#endif
        }
    }
}

void k_run(const uint group) {
    uint length = vkp_tile_length(k_count, Position(group) * k_tile, k_tile);
    if (length == 0)
        return;
    uint first = group * k_tile;
    uvec2 segments = uvec2(k_segment_of(first), k_segment_of(first + length - 1));
    [[dont_unroll]] for (uint turn = 0; turn <= uint(segments.x != segments.y); turn++)
        k_merge(mix(segments.x, segments.y, turn == 1), first, first + length);
}
