#include "glsl/prelude.h"

#include "glsl/layout.h"

void vkpi_set_prelude(vkpi_inputs *inputs, const vkpi_profile *profile,
                      const vkpi_workgroup *workgroup) {
    uint32_t subgroup_size = vkpi_subgroup_size(profile, workgroup->size);
    vkpi_set_number(inputs, "workgroup_size", workgroup->size);
    vkpi_set_number(inputs, "subgroup_size", subgroup_size);
    vkpi_set_number(inputs, "subgroups", workgroup->size / subgroup_size);
    vkpi_set_number(inputs, "uses_subgroups", vkpi_uses_subgroups(profile, workgroup->size));
    vkpi_set_number(inputs, "shuffles_up",
                    vkpi_shuffles_up(profile, workgroup->shuffles_by_gap != 0));
    vkpi_set_number(inputs, "shared_words", workgroup->shared_words);
    vkpi_set_number(inputs, "collective_words", workgroup->collective_words);
    vkpi_set_number(inputs, "has_int64", vkpi_supports_type(profile, VKP_U64));
    vkpi_set_number(inputs, "isolates", vkpi_has_quirk(profile, VKPI_MAY_REORDER_WORKGROUPS));
    vkpi_set_number(inputs, "top_capacity", vkpi_top_capacity(profile->push_size));
}

uint32_t vkpi_shared_words_limit(const vkpi_profile *profile, uint32_t workgroup_size) {
    /* Only stages of the usual size have collectives on values of more than a word. */
    uint32_t words = workgroup_size == profile->policy.workgroup_size ? VKPI_MAX_STATE_WORDS : 1;
    uint32_t subgroup_totals = workgroup_size / vkpi_subgroup_size(profile, workgroup_size) * words;
    uint32_t emulated_lanes = vkpi_uses_subgroups(profile, workgroup_size) ? 0 : workgroup_size;
    return profile->max_shared_words - subgroup_totals - emulated_lanes;
}
