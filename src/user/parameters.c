#include "user/parameters.h"

#include "base/types.h"
#include "user/script.h"

static vkp_type widening_target(const vkpi_code_form *form) {
    return form->flags & VKPI_WIDENS_ELEMENTS ? form->accumulator : 0;
}

static vkp_type widened(vkp_type type, vkp_type target) {
    return type != 0 && target != 0 && vkpi_type_fits(type, target) ? vkpi_type_like(type, target)
                                                                    : vkpi_type_computed(type);
}

vkp_type vkpi_declared_element(const vkpi_code_form *form) {
    return widened(form->element, widening_target(form));
}

vkp_type vkpi_declared_operand(const vkpi_code_form *form, vkp_type type) {
    vkp_type target = widening_target(form);
    return vkp_type_is_float(type) == vkp_type_is_float(target) ? widened(type, target)
                                                                : vkpi_type_computed(type);
}

/* Narrow elements must be able to go below zero, and to fill an accumulator that an int cannot. */
static vkp_type promoted_element(const vkpi_profile *profile, const vkpi_code_form *form,
                                 vkp_type type, vkp_type declared) {
    if (!vkpi_is_narrow_integer(type) || vkp_type_is_float(declared))
        return 0;
    vkp_type target = vkp_type_scalar(widening_target(form));
    bool needs_more = (vkp_type_is_integer(target) && vkpi_scalar_size(target) == 8) ||
                      (target == VKP_U32 && vkp_type_scalar(type) == VKP_U16);
    return vkpi_type_like(type,
                          needs_more && vkpi_supports_type(profile, VKP_I64) ? VKP_I64 : VKP_I32);
}

static vkp_type promoted(vkp_type type) {
    return vkpi_is_narrow_integer(type) ? vkpi_promote_integer(type) : 0;
}

vkp_type vkpi_promotion_of(const vkpi_code *code, const vkpi_profile *profile, vkpi_text_role role,
                           vkpi_string name) {
    const vkpi_code_form *form = &code->form;
    const vkpi_symbol *symbol = vkpi_find_symbol(code, name);
    bool sees_elements = vkpi_sees_elements(role);
    if (symbol && symbol->sort == VKPI_VALUE_SYMBOL)
        return vkpi_is_expression(role) ? promoted(symbol->type) : 0;
    if (sees_elements && symbol)
        return promoted_element(profile, form, symbol->type,
                                vkpi_declared_operand(form, symbol->type));
    if (sees_elements && vkpi_string_is(name, "x"))
        return promoted_element(profile, form, form->element, vkpi_declared_element(form));
    if ((role == VKPI_COMBINE && vkpi_string_is_one_of(name, "a b ")) ||
        (role == VKPI_FINISH && vkpi_string_is(name, "a")))
        return promoted(form->accumulator);
    return 0;
}

static bool is_wide(vkp_type type) {
    return vkpi_scalar_size(type) == 8;
}

static bool has_symbol(const vkpi_code_form *form, vkpi_symbol_sort sort, bool only_floats) {
    VKPI_FOR_SYMBOLS(symbol, form) {
        if (symbol->sort == sort && is_wide(symbol->type) &&
            (!only_floats || vkp_type_is_float(symbol->type)))
            return true;
    }
    return false;
}

bool vkpi_has_double_fractions(const vkpi_code *code, const vkpi_profile *profile,
                               vkpi_text_role role) {
    const vkpi_code_form *form = &code->form;
    if (!vkpi_supports_type(profile, VKP_F64) || !vkpi_is_expression(role))
        return false;
    if (role == VKPI_STEP)
        return is_wide(vkpi_type_common(form->accumulator, form->mapped));
    if (!vkpi_sees_elements(role))
        return is_wide(form->accumulator) || has_symbol(form, VKPI_FIELD_SYMBOL, false);
    if (form->element != 0)
        return is_wide(vkpi_declared_element(form));
    return (role == VKPI_MAP && is_wide(form->mapped)) ||
           has_symbol(form, VKPI_OPERAND_SYMBOL, true);
}
