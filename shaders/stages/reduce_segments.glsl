// One result for each segment, balanced by the merge path of Merrill and Garland: segments lie end
// to end, each lengthened by K_SEGMENT_COST, and each workgroup gets a window of k_tile along that
// path. Segments are cut into pieces of k_tile elements from their own start, and a piece belongs
// to the window that it starts in. Small teams fold short pieces side by side; then the whole
// workgroup folds the long ones, which vkp_shared lists after their number.
#include "parts/fold.glsl"

// Bad offsets are clamped, so they spoil results but never addresses.
uint64_t k_boundary(uint64_t segment) {
#ifdef K_OFFSET
    uint64_t address = vkp_address(k_offsets, min(segment, k_segments));
    return min(uint64_t(VKP_AT(K_OFFSET, address)), k_capacity);
#else
    return min(segment * k_width, k_capacity);
#endif
}

uint64_t k_path(uint64_t segment) { return k_boundary(segment) + segment * K_SEGMENT_COST; }

// The first segment that starts at or after each of two points of the path.
u64vec2 k_segments_from(u64vec2 points) {
#ifdef K_OFFSET
    // Each lane probes another place, so a step finds as many bits as a lane's number has.
    int bits = findMSB(VKP_SUBGROUP_SIZE);
    int shift = 0;
    while (k_segments >> shift >= VKP_SUBGROUP_SIZE)
        shift += bits;
    u64vec2 found = u64vec2(0);
    for (; shift >= 0; shift -= bits) {
        u64vec2 probes = found + (uint64_t(vkp_lane() + 1) << shift) - 1;
        uvec2 earlier = uvec2(lessThan(u64vec2(k_path(probes.x), k_path(probes.y)), points));
        uint counts = vkp_subgroup_sum(earlier.x | earlier.y << 16);
        found += u64vec2(counts & 0xFFFFu, counts >> 16) << shift;
    }
    return min(found, k_segments);
#else
    uint64_t pitch = k_width + K_SEGMENT_COST;
    return min((points + (pitch - 1)) / pitch, u64vec2(k_segments));
#endif
}

#ifdef K_OFFSET
// Windows split the check by index, as the search means nothing if offsets are bad. Bad offsets can
// also leave counters half used, so the last workgroup then resets them all.
void k_check_offsets(uint group) {
    uint spoilt = 2 * k_groups;
    uint64_t first = uint64_t(group) * (k_tile / K_SEGMENT_COST);
    uint length = vkp_tile_length(k_segments, first, k_tile / K_SEGMENT_COST);
    for (uint at = vkp_thread(); at < length; at += VKP_WORKGROUP_SIZE) {
        uint64_t begin = uint64_t(VKP_AT(K_OFFSET, vkp_address(k_offsets, first, at)));
        uint64_t end = uint64_t(VKP_AT(K_OFFSET, vkp_address(k_offsets, first, at + 1)));
        if (begin > end || end > k_capacity) {
            vkp_report(VKP_FAULT_OFFSETS, first + at);
            vkp_send(vkp_counter(spoilt), 1u);
            memoryBarrierBuffer();
        }
    }
    if (vkp_arrive_last(spoilt + 1, k_groups)) {
        bool reset = vkp_broadcast(vkp_receive(vkp_counter(spoilt))) != 0;
        for (uint i = vkp_thread(); reset && i <= spoilt; i += VKP_WORKGROUP_SIZE)
            vkp_send(vkp_counter(i), 0u);
    }
}
#endif

void k_list_long_piece(uint entry) {
    uint slot = atomicAdd(vkp_shared[0], 1u);
    if (slot < K_MAX_LONG_PIECES)
        vkp_shared[1 + slot] = entry;
}

void k_run(uint group) {
    uint64_t window = uint64_t(group) * k_tile;
    u64vec2 range = k_segments_from(u64vec2(window, window + k_tile));
    uint starting = vkp_tile_length(range.y, range.x, k_tile / K_SEGMENT_COST);

    // Entry 0 is the segment before the window, which may have a piece in it.
    if (vkp_thread() == 0) {
        vkp_shared[0] = 0;
        if (range.x > 0) {
            uint64_t begin = k_boundary(range.x - 1);
            uint64_t start = begin + (range.x - 1) * K_SEGMENT_COST;
            uint64_t piece_start = window + (start & (k_tile - 1));
            if (start < window && begin + (piece_start - start) < k_boundary(range.x))
                k_list_long_piece(0);
        }
    }
    barrier();

    uint elements = vkp_tile_length(k_boundary(range.x + starting), k_boundary(range.x), k_tile);
    uint batches = elements / (max(starting, 1u) * K_PACK * K_BATCH);
    uint small_team = min(1u << findMSB(max(batches, 1u)), VKP_SUBGROUP_SIZE);
    uint longest_short = max(
        min(small_team * 8 * K_PACK * K_BATCH, k_tile / min(VKP_MAX_SUBGROUPS, 2)), K_ALWAYS_SHORT);
    uint teams = VKP_WORKGROUP_SIZE / small_team;
    uint short_rounds = vkp_divide_up(starting, teams);
    uint tile_bits = findMSB(k_tile);

    for (uint round = 0, rounds = short_rounds; round <= rounds; round++) {
        if (round == short_rounds) {
            barrier();
            rounds += min(vkp_shared[0], K_MAX_LONG_PIECES);
        }
        if (round == rounds)
            break;
        bool together = round >= short_rounds;
        uint team = together ? VKP_WORKGROUP_SIZE : small_team;
        bool leads = (vkp_thread() & (team - 1)) == 0;
        uint entry = together ? vkp_shared[1 + round - short_rounds]
                              : 1 + round * teams + (vkp_thread() >> findMSB(small_team));
        bool done = entry <= starting;
        uint64_t segment = range.x + min(entry, starting) - 1;
        uint64_t begin = k_boundary(segment);
        uint64_t end = max(k_boundary(segment + 1), begin);
        if (!together && done && end - begin > longest_short) {
            if (leads)
                k_list_long_piece(entry);
            done = false;
        }

        uint home = uint((begin + segment * K_SEGMENT_COST) >> tile_bits);
        uint piece = entry == 0 ? group - home : 0u;
        uint64_t first = begin + (uint64_t(piece) << tile_bits);
        uint length = done ? vkp_tile_length(min(end, k_count), first, k_tile) : 0u;
        K_STATE state = k_fold_share(first, length, team);
        if (together) {
            state = vkp_workgroup_k_op(state);
            uint pieces = uint((end - begin + k_tile - 1) >> tile_bits);
            done = k_join_pieces(state, piece, pieces, 2 * home);
        } else {
            state = vkp_cluster_k_op(state, team);
        }
        if (done && leads)
            k_store_result(segment, state);
    }
#ifdef K_OFFSET
    k_check_offsets(group);
#endif
}
