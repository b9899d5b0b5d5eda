#include "base/views.h"
#include "graph/fused_input.h"
#include "lower/select_stage.h"
#include "lower/units.h"
#include "ops/primitives.h"

static vkp_result bind_input(vkpi_draft *draft, const vkp_select_desc *desc,
                             const vkpi_port **input) {
    bool has_flags = vkpi_view_is_given(&desc->flags);
    VKPI_REQUIRE(has_flags != (desc->where != NULL), VKP_ERROR_ARGUMENT,
                 "give exactly one of flags and where");
    uint32_t flags =
        (has_flags ? VKPI_RECORDS : 0) | (vkpi_view_is_given(&desc->output) ? 0 : VKPI_OPTIONAL);
    VKPI_TRY(vkpi_bind_fused_input(draft,
                                   &(vkpi_fused_input){.input = &desc->input,
                                                       .flags = flags,
                                                       .fusion = &desc->fusion,
                                                       .count = &desc->count,
                                                       .length_of = &desc->flags,
                                                       .where = desc->where},
                                   input));
    const vkpi_port *flags_port;
    return vkpi_bind(draft, VKPI_OPERAND, &desc->flags, "flags",
                     VKPI_OPTIONAL | VKPI_INDEX_TYPE | VKPI_EXACT | VKPI_BY_ELEMENT, draft->length,
                     &flags_port);
}

/* The ports of the output and the positions both get the capacity as their length. */
static vkp_result bind_outputs(vkpi_draft *draft, const vkp_select_desc *desc,
                               const vkpi_port **output) {
    uint64_t length = draft->length;
    bool has_output = vkpi_view_is_given(&desc->output);
    bool has_positions = vkpi_view_is_given(&desc->positions);
    VKPI_REQUIRE(has_output || !desc->fusion.map, VKP_ERROR_ARGUMENT, "a map needs output");
    VKPI_REQUIRE(has_output || has_positions, VKP_ERROR_ARGUMENT, "give output, positions or both");
    uint64_t capacity =
        vkpi_lower_capacity(vkpi_lower_capacity(length, &desc->output, 0), &desc->positions, 0);
    if (capacity < length)
        vkpi_may_fault_below(draft, capacity);
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output",
                       VKPI_WRITES | VKPI_OPTIONAL | VKPI_RECORDS, capacity, output));
    VKPI_TRY(vkpi_bind_positions(draft, VKPI_POSITIONS, &desc->positions, "positions", capacity,
                                 length));
    VKPI_TRY(vkpi_bind_positions(draft, VKPI_TOTAL, &desc->selected, "selected", 1, capacity));
    return vkpi_bind_positions(draft, VKPI_CHOSEN, &desc->chosen, "chosen", 1, length);
}

static vkp_result describe(vkpi_draft *draft, const vkp_select_desc *desc) {
    const vkpi_port *input;
    const vkpi_port *output;
    VKPI_TRY(bind_input(draft, desc, &input));
    VKPI_TRY(bind_outputs(draft, desc, &output));
    VKPI_TRY(vkpi_check_moved(draft, input, output));
    return vkpi_require_movable(draft, input, output);
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    vkpi_selection selection = {.output = vkpi_port_of(node, VKPI_OUTPUT),
                                .positions = vkpi_port_of(node, VKPI_POSITIONS),
                                .selected = vkpi_port_of(node, VKPI_TOTAL),
                                .chosen = vkpi_port_of(node, VKPI_CHOSEN)};
    selection.capacity = vkpi_max(selection.output->count, selection.positions->count);
    if (!vkpi_type_is_record(vkpi_port_of(node, VKPI_INPUT)->type))
        l->traits.role = VKPI_LEADS;
    return vkpi_lower_select_stage(l, &selection);
}

VKPI_DEFINE_PRIMITIVE(select, describe, lower)
