#include "lower/operator.h"

#include "graph/combination.h"
#include "lower/source.h"

enum {
    MOST_WORDS_WRITTEN_OUT = 4 /* in the shuffles of a driver that chokes on many */
};

static bool is_float_product(const vkpi_operator *op) {
    return op->op == VKP_OP_PRODUCT && vkp_type_is_float(op->type);
}

static vkp_type positions_of(const vkpi_lowering *l, const vkpi_operator *op) {
    return vkpi_type_like(op->type, vkpi_position_type(l->profile));
}

uint32_t vkpi_state_words(const vkpi_lowering *l, const vkpi_operator *op) {
    if (op->type == 0)
        return vkpi_struct_words(&l->node->code->form);
    uint32_t words = vkpi_type_words(op->type);
    if (vkpi_op_finds_position(op->op))
        return 2 * words + vkpi_type_words(positions_of(l, op));
    return is_float_product(op) ? words + vkp_type_components(op->type) : words;
}

/* For parts/struct.glsl. word is the first of the field's words, and moves past them. */
static void add_field(vkpi_lowering *l, const char *name, vkp_type type, uint32_t offset,
                      uint32_t *word) {
    size_t item = vkpi_begin_item(&l->inputs, "fields");
    vkpi_set_text(&l->inputs, "name", name);
    vkpi_set_type(&l->inputs, "type", type);
    vkpi_set_number(&l->inputs, "offset", offset);
    vkpi_set_number(&l->inputs, "first_word", *word);
    *word += vkpi_type_words(type);
    vkpi_set_number(&l->inputs, "end_word", *word);
    vkpi_end_item(&l->inputs, item);
}

static void set_custom(vkpi_lowering *l) {
    static const char *const names[VKP_MAX_FIELDS] = {"field0", "field1", "field2", "field3",
                                                      "field4", "field5", "field6", "field7"};
    const vkpi_code_form *form = &l->node->code->form;
    uint32_t fields = 0;
    uint32_t word = 0;
    vkpi_set_text(&l->inputs, "operator", "custom");
    VKPI_FOR_SYMBOLS(symbol, form) {
        if (symbol->sort == VKPI_FIELD_SYMBOL)
            add_field(l, names[fields++], symbol->type, vkpi_field_offset(form, symbol), &word);
    }
}

static void set_order(vkpi_lowering *l, const vkpi_operator *op) {
    bool finds_position = vkpi_op_finds_position(op->op);
    uint32_t word = 0;
    vkpi_set_text(&l->inputs, "operator", finds_position ? "position" : "extreme");
    vkpi_set_type(&l->inputs, "ranked", vkp_type_scalar(op->type));
    vkpi_set_number(&l->inputs, "seeks_greatest", op->op == VKP_OP_MAX || op->op == VKP_OP_ARGMAX);
    if (finds_position) {
        vkpi_set_type(&l->inputs, "positions_of_state", positions_of(l, op));
        add_field(l, "rank", vkpi_type_register(op->type), 0, &word);
        add_field(l, "bits", vkpi_type_register(op->type), 0, &word);
        add_field(l, "position", positions_of(l, op), 0, &word);
    }
}

static void set_float_product(vkpi_lowering *l, const vkpi_operator *op) {
    vkp_type significands = vkpi_type_promoted(op->type);
    vkp_type exponents = vkpi_type_like(op->type, VKP_I32);
    uint32_t word = 0;
    vkpi_set_text(&l->inputs, "operator", "product");
    vkpi_set_type(&l->inputs, "real", vkp_type_scalar(significands));
    vkpi_set_type(&l->inputs, "significands", significands);
    vkpi_set_type(&l->inputs, "exponents", exponents);
    add_field(l, "significand", significands, 0, &word);
    add_field(l, "exponent", exponents, 0, &word);
}

void vkpi_set_operator(vkpi_lowering *l, const vkpi_operator *op, bool in_strict_order) {
    static const struct {
        const char *symbol, *identity;
    } arithmetic[] = {
        [VKP_OP_SUM] = {"+", "0"}, [VKP_OP_PRODUCT] = {"*", "1"}, [VKP_OP_AND] = {"&", "-1"},
        [VKP_OP_OR] = {"|", "0"},  [VKP_OP_XOR] = {"^", "0"},
    };
    if (op->op == VKP_OP_DEFAULT) {
        set_custom(l);
    } else if (vkpi_op_is_order(op->op)) {
        set_order(l, op);
    } else if (is_float_product(op) && !in_strict_order) {
        set_float_product(l, op);
    } else {
        vkpi_set_text(&l->inputs, "operator", "arithmetic");
        vkpi_set_text(&l->inputs, "symbol", arithmetic[op->op].symbol);
        vkpi_set_text(&l->inputs, "identity", arithmetic[op->op].identity);
    }
}

void vkpi_set_collectives(vkpi_lowering *l, uint32_t state_words, uint32_t copies) {
    l->head.needs.workgroup.collective_words = state_words * copies;
    vkpi_set_number(&l->inputs, "state_words", state_words);
    vkpi_set_number(&l->inputs, "rolls_shuffles",
                    vkpi_has_quirk(l->profile, VKPI_CHOKES_ON_SHUFFLES) &&
                        state_words > MOST_WORDS_WRITTEN_OUT);
}

void vkpi_set_finish(vkpi_lowering *l, const vkpi_port *output, const vkpi_code *code) {
    vkpi_pass_view(l, "k_output", output);
    vkpi_set_type(&l->inputs, "output", output->type);
    vkpi_set_number(&l->inputs, "has_finish", vkpi_code_text(code, VKPI_FINISH) != NULL);
}

void vkpi_set_sink(vkpi_lowering *l, const vkpi_port *output, const vkpi_code *code,
                   uint32_t pack) {
    bool stores_fields = vkpi_type_is_record(output->type);
    vkpi_set_finish(l, output, code);
    vkpi_set_number(&l->inputs, "stores_fields", stores_fields);
    vkpi_set_number(&l->inputs, "stores_packs", pack != 0 && !stores_fields);
    if (pack != 0 && !stores_fields)
        vkpi_set_packed(l, "k_output", output->type, pack);
}
