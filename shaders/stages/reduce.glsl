// One result for the whole input: each workgroup folds a tile.
#include "parts/fold.glsl"

void k_run(uint group) {
    uint64_t first = uint64_t(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    K_STATE state = vkp_workgroup_k_op(k_fold_share(first, length, VKP_WORKGROUP_SIZE));
    if (k_join_pieces(state, group, k_groups, 0) && vkp_thread() == 0)
        k_store_result(0ul, state);
}
