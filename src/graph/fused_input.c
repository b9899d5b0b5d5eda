#include "graph/fused_input.h"

#include "base/views.h"

static vkp_result bind_operands(vkpi_draft *draft, const vkp_fusion *fusion, uint32_t flags,
                                uint64_t *length) {
    for (uint32_t i = 0; i < VKP_MAX_OPERANDS && fusion->operands[i].name; i++) {
        const vkp_operand *operand = &fusion->operands[i];
        const vkpi_port *port;
        VKPI_TRY(vkpi_add_symbol(&draft->code, VKPI_OPERAND_SYMBOL, operand->name,
                                 operand->view.type, "x i "));
        VKPI_TRY(vkpi_bind(draft, VKPI_OPERAND, &operand->view, operand->name,
                           flags | VKPI_EXACT | VKPI_BY_ELEMENT, *length, &port));
        *length = port->count;
    }
    return VKP_OK;
}

vkp_result vkpi_bind_fused_input(vkpi_draft *draft, const vkpi_fused_input *desc,
                                 const vkpi_port **input) {
    static const vkp_fusion no_fusion;
    const vkp_fusion *fusion = desc->fusion ? desc->fusion : &no_fusion;
    const char *label = desc->label ? desc->label : "input";
    VKPI_REQUIRE(!fusion->operands[0].name || fusion->map || desc->where || desc->index,
                 VKP_ERROR_ARGUMENT, "operands need a map");
    bool indexed = vkpi_view_is_given(&fusion->indices);
    uint32_t flags = desc->flags | VKPI_BY_ELEMENT | (fusion->map ? VKPI_OPTIONAL : 0);
    if (indexed)
        flags &= ~(uint32_t)(VKPI_IN_PLACE | VKPI_OPTIONAL | VKPI_BY_ELEMENT);
    if (indexed || fusion->map)
        flags &= ~(uint32_t)VKPI_RECORDS;
    const vkpi_port *indices;
    VKPI_TRY(vkpi_bind(draft, VKPI_INPUT, desc->input, label, flags, VKPI_WHOLE, input));
    VKPI_TRY(vkpi_bind(draft, VKPI_INDICES, &fusion->indices, "fusion.indices",
                       VKPI_OPTIONAL | VKPI_INDEX_TYPE | VKPI_BY_ELEMENT, VKPI_WHOLE, &indices));

    uint64_t length = VKPI_WHOLE;
    if (vkpi_is_given(*input))
        length = indexed ? indices->count : (*input)->count;
    VKPI_TRY(bind_operands(draft, fusion, desc->flags & VKPI_IN_PLACE, &length));
    VKPI_TRY(vkpi_bind_named_values(draft, fusion->values, VKP_MAX_FUSED_VALUES, "x i a b Acc "));
    if (length == VKPI_WHOLE) {
        VKPI_REQUIRE(desc->length_of && vkpi_view_is_given(desc->length_of), VKP_ERROR_VIEW,
                     "%s is a null view, and no operand gives the length", label);
        length = desc->length_of->count * vkpi_max(desc->width, 1);
    }
    if (indexed)
        vkpi_may_fault_below(draft, length);
    vkpi_add_text(&draft->code, VKPI_HELPERS, fusion->helpers);
    vkpi_add_text(&draft->code, VKPI_MAP, fusion->map);
    vkpi_add_text(&draft->code, VKPI_WHERE, desc->where);
    vkpi_add_text(&draft->code, VKPI_INDEX, desc->index);
    draft->code.form.element = vkpi_type_is_record((*input)->type) ? 0 : (*input)->type;
    return vkpi_bind_count(draft, desc->count, length);
}

vkp_result vkpi_check_moved(vkpi_draft *draft, const vkpi_port *input, const vkpi_port *output) {
    if (!vkpi_is_given(output))
        return VKP_OK;
    if (!vkpi_draft_has_map(draft))
        return vkpi_require_same_type(output->type, "output", input->type, "input");
    draft->code.form.mapped = output->type;
    return vkpi_require_type(draft, output->type, "output", 0);
}
