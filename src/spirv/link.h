/* Joins modules from glslang into one.
 *
 * Equal types and constants become one. So do global variables with the same name, if that starts
 * with vkp_ or gl_. Every other name stays private to its module. A module calls another's function
 * through a declaration such as
 *     spirv_instruction(set = "k0_map", id = 1) float k0_map(float x);
 * which spirv/calls.h then turns into a call of the function that is known as k0_map. */
#ifndef VKPI_SPIRV_LINK_H
#define VKPI_SPIRV_LINK_H

#include "spirv/module.h"

/* Makes the functions whose names start with `prefix` known with `scope` in its place. So one
 * module can be linked several times, each with globals of its own. */
typedef struct vkpi_alias {
    const char *prefix;
    const char *scope;
} vkpi_alias;

/* The first module that is linked keeps its main. The others have one only because the compiler
 * drops the functions that main does not call. alias may be null. */
void vkpi_link(vkpi_module *module, const uint32_t *words, size_t count, const vkpi_alias *alias);

/* The function that is known by this name, or 0. That is an alias, or starts with vkp_. */
uint32_t vkpi_find_function(const vkpi_module *module, const char *name);

#endif
