// One result for the whole input. Each group folds a tile, and those past the count stay out.
#input k_tile  elements; a power of two
#include "parts/fold.glsl"

void k_run(const uint group) {
    Position first = Position(group) * k_tile;
    uint tiles = max(uint((k_count + k_tile - 1) >> findMSB(k_tile)), 1u);
    if (group >= tiles)
        return;
    K_STATE state = k_fold_share(first, K_FOLDS_INPUT ? vkp_tile_length(k_count, first, k_tile) : 0u, VKP_WORKGROUP_SIZE);
    if ((vkp_has_result = k_join_pieces(state, group, tiles, 0)) && vkp_thread() == 0)
        k_store_result(Position(0), state);
}
