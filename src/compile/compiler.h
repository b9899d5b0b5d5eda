/* GLSL to SPIR-V. The build picks compiler_shaderc.c or compiler_absent.c. */
#ifndef VKPI_COMPILE_COMPILER_H
#define VKPI_COMPILE_COMPILER_H

#include "base/text.h"

typedef struct vkpi_compiler vkpi_compiler;

extern const bool vkpi_compiler_is_present;

/* Slow, so it waits for the first compilation. */
vkp_result vkpi_compiler_create(vkpi_compiler **compiler);
void vkpi_compiler_destroy(vkpi_compiler *compiler);

/* Thread-safe. Appends the module to spirv; on VKP_ERROR_COMPILE the error is the compiler's log.
 */
vkp_result vkpi_compile(vkpi_compiler *compiler, const vkpi_text *source, vkpi_text *spirv);

#endif
