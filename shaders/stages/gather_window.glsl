// Pass 2: replaces indices by their records, window after window. Workgroups start roughly in
// order, so the few windows in use stay in the cache; any other order is only slower. A team of
// threads takes the runs of K_DEPTH tiles.
#include "parts/gather_tiles.glsl"

void k_run(uint group) {
    uint team = 1u << k_team_bits;
    uint window = group / k_groups_per_window;
    uint thread_in_window = group % k_groups_per_window * VKP_WORKGROUP_SIZE + vkp_thread();
    uint first_tile = (thread_in_window >> k_team_bits) * K_DEPTH;
    uint runs[K_DEPTH];
    VKP_UNROLL(K_DEPTH, d, {
        runs[d] = first_tile + d < k_pending.count
                      ? VKP_AT(uint, vkp_address(k_pending, first_tile + d)) : 0u;
    })
    VKP_UNROLL(K_DEPTH, d, {
        if (runs[d] != 0)
            runs[d] = VKP_AT(uint, k_run_address(window, first_tile + d));
    })
    uint longest = 0;
    VKP_UNROLL(K_DEPTH, d, longest = max(longest, (runs[d] >> 16) - (runs[d] & 0xFFFFu)))

    uint64_t first = uint64_t(first_tile) * K_TILE;
    for (uint step = vkp_thread() & (team - 1); step < longest; step += team) {
        uint words[K_DEPTH];
#define K_EACH_SLOT(statement) \
    VKP_UNROLL(K_DEPTH, d, if ((runs[d] & 0xFFFFu) + step < runs[d] >> 16) statement)
#define K_SLOT K_OUTPUT_WORD(first, d * K_TILE + (runs[d] & 0xFFFFu) + step)
        K_EACH_SLOT(words[d] = K_SLOT)
        K_EACH_SLOT(words[d] = VKP_AT(uint, vkp_address(k_input, 0ul, words[d])))
        K_EACH_SLOT(K_SLOT = words[d])
    }
}
