/* Drops the declarations that a generated shader does not use. */
#ifndef VKPI_GLSL_PRUNING_H
#define VKPI_GLSL_PRUNING_H

#include "base/text.h"

typedef enum vkpi_overloads {
    /* Keeps an overload only if the shader names the type of its first parameter elsewhere. */
    VKPI_NAMED_OVERLOADS,
    /* For users' code, which may have types that it never names. */
    VKPI_ALL_OVERLOADS
} vkpi_overloads;

/* Appends the text from roots_at on, after the earlier declarations that it needs. Only those with
 * a name of vkprim's own, such as vkp_thread or k2_tile, can be dropped. */
vkp_result vkpi_append_pruned(vkpi_text *out, const char *text, size_t roots_at,
                              vkpi_overloads overloads);

#endif
