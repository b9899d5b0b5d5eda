// Takes the first keys of each sorted segment.
#input $positions
#input k_sorted
#input k_origins  the sorted keys' positions
#input k_tile     results
#include "parts/locating.glsl"
#include "parts/order.glsl"
#include "parts/top_k_results.glsl"
#define K_TILED_LENGTH (k_segments * k_k)

void k_run(const uint group) {
    uint length = vkp_tile_length(K_TILED_LENGTH, Position(group) * k_tile, k_tile);
    for (uint result = group * k_tile + vkp_thread(); result < group * k_tile + length; result += VKP_WORKGROUP_SIZE) {
        uint segment = result / k_k, rank = result % k_k;
        if (rank < k_length_of(segment)) {
            uint i = k_start_of(segment) + rank, position = 0;
#if ${positions.given}
            position = uint(VKP_AT($positions, vkp_element(k_origins, i)));
#endif
            k_store_result(result, VKP_AT(K_KEY, vkp_element(k_sorted, i)), position);
        } else {
            k_store_no_result(result);
        }
    }
}
