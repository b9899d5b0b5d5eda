#include "base/views.h"
#include "merge/entry.h"
#include "ops/reduction.h"

static vkp_result bind_positions(vkpi_lowering *l, const vkp_reduce_desc *desc,
                                 vkpi_reduction *reduction) {
    vkpi_span *positions = &reduction->positions;
    VKPI_TRY(vkpi_bind(l, &desc->positions, "positions", VKPI_WRITES | VKPI_WIDE,
                       reduction->segments.count, positions));
    VKPI_REQUIRE(vkpi_op_finds_position(desc->op), VKP_ERROR_ARGUMENT,
                 "only argmin and argmax have positions");
    VKPI_REQUIRE(vkp_type_components(positions->type) == vkp_type_components(reduction->op->type),
                 VKP_ERROR_TYPE, "positions is %s, but needs the components of %s",
                 vkp_type_name(positions->type), vkp_type_name(reduction->op->type));
    return vkpi_require_positions(positions, "positions", reduction->source->count.most);
}

static vkp_result lower_reduce(vkpi_lowering *l, const vkp_reduce_desc *desc) {
    vkpi_source source;
    vkpi_operator op;
    vkpi_reduction reduction = {.source = &source, .op = &op};
    bool has_positions = vkpi_view_is_given(&desc->positions);
    VKPI_TRY(vkpi_bind_source(
        l,
        &(vkpi_source_desc){
            .input = &desc->input, .role = "input", .fusion = &desc->fusion, .count = &desc->count},
        &source));
    VKPI_TRY(vkpi_bind_segments(l, &desc->segments, source.count.most, &reduction.segments));
    VKPI_TRY(vkpi_bind(l, &desc->output, "output",
                       VKPI_WRITES | VKPI_RECORDS | (has_positions ? VKPI_OPTIONAL : 0),
                       reduction.segments.count, &reduction.output));
    VKPI_REQUIRE(reduction.output.type != 0 || !desc->fusion.map || desc->accumulator.type != 0,
                 VKP_ERROR_TYPE, "a map needs output or accumulator.type to give its type");
    VKPI_REQUIRE(reduction.output.type != 0 || !desc->accumulator.finish, VKP_ERROR_ARGUMENT,
                 "finish needs output");
    vkp_type natural = reduction.output.type != 0 ? reduction.output.type : source.input.type;
    VKPI_TRY(vkpi_choose_operator(l, desc->op, &desc->custom, &desc->accumulator, natural, &op));
    VKPI_TRY(vkpi_check_operator_input(&op, &source));
    if (reduction.output.type != 0)
        VKPI_TRY(vkpi_check_operator_output(&op, &reduction.output));
    if (has_positions)
        VKPI_TRY(bind_positions(l, desc, &reduction));
    return vkpi_lower_reduction(l, &reduction);
}

VKPI_DEFINE_PRIMITIVE(reduce, lower_reduce)
