/* The macros and #if conditions of vkprim's own templates. They are resolved here and not by
 * shaderc, so that the result keeps its layout, and can be shown by a build without shaderc.
 * Users' GLSL never passes through here. */
#ifndef VKPI_GLSL_MACROS_H
#define VKPI_GLSL_MACROS_H

#include "base/text.h"

typedef struct vkpi_macro {
    size_t at; /* of its definition, which starts with its name */
    size_t name_length;
} vkpi_macro;

typedef struct vkpi_macros {
    vkpi_text definitions;
    VKPI_ARRAY(vkpi_macro) list;
    vkpi_text work;
} vkpi_macros;

/* definition is what follows #define. */
vkp_result vkpi_define_macro(vkpi_macros *macros, vkpi_string definition);
bool vkpi_macro_is_defined(const vkpi_macros *macros, vkpi_string name);
void vkpi_undefine_macro(vkpi_macros *macros, vkpi_string name);
void vkpi_undefine_macros_with_prefix(vkpi_macros *macros, const char *prefix);
void vkpi_macros_free(vkpi_macros *macros);

/* Unlike in C, a macro must not use itself, and both sides of ## are expanded before they join. */
vkp_result vkpi_expand_macros(vkpi_macros *macros, vkpi_text *text);

/* Evaluates the condition of an #if, which is used up. */
vkp_result vkpi_evaluate_condition(vkpi_macros *macros, vkpi_text *condition, bool *holds);

#endif
