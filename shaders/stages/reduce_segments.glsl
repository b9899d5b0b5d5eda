// One result for each segment, balanced by the merge path of Merrill and Garland. The segments lie
// end to end along a path, each lengthened by a fixed cost, and each workgroup gets a window of
// k_tile along it. Segments are cut into pieces of k_tile elements from their own start, and a piece
// belongs to the window that it starts in.
//
// Small teams of threads fold the short pieces side by side. Then the whole workgroup folds the long
// ones, which vkp_shared lists after their number.
#input $offsets
#input $segment_cost     what starting a segment costs, in elements
#input $always_short     no piece up to this length gets the whole workgroup
#input $most_long_pieces in a window
#input k_tile            a power of two
#include "parts/segments.glsl"
#include "parts/current_segment.glsl"
#include "parts/fold.glsl"
#define K_TILED_LENGTH k_path(k_segments)

Position k_path(const Position segment) { return k_boundary(segment) + min(segment, k_segments) * $segment_cost; }

// Finds the segments that start in the window: from the first at or after its start, to the first
// at or after its end.
#if ${offsets.given}
#define K_PLACE_OF k_path
#include "parts/wide_search.glsl"

void k_find_segments(const uint group, out Position begin, out Position end) {
    k_count_segments(Position(group) * k_tile, Position(group + 1) * k_tile, begin, end);
}
#else
#input k_whole_rows     these two are the rows in a window, in fixed point
#input k_row_fraction

// That product falls short by less than 2, and spares a long division.
Position k_rows_before(const uint window) {
    uint high, low;
    umulExtended(window, k_row_fraction, high, low);
    Position rows = Position(window) * k_whole_rows + high;
    [[unroll]] for (uint turn = 0; turn < 2; turn++)
        rows += uint(rows * (k_pitch + $segment_cost) < Position(window) * k_tile);
    return min(rows, k_segments);
}

void k_find_segments(const uint group, out Position begin, out Position end) {
    begin = k_rows_before(group);
    end = k_rows_before(group + 1);
}
#endif

#if ${offsets.given}
// The workgroups share out the offsets by index, because the search means nothing if they are bad.
// Bad offsets can also leave counters half used, so the last workgroup then resets them all.
void k_check_offsets(const uint group, const uint groups) {
    uint spoilt = 2 * k_groups;
    Position first = Position(group) * (k_tile / $segment_cost);
    uint length = vkp_tile_length(k_segments, first, k_tile / $segment_cost);
    for (uint at = vkp_thread(); at < length; at += VKP_WORKGROUP_SIZE) {
        if (k_is_bad(first + at)) {
#ifndef VKP_ISOLATES
            vkp_send(vkp_counter(spoilt), 1u);
            memoryBarrierBuffer();
#endif
        }
    }
#ifndef VKP_ISOLATES
    if (vkp_arrive_last(spoilt + 1, groups)) {
        bool reset = vkp_broadcast(vkp_receive(vkp_counter(spoilt))) != 0;
        for (uint i = vkp_thread(); reset && i <= spoilt; i += VKP_WORKGROUP_SIZE)
            vkp_send(vkp_counter(i), 0u);
    }
#endif
}
#endif

// Entry 0 is the segment before the window, and entry 1 the first that starts in it.
void k_list_long_piece(const uint entry) {
    uint slot = atomicAdd(vkp_shared[0], 1u);
    if (slot < $most_long_pieces)
        vkp_shared[1 + slot] = entry;
}

// Starts the list, with the segment before the window if a piece of that starts in the window.
void k_start_list(const Position window, const Position first_segment) {
    if (vkp_thread() == 0) {
        vkp_shared[0] = 0;
        if (first_segment > 0) {
            Position begin = k_boundary(first_segment - 1);
            Position start = begin + (first_segment - 1) * $segment_cost;
            Position piece_start = window + (start & (k_tile - 1));
            if (start < window && begin + (piece_start - start) < k_end_of(first_segment - 1))
                k_list_long_piece(0);
        }
    }
    barrier();
}

void k_run(const uint group) {
    Position window = Position(group) * k_tile;
    Position path = k_path(k_segments);
    if (window >= path)
        return;
    Position first_segment, end_segment;
    k_find_segments(group, first_segment, end_segment);
    uint starting = vkp_tile_length(end_segment, first_segment, k_tile / $segment_cost);
    k_start_list(window, first_segment);

    uint elements = vkp_tile_length(k_boundary(first_segment + starting), k_boundary(first_segment), k_tile);
    uint batches = elements / (max(starting, 1u) * K_PACK * K_BATCH);
    uint small_team = min(1u << findMSB(max(batches, 1u)), VKP_SUBGROUP_SIZE);
    uint longest_short = max(min(small_team * 8 * K_PACK * K_BATCH, k_tile / min(VKP_MAX_SUBGROUPS, 2)), $always_short);
    uint teams = VKP_WORKGROUP_SIZE / small_team;
    uint short_rounds = vkp_divide_up(starting, teams);
    uint tile_bits = findMSB(k_tile);

    // One loop serves the short pieces and then the long ones, so that the fold is compiled once.
    for (uint round = 0, rounds = short_rounds; round <= rounds; round++) {
        if (round == short_rounds) {
            barrier();
            rounds += min(vkp_shared[0], $most_long_pieces);
        }
        if (round == rounds)
            break;
        bool together = round >= short_rounds;
        uint team = together ? VKP_WORKGROUP_SIZE : small_team;
        bool leads = (vkp_thread() & (team - 1)) == 0;
        uint entry = together ? vkp_shared[1 + round - short_rounds]
                              : 1 + round * teams + (vkp_thread() >> findMSB(small_team));
        bool has_piece = entry <= starting;
        Position segment = first_segment + min(entry, starting) - 1;
        Position begin = k_boundary(segment);
        Position end = max(k_end_of(segment), begin);
        k_segment = segment;
        k_origin = begin;
        if (!together && has_piece && end - begin > longest_short) {
            if (leads)
                k_list_long_piece(entry);
            has_piece = false;
        }

        uint home = uint((begin + segment * $segment_cost) >> tile_bits); // the window where it starts
        uint piece = entry == 0 ? group - home : 0u;
        Position first = begin + (Position(piece) << tile_bits);
        uint length = has_piece && K_FOLDS_INPUT ? vkp_tile_length(min(end, k_count), first, k_tile) : 0u;
        K_STATE state = k_fold_share(first, length, team);
        bool has_result = has_piece && K_FOLDS_INPUT;
        if (together)
            has_result = k_join_pieces(state, piece, uint((end - begin + k_tile - 1) >> tile_bits), 2 * home);
        else
            state = vkp_cluster_k_op(state, team);
        if (has_result && leads)
            k_store_result(segment, state);
    }
#if ${offsets.given}
    k_check_offsets(group, uint((path + k_tile - 1) >> tile_bits));
#endif
    barrier(); // The workgroup may go on with another window.
}
