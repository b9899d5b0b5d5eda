#include "ops/look_back.h"

/* A cache sector. Entries that share one slow each other's polls; more room gains nothing. */
enum {
    ENTRY_ALIGNMENT = 32
};

vkp_result vkpi_end_look_back(vkpi_lowering *l, const vkpi_look_back *look_back) {
    const vkpi_policy *policy = l->policy;
    uint64_t tile = (uint64_t)policy->workgroup_size * look_back->items * look_back->rounds;
    uint64_t groups = vkpi_max(vkpi_divide_up(look_back->length, tile), 1);
    uint64_t entries = 0;
    for (uint64_t count = groups; count > 0; count /= policy->workgroup_size)
        entries += count;
    uint32_t entry_size = (uint32_t)vkpi_align(8 * look_back->state_words + 4, ENTRY_ALIGNMENT);
    l->recipe.needs.shared_words = 2;
    VKPI_LINE(l, "#define K_ENTRY_SIZE $u0\n#define K_ENTRY_ALIGNMENT $u1\n", NULL, entry_size,
              ENTRY_ALIGNMENT);
    vkpi_define(l, "K_TILES_BY_TICKET", policy->scan_by_ticket);
    vkpi_pass_u32(l, "k_groups", (uint32_t)groups);
    vkpi_pass_u32(l, "k_in_place", l->in_place);
    VKPI_LINE(l, "#define K_ROUNDS $u0\n#define K_SPINS $u1\n#define K_DISORDER $u2\n$n",
              look_back->include, look_back->rounds, policy->scan_spins, policy->scan_disorder);
    return vkpi_end_stage(l, groups, groups > 1 ? (ENTRY_ALIGNMENT + entries * entry_size) / 4 : 0);
}
