#include "lower/look_back.h"

#include "lower/operator.h"

/* A cache sector. Entries that share one slow each other's polls, and more room gains nothing. */
enum {
    ENTRY_ALIGNMENT = 32
};

vkp_result vkpi_end_look_back(vkpi_lowering *l, const vkpi_look_back *look_back) {
    const vkpi_policy *policy = l->policy;
    uint64_t tile = (uint64_t)policy->workgroup_size * look_back->items * look_back->rounds;
    uint64_t groups = vkpi_max(vkpi_divide_up(l->node->length, tile), 1);
    uint64_t entries = 0;
    for (uint64_t count = groups; count > 0; count /= policy->workgroup_size)
        entries += count;
    uint32_t entry_size = (uint32_t)vkpi_align(8 * look_back->state_words + 4, ENTRY_ALIGNMENT);
    vkpi_use_shared_words(l, 2 + look_back->state_words);
    vkpi_set_collectives(l, look_back->state_words, look_back->is_float_sum ? 2 : 1);
    vkpi_set_number(&l->inputs, "rounds", look_back->rounds);
    vkpi_set_number(&l->inputs, "is_float_sum", look_back->is_float_sum);
    vkpi_set_number(&l->inputs, "entry_size", entry_size);
    vkpi_set_number(&l->inputs, "entry_alignment", ENTRY_ALIGNMENT);
    vkpi_set_number(&l->inputs, "by_ticket", policy->scan_by_ticket && !vkpi_isolates(l));
    vkpi_set_number(&l->inputs, "spins", policy->scan_spins);
    vkpi_set_number(&l->inputs, "disorder", policy->scan_disorder);
    vkpi_pass_word(l, "k_groups", (uint32_t)groups);
    vkpi_pass_word(l, "k_in_place", l->node->in_place);
    /* One phase for each level of entries that is read, and one to scan. */
    vkpi_set_phases(l, vkpi_tree_height(groups, policy->workgroup_size) + 1);
    l->stage.is_light = groups == 1;
    l->stage.has_result = true;
    return vkpi_end_stage(l, groups, groups > 1 ? (ENTRY_ALIGNMENT + entries * entry_size) / 4 : 0);
}
