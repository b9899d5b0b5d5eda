// The third pass of parts/gather_tiles.glsl. Each workgroup takes a batch of tiles.
#include "parts/gather_tiles.glsl"

void k_restore_tile(const uint tile) {
    Position first = Position(tile) * K_TILE;
    uint words[K_ITEMS];
    uint slot_pairs[K_ITEMS / 2];
    K_EACH_ITEM {
        words[item] = K_OUTPUT_ITEM(first);
        if (item % 2 == 0)
            slot_pairs[item / 2] = VKP_AT(uint, k_slot_pair_address(tile, item));
    }
    barrier();
    K_EACH_ITEM vkp_shared[k_place(item)] = words[item];
    vkp_buffer_barrier();
    K_EACH_ITEM K_OUTPUT_ITEM(first) = vkp_shared[slot_pairs[item / 2] >> (item % 2 * 16) & 0xFFFFu];
}

void k_run(const uint batch) {
    for (uint pending = K_PENDING(batch); pending != 0; pending &= pending - 1)
        k_restore_tile(batch * K_BATCH + findLSB(pending));
}
