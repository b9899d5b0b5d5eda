#include "base/views.h"
#include "graph/combination.h"
#include "graph/fused_input.h"
#include "graph/segments.h"
#include "lower/map_stage.h"
#include "lower/reduce_stage.h"
#include "ops/primitives.h"

#include <inttypes.h>

enum {
    JOINS_BY_AND = VKPI_FIRST_VARIANT
};

static vkp_result bind_second(vkpi_draft *draft, const vkp_bit_count_desc *desc, vkp_type type) {
    bool has_and = vkpi_view_is_given(&desc->and_with);
    VKPI_REQUIRE(!has_and || !vkpi_view_is_given(&desc->xor_with), VKP_ERROR_ARGUMENT,
                 "give xor_with or and_with, not both");
    const char *label = has_and ? "and_with" : "xor_with";
    const vkpi_port *second;
    VKPI_TRY(vkpi_bind(draft, VKPI_OPERAND, has_and ? &desc->and_with : &desc->xor_with, label,
                       VKPI_OPTIONAL | VKPI_EXACT | VKPI_IN_PLACE | VKPI_BY_ELEMENT, draft->length,
                       &second));
    draft->variant |= has_and ? JOINS_BY_AND : 0;
    return vkpi_is_given(second) ? vkpi_require_same_type(second->type, label, type, "input")
                                 : VKP_OK;
}

static vkp_result bind_each(vkpi_draft *draft, const vkp_bit_count_desc *desc, vkp_type input) {
    const vkpi_port *output;
    VKPI_REQUIRE(!vkpi_segments_are_given(&desc->segments), VKP_ERROR_ARGUMENT,
                 "segments need total, not output");
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output",
                       VKPI_WRITES | VKPI_INTEGER | VKPI_IN_PLACE | VKPI_BY_ELEMENT, draft->length,
                       &output));
    VKPI_REQUIRE(vkp_type_components(output->type) == vkp_type_components(input), VKP_ERROR_TYPE,
                 "output is %s, but needs the components of %s", vkp_type_name(output->type),
                 vkp_type_name(input));
    return VKP_OK;
}

static vkp_result bind_total(vkpi_draft *draft, const vkp_bit_count_desc *desc, vkp_type input) {
    const vkpi_segments *segments = &draft->segments;
    const vkpi_port *total;
    VKPI_TRY(vkpi_bind_segments(draft, &desc->segments, VKPI_FOLDS_SEGMENTS));
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->total, "total", VKPI_WRITES | VKPI_WIDE,
                       segments->count, &total));
    uint32_t components = vkp_type_components(total->type);
    VKPI_REQUIRE(components == 1 || components == vkp_type_components(input), VKP_ERROR_TYPE,
                 "total is %s, but must be one integer, or one for each of the input's components",
                 vkp_type_name(total->type));
    uint64_t longest = segments->width != 0 ? segments->width : draft->length;
    uint64_t most = (desc->segments.columns ? segments->height : longest) * 8 *
                    vkp_type_size(input) / components;
    VKPI_REQUIRE(vkpi_scalar_size(total->type) == 8 ||
                     most <= (vkp_type_is_signed(total->type) ? INT32_MAX : UINT32_MAX),
                 VKP_ERROR_TYPE,
                 "total is %s, but must be a 64-bit integer to count %" PRIu64 " bits",
                 vkp_type_name(total->type), most);
    draft->op = (vkpi_operator){VKP_OP_SUM, total->type, true};
    return VKP_OK;
}

static vkp_result describe(vkpi_draft *draft, const vkp_bit_count_desc *desc) {
    const vkpi_port *input;
    bool each = vkpi_view_is_given(&desc->output);
    VKPI_REQUIRE(each != vkpi_view_is_given(&desc->total), VKP_ERROR_ARGUMENT,
                 "give exactly one of output and total");
    VKPI_TRY(vkpi_bind_fused_input(draft,
                                   &(vkpi_fused_input){.input = &desc->input,
                                                       .flags = VKPI_INTEGER | VKPI_IN_PLACE,
                                                       .count = &desc->count},
                                   &input));
    VKPI_TRY(bind_second(draft, desc, input->type));
    return each ? bind_each(draft, desc, input->type) : bind_total(draft, desc, input->type);
}

static bool is_total(const vkpi_node *node) {
    return node->op.op == VKP_OP_SUM;
}

static void set_bit_counts(vkpi_lowering *l) {
    vkpi_source source = vkpi_source_of_node(l->node);
    vkpi_set_type(&l->inputs, "counted", source.input->type);
    vkpi_set_text(&l->inputs, "second_operator", l->node->variant & JOINS_BY_AND ? "&" : "^");
    vkpi_set_number(&l->inputs, "has_second", source.operand_count > 0);
    vkpi_set_number(&l->inputs, "is_total", is_total(l->node));
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    if (is_total(node))
        return vkpi_lower_reduction(l, &(vkpi_values){"bit_counts", set_bit_counts});
    vkpi_source source = vkpi_source_of_node(node);
    vkpi_begin_map_stage(l);
    set_bit_counts(l);
    l->traits.role = VKPI_PRODUCES;
    return vkpi_end_map_stage(l, &source, vkpi_port_of(node, VKPI_OUTPUT), "bit_counts");
}

VKPI_DEFINE_PRIMITIVE(bit_count, describe, lower)
