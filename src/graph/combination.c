#include "graph/combination.h"

#include "graph/fused_input.h"

uint32_t vkpi_struct_words(const vkpi_code_form *form) {
    uint32_t words = 0;
    VKPI_FOR_SYMBOLS(symbol, form) {
        words += symbol->sort == VKPI_FIELD_SYMBOL ? vkpi_type_words(symbol->type) : 0;
    }
    return words;
}

/* The fields are the last symbols. */
uint32_t vkpi_field_offset(const vkpi_code_form *form, const vkpi_symbol *field) {
    uint64_t offset = 0;
    for (const vkpi_symbol *earlier = form->symbols; earlier < field; earlier++) {
        if (earlier->sort == VKPI_FIELD_SYMBOL)
            offset = vkpi_align(offset + vkp_type_size(earlier->type),
                                vkpi_scalar_size(earlier[1].type));
    }
    return (uint32_t)offset;
}

static vkp_result choose_struct(vkpi_draft *draft, const vkp_accumulator *accumulator) {
    VKPI_REQUIRE(accumulator->type == 0, VKP_ERROR_ARGUMENT,
                 "the accumulator has both a type and fields");
    VKPI_REQUIRE(draft->op.op == VKP_OP_DEFAULT, VKP_ERROR_ARGUMENT,
                 "a struct accumulator needs custom.combine");
    for (uint32_t i = 0; i < VKP_MAX_FIELDS && accumulator->fields[i].name; i++) {
        const vkp_field *field = &accumulator->fields[i];
        VKPI_TRY(
            vkpi_add_symbol(&draft->code, VKPI_FIELD_SYMBOL, field->name, field->type, "Acc "));
        VKPI_TRY(vkpi_require_type(draft, field->type, field->name, VKPI_NATIVE));
    }
    VKPI_REQUIRE(vkpi_struct_words(&draft->code.form) <= VKPI_MAX_STATE_WORDS, VKP_ERROR_LIMIT,
                 "the accumulator has more than %d scalars, counting 64-bit ones twice",
                 VKPI_MAX_STATE_WORDS);
    return VKP_OK;
}

static vkp_result choose_type(vkpi_draft *draft, vkp_type named, vkp_type natural) {
    vkp_type type = draft->op.type = named != 0 ? named : vkpi_type_computed(natural);
    VKPI_TRY(vkpi_require_type(draft, type,
                               named != 0 ? "accumulator.type"
                                          : "the output, which gives the accumulator's type,",
                               VKPI_NATIVE));
    VKPI_REQUIRE(!vkpi_op_is_bitwise(draft->op.op) || vkp_type_is_integer(type), VKP_ERROR_TYPE,
                 "and, or and xor need an integer accumulator, not %s", vkp_type_name(type));
    draft->code.form.accumulator = draft->code.form.mapped = type;
    return VKP_OK;
}

vkp_result vkpi_choose_operator(vkpi_draft *draft, vkp_op op, const vkp_operator *custom,
                                const vkp_accumulator *accumulator, vkp_type natural) {
    static const vkp_operator no_custom;
    custom = custom ? custom : &no_custom;
    VKPI_REQUIRE((uint32_t)op <= VKP_OP_ARGMAX, VKP_ERROR_ARGUMENT, "op %d is no operator",
                 (int)op);
    VKPI_REQUIRE(!custom->combine || op == VKP_OP_DEFAULT, VKP_ERROR_ARGUMENT,
                 "give op or custom.combine, not both");
    VKPI_REQUIRE(!custom->combine == !custom->identity, VKP_ERROR_ARGUMENT,
                 "custom.combine and custom.identity need each other");
    draft->op = (vkpi_operator){.op = op == VKP_OP_DEFAULT && !custom->combine ? VKP_OP_SUM : op,
                                .commutes = !custom->combine || custom->commutes};
    vkpi_add_text(&draft->code, VKPI_IDENTITY, custom->identity);
    vkpi_add_text(&draft->code, VKPI_COMBINE, custom->combine);
    vkpi_add_text(&draft->code, VKPI_FINISH, accumulator->finish);
    draft->code.form.flags |=
        VKPI_WIDENS_ELEMENTS | (vkpi_op_finds_position(op) ? VKPI_FINDS_POSITIONS : 0);
    return accumulator->fields[0].name ? choose_struct(draft, accumulator)
                                       : choose_type(draft, accumulator->type, natural);
}

vkp_result vkpi_check_operator_input(const vkpi_draft *draft, const vkpi_port *input) {
    const vkpi_operator *op = &draft->op;
    if (vkpi_draft_has_map(draft))
        return VKP_OK;
    VKPI_REQUIRE(op->type != 0, VKP_ERROR_ARGUMENT,
                 "a struct accumulator needs a map that builds it");
    /* Rounding keeps the order, so it changes no minimum, but it can change where that is. */
    bool must_fit = vkpi_op_finds_position(op->op) ||
                    (vkpi_op_is_order(op->op) && vkp_type_is_integer(op->type));
    const char *fault = NULL;
    if (vkp_type_components(input->type) != vkp_type_components(op->type))
        fault = "their components differ";
    else if (vkp_type_is_float(input->type) && !vkp_type_is_float(op->type))
        fault = "only a map may turn floats into integers";
    else if (must_fit && !vkpi_type_fits(input->type, op->type))
        fault = "elements that do not fit would be out of order";
    VKPI_REQUIRE(!fault, VKP_ERROR_TYPE, "input is %s and the accumulator's type is %s: %s",
                 vkp_type_name(input->type), vkp_type_name(op->type), fault);
    return VKP_OK;
}

static vkp_result check_struct_output(const vkpi_code_form *form, const vkpi_port *output) {
    uint32_t alignment = 1;
    VKPI_FOR_SYMBOLS(symbol, form) {
        if (symbol->sort == VKPI_FIELD_SYMBOL)
            alignment = vkpi_max32(alignment, vkpi_scalar_size(symbol->type));
    }
    const vkpi_symbol *last = &form->symbols[form->symbol_count - 1];
    uint32_t size =
        (uint32_t)vkpi_align(vkpi_field_offset(form, last) + vkp_type_size(last->type), alignment);
    VKPI_REQUIRE(output->type == VKP_BYTES(size), VKP_ERROR_TYPE,
                 "without finish, the output of this struct must have the type VKP_BYTES(%u)",
                 size);
    VKPI_REQUIRE((output->address | output->stride) % alignment == 0, VKP_ERROR_VIEW,
                 "output is misaligned: the struct needs multiples of %u bytes", alignment);
    return VKP_OK;
}

vkp_result vkpi_check_operator_output(vkpi_draft *draft, const vkpi_port *output) {
    bool has_finish = draft->code.form.text_at[VKPI_FINISH] != 0;
    if (draft->op.type == 0 && !has_finish)
        return check_struct_output(&draft->code.form, output);
    VKPI_REQUIRE(!vkpi_type_is_record(output->type), VKP_ERROR_TYPE,
                 "output is bytes, but must have a scalar or vector type");
    VKPI_REQUIRE(
        has_finish || vkp_type_components(output->type) == vkp_type_components(draft->op.type),
        VKP_ERROR_TYPE, "output is %s and the accumulator's type is %s: their components differ",
        vkp_type_name(output->type), vkp_type_name(draft->op.type));
    draft->code.form.finished = has_finish ? output->type : 0;
    return VKP_OK;
}
