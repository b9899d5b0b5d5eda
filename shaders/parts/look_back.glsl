// Gives each tile of a single-pass scan the total of all tiles before it.
//
// Tiles publish their totals, and the last tile of each group of VKP_WORKGROUP_SIZE publishes the
// group's, and so on up a tree. A prefix is always made of the same entries in the same order, so
// floats are repeatable, and no tile depends on a chain of others. As in Decoupled Fallback (Smith,
// Levien and Owens), a workgroup that finds an entry missing computes it instead of waiting.
//
// A bit that flips with each run tags each 16-bit part of an entry, so entries need neither
// clearing nor fences, if every run writes them all. A tile keeps its last tag after its parts.

// A tile of one round stays in registers during the look-back; a longer one is read twice.
#define K_KEEPS_TILE (K_ROUNDS == 1)
#if K_KEEPS_TILE
#define K_EACH_ROUND(at, length) const uint at = 0;
#else
#define K_EACH_ROUND(at, length) for (uint at = 0; at < length; at += K_ROUND)
#endif
K_STATE k_kept_total;
K_STATE k_tile_total(uint tile);

const uint k_none = ~0u;
const uint k_run_bit = 1u << 31;
uint k_tag;

// Counter 0 is for tickets.
uint64_t k_entry(uint entry) {
    return ((vkp_counters + K_ENTRY_ALIGNMENT) & -uint64_t(K_ENTRY_ALIGNMENT)) +
           uint64_t(entry) * K_ENTRY_SIZE;
}

// A lone tile has no entry.
uint64_t k_tag_address(uint tile) {
    return k_groups > 1 ? k_entry(tile) + 8 * K_STATE_WORDS : vkp_push.table + VKP_TABLE_SPARE;
}

void k_publish(uint entry, K_STATE state) {
    VKP_UNROLL(K_STATE_WORDS, i, {
        vkp_send(k_entry(entry) + 8 * i, k_tag | (vkp_word(state, i) & 0xFFFFu));
        vkp_send(k_entry(entry) + 8 * i + 4, k_tag | (vkp_word(state, i) >> 16));
    })
}

bool k_try_read(uint entry, inout K_STATE state) {
    K_STATE read = state;
    uint stale = 0;
    VKP_UNROLL(K_STATE_WORDS, i, {
        uint low = vkp_receive(k_entry(entry) + 8 * i) ^ k_tag;
        uint high = vkp_receive(k_entry(entry) + 8 * i + 4) ^ k_tag;
        stale |= low | high;
        vkp_set_word(read, i, low | (high << 16));
    })
    state = stale < k_run_bit ? read : state;
    return stale < k_run_bit;
}

// A GPU starts workgroups in order. A CPU driver does not, so there tickets number the tiles: a
// missing entry is then nearly always under way.
uint k_take_tile(uint group) {
    uint tile = group;
#if K_TILES_BY_TICKET
    if (k_groups > 1 && vkp_thread() == 0) {
        tile = atomicAdd(VKP_AT(uint, vkp_counter(0)), 1u);
        if (tile == k_groups - 1)
            vkp_send(vkp_counter(0), 0u);
    }
    tile = vkp_broadcast(tile);
#endif
    return (tile | K_DISORDER) < k_groups ? tile ^ K_DISORDER : tile;
}

// For thread 0, once.
void k_renew_tag(uint tile, uint last_tag) {
    k_tag = last_tag ^ k_run_bit;
    VKP_AT(uint, k_tag_address(tile)) = k_tag;
}

// For a tile past the device's count.
void k_publish_nothing(uint tile) {
    bool owns = true;
    for (uint level = 0, count = k_groups; owns; count /= VKP_WORKGROUP_SIZE) {
        k_publish(level + tile, k_identity());
        owns = tile % VKP_WORKGROUP_SIZE == VKP_WORKGROUP_SIZE - 1;
        tile /= VKP_WORKGROUP_SIZE;
        level += count;
    }
}

