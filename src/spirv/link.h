/* Joins modules from glslang into one.
 *
 * Equal types and constants become one. So do global variables with the same name, if that starts
 * with vkp_ or gl_. Every other name stays private to its module. A module calls another's function
 * through a declaration such as
 *     spirv_instruction(set = "vkp_example", id = 1) float k_example(float x);
 * which spirv/calls.h then turns into a call of the function vkp_example. */
#ifndef VKPI_SPIRV_LINK_H
#define VKPI_SPIRV_LINK_H

#include "spirv/module.h"

/* The first module that is linked keeps its main. The others have one only because the compiler
 * drops the functions that main does not call. */
void vkpi_link(vkpi_module *module, const uint32_t *words, size_t count);

/* The function with this name, which starts with vkp_, or 0. */
uint32_t vkpi_find_function(const vkpi_module *module, const char *name);

#endif
