// One result for each row, where the rows are so short that a team of lanes holds one. Each lane
// takes a run of up to $run elements, and of $depth rows at once, to have enough loads in flight.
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

void k_run(const uint group) {
    Position first_row = Position(group) * k_tile;
    Position first = first_row * k_pitch;
    uint rows = vkp_tile_length(k_segments, first_row, k_tile);
    uint pitch = uint(k_pitch);
    uint end = vkp_tile_length(k_count, first, rows * pitch);
    uint teams = VKP_WORKGROUP_SIZE >> findMSB(k_team);
    uint column = (vkp_thread() & (k_team - 1)) * $run;
    uint longest = uint(k_width) - min(uint(k_width), column);
    [[dont_unroll]] for (uint start = 0; start < rows; start += $depth * teams) {
        uint own_row = start + (vkp_thread() >> findMSB(k_team));
        k_element elements[$depth][$run];
        uint lengths[$depth];
        K_EACH_ROW {
            uint at = (own_row + d * teams) * pitch + column;
            lengths[d] = min(longest, end - min(end, at));
            K_EACH_ITEM elements[d][item] = k_element_at(first, at + item);
        }
        K_EACH_ROW {
            uint row = own_row + d * teams;
            k_segment = first_row + min(row, rows - 1);
            k_origin = first + row * pitch;
            K_STATE state = k_identity();
            K_EACH_ITEM {
                Position i = k_origin + (column + item);
                state = k_combine(state, K_ENTER(K_VALUE_OF(elements[d][item], i), i));
            }
            if (k_team > 1)
                state = vkp_cluster_k_op(state, k_team);
            if (row < rows && column == 0)
                k_store_result(k_segment, state);
        }
    }
}
