// Makes the entries that parts/locating.glsl describes, a thread each, and checks the offsets.
#input $checks  segments for each entry; 0 if the offsets are known to be good
#input k_tile   entries
#include "parts/locating.glsl"
#define K_PLACE_OF(segment) Position(k_start_of(uint(min(segment, k_segments))))
#include "parts/wide_search.glsl"
#if $checks > 0
#define K_TILED_LENGTH max(k_entries(), (k_segments + $checks - 1) / $checks)
#else
#define K_TILED_LENGTH k_entries()
#endif

Position k_entries() { return (k_count + 31) / 32; }

// The usual way, in which the workgroup reads the offsets after that of `segment` side by side. vkp_shared
// has each thread's bits, and then how many segments start after its first element, up to the next thread's.
uvec2 k_gather_entry(const uint first, const uint length, const uint segment, const uint later) {
    vkp_shared[vkp_thread()] = uint(mix(false, k_start_of(segment) == first, vkp_thread() == 0));
    vkp_shared[VKP_WORKGROUP_SIZE + vkp_thread()] = 0;
    barrier();
    for (uint next = vkp_thread(); next < later; next += VKP_WORKGROUP_SIZE) {
        uint at = clamp(k_start_of(segment + 1 + next) - first, 1u, max(length - 1, 1u));
        atomicAdd(vkp_shared[VKP_WORKGROUP_SIZE + (at - 1) / 32], 1u);
        if ((atomicOr(vkp_shared[at / 32], 1u << at % 32) >> at % 32 & 1) != 0)
            atomicOr(vkp_shared[VKP_WORKGROUP_SIZE + at / 32], k_has_empties);
    }
    barrier();
    uvec2 own = uvec2(vkp_shared[vkp_thread()], vkp_shared[VKP_WORKGROUP_SIZE + vkp_thread()]);
    uint total;
    return uvec2(own.x, segment + vkp_workgroup_exclusive_add(own.y & ~k_has_empties, total) | own.y & k_has_empties);
}

// The way for very many empty segments, which it skips.
uvec2 k_search_entry(const uint first) {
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

void k_make_entries(const uint first) {
    uint length = min(uint(k_count) - first, 32 * VKP_WORKGROUP_SIZE);
    Position started, ended;
    k_count_segments(Position(first + 1), Position(first + length), started, ended);
    uint segment = max(uint(started), 1u) - 1;
    uint later = vkp_uniform(max(uint(ended), segment + 1) - 1 - segment);
    uint own = first + 32 * vkp_thread();
    uvec2 entry;
    if (later <= 128 * VKP_WORKGROUP_SIZE)
        entry = k_gather_entry(first, length, segment, later);
    else
        entry = k_search_entry(min(own, first + length - 1));
    if (own - first < length)
        vkp_store_2_words(k_directory_entry(own), uvec4(entry, 0, 0));
}

void k_run(const uint group) {
    Position first = Position(group) * k_tile;
    for (uint at = 0; at < vkp_tile_length(k_entries(), first, k_tile); at += VKP_WORKGROUP_SIZE)
        k_make_entries(32 * (uint(first) + at));
#if $checks > 0
    first *= $checks;
    for (uint at = vkp_thread(); at < vkp_tile_length(k_segments, first, k_tile * $checks); at += VKP_WORKGROUP_SIZE) {
        if (!k_is_bad(first + at) && first + at == 0 && k_offset(Position(0)) != 0)
            vkp_report(vkp_member, VKPI_FAULT_OFFSETS, Position(0));
    }
#endif
}
