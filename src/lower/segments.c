#include "lower/segments.h"

enum {
    ELEMENTS_OF_AN_ENTRY = 32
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
    if (vkpi_is_given(s->offsets))
        vkpi_pass_address(l, "k_directory", &s->directory);
}

vkp_result vkpi_lower_directory(vkpi_lowering *l, vkpi_segmentation *s, uint64_t length,
                                const vkpi_port *count) {
    if (!vkpi_is_given(s->offsets))
        return VKP_OK;
    uint64_t entries = vkpi_divide_up(length, ELEMENTS_OF_AN_ENTRY);
    uint64_t checked = s->is_trusted ? 0 : s->shape.count;
    s->directory = vkpi_take_scratch(l, VKP_VECTOR(VKP_U32, 2), vkpi_max(entries, 1));
    vkpi_begin_stage(l, "segment_directory", l->policy->workgroup_size);
    vkpi_pass_count(l, length, count);
    vkpi_set_locating(l, s);
    vkpi_set_number(&l->inputs, "checks", !s->is_trusted);
    /* An entry may take a search for each of its elements, and a driver may cap loops. */
    uint32_t steps = (uint32_t)vkpi_divide_up(l->policy->batches_per_tile, 2);
    return vkpi_end_light_stage(l, l->policy->workgroup_size * steps, vkpi_max(entries, checked));
}
