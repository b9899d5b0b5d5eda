#include "base/views.h"
#include "graph/combination.h"
#include "graph/fused_input.h"
#include "lower/map_stage.h"
#include "lower/units.h"
#include "ops/primitives.h"
#include "ops/scatter_parts.h"

#include <inttypes.h>

enum {
    PRIVATE_WORDS = 2048,
    PRIVATE_TILES = 32,
    MOST_WORDS_OF_A_FLOAT = 5 /* in scratch */
};

static vkp_result check_plain(vkpi_draft *draft, const vkp_scatter_desc *desc,
                              const vkpi_port *input, const vkpi_port *output) {
    VKPI_REQUIRE(!desc->keep_output, VKP_ERROR_ARGUMENT, "keep_output needs an operator");
    VKPI_TRY(vkpi_check_moved(draft, input, output));
    VKPI_TRY(vkpi_require_movable(draft, input, output));
    VKPI_REQUIRE(desc->unique || draft->length <= (uint64_t)UINT32_MAX + 1, VKP_ERROR_LIMIT,
                 "%" PRIu64 " indices that may repeat pass the limit of 2^32", draft->length);
    draft->variant |= desc->unique ? VKPI_UNIQUE : 0;
    return VKP_OK;
}

static vkp_result check_combining(vkpi_draft *draft, const vkp_scatter_desc *desc,
                                  const vkpi_port *input, const vkpi_port *output) {
    vkp_type type = output->type;
    VKPI_REQUIRE(desc->op != VKP_OP_PRODUCT && !vkpi_op_finds_position(desc->op),
                 VKP_ERROR_ARGUMENT, "scatter has no product, argmin or argmax");
    VKPI_REQUIRE((uint32_t)desc->op <= VKP_OP_ARGMAX, VKP_ERROR_ARGUMENT, "op %d is no operator",
                 (int)desc->op);
    VKPI_TRY(vkpi_require_type(draft, type, "with this operator, output",
                               vkpi_op_is_bitwise(desc->op) ? VKPI_INTEGER : 0));
    draft->op = (vkpi_operator){desc->op, type, true};
    draft->code.form.mapped = type;
    draft->variant |= desc->keep_output ? VKPI_KEEPS_OUTPUT : 0;
    VKPI_TRY(vkpi_check_operator_input(draft, input));
    if (vkp_type_is_float(type)) {
        VKPI_TRY(vkpi_require_32_bit_count(draft->length, "floats"));
        return vkpi_require_countable(draft, output->count,
                                      MOST_WORDS_OF_A_FLOAT * vkp_type_components(type), "output",
                                      "floats");
    }
    return vkpi_op_is_order(desc->op) && vkpi_scalar_size(type) == 8
               ? vkpi_require_features(draft, VKPI_BIT(VKPI_ATOMICS64), "output",
                                       "a 64-bit min or max")
               : VKP_OK;
}

static vkp_result check_rows(const vkpi_draft *draft, uint64_t width, const vkpi_port *output) {
    VKPI_TRY(vkpi_require_32_bit_count(vkpi_max(draft->length, output->count), "elements in rows"));
    VKPI_REQUIRE(draft->length % width == 0 && output->count % width == 0, VKP_ERROR_VIEW,
                 "the input has %" PRIu64 " elements and the output %" PRIu64
                 ", but both need whole rows of %" PRIu64,
                 draft->length, output->count, width);
    return VKP_OK;
}

static vkp_result describe(vkpi_draft *draft, const vkp_scatter_desc *desc) {
    const vkpi_port *input;
    const vkpi_port *targets;
    const vkpi_port *output;
    bool combines = desc->op != VKP_OP_DEFAULT;
    VKPI_REQUIRE(!desc->index || !vkpi_view_is_given(&desc->indices), VKP_ERROR_ARGUMENT,
                 "give indices or index, not both");
    VKPI_REQUIRE(!desc->index || desc->width == 0, VKP_ERROR_ARGUMENT,
                 "a width needs indices, not index");
    VKPI_TRY(vkpi_require_32_bit_count(desc->width, "elements of a row"));
    VKPI_TRY(vkpi_bind_fused_input(
        draft,
        &(vkpi_fused_input){.input = &desc->input,
                            .flags = combines || desc->index ? 0 : VKPI_RECORDS,
                            .fusion = &desc->fusion,
                            .count = &desc->count,
                            .length_of = &desc->indices,
                            .index = desc->index,
                            .width = desc->width},
        &input));
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output", VKPI_WRITES | VKPI_RECORDS,
                       VKPI_WHOLE, &output));
    if (desc->width != 0)
        VKPI_TRY(check_rows(draft, desc->width, output));
    VKPI_TRY(vkpi_bind(draft, VKPI_TARGETS, &desc->indices, "indices",
                       VKPI_INDEX_TYPE | VKPI_EXACT | (desc->index ? VKPI_OPTIONAL : 0),
                       draft->length / vkpi_max(desc->width, 1), &targets));
    vkpi_scatter_settings settings = {(uint32_t)desc->width, !desc->ignore_outside};
    if (settings.reports)
        vkpi_may_fault_below(draft, draft->length);
    VKPI_KEEP_SETTINGS(draft, settings);
    draft->variant |= desc->width != 0 ? VKPI_SCATTERS_ROWS : 0;
    return combines ? check_combining(draft, desc, input, output)
                    : check_plain(draft, desc, input, output);
}

