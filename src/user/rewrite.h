/* Writes a text of the user's with all that vkprim adds to GLSL. Nothing else is changed:
 *   in a kernel       view[index] and view.length() become checked calls, or in a pass a variable
 *   in an expression  narrow integers are promoted and literals get C's types
 *   anywhere          a name that GLSL would not accept gets a prefix
 * and what the compiler refused is written as user/repairs.h marked it. */
#ifndef VKPI_USER_REWRITE_H
#define VKPI_USER_REWRITE_H

#include "user/script.h"

#define VKPI_RENAMED "vkp_named_"

typedef enum vkpi_layout {
    VKPI_TOKEN_A_LINE, /* so that the compiler's line numbers name tokens */
    VKPI_AS_WRITTEN
} vkpi_layout;

void vkpi_append_rewritten(vkpi_text *out, const vkpi_script *script, vkpi_text_role role,
                           vkpi_layout layout);

/* Appends a symbol's name as the rewritten text has it. */
void vkpi_append_symbol_name(vkpi_text *out, vkpi_string name);

/* Whether the piece is the name in view[index] or view.length(). */
bool vkpi_is_view_access(const vkpi_script *script, uint32_t index);

/* Whether it is one of GLSL's functions that take no double. */
bool vkpi_lacks_doubles(vkpi_string function);

#endif
