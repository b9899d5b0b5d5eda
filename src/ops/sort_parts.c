#include "ops/sort_parts.h"

#include "lower/map_stage.h"

/* The wanted shape is halved until the teams' counters and the keys fit shared memory. */
vkpi_sort_shape vkpi_choose_sort_shape(const vkpi_lowering *l, const vkpi_sort *s,
                                       uint32_t family) {
    const vkpi_profile *profile = l->profile;
    const vkpi_policy *policy = l->policy;
    uint32_t key_words = vkpi_type_words(s->order.key);
    vkpi_sort_shape shape = {
        .family = family,
        .size = vkpi_min32(policy->sort_workgroup_size, profile->max_workgroup_size),
        .team = profile->uses_subgroups && profile->subgroup_size >= 32 ? 32 : 16};
    while (2 * VKPI_DIGITS + shape.size / shape.team * VKPI_DIGITS >
           vkpi_shared_words_limit(profile, shape.size))
        shape.size /= 2;
    uint32_t tile = vkpi_min32(policy->sort_tile, policy->sort_tile_words / key_words);
    shape.items = vkpi_min32(tile / shape.size, VKPI_MAX_SORT_ITEMS);
    while (2 * VKPI_DIGITS + shape.size * shape.items * key_words >
           vkpi_shared_words_limit(profile, shape.size))
        shape.items /= 2;
    shape.shared_words = 2 * VKPI_DIGITS + vkpi_max32(shape.size / shape.team * VKPI_DIGITS,
                                                      shape.size * shape.items * key_words);
    return shape;
}

void vkpi_begin_sort_stage(vkpi_lowering *l, const vkpi_sort *s, const char *name,
                           const vkpi_sort_shape *shape) {
    vkpi_begin_stage(l, name, shape->size);
    l->head.needs.family = shape->family;
    vkpi_use_shared_words(l, shape->shared_words);
    vkpi_set_type(&l->inputs, "ranked", s->order.key);
    vkpi_set_number(&l->inputs, "fan_in", VKPI_SORT_FAN_IN);
    vkpi_set_number(&l->inputs, "team", shape->team);
    vkpi_set_number(&l->inputs, "items", shape->items);
    vkpi_pass_word(l, "k_inversion", s->order.descending ? UINT32_MAX : 0);
}

void vkpi_set_sorted(vkpi_lowering *l, const vkpi_sort *s, const vkpi_port *values,
                     const vkpi_pairs *to) {
    vkpi_pass_view(l, "k_output", &to->keys);
    vkpi_set_number(&l->inputs, "has_values", vkpi_is_given(&to->values));
    if (vkpi_is_given(&to->values)) {
        vkpi_units units = vkpi_sort_units(l->profile, s->values, &s->output.values);
        vkpi_pass_view(l, "k_values", values);
        vkpi_pass_view(l, "k_output_values", &to->values);
        vkpi_set_units(l, &units);
    }
}

vkp_result vkpi_lower_plain_keys(vkpi_lowering *l, vkpi_source *source, vkp_type key,
                                 vkpi_port *mapped) {
    if (!vkpi_is_fused(source))
        return VKP_OK;
    *mapped = vkpi_take_scratch(l, key, source->length);
    VKPI_TRY(vkpi_lower_map_stage(l, source, mapped));
    *source = (vkpi_source){.length = source->length,
                            .count = source->count,
                            .input = mapped,
                            .indices = &vkpi_no_port,
                            .segments = source->segments};
    return VKP_OK;
}
