#include "base/views.h"
#include "graph/combination.h"
#include "graph/fused_input.h"
#include "graph/segments.h"
#include "lower/reduce_stage.h"
#include "ops/primitives.h"

static vkp_result bind_positions(vkpi_draft *draft, const vkp_reduce_desc *desc) {
    const vkpi_port *positions;
    VKPI_TRY(vkpi_bind(draft, VKPI_POSITIONS, &desc->positions, "positions",
                       VKPI_WRITES | VKPI_WIDE, draft->segments.count, &positions));
    VKPI_REQUIRE(vkpi_op_finds_position(desc->op), VKP_ERROR_ARGUMENT,
                 "only argmin and argmax have positions");
    VKPI_REQUIRE(vkp_type_components(positions->type) == vkp_type_components(draft->op.type),
                 VKP_ERROR_TYPE, "positions is %s, but needs the components of %s",
                 vkp_type_name(positions->type), vkp_type_name(draft->op.type));
    return vkpi_require_positions(positions, "positions", draft->length);
}

static vkp_result describe(vkpi_draft *draft, const vkp_reduce_desc *desc) {
    const vkpi_port *input;
    const vkpi_port *output;
    bool has_positions = vkpi_view_is_given(&desc->positions);
    VKPI_TRY(vkpi_bind_fused_input(
        draft,
        &(vkpi_fused_input){.input = &desc->input, .fusion = &desc->fusion, .count = &desc->count},
        &input));
    VKPI_TRY(vkpi_bind_segments(draft, &desc->segments, VKPI_FOLDS_SEGMENTS));
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output",
                       VKPI_WRITES | VKPI_RECORDS | (has_positions ? VKPI_OPTIONAL : 0),
                       draft->segments.count, &output));
    bool has_output = vkpi_is_given(output);
    VKPI_REQUIRE(has_output || !desc->fusion.map || desc->accumulator.type != 0, VKP_ERROR_TYPE,
                 "a map needs output or accumulator.type to give its type");
    VKPI_REQUIRE(has_output || !desc->accumulator.finish, VKP_ERROR_ARGUMENT,
                 "finish needs output");
    VKPI_TRY(vkpi_choose_operator(draft, desc->op, &desc->custom, &desc->accumulator,
                                  has_output ? output->type : input->type));
    VKPI_TRY(vkpi_check_operator_input(draft, input));
    if (has_output)
        VKPI_TRY(vkpi_check_operator_output(draft, output));
    return has_positions ? bind_positions(draft, desc) : VKP_OK;
}

VKPI_DEFINE_PRIMITIVE(reduce, describe, vkpi_lower_reduce_stage)
