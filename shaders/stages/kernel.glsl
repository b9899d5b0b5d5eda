// Runs the user's body for each element of a tile, or once with the whole workgroup.
#input $code           the prefix of the user's functions
#input $per_workgroup
#input k_count

spirv_instruction(set = "${code}body", id = 1) void k_body(Position i, Position count);

void k_run(const uint group) {
#if $per_workgroup
    if (group < k_count)
        k_body(Position(group), k_count);
#else
#input k_tile  elements
    Position first = Position(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    for (uint at = vkp_thread(); at < length; at += VKP_WORKGROUP_SIZE)
        k_body(first + at, k_count);
#endif
}