// Climbs from a tile whose total thread 0 holds, publishing the groups that the tile ends. Unless
// whole, it stops after those. Returns k_none, or the last tile of an entry that is missing.
uint k_climb(uint tile, K_STATE total, bool whole, out K_STATE prefix) {
    prefix = k_identity();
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
        K_STATE state = k_identity();
        bool ready = vkp_thread() >= siblings;
        for (uint spin = 0; !ready && spin < K_SPINS; spin++)
            ready = k_try_read(level + sibling, state);
        if (!ready)
            atomicMin(vkp_shared[0], (sibling + 1) * tiles_per_entry - 1);
        barrier();
        missing = vkp_shared[0];
        if (VKP_MAX_SUBGROUPS == 1)
            barrier(); // else the next line has one
        state = vkp_workgroup_k_op(state);
        prefix = k_combine(state, prefix);
        total = k_combine(state, total);

        level += count;
        count /= VKP_WORKGROUP_SIZE;
        node /= VKP_WORKGROUP_SIZE;
        tiles_per_entry *= VKP_WORKGROUP_SIZE;
        if (vkp_thread() == 0 && owns && missing == k_none)
            k_publish(level + node, total);
    }
    return missing;
}

// Publishes the total of the workgroup's own tile. In place, that comes before it overwrites the
// tile, so a helper that has read some of the output also finds the entry.
void k_announce(uint tile, K_STATE total, uint last_tag) {
    if (vkp_thread() == 0) {
        k_renew_tag(tile, last_tag);
        k_publish(tile, total);
        vkp_shared[0] = k_none;
        vkp_shared[1] = k_tag;
        if (k_in_place != 0)
            memoryBarrierBuffer();
    }
    barrier();
    k_tag = vkp_shared[1];
}

// Publishes another tile's total, unless its owner was faster. Returns the entry to thread 0.
K_STATE k_stand_in(uint tile, K_STATE total) {
    memoryBarrierBuffer();
    barrier();
    if (vkp_thread() == 0) {
        vkp_shared[0] = k_none;
        if (!k_try_read(tile, total))
            k_publish(tile, total);
    }
    barrier();
    return total;
}

// Computes missing entries until the tile's prefix is known. With K_KEEPS_TILE, it then loads the
// tile again. One loop does both, since each call is a copy of the code.
K_STATE k_recover(uint tile, K_STATE own_total, uint missing) {
    K_STATE prefix = k_identity();
    while (K_KEEPS_TILE || missing != k_none) {
        uint climber = missing != k_none ? missing : tile;
        K_STATE total = k_tile_total(climber);
        if (climber == tile)
            break;
        for (total = k_stand_in(climber, total);; climber = tile, total = own_total) {
            missing = k_climb(climber, total, climber == tile, prefix);
            if (missing != k_none || climber == tile)
                break;
        }
    }
    return prefix;
}

// With K_KEEPS_TILE, the tile is in registers afterwards.
K_STATE k_prefix_of(uint tile, uint last_tag) {
    K_STATE prefix = k_identity();
#if !K_KEEPS_TILE
    if (k_groups == 1)
        return prefix;
#endif
    K_STATE total = k_tile_total(tile);
    if (k_groups > 1) {
        k_announce(tile, total, last_tag);
        uint missing = k_climb(tile, total, true, prefix);
        if (missing != k_none)
            prefix = k_recover(tile, total, missing);
    }
    return prefix;
}

// A tile is K_ROUNDS rounds, and the stage defines K_ROUND, the elements of one, and these two.
K_STATE k_scan_round(uint64_t first);
void k_store_round(uint64_t first, K_STATE prefix);

K_STATE k_tile_total(uint tile) {
    uint64_t first = uint64_t(tile) * (K_ROUNDS * K_ROUND);
    uint length = vkp_tile_length(k_count, first, K_ROUNDS * K_ROUND);
    K_STATE total = k_identity();
    K_EACH_ROUND(at, length)
        total = k_combine(total, k_scan_round(first + at));
    k_kept_total = total;
    return total;
}

// Scans a tile. Returns true in the workgroup of the last one, with the grand total.
bool k_scan_tile(uint group, inout K_STATE running) {
    uint tile = k_take_tile(group);
    uint64_t first = uint64_t(tile) * (K_ROUNDS * K_ROUND);
    uint length = vkp_tile_length(k_count, first, K_ROUNDS * K_ROUND);
    // Asked for now, so that it arrives with the tile.
    uint last_tag = 0;
    if (vkp_thread() == 0)
        last_tag = VKP_AT(uint, k_tag_address(tile));
    if (tile > 0 && length == 0) {
        if (vkp_thread() == 0) {
            k_renew_tag(tile, last_tag);
            k_publish_nothing(tile);
        }
        return false;
    }
    running = k_combine(running, k_prefix_of(tile, last_tag));
    K_EACH_ROUND(at, length) {
        K_STATE total = K_KEEPS_TILE ? k_kept_total : k_scan_round(first + at);
        k_store_round(first + at, running);
        running = k_combine(running, total);
    }
    return first + length == k_count;
}
