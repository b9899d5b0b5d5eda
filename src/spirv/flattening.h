/* Templates are made of many small functions. A driver spends half its time inlining them, and
 * these two passes do that in a few milliseconds. */
#ifndef VKPI_SPIRV_FLATTENING_H
#define VKPI_SPIRV_FLATTENING_H

#include "spirv/module.h"

/* Inlines each function that returns only at its end, and drops those that are no longer called. */
void vkpi_inline_calls(vkpi_module *module);

/* Computes what is constant, and drops the variables that only hand a value on within a block. */
void vkpi_forward_values(vkpi_module *module);

#endif
