/* A program is one shader made of several kinds with the same workgroup size. */
#ifndef VKPI_COMPILE_PROGRAM_H
#define VKPI_COMPILE_PROGRAM_H

#include "compile/compiler.h"
#include "compile/kind.h"

/* Each kind's number in the shader is its index. */
typedef struct vkpi_program {
    const vkpi_kind *const *kinds;
    uint32_t kind_count;
} vkpi_program;

/* Stands for the program's SPIR-V on this device, in every process with this version of vkprim. */
vkpi_hash vkpi_program_hash(const vkpi_profile *profile, const vkpi_program *program);

/* Appends the shader that is made of vkprim's templates. */
vkp_result vkpi_append_program(vkpi_text *out, const vkpi_profile *profile,
                               const vkpi_program *program);

/* Whether that kind has code of the user's that no kind before it has. */
bool vkpi_brings_code(const vkpi_program *program, uint32_t kind);

/* Appends that shader, and then one for each piece of users' code that it calls. */
vkp_result vkpi_append_program_source(vkpi_text *out, vkpi_compiler *compiler,
                                      const vkpi_profile *profile, const vkpi_program *program);

#endif
