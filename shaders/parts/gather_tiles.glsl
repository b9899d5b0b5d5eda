// The three-pass gather of 4-byte records from a table that is far larger than the cache. The first
// pass groups each tile's indices by the window of the table that they point into. The second looks
// them up, window after window. The third puts each tile back in order. Between the passes, the
// output holds first the grouped indices and then the records. It has no gaps.
#input $tile      indices
#input $items     of a tile, for each thread
#input $batch     tiles
#input k_tiles
#input k_output
#input k_pending  for each batch, a bit for each tile that the first pass left to the others
#input k_runs     for each window and each tile, the slots that point into it, as begin | end << 16
#input k_slots    each position's slot in its tile, in 16 bits
#define K_TILE $tile
#define K_ITEMS $items
#define K_BATCH $batch
#define K_EACH_ITEM [[unroll]] for (uint item = 0; item < K_ITEMS; item++)

#define K_OUTPUT_WORD(first, at) VKP_AT(uint, vkp_skip(vkp_skip(k_output.address, first, 4), at, 4))
#define K_OUTPUT_ITEM(first) VKP_AT(uint, vkp_advance(vkp_skip(k_output.address, first + vkp_thread(), 4), 4 * item * VKP_WORKGROUP_SIZE))
#define K_PENDING(batch) VKP_AT(uint, vkp_element(k_pending, batch))

uint k_place(const uint item) { return item * VKP_WORKGROUP_SIZE + vkp_thread(); }

Address k_run_address(const uint window, const uint tile) {
    return vkp_skip(k_runs.address, Position(window) * k_tiles + tile, 4);
}

// The word that holds the slots of an even item and of the item after it.
Address k_slot_pair_address(const uint tile, const uint item) {
    Address first = vkp_advance(vkp_skip(k_slots.address, tile, 2 * K_TILE), 4 * vkp_thread());
    return vkp_advance(first, 4 * (item / 2) * VKP_WORKGROUP_SIZE);
}
