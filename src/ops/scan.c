#include "graph/combination.h"
#include "graph/fused_input.h"
#include "graph/segments.h"
#include "lower/scan_stage.h"
#include "ops/primitives.h"

enum {
    EXCLUSIVE = VKPI_FIRST_VARIANT
};

static vkp_result describe(vkpi_draft *draft, const vkp_scan_desc *desc) {
    const vkpi_port *input;
    const vkpi_port *output;
    const vkpi_port *total;
    const vkpi_port *init;
    VKPI_TRY(vkpi_refuse_positions(desc->op));
    VKPI_TRY(vkpi_bind_fused_input(draft,
                                   &(vkpi_fused_input){.input = &desc->input,
                                                       .flags = VKPI_IN_PLACE,
                                                       .fusion = &desc->fusion,
                                                       .count = &desc->count,
                                                       .length_of = &desc->output},
                                   &input));
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output",
                       VKPI_WRITES | VKPI_RECORDS | VKPI_IN_PLACE, draft->length, &output));
    VKPI_TRY(vkpi_bind(draft, VKPI_TOTAL, &desc->total, "total",
                       VKPI_WRITES | VKPI_RECORDS | VKPI_OPTIONAL, 1, &total));
    VKPI_TRY(vkpi_bind_segments(draft, &desc->segments, VKPI_LOCATES_SEGMENTS));
    VKPI_REQUIRE(!vkpi_is_given(total) || !vkpi_segments_are_given(&desc->segments),
                 VKP_ERROR_ARGUMENT, "segments have no total; reduce gives one for each");
    VKPI_TRY(
        vkpi_choose_operator(draft, desc->op, &desc->custom, &desc->accumulator, output->type));
    VKPI_REQUIRE(
        !vkpi_segments_are_given(&desc->segments) ||
            vkpi_struct_words(&draft->code.form) < VKPI_MAX_STATE_WORDS,
        VKP_ERROR_LIMIT,
        "with segments, the accumulator may have only %d scalars, counting 64-bit ones twice",
        VKPI_MAX_STATE_WORDS - 1);
    VKPI_TRY(vkpi_check_operator_input(draft, input));
    VKPI_TRY(vkpi_check_operator_output(draft, output));
    if (vkpi_is_given(total)) {
        VKPI_TRY(vkpi_require_same_type(total->type, "total", output->type, "output"));
        VKPI_TRY(vkpi_check_operator_output(draft, total));
    }
    VKPI_TRY(vkpi_bind_value(draft, VKPI_INIT, &desc->init, "init", VKPI_OPTIONAL, draft->op.type,
                             &init));
    VKPI_REQUIRE(!vkpi_is_given(init) || draft->op.type != 0, VKP_ERROR_ARGUMENT,
                 "a struct accumulator takes no init");
    draft->variant |= desc->exclusive ? EXCLUSIVE : 0;
    return VKP_OK;
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    vkpi_segmentation segments;
    vkpi_source source;
    VKPI_TRY(vkpi_lower_segmented_source(l, &segments, &source));
    l->traits.role = vkpi_has_plain_rows(&segments) ? VKPI_LEADS : VKPI_RUNS_ALONE;
    return vkpi_lower_scan_stage(l, &(vkpi_scan){.source = &source,
                                                 .output = vkpi_port_of(node, VKPI_OUTPUT),
                                                 .total = vkpi_port_of(node, VKPI_TOTAL),
                                                 .init = vkpi_port_of(node, VKPI_INIT),
                                                 .exclusive = (node->variant & EXCLUSIVE) != 0});
}

VKPI_DEFINE_PRIMITIVE(scan, describe, lower)
