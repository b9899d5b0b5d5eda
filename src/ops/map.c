#include "graph/fused_input.h"
#include "graph/segments.h"
#include "lower/map_stage.h"
#include "ops/primitives.h"

static vkp_result describe(vkpi_draft *draft, const vkp_map_desc *desc) {
    const vkpi_port *input;
    const vkpi_port *output;
    VKPI_TRY(vkpi_bind_fused_input(draft,
                                   &(vkpi_fused_input){.input = &desc->input,
                                                       .flags = VKPI_IN_PLACE,
                                                       .fusion = &desc->fusion,
                                                       .count = &desc->count,
                                                       .length_of = &desc->output},
                                   &input));
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output",
                       VKPI_WRITES | VKPI_IN_PLACE | VKPI_BY_ELEMENT, draft->length, &output));
    VKPI_REQUIRE(desc->fusion.map ||
                     vkp_type_components(input->type) == vkp_type_components(output->type),
                 VKP_ERROR_TYPE, "input is %s and output is %s: their components differ",
                 vkp_type_name(input->type), vkp_type_name(output->type));
    draft->code.form.mapped = output->type;
    return vkpi_bind_segments(draft, &desc->segments, VKPI_LOCATES_SEGMENTS);
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    vkpi_segmentation segments;
    vkpi_source source;
    VKPI_TRY(vkpi_lower_segmented_source(l, &segments, &source));
    l->traits.role = vkpi_has_plain_rows(&segments) ? VKPI_PRODUCES : VKPI_RUNS_ALONE;
    return vkpi_lower_map_stage(l, &source, vkpi_port_of(node, VKPI_OUTPUT));
}

VKPI_DEFINE_PRIMITIVE(map, describe, lower)
