// Calls the stage's k_visit for each element i of a tile whose index is inside k_output.
#input $target   the type of the indices
#input $depth    indices that a thread has in flight
#input k_targets the indices
#input k_output
#input k_count
#input k_tile
#input k_reports whether a bad index is a fault
#include "parts/bad_indices.glsl"

void k_visit(const Position index, const Position i);

void k_visit_tile(const uint group) {
    Position first = Position(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    uint first_bad = ~0u;
    for (uint start = vkp_thread(); start < length; start += $depth * VKP_WORKGROUP_SIZE) {
        Position indices[$depth];
        [[unroll]] for (uint d = 0; d < $depth; d++) {
            uint at = min(start + d * VKP_WORKGROUP_SIZE, length - 1);
            indices[d] = Position(VKP_AT($target, vkp_element_after(k_targets, first, at)));
        }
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
