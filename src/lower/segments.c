#include "lower/segments.h"

enum {
    ELEMENTS_OF_AN_ENTRY = 32,
    CHECKS_OF_AN_ENTRY = 8 /* a thread checks this many offsets for each entry that it makes */
};

vkpi_segmentation vkpi_segmentation_of(const vkpi_node *node) {
    vkpi_segmentation s = {.shape = vkpi_segments_of(node),
                           .length = node->length,
                           .offsets = vkpi_port_of(node, VKPI_OFFSETS),
                           .count = vkpi_port_of(node, VKPI_SEGMENT_COUNT)};
    if (!(node->variant & VKPI_HAS_SEGMENTS))
        s.shape.width = s.shape.pitch = vkpi_max(node->length, 1);
    return s;
}

void vkpi_set_segments(vkpi_lowering *l, const vkpi_segmentation *s) {
    vkpi_set_type(&l->inputs, "offsets", s->offsets->type);
    vkpi_pass_position(l, "k_capacity", s->length);
    vkpi_pass_named_count(l, "k_segments", s->shape.count, s->count);
    if (vkpi_is_given(s->offsets)) {
        vkpi_pass_view(l, "k_offsets", s->offsets);
    } else {
        vkpi_pass_position(l, "k_width", s->shape.width);
        vkpi_pass_position(l, "k_pitch", s->shape.pitch);
    }
}

void vkpi_set_locating(vkpi_lowering *l, const vkpi_segmentation *s) {
    vkpi_set_segments(l, s);
    if (vkpi_is_given(s->offsets)) {
        vkpi_pass_address(l, "k_directory", &s->directory);
        return;
    }
    /* Multiplying by this, as Granlund and Montgomery do, divides any number below 2^31 exactly. */
    uint64_t width = s->shape.width;
    uint32_t shift = vkpi_log2(vkpi_ceiling_power(width));
    uint32_t starts = 0;
    for (uint64_t bit = 0; bit < 32; bit += width)
        starts |= UINT32_C(1) << bit;
    vkpi_pass_word(l, "k_reciprocal", (uint32_t)vkpi_divide_up(UINT64_C(1) << (31 + shift), width));
    vkpi_pass_word(l, "k_reciprocal_shift", shift);
    vkpi_pass_word(l, "k_row_starts", starts);
}

vkp_result vkpi_lower_directory(vkpi_lowering *l, vkpi_segmentation *s, uint64_t length,
                                const vkpi_port *count) {
    if (!vkpi_is_given(s->offsets))
        return VKP_OK;
    uint64_t entries = vkpi_divide_up(length, ELEMENTS_OF_AN_ENTRY);
    uint64_t checked = s->is_trusted ? 0 : vkpi_divide_up(s->shape.count, CHECKS_OF_AN_ENTRY);
    s->directory = vkpi_take_scratch(l, VKP_VECTOR(VKP_U32, 2), vkpi_max(entries, 1));
    vkpi_begin_stage(l, "segment_directory", l->policy->workgroup_size);
    vkpi_pass_count(l, length, count);
    vkpi_set_locating(l, s);
    l->head.needs.family = VKPI_LOOKUPS;
    vkpi_use_shared_words(l, 2 * l->policy->workgroup_size);
    vkpi_set_number(&l->inputs, "checks", s->is_trusted ? 0 : CHECKS_OF_AN_ENTRY);
    /* An entry may take a search for each of its elements, and a driver may cap loops. */
    uint32_t steps = (uint32_t)vkpi_divide_up(l->policy->batches_per_tile, 2);
    return vkpi_end_light_stage(l, l->policy->workgroup_size * steps, vkpi_max(entries, checked));
}
