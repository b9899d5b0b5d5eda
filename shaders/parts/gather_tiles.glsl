// The three-pass gather of 4-byte records from a table far larger than the cache. The passes share
// the output, which first holds indices, and three arrays in scratch:
//   k_pending  for each batch of K_BATCH tiles, a bit for each that the first pass left undone
//   k_runs     for each window of the table and each tile, the slots that point into it, as
//              begin | end << 16
//   k_slots    each position's 16-bit slot in its tile
#define K_EACH_ITEM(statement) VKP_UNROLL(K_ITEMS, item, statement)

uint k_place(uint item) { return item * VKP_WORKGROUP_SIZE + vkp_thread(); }

// The output is packed.
#define K_OUTPUT_WORD(first, at) VKP_AT(uint, k_output.address + 4 * first + 4 * uint64_t(at))
#define K_OUTPUT_ITEM(first) \
    VKP_AT(uint, k_output.address + 4 * (first + vkp_thread()) + 4 * item * VKP_WORKGROUP_SIZE)

#define K_PENDING(batch) VKP_AT(uint, vkp_address(k_pending, batch))

uint64_t k_run_address(uint window, uint tile) {
    return k_runs.address + 4 * (uint64_t(window) * k_tiles + tile);
}

uint64_t k_slot_pair_address(uint tile, uint item) {
    return k_slots.address + 2 * uint64_t(tile) * K_TILE + 4 * vkp_thread() +
           4 * (item / 2) * VKP_WORKGROUP_SIZE;
}
