/* The types that an expression sees its x, a, b, operands and values in. */
#ifndef VKPI_USER_PARAMETERS_H
#define VKPI_USER_PARAMETERS_H

#include "tuning/profile.h"
#include "user/code.h"

/* The type that x, or an operand of this type, is declared with. */
vkp_type vkpi_declared_element(const vkpi_code_form *form);
vkp_type vkpi_declared_operand(const vkpi_code_form *form, vkp_type type);

/* The type that a name is converted to wherever the expression computes with it. It is 0 unless
 * the name stands for narrow integers. */
vkp_type vkpi_promotion_of(const vkpi_code *code, const vkpi_profile *profile, vkpi_text_role role,
                           vkpi_string name);

/* Whether fractions such as 0.1 are doubles in the expression. */
bool vkpi_has_double_fractions(const vkpi_code *code, const vkpi_profile *profile,
                               vkpi_text_role role);

#endif
