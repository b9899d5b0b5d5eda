/* From the user's code to a module that can be linked. */
#ifndef VKPI_USER_COMPILATION_H
#define VKPI_USER_COMPILATION_H

#include "compile/compiler.h"
#include "tuning/profile.h"
#include "user/code.h"

/* Appends the module. An error names the user's text and line. */
vkp_result vkpi_compile_code(vkpi_compiler *compiler, const vkpi_profile *profile,
                             vkpi_code_use use, vkpi_text *spirv);

/* Appends the GLSL that is compiled for it, also if that has errors. */
vkp_result vkpi_append_code_source(vkpi_compiler *compiler, const vkpi_profile *profile,
                                   vkpi_code_use use, vkpi_text *out);

#endif
