#include "ops/user_code.h"

#include "glsl/user_text.h"

vkp_result vkpi_add_name(vkpi_names *names, const char *name) {
    VKPI_TRY(vkpi_check_user_name(name));
    vkpi_token token = {.text = name, .length = strlen(name)};
    VKPI_REQUIRE(!vkpi_token_is_one_of(&token, names->reserved), VKP_ERROR_ARGUMENT,
                 "the name \"%s\" is taken here, as are all of: %s", name, names->reserved);
    for (uint32_t i = 0; i < names->count; i++)
        VKPI_REQUIRE(strcmp(names->items[i], name) != 0, VKP_ERROR_ARGUMENT,
                     "the name \"%s\" is used twice", name);
    names->items[names->count++] = name;
    return VKP_OK;
}

vkp_result vkpi_bind_user_values(vkpi_lowering *l, const vkp_named_value *values, uint32_t capacity,
                                 vkpi_names *names, vkpi_value *bound, uint32_t *count) {
    for (*count = 0; *count < capacity && values[*count].name; ++*count) {
        VKPI_TRY(vkpi_add_name(names, values[*count].name));
        VKPI_TRY(
            vkpi_bind_value(l, &values[*count].value, values[*count].name, 0, 0, &bound[*count]));
    }
    return VKP_OK;
}

void vkpi_emit_user_scope(vkpi_lowering *l, const vkp_named_value *values, const vkpi_value *bound,
                          uint32_t count, const char *helpers) {
    for (uint32_t i = 0; i < count; i++)
        vkpi_pass_user_value(l, values[i].name, &bound[i]);
    if (helpers)
        VKPI_LINE(l, "$h0\n", "helpers", vkpi_string(l, helpers));
}

void vkpi_emit_returning(vkpi_lowering *l, const vkpi_expression *expression) {
    static const char *const shapes[] = {"vkp_expected_a_scalar", "vkp_expected_2_components",
                                         "vkp_expected_3_components", "vkp_expected_4_components"};
    vkp_type type = expression->type;
    uint32_t text = vkpi_string(l, expression->text);
    bool has_doubles = vkpi_scalar_size(expression->subject) == 8 &&
                       (l->profile->features & VKPI_BIT(VKPI_FLOAT64));
    if (type == 0) {
        vkpi_glsl(l, " {\n    return (((((");
    } else {
        VKPI_LINE(l, " {\n    return $t0($n(", expression->is_condition ? "bool" : "", type);
        VKPI_LINE(l, expression->is_integer ? "$n(vkp_expected_an_integer((" : "$n(((",
                  shapes[vkp_type_components(type) - 1], 0);
    }
    VKPI_LINE(l, "$e0)))));\n}\n", expression->label, text, 0, 0, has_doubles);
}

bool vkpi_spends_loop_budget(const vkpi_lowering *l, const char *text) {
    return l->profile->loops_are_capped && vkpi_text_mentions(text, "for while ");
}
