/* What compiler.c needs of a GLSL compiler: compiler_shaderc.c or compiler_glslang.c. */
#ifndef VKPI_COMPILE_COMPILER_BACKEND_H
#define VKPI_COMPILE_COMPILER_BACKEND_H

#include "compile/compiler.h"

typedef struct vkpi_backend_result vkpi_backend_result;

/* Both give null if memory runs out. */
vkpi_backend *vkpi_backend_start(void);
vkpi_backend_result *vkpi_backend_compile(vkpi_backend *backend, const vkpi_text *source,
                                          vkpi_compiler_output wanted);

/* Appends what was wanted, or returns false and appends a log, in which an error reads
 * "<label>:<line>: error: <message>". Frees the result. */
bool vkpi_backend_take(vkpi_backend_result *result, vkpi_text *out);

void vkpi_backend_stop(vkpi_backend *backend);

#endif
