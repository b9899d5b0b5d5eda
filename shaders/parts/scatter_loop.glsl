// Calls the stage's k_visit for each element i of a tile whose index is inside k_output.
#input $target    the type of the indices; none if the user's expression computes them from the source
#input $has_rows  an index names a row of k_width elements
#input $depth     indices that a thread has in flight
#input k_output
#input k_count
#input k_tile
#input k_reports  whether a bad index is a fault
#include "parts/bad_indices.glsl"

void k_visit(const Position index, const Position i);

#if !${target.given}
spirv_instruction(set = "k_index", id = 1) Position k_index(Position i
#include "parts/element_parameters.glsl"

Position k_target_at(const Position first, const uint at) {
    k_element e = k_element_at(first, at);
    Position i = first + at;
#input $indexed
#if ${indexed.given}
    if (!k_exists(e))
        return vkp_no_position;
#endif
    return k_index(i
#include "parts/element_arguments.glsl"
}
#elif $has_rows
Position k_target_at(const Position first, const uint at) {
    uint i = uint(first) + at;
    Position row = Position(VKP_AT($target, vkp_element(k_targets, i / k_width)));
    return mix(vkp_no_position, row * k_width + i % k_width, row < uint(k_output.count) / k_width);
}
#else
Position k_target_at(const Position first, const uint at) { return Position(VKP_AT($target, vkp_element_after(k_targets, first, at))); }
#endif

void k_visit_tile(const uint group) {
    Position first = Position(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    uint first_bad = ~0u;
    for (uint start = vkp_thread(); start < length; start += $depth * VKP_WORKGROUP_SIZE) {
        Position indices[$depth];
        [[unroll]] for (uint d = 0; d < $depth; d++)
            indices[d] = k_target_at(first, min(start + d * VKP_WORKGROUP_SIZE, length - 1));
        [[unroll]] for (uint d = 0; d < $depth; d++) {
            uint at = start + d * VKP_WORKGROUP_SIZE;
            if (at < length && indices[d] < k_output.count)
                k_visit(indices[d], first + at);
            first_bad = min(first_bad, indices[d] < k_output.count ? ~0u : at);
        }
    }
    if (first_bad < length && k_reports != 0)
        vkp_note_bad_index(first + first_bad);
}
