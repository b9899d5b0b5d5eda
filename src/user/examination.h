/* What the SPIR-V of the user's code shows, and its text could not: types and sizes. */
#ifndef VKPI_USER_EXAMINATION_H
#define VKPI_USER_EXAMINATION_H

#include "spirv/module.h"
#include "user/code.h"

/* Refuses code that would be silently wrong, or too large for a driver. */
vkp_result vkpi_examine_code(vkpi_module *module, const vkpi_code *code);

/* How many divisions of integers the map has itself, not counting those in helpers. */
uint32_t vkpi_count_integer_divisions(const vkpi_module *module, const vkpi_code *code);

#endif
