// Calls the stage's k_visit for each element of a tile whose index is inside the output.
void k_visit(uint64_t index, uint64_t i);

void k_visit_tile(uint group) {
    uint64_t first = uint64_t(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    for (uint start = vkp_thread(); start < length; start += K_DEPTH * VKP_WORKGROUP_SIZE) {
        uint64_t indices[K_DEPTH];
        VKP_UNROLL(K_DEPTH, d, {
            uint at = min(start + d * VKP_WORKGROUP_SIZE, length - 1);
            indices[d] = uint64_t(VKP_AT(K_INDEX, vkp_address(k_targets, first, at)));
        })
        VKP_UNROLL(K_DEPTH, d, {
            uint at = start + d * VKP_WORKGROUP_SIZE;
            if (at < length && indices[d] < k_output.count)
                k_visit(indices[d], first + at);
            else if (at < length && k_reports != 0)
                vkp_note_bad_index(first + at);
        })
    }
}
