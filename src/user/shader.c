#include "user/shader.h"

#include "base/numbers.h"
#include "base/types.h"
#include "glsl/layout.h"
#include "glsl/prelude.h"
#include "glsl/template.h"
#include "user/parameters.h"

/* All the user's text of one shader, each part after a null byte. */
typedef struct verbatim {
    vkpi_text text;
    size_t text_at[VKPI_TEXT_ROLES];
    size_t name_at[VKPI_MAX_SYMBOLS];
} verbatim;

static size_t begin_part(vkpi_text *text) {
    vkpi_text_append(text, "", 1);
    return text->count;
}

uint32_t vkpi_argument_size(const vkpi_symbol *symbol) {
    if (symbol->sort == VKPI_VALUE_SYMBOL)
        return vkpi_value_argument_size(symbol->type);
    return symbol->sort >= VKPI_READ_VIEW_SYMBOL ? sizeof(struct vkpi_view_argument) : 0;
}

static void set_symbols(vkpi_inputs *inputs, const vkpi_code_form *form, const verbatim *parts) {
    static const char *const lists[] = {"operands", "fields", "values", "views", "views"};
    uint32_t offset = 0;
    VKPI_FOR_SYMBOLS(symbol, form) {
        size_t item = vkpi_begin_item(inputs, lists[symbol->sort]);
        vkpi_set_verbatim(inputs, "name",
                          parts->text.items + parts->name_at[symbol - form->symbols]);
        vkpi_set_type(inputs, "type", symbol->type);
        vkpi_set_type(inputs, "declared", vkpi_declared_operand(form, symbol->type));
        vkpi_set_number(inputs, "is_written", symbol->sort == VKPI_WRITTEN_VIEW_SYMBOL);
        vkpi_set_number(inputs, "offset", offset);
        vkpi_end_item(inputs, item);
        offset += vkpi_argument_size(symbol);
    }
}

static void set_walked(vkpi_inputs *inputs, const vkpi_code_form *form, uint32_t in_variables) {
    for (uint32_t number = 0; number < form->symbol_count; number++) {
        if (!(in_variables >> number & 1))
            continue;
        size_t item = vkpi_begin_item(inputs, "walked");
        vkpi_set_number(inputs, "number", number);
        vkpi_set_type(inputs, "type", form->symbols[number].type);
        vkpi_end_item(inputs, item);
    }
}

static void set_inputs(vkpi_inputs *inputs, const vkpi_code *code, const verbatim *parts) {
    const vkpi_code_form *form = &code->form;
    vkpi_set_text(inputs, "code", code->prefix);
    vkpi_set_type(inputs, "element", form->element);
    vkpi_set_type(inputs, "mapped", form->mapped);
    vkpi_set_type(inputs, "accumulator", form->accumulator);
    vkpi_set_type(inputs, "stepped", form->accumulator ? vkpi_type_promoted(form->accumulator) : 0);
    vkpi_set_type(inputs, "finished", form->finished);
    vkpi_set_number(inputs, "per_workgroup", (form->flags & VKPI_PER_WORKGROUP) != 0);
    set_symbols(inputs, form, parts);
    /* Each text is a list of one item or none. */
    for (vkpi_text_role role = 0; role < VKPI_TEXT_ROLES; role++) {
        if (!vkpi_code_text(code, role))
            continue;
        size_t item = vkpi_begin_item(inputs, vkpi_text_label(role));
        vkpi_set_verbatim(inputs, "text", parts->text.items + parts->text_at[role]);
        vkpi_end_item(inputs, item);
    }
}

/* script is null if the texts are to stay as they are. */
static vkp_result append_shader(vkpi_text *out, const vkpi_code *code, const vkpi_profile *profile,
                                const vkpi_script *script, vkp_type element, vkpi_layout layout) {
    verbatim parts = {.text.host = out->host};
    vkpi_inputs inputs = {.host = out->host};
    for (vkpi_text_role role = 0; role < VKPI_TEXT_ROLES; role++) {
        parts.text_at[role] = begin_part(&parts.text);
        if (vkpi_code_text(code, role) && script)
            vkpi_append_rewritten(&parts.text, script, role, layout);
        else if (vkpi_code_text(code, role))
            vkpi_text_print(&parts.text, "%s\n", vkpi_code_text(code, role));
    }
    VKPI_FOR_SYMBOLS(symbol, &code->form) {
        parts.name_at[symbol - code->form.symbols] = begin_part(&parts.text);
        vkpi_append_symbol_name(&parts.text, vkpi_string_of(vkpi_symbol_name(code, symbol)));
    }
    vkp_result result = vkpi_text_result(&parts.text);
    if (result == VKP_OK) {
        vkpi_set_prelude(&inputs, profile,
                         &(vkpi_workgroup){.size = code->form.workgroup_size,
                                           .shared_words = code->form.shared_words,
                                           .collective_words = 1});
        set_inputs(&inputs, code, &parts);
        set_walked(&inputs, &code->form, script ? script->in_variables : 0);
        vkpi_set_type(&inputs, "declared_element", element);
        vkpi_set_number(&inputs, "is_examined", layout == VKPI_TOKEN_A_LINE);
        result = vkpi_expand_template(out, "user/code.glsl", &inputs, VKPI_ALL_OVERLOADS);
    }
    vkpi_free(inputs.host, inputs.items);
    vkpi_text_free(&parts.text);
    return result;
}

vkp_result vkpi_append_code_shader(vkpi_text *out, const vkpi_script *script, vkp_type element,
                                   vkpi_layout layout) {
    return append_shader(out, script->code, script->profile, script, element, layout);
}

vkp_result vkpi_append_unread_code(vkpi_text *out, const vkpi_code *code,
                                   const vkpi_profile *profile) {
    return append_shader(out, code, profile, NULL, vkpi_declared_element(&code->form),
                         VKPI_AS_WRITTEN);
}
