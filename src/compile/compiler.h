/* The GLSL compiler. The build picks compiler.c or compiler_absent.c. Thread-safe. */
#ifndef VKPI_COMPILE_COMPILER_H
#define VKPI_COMPILE_COMPILER_H

#include "base/text.h"
#include "platform/platform.h"

typedef struct vkpi_backend vkpi_backend;

typedef struct vkpi_compiler {
    bool is_forbidden; /* by never_compile */
    vkpi_mutex mutex;
    vkpi_backend *handle; /* null until the first use, because starting it is slow */
} vkpi_compiler;

extern const bool vkpi_compiler_is_present;

void vkpi_compiler_release(vkpi_compiler *compiler);

typedef enum vkpi_compiler_output {
    VKPI_PREPROCESSED_TEXT,
    VKPI_SPIRV
} vkpi_compiler_output;

/* Replaces out by what is wanted, or on VKP_ERROR_COMPILE by the compiler's log. */
vkp_result vkpi_run_compiler(vkpi_compiler *compiler, const vkpi_text *source,
                             vkpi_compiler_output wanted, vkpi_text *out);

#endif
