// Runs the user's k_body for each element of a tile, or once with the whole workgroup.

void k_run(uint group) {
#if K_PER_WORKGROUP
    k_position = group;
    if (k_position < k_count)
        k_body(int64_t(group), int64_t(k_count), vkp_thread());
#else
    uint64_t first = uint64_t(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    for (uint at = vkp_thread(); at < length; at += VKP_WORKGROUP_SIZE) {
        k_position = first + at;
        k_body(int64_t(k_position), int64_t(k_count));
    }
#endif
}
