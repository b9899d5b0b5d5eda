// The part of parts/look_back.glsl for one dispatch. As in Decoupled Fallback (Smith, Levien and Owens),
// a workgroup that finds an entry missing computes it itself.
//
// An entry is stored in 16-bit parts, each tagged with a bit that flips with every run. So entries
// need neither clearing nor fences, as long as every run writes them all. After its parts, a tile's
// entry remembers the tag of the last run.
#input $spins  how often a missing entry is polled before it is computed
#input $rounds
#input k_in_place
#define K_STORES_RESULTS true

uint k_last_tag;

// A lone tile has no entry.
Address k_tag_address(const uint tile) {
    return vkp_choose(k_groups > 1, vkp_advance(k_entry(tile), 8 * K_STATE_WORDS), vkp_spare());
}

// Thread 0 calls this once for its tile.
void k_renew_tag(const uint tile) {
    k_tag = k_last_tag ^ k_run_bit;
    VKP_AT(uint, k_tag_address(tile)) = k_tag;
}

// A tile past the count on the device still has to write its entries.
void k_publish_nothing(uint tile) {
    bool owns = true;
    for (uint level = 0, count = k_groups; owns; count /= VKP_WORKGROUP_SIZE) {
        k_publish(level + tile, k_identity());
        owns = tile % VKP_WORKGROUP_SIZE == VKP_WORKGROUP_SIZE - 1;
        tile /= VKP_WORKGROUP_SIZE;
        level += count;
    }
}

// The last tag is asked for now, so that it arrives together with the tile.
void k_begin_tile(const uint tile, const bool is_empty) {
    k_last_tag = 0;
    if (vkp_thread() == 0)
        k_last_tag = VKP_AT(uint, k_tag_address(tile));
    if (is_empty && vkp_thread() == 0) {
        k_renew_tag(tile);
        k_publish_nothing(tile);
    }
}

// Climbs the tree from a tile, and publishes the groups that the tile ends. Unless whole, it stops
// after those. Returns k_none, or the last tile of an entry that is missing.
uint k_climb(const uint tile, const K_STATE total, const bool whole, out k_bounds bounds) {
    bounds = k_bounds(k_identity(), total);
    uint missing = k_none;
    bool owns = true;
    uint level = 0;
    uint tiles_per_entry = 1;
    for (uint node = tile, count = k_groups; node > 0 && missing == k_none;) {
        uint siblings = node % VKP_WORKGROUP_SIZE;
        owns = owns && siblings == VKP_WORKGROUP_SIZE - 1;
        if (!owns && !whole)
            break;
        uint sibling = node - siblings + vkp_thread();
        K_STATE entry = k_identity();
        bool ready = vkp_thread() >= siblings;
        [[dont_unroll]] for (uint spin = 0; !ready && spin < $spins; spin++)
            ready = k_try_read(level + sibling, entry);
        if (!ready)
            atomicMin(vkp_shared[0], (sibling + 1) * tiles_per_entry - 1);
        barrier();
        missing = vkp_shared[0];
#if VKP_MAX_SUBGROUPS == 1
        barrier(); // With more subgroups, the next line has one.
#endif
        bounds = k_put_before(entry, siblings, bounds);

        level += count;
        count /= VKP_WORKGROUP_SIZE;
        node /= VKP_WORKGROUP_SIZE;
        tiles_per_entry *= VKP_WORKGROUP_SIZE;
        if (vkp_thread() == 0 && owns && missing == k_none)
            k_publish(level + node, bounds.after);
    }
    return missing;
}

// Publishes the total of the workgroup's own tile. In place, that happens before the tile is
// overwritten, so a workgroup that has read some of the output also finds the entry.
void k_announce(const uint tile, const K_STATE total) {
    if (vkp_thread() == 0) {
        k_renew_tag(tile);
        k_publish(tile, total);
        vkp_shared[0] = k_none;
        vkp_shared[1] = k_tag;
        if (k_in_place != 0)
            memoryBarrierBuffer();
    }
    barrier();
    k_tag = vkp_shared[1];
}

// Publishes another tile's total, unless its owner was faster. Returns the entry to all threads.
K_STATE k_stand_in(const uint tile, K_STATE total) {
    memoryBarrierBuffer();
    barrier();
    if (vkp_thread() == 0) {
        vkp_shared[0] = k_none;
        if (!k_try_read(tile, total))
            k_publish(tile, total);
        [[unroll]] for (uint w = 0; w < K_STATE_WORDS; w++)
            vkp_shared[2 + w] = vkp_word(total, w);
    }
    barrier();
    [[unroll]] for (uint w = 0; w < K_STATE_WORDS; w++)
        vkp_set_word(total, w, vkp_shared[2 + w]);
    return total;
}

// Scans the tile and looks back. If an entry is missing, it computes that and climbs from its tile,
// before it tries its own again.
k_bounds k_bounds_of(const uint tile) {
    k_own_total = k_tile_total(tile, true);
    if (k_groups > 1)
        k_announce(tile, k_own_total);
    k_bounds bounds;
    uint missing = k_climb(tile, k_own_total, true, bounds);
    for (uint climber = tile; missing != k_none || climber != tile;) {
        K_STATE total = k_own_total;
        climber = missing != k_none ? missing : tile;
        if (missing != k_none)
            total = k_stand_in(missing, k_tile_total(missing, false));
        missing = k_climb(climber, total, climber == tile, bounds);
    }
    return bounds;
}
