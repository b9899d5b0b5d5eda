// One result for the whole input. Each workgroup folds a tile.
#input k_tile    elements
#input k_groups
#include "parts/fold.glsl"

void k_run(const uint group) {
    Position first = Position(group) * k_tile;
    K_STATE state = k_fold_share(first, vkp_tile_length(k_count, first, k_tile), VKP_WORKGROUP_SIZE);
    if (k_join_pieces(state, group, k_groups, 0) && vkp_thread() == 0)
        k_store_result(Position(0), state);
}
