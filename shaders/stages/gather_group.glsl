// Pass 1: groups a tile's indices by the window that they point into. A tile whose neighbouring
// indices mostly share a window reads well as it is, and is gathered at once; so is one that is
// short or has a bad index.
#include "parts/gather_source.glsl"
#include "parts/gather_tiles.glsl"

// vkp_shared holds the tile, then a word for each window.
#define K_WINDOW_WORD(window) vkp_shared[K_TILE + (window)]

void k_scan_windows(uint tile) {
    uint running = 0;
    for (uint first = 0; first < k_windows; first += VKP_WORKGROUP_SIZE) {
        uint window = first + vkp_thread();
        uint count = window < k_windows ? K_WINDOW_WORD(window) : 0u;
        uint total;
        uint begin = running + vkp_workgroup_exclusive_sum(count, total);
        if (window < k_windows) {
            K_WINDOW_WORD(window) = begin;
            VKP_AT(uint, k_run_address(window, tile)) = begin | (begin + count) << 16;
        }
        running += total;
    }
}

void k_group_tile(uint tile, uint64_t first, uint indices[K_ITEMS]) {
    for (uint window = vkp_thread(); window < k_windows; window += VKP_WORKGROUP_SIZE)
        K_WINDOW_WORD(window) = 0;
    barrier();
    uint slot_pairs[K_ITEMS / 2];
    K_EACH_ITEM({
        uint rank = atomicAdd(K_WINDOW_WORD(indices[item] >> k_window_bits), 1u);
        slot_pairs[item / 2] = item % 2 == 0 ? rank : slot_pairs[item / 2] | rank << 16;
    })
    barrier();
    k_scan_windows(tile);
    barrier();
    K_EACH_ITEM({
        slot_pairs[item / 2] += K_WINDOW_WORD(indices[item] >> k_window_bits) << (item % 2 * 16);
        vkp_shared[slot_pairs[item / 2] >> (item % 2 * 16) & 0xFFFFu] = indices[item];
        if (item % 2 == 1)
            VKP_AT(uint, k_slot_pair_address(tile, item)) = slot_pairs[item / 2];
    })
    barrier();
    K_EACH_ITEM(K_OUTPUT_ITEM(first) = vkp_shared[k_place(item)])
}

// Indices too large for a word stay too large for the table.
#define K_LOAD_INDICES(indices, first) \
    K_EACH_ITEM(indices[item] = uint(min(k_index_at(first, k_place(item)), 0xFFFFFFFFul)))

void k_gather_one_by_one(uint64_t first) {
    uint length = vkp_tile_length(k_count, first, K_TILE);
    for (uint at = vkp_thread(); at < length; at += VKP_WORKGROUP_SIZE)
        K_OUTPUT_WORD(first, at) = VKP_AT(uint, k_source(k_index_at(first, at), 0, first + at));
}

// Returns whether the tile is left pending.
bool k_take_whole_tile(uint tile, uint words[K_ITEMS]) {
    uint64_t first = uint64_t(tile) * K_TILE;
    uint highest = 0;
    K_EACH_ITEM(highest = max(highest, words[item]))
    uint window = words[0] >> k_window_bits;
    bool alike = window == vkp_shuffle(window, vkp_lane() ^ 1);
    uint votes = vkp_workgroup_sum(uint(alike) | uint(highest >= k_input.count) << 16);
    bool pending = votes < VKP_WORKGROUP_SIZE * 2 / 5;
    if (pending) {
        k_group_tile(tile, first, words);
    } else if (votes >> 16 == 0) {
        K_EACH_ITEM(words[item] = VKP_AT(uint, vkp_address(k_input, 0ul, words[item])))
        K_EACH_ITEM(K_OUTPUT_ITEM(first) = words[item])
    } else {
        k_gather_one_by_one(first);
    }
    return pending;
}

// Each tile's indices are loaded while the one before is at work.
void k_run(uint group) {
    uint tile = group * K_TILES_PER_GROUP;
    uint end = min(tile + K_TILES_PER_GROUP, uint(k_pending.count));
    uint whole_end = min(end, uint(k_count / K_TILE));
    if (tile < whole_end) {
        uint ahead[K_ITEMS];
        K_LOAD_INDICES(ahead, uint64_t(tile) * K_TILE)
        do {
            uint indices[K_ITEMS] = ahead;
            if (tile + 1 < whole_end) {
                K_LOAD_INDICES(ahead, uint64_t(tile + 1) * K_TILE)
            }
            bool pending = k_take_whole_tile(tile, indices);
            if (vkp_thread() == 0)
                VKP_AT(uint, vkp_address(k_pending, tile)) = uint(pending);
        } while (++tile < whole_end);
    }
    for (; tile < end; tile++) {
        k_gather_one_by_one(uint64_t(tile) * K_TILE);
        if (vkp_thread() == 0)
            VKP_AT(uint, vkp_address(k_pending, tile)) = 0;
    }
}