static vkp_result lower_claiming(vkpi_lowering *l, const vkpi_port *claims, bool zeroes) {
    vkpi_begin_stage(l, "scatter_claim", l->policy->workgroup_size);
    uint32_t steps = l->policy->batches_per_tile;
    if (vkpi_code_text(l->node->code, VKPI_INDEX))
        steps = vkpi_set_moved(l, vkpi_source_of_node(l->node), vkpi_port_of(l->node, VKPI_OUTPUT),
                               steps);
    else
        vkpi_pass_count(l, l->node->length, vkpi_port_of(l->node, VKPI_COUNT));
    vkpi_pass_word(l, "k_zeroes", zeroes);
    return vkpi_end_visiting(l, claims, steps, VKPI_SCATTER_DEPTH);
}

static vkp_result lower_plain(vkpi_lowering *l, const vkpi_port *output) {
    vkpi_port claims = vkpi_no_port;
    if (!(l->node->variant & VKPI_UNIQUE)) {
        claims = vkpi_take_scratch(l, VKP_U32, output->count);
        VKPI_TRY(lower_claiming(l, &claims, true));
        VKPI_TRY(lower_claiming(l, &claims, false));
    }
    vkpi_begin_stage(l, "scatter", l->policy->workgroup_size);
    uint32_t steps =
        vkpi_set_moved(l, vkpi_source_of_node(l->node), output, l->policy->batches_per_tile);
    vkpi_pass_view(l, "k_claims", &claims);
    return vkpi_end_visiting(l, output, steps, VKPI_SCATTER_DEPTH);
}

/* The identity in the given type, extended to 64 bits. */
static uint64_t identity_of(vkp_op op, vkp_type type) {
    uint64_t greatest =
        UINT64_MAX >> (64 - 8 * vkpi_scalar_size(type) + (vkp_type_is_signed(type) ? 1 : 0));
    if (op == VKP_OP_MIN)
        return greatest;
    if (op == VKP_OP_MAX)
        return vkp_type_is_signed(type) ? ~greatest : 0;
    return op == VKP_OP_AND ? UINT64_MAX : 0;
}

static vkp_result lower_conversion(vkpi_lowering *l, const vkpi_port *from, const vkpi_port *to) {
    vkpi_source source = vkpi_source_of_view(from, to->count);
    return vkpi_lower_map_stage(l, &source, to);
}

static vkp_result lower_atomics(vkpi_lowering *l, const vkpi_port *cells) {
    static const char *const atomics[VKP_OP_ARGMAX + 1] = {
        [VKP_OP_SUM] = "atomicAdd", [VKP_OP_MIN] = "atomicMin", [VKP_OP_MAX] = "atomicMax",
        [VKP_OP_AND] = "atomicAnd", [VKP_OP_OR] = "atomicOr",   [VKP_OP_XOR] = "atomicXor"};
    const vkpi_node *node = l->node;
    vkpi_source source = vkpi_source_of_node(node);
    bool is_order = vkpi_op_is_order(node->op.op);
    uint32_t steps = l->policy->batches_per_tile;
    /* Shared memory has no 64-bit min and max, and pays only with more elements than cells. */
    uint64_t words = cells->count * vkpi_type_words(cells->type);
    bool is_private = l->policy->scatters_in_shared_memory && words <= PRIVATE_WORDS &&
                      node->length > 4 * words && !(is_order && vkpi_scalar_size(cells->type) == 8);
    if (is_private)
        steps *= (uint32_t)vkpi_min(vkpi_floor_power(node->length >> 19), PRIVATE_TILES);
    vkpi_begin_stage(l, "scatter_combine", l->policy->workgroup_size);
    vkpi_use_shared_words(l, PRIVATE_WORDS);
    vkpi_set_source(l, &source, &(vkpi_source_form){.value = node->op.type});
    vkpi_pass_word(l, "k_private", is_private);
    vkpi_set_type(&l->inputs, "cells", cells->type);
    vkpi_set_text(&l->inputs, "atomic", atomics[node->op.op]);
    vkpi_set_number(&l->inputs, "is_sum", node->op.op == VKP_OP_SUM);
    vkpi_set_number(&l->inputs, "is_order", is_order);
    vkpi_set_number(&l->inputs, "shared_identity", (uint32_t)identity_of(node->op.op, VKP_U32));
    /* Atomics in shared memory are so quick that the loads of the indices set the pace. */
    uint32_t depth =
        l->policy->scatters_in_shared_memory ? 2 * VKPI_SCATTER_DEPTH : VKPI_SCATTER_DEPTH;
    return vkpi_end_visiting(l, cells, vkpi_affordable_steps(l, steps), depth);
}

static vkp_result lower_combining(vkpi_lowering *l, const vkpi_port *output) {
    /* An atomic on a narrow element would touch its neighbours, so those are combined in scratch.
     */
    bool is_narrow = vkpi_is_narrow_integer(output->type);
    vkpi_port cells = is_narrow
                          ? vkpi_take_scratch(l, vkpi_promote_integer(output->type), output->count)
                          : *output;
    if (!(l->node->variant & VKPI_KEEPS_OUTPUT))
        VKPI_TRY(vkpi_lower_filling(l, &cells, identity_of(l->node->op.op, l->node->op.type)));
    else if (is_narrow)
        VKPI_TRY(lower_conversion(l, output, &cells));
    VKPI_TRY(lower_atomics(l, &cells));
    return is_narrow ? lower_conversion(l, &cells, output) : VKP_OK;
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    const vkpi_port *output = vkpi_port_of(node, VKPI_OUTPUT);
    if (node->op.op == VKP_OP_DEFAULT)
        return lower_plain(l, output);
    return vkp_type_is_float(output->type) ? vkpi_lower_float_scatter(l, output)
                                           : lower_combining(l, output);
}

VKPI_DEFINE_PRIMITIVE(scatter, describe, lower)
