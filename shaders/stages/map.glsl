// output[i] = the source's value i, in whole batches where all views are aligned.

void k_run(uint group) {
    const uint step = VKP_WORKGROUP_SIZE * K_PACK;
    uint64_t first = uint64_t(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    bool aligned = k_is_aligned(0ul) && k_output_is_aligned();
    uint done = 0;
    [[dont_unroll]] for (; aligned && done + K_BATCH * step <= length; done += K_BATCH * step) {
        uint64_t mine = first + (done + vkp_thread() * K_PACK);
        k_fetch(mine, step, false);
        VKP_UNROLL(K_BATCH, pack, {
            K_VALUE values[K_PACK];
            VKP_UNROLL(K_PACK, item, {
                values[item] = k_fetched_value(pack, item, mine + (pack * step + item));
            })
            k_store_pack(mine + pack * step, values);
        })
    }
    for (uint at = done + vkp_thread(); at < length; at += VKP_WORKGROUP_SIZE)
        k_store(k_output, first + at, k_value_at(first, at));
}
