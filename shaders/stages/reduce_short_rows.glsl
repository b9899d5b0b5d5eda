// One result for each row, by a team of lanes. In a step, each lane takes a run of up to $run elements
// from each of $depth rows, to have enough loads in flight.
#input $run
#input $depth
#input k_team  a power of two
#input k_tile  rows
#include "parts/segments.glsl"
#include "parts/current_segment.glsl"
#include "parts/source.glsl"
#include "operators/operator.glsl"
#include "operators/collectives.glsl"
#include "parts/result.glsl"
#define K_TILED_LENGTH k_segments
#define K_EACH_ROW [[unroll]] for (uint d = 0; d < $depth; d++)
#define K_EACH_ITEM [[unroll]] for (uint item = 0; item < $run; item++) if (item < lengths[d])
#define K_TEAMS (VKP_WORKGROUP_SIZE >> findMSB(k_team))

Position k_own_row; // the first of those that the thread is folding

// Folds a step of the rows that start at first + start and at each gap after it, as far as they lie below end.
void k_fold_step(inout K_STATE states[$depth], const Position first, const uint start, const uint gap, const uint end, const uint column) {
    k_element elements[$depth][$run];
    uint lengths[$depth];
    K_EACH_ROW {
        uint at = start + d * gap + column;
        lengths[d] = min(uint(k_width) - min(uint(k_width), column), end - min(end, at));
        K_EACH_ITEM elements[d][item] = k_element_at(first, at + item);
    }
    K_EACH_ROW {
        k_segment = min(k_own_row + d * K_TEAMS, k_segments - 1);
        k_origin = first + (start + d * gap);
        K_STATE state = k_identity();
        K_EACH_ITEM {
            Position i = k_origin + (column + item);
            state = k_combine(state, K_ENTER(K_VALUE_OF(elements[d][item], i), i));
        }
        if (k_team > 1)
            state = vkp_cluster_k_op(state, k_team);
        states[d] = k_combine(states[d], state);
    }
}

void k_run(const uint group) {
    Position first_row = Position(group) * k_tile;
    Position first = first_row * k_pitch;
    uint rows = vkp_tile_length(k_segments, first_row, k_tile);
    uint pitch = uint(k_pitch);
    uint end = vkp_tile_length(k_count, first, rows * pitch);
    uint rank = vkp_thread() & (k_team - 1);
    [[dont_unroll]] for (uint done = 0; done < rows; done += $depth * K_TEAMS) {
        uint row = done + (vkp_thread() >> findMSB(k_team));
        k_own_row = first_row + row;
        K_STATE states[$depth];
        K_EACH_ROW states[d] = k_identity();
        [[dont_unroll]] for (uint column = 0; column < uint(k_width); column += k_team * $run)
            k_fold_step(states, first, row * pitch, K_TEAMS * pitch, end, column + rank * $run);
        K_EACH_ROW {
            if (row + d * K_TEAMS < rows && rank == 0)
                k_store_result(k_own_row + d * K_TEAMS, states[d]);
        }
    }
}
