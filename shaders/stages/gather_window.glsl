// Pass 2: replaces indices by their records, window after window. Workgroups start roughly in
// order, so the few windows in use stay in the cache; any other order is only slower. A team of
// threads takes the runs of k_batches batches of tiles.
#include "parts/gather_tiles.glsl"

void k_look_up(uint window, uint first_tile, uint pending) {
    uint runs[K_BATCH];
    uint longest = 0;
    VKP_UNROLL(K_BATCH, t, {
        runs[t] = 0;
        if ((pending & 1u << t) != 0)
            runs[t] = VKP_AT(uint, k_run_address(window, first_tile + t));
    })
    VKP_UNROLL(K_BATCH, t, longest = max(longest, (runs[t] >> 16) - (runs[t] & 0xFFFFu)))

    uint64_t first = uint64_t(first_tile) * K_TILE;
    uint team = 1u << k_team_bits;
    for (uint step = vkp_thread() & (team - 1); step < longest; step += team) {
        uint words[K_BATCH];
#define K_EACH_SLOT(statement) \
    VKP_UNROLL(K_BATCH, t, if ((runs[t] & 0xFFFFu) + step < runs[t] >> 16) statement)
#define K_SLOT K_OUTPUT_WORD(first, t * K_TILE + (runs[t] & 0xFFFFu) + step)
        K_EACH_SLOT(words[t] = K_SLOT)
        K_EACH_SLOT(words[t] = VKP_AT(uint, vkp_address(k_input, 0ul, words[t])))
        K_EACH_SLOT(K_SLOT = words[t])
    }
}

void k_run(uint group) {
    uint thread_in_window = group % k_groups_per_window * VKP_WORKGROUP_SIZE + vkp_thread();
    uint batch = (thread_in_window >> k_team_bits) * k_batches;
    uint batches = vkp_tile_length(k_pending.count, batch, k_batches);
    uint pending = 0;
    VKP_UNROLL(K_MAX_BATCHES, b, if (b < batches) pending |= K_PENDING(batch + b) << b * K_BATCH)
    for (; pending != 0; pending >>= K_BATCH, batch++)
        k_look_up(group / k_groups_per_window, batch * K_BATCH, pending);
}
