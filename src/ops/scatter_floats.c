/* Atomics on floats would add in any order. Those on integers give the same bits in any order, so
 * floats are combined as integers in scratch: shaders/parts/float_cells.glsl says how. */
#include "ops/scatter_parts.h"

static void set_cells(vkpi_lowering *l, const vkpi_port *cells, uint32_t words) {
    const vkpi_operator *op = &l->node->op;
    vkpi_set_type(&l->inputs, "ranked", vkp_type_scalar(op->type));
    vkpi_set_number(&l->inputs, "is_sum", op->op == VKP_OP_SUM);
    vkpi_set_number(&l->inputs, "seeks_greatest", op->op == VKP_OP_MAX);
    vkpi_set_number(&l->inputs, "cell_words", words);
    vkpi_pass_address(l, "k_cells", cells);
}

vkp_result vkpi_lower_float_scatter(vkpi_lowering *l, const vkpi_port *output) {
    const vkpi_node *node = l->node;
    uint32_t words =
        vkpi_type_words(vkp_type_scalar(output->type)) + (node->op.op == VKP_OP_SUM ? 3 : 0);
    vkpi_port cells =
        vkpi_take_scratch(l, VKP_U32, output->count * vkp_type_components(output->type) * words);
    vkpi_source source = vkpi_source_of_node(node);
    VKPI_TRY(vkpi_lower_filling(l, &cells, 0));
    for (uint32_t pass = 0; pass < vkpi_min32(words, 2); pass++) {
        vkpi_begin_stage(l, "scatter_floats", l->policy->workgroup_size);
        vkpi_set_source(l, &source, &(vkpi_source_form){.value = output->type});
        set_cells(l, &cells, words);
        vkpi_pass_word(l, "k_pass", pass);
        VKPI_TRY(vkpi_end_visiting(l, output, vkpi_affordable_steps(l, l->policy->batches_per_tile),
                                   VKPI_SCATTER_DEPTH));
    }
    vkpi_begin_stage(l, "scatter_float_results", l->policy->workgroup_size);
    set_cells(l, &cells, words);
    vkpi_set_number(&l->inputs, "keeps_output", (node->variant & VKPI_KEEPS_OUTPUT) != 0);
    vkpi_set_type(&l->inputs, "output", output->type);
    vkpi_set_type(&l->inputs, "real", vkpi_type_promoted(vkp_type_scalar(output->type)));
    vkpi_pass_view(l, "k_output", output);
    vkpi_pass_count(l, output->count, &vkpi_no_port);
    l->traffic = 2 * cells.count * cells.stride;
    return vkpi_end_light_stage(l, l->policy->workgroup_size * l->policy->batches_per_tile,
                                output->count);
}
