// Where a gather reads.
#input $index       the type of the indices
#input k_input
#input k_indices
#input k_fill       the address of what a bad index yields, which repeats every k_fill_size bytes
#input k_fill_size
#input k_reports    whether a bad index is a fault
#include "parts/bad_indices.glsl"

// The address of that byte of the record that an index names. position is the index's own.
Address k_source(const Position index, const uint byte, const Position position) {
    Address at = vkp_advance(vkp_element(k_input, index), byte);
    if (index >= k_input.count) {
        at = vkp_advance(k_fill, byte % k_fill_size);
        if (k_reports != 0)
            vkp_note_bad_index(position);
    }
    return at;
}

Position k_index_at(const Position first, const uint offset) {
    return Position(VKP_AT($index, vkp_element_after(k_indices, first, offset)));
}
