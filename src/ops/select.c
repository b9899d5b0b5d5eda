#include "base/views.h"
#include "graph/fused_input.h"
#include "lower/look_back.h"
#include "lower/pass.h"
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
    uint64_t capacity = vkpi_min(length, vkpi_min(has_output ? desc->output.count : length,
                                                  has_positions ? desc->positions.count : length));
    if (capacity < length)
        vkpi_may_fault_below(draft, capacity);
    const uint32_t integer = VKPI_WRITES | VKPI_OPTIONAL | VKPI_SCALAR | VKPI_WIDE;
    const vkpi_port *positions;
    const vkpi_port *selected;
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output",
                       VKPI_WRITES | VKPI_OPTIONAL | VKPI_RECORDS, capacity, output));
    VKPI_TRY(vkpi_bind(draft, VKPI_POSITIONS, &desc->positions, "positions", integer, capacity,
                       &positions));
    VKPI_TRY(vkpi_require_positions(positions, "positions", length));
    VKPI_TRY(vkpi_bind(draft, VKPI_TOTAL, &desc->selected, "selected", integer, 1, &selected));
    return vkpi_require_positions(selected, "selected", capacity);
}

static vkp_result describe(vkpi_draft *draft, const vkp_select_desc *desc) {
    const vkpi_port *input;
    const vkpi_port *output;
    VKPI_TRY(bind_input(draft, desc, &input));
    VKPI_TRY(bind_outputs(draft, desc, &output));
    VKPI_TRY(vkpi_check_moved(draft, input, output));
    return vkpi_type_is_record(output->type)
               ? vkpi_require_copyable(draft, vkpi_units_between(draft->profile, input, output))
               : VKP_OK;
}

/* A thread takes as many elements as the policy's words hold, in fours. */
static uint32_t choose_items(const vkpi_lowering *l, const vkpi_source *source) {
    bool holds_input = vkpi_is_given(source->input) && !vkpi_type_is_record(source->input->type);
    uint32_t words = holds_input ? vkpi_type_words(source->input->type) : 0;
    for (uint32_t i = 0; i < source->operand_count; i++)
        words += vkpi_type_words(source->operands[i]->type);
    uint32_t items = l->policy->select_words / vkpi_max32(words, 1);
    if (l->feed)
        items = vkpi_min32(items, l->policy->select_loaded_words /
                                      vkpi_max32(vkpi_loaded_size(l->feed) / 4, 1));
    return 4 * vkpi_max32(items / 4, 1);
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    const vkpi_port *output = vkpi_port_of(node, VKPI_OUTPUT);
    const vkpi_port *positions = vkpi_port_of(node, VKPI_POSITIONS);
    vkpi_port selected = *vkpi_port_of(node, VKPI_TOTAL);
    selected.stride = vkp_type_size(selected.type);
    vkpi_source source = vkpi_source_of_node(node);
    bool has_where = vkpi_code_text(node->code, VKPI_WHERE) != NULL;
    uint32_t items = choose_items(l, &source);

    if (!vkpi_type_is_record(source.input->type))
        l->traits.role = VKPI_LEADS;
    vkpi_begin_stage(l, "select", l->policy->workgroup_size);
    uint32_t rounds = vkpi_set_moved(l, source, output, l->policy->scan_rounds);
    vkpi_set_number(&l->inputs, "has_where", has_where);
    vkpi_set_text(&l->inputs, "flags",
                  has_where ? "" : vkpi_operand_stream(source.operand_count - 1));
    vkpi_set_number(&l->inputs, "items", items);
    vkpi_set_number(&l->inputs, "has_output", vkpi_is_given(output));
    vkpi_set_type(&l->inputs, "positions", positions->type);
    vkpi_set_number(&l->inputs, "uses_ballots",
                    l->policy->ballots_are_fast &&
                        vkpi_uses_subgroups(l->profile, l->policy->workgroup_size));
    vkpi_pass_view(l, "k_output", output);
    vkpi_pass_view(l, "k_selected", &selected);
    vkpi_pass_position(l, "k_capacity", vkpi_is_given(output) ? output->count : positions->count);
    if (vkpi_is_given(positions))
        vkpi_pass_view(l, "k_positions", positions);
    return vkpi_end_look_back(
        l, &(vkpi_look_back){.items = items,
                             .rounds = rounds,
                             .state_words = vkpi_type_words(vkpi_position_type(l->profile))});
}

VKPI_DEFINE_PRIMITIVE(select, describe, lower)
