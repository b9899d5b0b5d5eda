// The first pass of parts/gather_tiles.glsl. A tile whose neighbouring indices mostly share a window
// reads well as it is, and is gathered at once. So is one that is short or has a bad index.
#input $index
#input $windows_per_thread  at most
#input k_windows
#input k_window_bits        the logarithm of a window's length
#input k_count
#include "parts/gather_source.glsl"
#include "parts/gather_tiles.glsl"
#include "parts/shared_sums.glsl"

// vkp_shared holds the tile, and then a word for each window.
#define K_WINDOW_WORD(window) vkp_shared[K_TILE + (window)]

// The loops over windows have a constant length. NVIDIA's driver would unroll others eightfold, and
// the registers for that would halve the workgroups on an SM.
void k_group_tile(const uint tile, const Position first, const uint indices[K_ITEMS]) {
    [[unroll]] for (uint turn = 0; turn < $windows_per_thread; turn++) {
        if (k_place(turn) < k_windows)
            K_WINDOW_WORD(k_place(turn)) = 0;
    }
    barrier();
    uint slot_pairs[K_ITEMS / 2];
    K_EACH_ITEM {
        uint rank = atomicAdd(K_WINDOW_WORD(indices[item] >> k_window_bits), 1u);
        slot_pairs[item / 2] = item % 2 == 0 ? rank : slot_pairs[item / 2] | rank << 16;
    }
    barrier();
    k_scan_shared(K_TILE, k_windows);
    barrier();
    [[unroll]] for (uint turn = 0; turn < $windows_per_thread; turn++) {
        uint window = k_place(turn);
        if (window < k_windows) {
            uint end = window + 1 < k_windows ? K_WINDOW_WORD(window + 1) : K_TILE;
            VKP_AT(uint, k_run_address(window, tile)) = K_WINDOW_WORD(window) | end << 16;
        }
    }
    K_EACH_ITEM {
        slot_pairs[item / 2] += K_WINDOW_WORD(indices[item] >> k_window_bits) << (item % 2 * 16);
        vkp_shared[slot_pairs[item / 2] >> (item % 2 * 16) & 0xFFFFu] = indices[item];
        if (item % 2 == 1)
            VKP_AT(uint, k_slot_pair_address(tile, item)) = slot_pairs[item / 2];
    }
    barrier();
    K_EACH_ITEM K_OUTPUT_ITEM(first) = vkp_shared[k_place(item)];
}

void k_load_indices(const uint tile, out $index indices[K_ITEMS]) {
    Position mine = Position(tile) * K_TILE + vkp_thread();
    K_EACH_ITEM indices[item] = VKP_AT($index, vkp_element_after(k_indices, mine, item * VKP_WORKGROUP_SIZE));
}

void k_gather_one_by_one(const Position first) {
    uint length = vkp_tile_length(k_count, first, K_TILE);
    for (uint at = vkp_thread(); at < length; at += VKP_WORKGROUP_SIZE)
        K_OUTPUT_WORD(first, at) = VKP_AT(uint, k_source(k_index_at(first, at), 0, first + at));
}

// Returns whether the tile is left to the other passes.
bool k_take_whole_tile(const uint tile, uint words[K_ITEMS]) {
    Position first = Position(tile) * K_TILE;
    uint highest = 0;
    K_EACH_ITEM highest = max(highest, words[item]);
    uint window = words[0] >> k_window_bits;
    bool alike = window == VKP_SHUFFLE_XOR(window, 1u);
    // The low half counts the threads whose neighbour is alike, and the high half the bad indices.
    uint votes = vkp_workgroup_add(uint(alike) | uint(highest >= k_input.count) << 16);
    bool pending = votes < VKP_WORKGROUP_SIZE * 2 / 5;
    if (pending) {
        k_group_tile(tile, first, words);
    } else if (votes >> 16 == 0) {
        K_EACH_ITEM words[item] = VKP_AT(uint, vkp_element(k_input, words[item]));
        K_EACH_ITEM K_OUTPUT_ITEM(first) = words[item];
    } else {
        k_gather_one_by_one(first);
    }
    return pending;
}

// Each tile's indices are loaded while the tile before is at work.
void k_run(const uint batch) {
    uint tile = batch * K_BATCH;
    uint end = min(tile + K_BATCH, k_tiles);
    uint whole_end = min(end, uint(k_count / K_TILE));
    uint pending = 0;
    if (tile < whole_end) {
        $index ahead[K_ITEMS];
        k_load_indices(tile, ahead);
        do {
            // An index that is too large for a word stays too large for the table. Narrowing the
            // indices any sooner would wait for their loads.
            uint indices[K_ITEMS];
            K_EACH_ITEM indices[item] = uint(min(Position(ahead[item]), Position(0xFFFFFFFFu)));
            if (tile + 1 < whole_end)
                k_load_indices(tile + 1, ahead);
            pending |= uint(k_take_whole_tile(tile, indices)) << tile % K_BATCH;
        } while (++tile < whole_end);
    }
    for (; tile < end; tile++)
        k_gather_one_by_one(Position(tile) * K_TILE);
    if (vkp_thread() == 0)
        K_PENDING(batch) = pending;
}
