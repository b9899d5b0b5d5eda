// The second pass of parts/gather_tiles.glsl. Workgroups start roughly in order, so the few windows
// that are in use stay in the cache. Any other order is only slower.
#input $most_batches
#input k_batches            that a team of threads looks up in one window
#input k_team_bits          the logarithm of a team's size
#input k_groups_per_window
#input k_input
#include "parts/gather_tiles.glsl"

#define K_EACH_TILE [[unroll]] for (uint t = 0; t < K_BATCH; t++)

// These speak of slot `step` in the run of tile t.
#define K_HAS_SLOT ((runs[t] & 0xFFFFu) + step < runs[t] >> 16)
#define K_SLOT K_OUTPUT_WORD(first, t * K_TILE + (runs[t] & 0xFFFFu) + step)

void k_look_up(const uint window, const uint first_tile, const uint pending) {
    uint runs[K_BATCH];
    uint longest = 0;
    K_EACH_TILE {
        runs[t] = 0;
        if ((pending & 1u << t) != 0)
            runs[t] = VKP_AT(uint, k_run_address(window, first_tile + t));
    }
    K_EACH_TILE longest = max(longest, (runs[t] >> 16) - (runs[t] & 0xFFFFu));

    Position first = Position(first_tile) * K_TILE;
    uint team = 1u << k_team_bits;
    for (uint step = vkp_thread() & (team - 1); step < longest; step += team) {
        uint words[K_BATCH];
        K_EACH_TILE if (K_HAS_SLOT) words[t] = K_SLOT;
        K_EACH_TILE if (K_HAS_SLOT) words[t] = VKP_AT(uint, vkp_element(k_input, words[t]));
        K_EACH_TILE if (K_HAS_SLOT) K_SLOT = words[t];
    }
}

void k_run(const uint group) {
    uint thread_in_window = group % k_groups_per_window * VKP_WORKGROUP_SIZE + vkp_thread();
    uint batch = (thread_in_window >> k_team_bits) * k_batches;
    uint batches = vkp_tile_length(k_pending.count, batch, k_batches);
    uint pending = 0;
    [[unroll]] for (uint b = 0; b < $most_batches; b++) {
        if (b < batches)
            pending |= K_PENDING(batch + b) << b * K_BATCH;
    }
    for (; pending != 0; pending >>= K_BATCH, batch++)
        k_look_up(group / k_groups_per_window, batch * K_BATCH, pending);
}
