// Pass 1: groups a tile's indices by the window that they point into. A tile whose neighbouring
// indices mostly share a window reads well as it is, and is gathered at once.
#include "parts/gather_source.glsl"
#include "parts/gather_tiles.glsl"

// vkp_shared holds the tile, then a word for each window and one for bad indices.
#define K_WINDOW_WORD(window) vkp_shared[K_TILE + window]

void k_scan_windows(uint tile) {
    uint running = 0;
    for (uint first = 0; first <= k_windows; first += VKP_WORKGROUP_SIZE) {
        uint window = first + vkp_thread();
        uint count = window <= k_windows ? K_WINDOW_WORD(window) : 0u;
        uint total;
        uint begin = running + vkp_workgroup_exclusive_sum(count, total);
        if (window <= k_windows)
            K_WINDOW_WORD(window) = begin;
        if (window < k_windows)
            VKP_AT(uint, k_run_address(window, tile)) = begin | (begin + count) << 16;
        running += total;
    }
}

// Indices are clamped to the table's length, which marks them as bad.
void k_group_tile(uint tile, uint64_t first, uint indices[K_ITEMS]) {
    uint bad = uint(k_input.count);
    for (uint window = vkp_thread(); window <= k_windows; window += VKP_WORKGROUP_SIZE)
        K_WINDOW_WORD(window) = 0;
    barrier();
    uint slots[K_ITEMS];
    K_EACH_ITEM(item) {
        uint window = indices[item] < bad ? indices[item] >> k_window_bits : k_windows;
        slots[item] = window << 16 | atomicAdd(K_WINDOW_WORD(window), 1u);
    }
    barrier();
    k_scan_windows(tile);
    barrier();
    K_EACH_ITEM(item) {
        slots[item] = K_WINDOW_WORD((slots[item] >> 16)) + (slots[item] & 0xFFFFu);
        uint word = indices[item];
        if (word == bad)
            word = VKP_AT(uint, k_source(bad, 0, first + k_place(item)));
        vkp_shared[slots[item]] = word;
        if (item % 2 == 1)
            VKP_AT(uint, k_slot_pair_address(tile, item)) = slots[item - 1] | slots[item] << 16;
    }
    barrier();
    K_EACH_ITEM(item) VKP_AT(uint, vkp_address(k_output, first, k_place(item))) = vkp_shared[k_place(item)];
}

void k_run(uint tile) {
    uint64_t first = uint64_t(tile) * K_TILE;
    uint length = vkp_tile_length(k_count, first, K_TILE);
    bool pending = false;
    if (length == K_TILE) {
        uint words[K_ITEMS];
        K_EACH_ITEM(item) words[item] = uint(min(k_index_at(first, k_place(item)), k_input.count));
        uint window = words[0] >> k_window_bits;
        uint alike = vkp_workgroup_sum(uint(window == vkp_shuffle(window, vkp_lane() ^ 1)));
        pending = alike < VKP_WORKGROUP_SIZE * 2 / 5;
        if (pending) {
            k_group_tile(tile, first, words);
        } else {
            K_EACH_ITEM(item) words[item] = VKP_AT(uint, k_source(words[item], 0, first + k_place(item)));
            K_EACH_ITEM(item) VKP_AT(uint, vkp_address(k_output, first, k_place(item))) = words[item];
        }
    } else {
        for (uint at = vkp_thread(); at < length; at += VKP_WORKGROUP_SIZE) {
            uint64_t source = k_source(k_index_at(first, at), 0, first + at);
            VKP_AT(uint, vkp_address(k_output, first, at)) = VKP_AT(uint, source);
        }
    }
    if (vkp_thread() == 0)
        VKP_AT(uint, vkp_address(k_pending, tile)) = uint(pending);
}
