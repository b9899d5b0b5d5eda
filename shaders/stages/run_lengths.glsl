// The distance from each offset to the next.
#input $offsets   the types of the two views
#input $lengths
#input k_offsets
#input k_lengths
#input k_count
#input k_tile

Position k_offset(const Position first, const uint at) { return Position(VKP_AT($offsets, vkp_element_after(k_offsets, first, at))); }

void k_run(const uint group) {
    Position first = Position(group) * k_tile;
    for (uint at = vkp_thread(); at < vkp_tile_length(k_count, first, k_tile); at += VKP_WORKGROUP_SIZE)
        VKP_AT($lengths, vkp_element_after(k_lengths, first, at)) = $lengths(k_offset(first, at + 1) - k_offset(first, at));
}
