#include "graph/combination.h"
#include "graph/fused_input.h"
#include "lower/look_back.h"
#include "lower/operator.h"
#include "lower/source.h"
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
    VKPI_TRY(
        vkpi_choose_operator(draft, desc->op, &desc->custom, &desc->accumulator, output->type));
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

/* A thread takes as many elements as the policy's words of state hold. A division is long code, and
 * with it fewer are as fast and compile sooner. */
static vkpi_batch choose_batch(const vkpi_lowering *l, const vkpi_source *source, vkp_type output,
                               uint32_t state_words) {
    vkpi_batch batch = vkpi_choose_batch(l, source, vkpi_type_is_record(output) ? 0 : output);
    bool divides = source->code && source->code->has_divisions;
    uint32_t items = (uint32_t)vkpi_floor_power(l->policy->scan_words /
                                                vkpi_max32(state_words, divides ? 2 : 1));
    batch.pack = vkpi_min32(batch.pack, vkpi_max32(items, 4));
    batch.batch = vkpi_max32(items / batch.pack, 1);
    return batch;
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    const vkpi_port *output = vkpi_port_of(node, VKPI_OUTPUT);
    const vkpi_port *init = vkpi_port_of(node, VKPI_INIT);
    vkpi_source source = vkpi_source_of_node(node);
    uint32_t state_words = vkpi_state_words(l, &node->op);
    vkpi_batch batch = choose_batch(l, &source, output->type, state_words);
    uint32_t workgroup_size = l->policy->workgroup_size;
    l->traits.role = VKPI_LEADS;
    vkpi_begin_stage(l, "scan", workgroup_size);
    vkpi_set_source(l, &source, &(vkpi_source_form){.value = node->op.type, .batch = batch});
    vkpi_set_operator(l, &node->op, false);
    vkpi_set_sink(l, output, node->code, batch.pack);
    vkpi_pass_view(l, "k_total", vkpi_port_of(node, VKPI_TOTAL));
    if (vkpi_is_given(init))
        vkpi_pass_value(l, "k_init", init);
    vkpi_set_number(&l->inputs, "has_init", vkpi_is_given(init));
    vkpi_set_number(&l->inputs, "exclusive", (node->variant & EXCLUSIVE) != 0);
    vkpi_set_number(&l->inputs, "lane_bits",
                    vkpi_log2(vkpi_subgroup_size(l->profile, workgroup_size)));
    return vkpi_end_look_back(
        l, &(vkpi_look_back){.items = batch.pack * batch.batch,
                             .rounds = vkpi_affordable_steps(l, l->policy->scan_rounds),
                             .state_words = state_words,
                             .is_float_sum =
                                 node->op.op == VKP_OP_SUM && vkp_type_is_float(node->op.type)});
}

VKPI_DEFINE_PRIMITIVE(scan, describe, lower)
