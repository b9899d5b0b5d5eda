// The part of parts/look_back.glsl for isolated workgroups. Each phase but the last publishes one
// level of entries. The last reads them in the same order as a single dispatch would.
#input $rounds
#input k_phase
#input k_last_phase
#define K_STORES_RESULTS (k_phase == k_last_phase)

// No entry is read too early, so none needs a tag.
void k_begin_tile(const uint tile, const bool is_empty) { k_tag = 0; }

k_bounds k_bounds_of(const uint tile) {
    k_own_total = k_identity();
    if (k_phase == 0 || (K_STORES_RESULTS && $rounds == 1))
        k_own_total = k_tile_total(tile, true);
    else
        k_try_read(tile, k_own_total);
    k_bounds bounds = k_bounds(k_identity(), k_own_total);
    uint level = 0, node = tile;
    for (uint height = 0, count = k_groups; height < k_phase; height++, count /= VKP_WORKGROUP_SIZE) {
        uint siblings = node % VKP_WORKGROUP_SIZE;
        if (K_STORES_RESULTS ? node == 0 : siblings != VKP_WORKGROUP_SIZE - 1)
            return bounds;
        K_STATE entry = k_identity();
        if (vkp_thread() < siblings)
            k_try_read(level + node - siblings + vkp_thread(), entry);
        bounds = k_put_before(entry, siblings, bounds);
        level += count;
        node /= VKP_WORKGROUP_SIZE;
    }
    if (!K_STORES_RESULTS && vkp_thread() == 0)
        k_publish(level + node, bounds.after);
    return bounds;
}
