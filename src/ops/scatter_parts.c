#include "ops/scatter_parts.h"

#include "lower/map_stage.h"

vkp_result vkpi_end_visiting(vkpi_lowering *l, const vkpi_port *output, uint32_t steps,
                             uint32_t depth) {
    vkpi_scatter_settings settings;
    VKPI_READ_SETTINGS(l->node, settings);
    vkpi_set_optional_view(l, "target", "k_targets", vkpi_port_of(l->node, VKPI_TARGETS));
    vkpi_pass_view(l, "k_output", output);
    vkpi_pass_word(l, "k_reports", settings.reports);
    vkpi_set_number(&l->inputs, "has_rows", settings.width != 0);
    if (settings.width != 0)
        vkpi_pass_word(l, "k_width", settings.width);
    vkpi_set_number(&l->inputs, "depth", depth);
    /* The estimate for the node knows only of indices that are in a view. */
    if (vkpi_code_text(l->node->code, VKPI_INDEX))
        l->traffic = vkpi_traffic_of(l->node) + l->node->length * VKPI_RANDOM_ACCESS_SIZE;
    return vkpi_end_light_stage(l, l->policy->workgroup_size * VKPI_SCATTER_DEPTH * steps,
                                l->node->length);
}

vkp_result vkpi_lower_filling(vkpi_lowering *l, const vkpi_port *cells, uint64_t number) {
    vkpi_source source = vkpi_source_of_view(&vkpi_no_port, cells->count);
    vkpi_begin_map_stage(l);
    vkpi_pass_constant(l, "k_constant", vkp_type_scalar(cells->type), &number);
    return vkpi_end_map_stage(l, &source, cells, "constant");
}
