/* The shader that a member's own code is compiled in: shaders/user/code.glsl. */
#ifndef VKPI_USER_SHADER_H
#define VKPI_USER_SHADER_H

#include "user/rewrite.h"

/* element is the type that x is declared with. */
vkp_result vkpi_append_code_shader(vkpi_text *out, const vkpi_script *script, vkp_type element,
                                   vkpi_layout layout);

/* The same with the texts as the user gave them, for when they cannot be preprocessed. */
vkp_result vkpi_append_unread_code(vkpi_text *out, const vkpi_code *code,
                                   const vkpi_profile *profile);

/* The bytes that a symbol takes among a stage's arguments. They lie in the symbols' order. */
uint32_t vkpi_argument_size(const vkpi_symbol *symbol);

#endif
