#include "graph/combination.h"
#include "graph/fused_input.h"
#include "lower/operator.h"
#include "lower/reduce_stage.h"
#include "ops/primitives.h"

enum {
    LONGEST_STRETCH = 1 << 20, /* words, so that no watchdog ends it */
    STAGED_WORDS = 8,          /* that a thread loads for a tile */
    LOOPING_LENGTH = 1 << 8    /* elements for each step that the policy allows code with loops */
};

/* The type that the elements arrive in. */
static vkp_type value_type(vkp_type accumulator, vkp_type element, bool has_step, bool has_map) {
    return has_step && !has_map ? vkpi_type_promoted(element)
                                : vkpi_type_common(accumulator, element);
}

static vkp_result check_elements(vkpi_draft *draft, const vkp_accumulate_desc *desc) {
    vkp_type element =
        desc->input.type != 0 ? desc->input.type : desc->fusion.operands[0].view.type;
    vkp_type accumulator = draft->op.type;
    vkp_type value = value_type(accumulator, element, desc->step, desc->fusion.map);
    VKPI_REQUIRE(desc->step || desc->fusion.map ||
                     vkp_type_components(element) == vkp_type_components(accumulator),
                 VKP_ERROR_TYPE,
                 "input is %s and the accumulator's type is %s: their components differ",
                 vkp_type_name(element), vkp_type_name(accumulator));
    VKPI_REQUIRE(!vkpi_op_is_bitwise(draft->op.op) || vkp_type_is_integer(value), VKP_ERROR_TYPE,
                 "and, or and xor need an integer input, not %s", vkp_type_name(element));
    /* Integer arithmetic wraps, so converting first changes nothing. Min and max need an exact
     * conversion. Then the parallel reduction gives the same bits. */
    bool is_parallel =
        !desc->step && (vkpi_op_is_order(draft->op.op)
                            ? vkpi_type_fits(desc->fusion.map ? value : element, accumulator)
                            : vkp_type_is_integer(value));
    if (is_parallel)
        return VKP_OK;
    draft->op.commutes = false;
    draft->code.form.mapped = value;
    draft->code.form.flags |= VKPI_KEEPS_SUBNORMALS;
    VKPI_KEEP_SETTINGS(draft, value);
    return VKP_OK;
}

static vkp_result describe(vkpi_draft *draft, const vkp_accumulate_desc *desc) {
    const vkpi_port *input;
    const vkpi_port *output;
    const vkpi_port *init;
    VKPI_REQUIRE(!desc->step || desc->op == VKP_OP_DEFAULT, VKP_ERROR_ARGUMENT,
                 "give op or step, not both");
    VKPI_TRY(vkpi_refuse_positions(desc->op));
    VKPI_REQUIRE(!desc->accumulator.fields[0].name, VKP_ERROR_ARGUMENT,
                 "a struct accumulator is for reduce and scan only");
    VKPI_TRY(vkpi_bind_fused_input(
        draft,
        &(vkpi_fused_input){.input = &desc->input, .fusion = &desc->fusion, .count = &desc->count},
        &input));
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output", VKPI_WRITES | VKPI_IN_PLACE, 1,
                       &output));
    VKPI_TRY(vkpi_choose_operator(draft, desc->op, NULL, &desc->accumulator, output->type));
    VKPI_TRY(vkpi_check_operator_output(draft, output));
    VKPI_TRY(vkpi_bind_value(draft, VKPI_INIT, &desc->init, "init", VKPI_IN_PLACE, draft->op.type,
                             &init));
    vkpi_add_text(&draft->code, VKPI_STEP, desc->step);
    return check_elements(draft, desc);
}

static vkp_result lower_stretch(vkpi_lowering *l, vkp_type value, const vkpi_port *carried,
                                uint64_t first, uint64_t length) {
    const vkpi_node *node = l->node;
    vkpi_source source = vkpi_source_of_node(node);
    uint32_t words = vkpi_type_words(value);
    uint32_t items = STAGED_WORDS / words;
    bool has_step = vkpi_code_text(node->code, VKPI_STEP) != NULL;
    bool may_flush = vkp_type_is_float(value) && !vkpi_keeps_subnormals(l->profile, value);
    vkpi_begin_stage(l, "accumulate", l->policy->workgroup_size);
    vkpi_use_shared_words(l, items * words * l->policy->workgroup_size + 1);
    vkpi_set_source(l, &source, &(vkpi_source_form){.value = value});
    vkpi_set_finish(l, vkpi_port_of(node, VKPI_OUTPUT), node->code);
    if (!has_step)
        vkpi_set_operator(l, &(vkpi_operator){.op = node->op.op, .type = value}, true);
    vkpi_set_type(&l->inputs, "accumulator", node->op.type);
    vkpi_set_type(&l->inputs, "real", vkp_type_scalar(value));
    vkpi_set_number(&l->inputs, "has_step", has_step);
    vkpi_set_number(&l->inputs, "mends", may_flush && !has_step && !vkpi_op_is_order(node->op.op));
    vkpi_set_number(&l->inputs, "is_product", node->op.op == VKP_OP_PRODUCT);
    vkpi_set_number(&l->inputs, "items", items);
    /* A step with software arithmetic is long enough to hide its own load. */
    uint32_t unroll = has_step && may_flush ? 4 : l->policy->fold_unroll / words;
    vkpi_set_number(&l->inputs, "unroll", (uint32_t)vkpi_floor_power(unroll));
    vkpi_pass_value_address(l, "k_init", vkpi_port_of(node, VKPI_INIT));
    vkpi_pass_address(l, "k_carried", carried);
    vkpi_pass_position(l, "k_first", first);
    vkpi_pass_position(l, "k_length", length);
    vkpi_pass_word(l, "k_is_last", node->length - first <= length);
    uint64_t steps = vkpi_min(length, node->length - first) * words;
    if (l->profile->pace != 0)
        l->stage.milliseconds = (uint8_t)(steps / VKPI_SERIAL_STEPS_A_MILLISECOND);
    l->traffic = steps * VKPI_BYTES_OF_A_SERIAL_STEP;
    return vkpi_end_stage(l, 1, 0);
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    if (node->op.commutes)
        return vkpi_lower_reduce_stage(l, node);
    vkp_type value;
    VKPI_READ_SETTINGS(node, value);
    uint32_t most_words = l->policy->fold_words;
    if (most_words == 0 && l->profile->pace != 0)
        most_words = LONGEST_STRETCH;
    uint64_t length = node->length;
    if (most_words != 0)
        length = LOOPING_LENGTH *
                 vkpi_affordable_steps(l, most_words / vkpi_type_words(value) / LOOPING_LENGTH);
    vkpi_port carried =
        length < node->length ? vkpi_take_scratch(l, node->op.type, 1) : vkpi_no_port;
    uint64_t first = 0;
    do {
        VKPI_TRY(lower_stretch(l, value, &carried, first, length));
        first += length;
    } while (first < node->length);
    return VKP_OK;
}

VKPI_DEFINE_PRIMITIVE(accumulate, describe, lower)
