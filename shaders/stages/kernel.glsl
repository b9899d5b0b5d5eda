// Runs the user's body for each element of a tile, or once with the whole workgroup.
#input $per_workgroup
#input k_count

spirv_instruction(set = "k_body", id = 1) void k_body(Position i, Position count);

#if $per_workgroup
void k_run(const uint group) {
    if (group < k_count)
        k_body(Position(group), k_count);
}
#else
#input $prefetched[]  the names of some views of whole words whose element i the body reads
#input k_tile         elements

// The body's loads wait for its stores, so few would be in flight. This asks for all of the tile at
// once, and returns 0 in a way that keeps the loads.
uint k_prefetch(const vkp_view view, const Position first) {
    Position i = first + vkp_thread() * (k_tile / VKP_WORKGROUP_SIZE);
    Address at = vkp_choose(i < min(view.count, k_count), vkp_element(view, i), vkp_spare());
    return VKP_AT(uint, at) & vkp_opaque_zero();
}

void k_run(const uint group) {
    Position first = Position(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
#for $view in $prefetched
    length += k_prefetch(${view.name}, first);
#endfor
    for (uint at = vkp_thread(); at < length; at += VKP_WORKGROUP_SIZE)
        k_body(first + at, k_count);
}
#endif
