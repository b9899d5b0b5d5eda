#include "lower/select_stage.h"

#include "lower/look_back.h"
#include "lower/pass.h"
#include "lower/units.h"

/* As stages/select.glsl numbers them. */
typedef enum rule {
    BY_FLAG,
    BY_CONDITION,
    BY_NEIGHBOUR
} rule;

/* A thread takes as many elements as the policy's words hold, in fours.
 */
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

vkp_result vkpi_lower_select_stage(vkpi_lowering *l, const vkpi_selection *selection) {
    vkpi_source source = vkpi_source_of_node(l->node);
    rule keeps = vkpi_code_text(source.code, VKPI_WHERE) ? BY_CONDITION : BY_FLAG;
    vkpi_port moved = *selection->output;
    if (selection->run_key != 0) {
        keeps = BY_NEIGHBOUR;
        moved.type = selection->run_key;
    }
    uint32_t items = choose_items(l, &source);
    vkpi_begin_stage(l, "select", l->policy->workgroup_size);
    uint32_t rounds = vkpi_set_moved(l, source, &moved, l->policy->scan_rounds);
    vkpi_set_number(&l->inputs, "rule", keeps);
    vkpi_set_text(&l->inputs, "flags",
                  keeps == BY_FLAG ? vkpi_operand_stream(source.operand_count - 1) : "");
    if (keeps == BY_NEIGHBOUR)
        vkpi_set_type(&l->inputs, "ranked", selection->run_key);
    vkpi_set_number(&l->inputs, "items", items);
    vkpi_set_number(&l->inputs, "has_output", vkpi_is_given(selection->output));
    vkpi_set_optional_view(l, "positions", "k_positions", selection->positions);
    vkpi_set_number(&l->inputs, "uses_ballots",
                    l->policy->ballots_are_fast &&
                        vkpi_uses_subgroups(l->profile, l->policy->workgroup_size));
    vkpi_pass_view(l, "k_output", selection->output);
    vkpi_pass_count_output(l, "k_selected", selection->selected);
    vkpi_pass_count_output(l, "k_chosen", selection->chosen);
    vkpi_pass_position(l, "k_capacity", selection->capacity);

    return vkpi_end_look_back(
        l, &(vkpi_look_back){.items = items,
                             .rounds = rounds,
                             .state_words = vkpi_type_words(vkpi_position_type(l->profile))});
}
