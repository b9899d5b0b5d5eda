// Makes the entries that parts/locating.glsl describes, a thread each, and checks the offsets.
#input $checks
#input k_tile  entries, and as many segments to check
#include "parts/locating.glsl"
#define K_TILED_LENGTH max(k_entries(), k_segments * $checks)

Position k_entries() { return (k_count + 31) / 32; }

uvec2 k_make_entry(const uint first) {
    uint segment = k_search_segment(0, 1u << findMSB(uint(k_segments)), first);
    uvec2 entry = uvec2(k_start_of(segment) == first, segment);
    uint last = min(32u, uint(k_count) - first) - 1;
    uint next = k_start_of(segment + 1);
    // The test of the turns only matters if the offsets are bad.
    [[dont_unroll]] for (uint turn = 0; turn < 31 && next - first <= last; turn++) {
        uint found = k_search_segment(segment, 1, next);
        entry |= uvec2(1u << (next - first), mix(0u, k_has_empties, found > segment + 1));
        segment = found;
        next = k_start_of(segment + 1);
    }
    return entry;
}

void k_run(const uint group) {
    Position first = Position(group) * k_tile;
    for (uint at = vkp_thread(); at < vkp_tile_length(k_entries(), first, k_tile); at += VKP_WORKGROUP_SIZE) {
        uint element = 32 * (uint(first) + at);
        vkp_store_2_words(k_directory_entry(element), uvec4(k_make_entry(element), 0, 0));
    }
#if $checks
    for (uint at = vkp_thread(); at < vkp_tile_length(k_segments, first, k_tile); at += VKP_WORKGROUP_SIZE) {
        if (!k_is_bad(first + at) && first + at == 0 && k_offset(Position(0)) != 0)
            vkp_report(vkp_member, VKPI_FAULT_OFFSETS, Position(0));
    }
#endif
}
