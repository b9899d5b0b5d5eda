/* A program is one shader made of several kinds with the same workgroup size. */
#ifndef VKPI_COMPILE_PROGRAM_H
#define VKPI_COMPILE_PROGRAM_H

#include "compile/compiler.h"
#include "compile/kind.h"

/* Each kind's number in the shader is its index. */
typedef struct vkpi_program {
    const vkpi_kind *const *kinds;
    uint32_t kind_count;
    bool chains; /* a workgroup may run several stages */
} vkpi_program;

/* Stands for the program's SPIR-V on this device, in every process with this version of vkprim. */
vkpi_hash vkpi_program_hash(const vkpi_profile *profile, const vkpi_program *program);

/* Appends the shader that is made of vkprim's templates. */
vkp_result vkpi_append_program(vkpi_text *out, const vkpi_profile *profile,
                               const vkpi_program *program);

/* The user's code that a kind calls, which may be none. Step 0 is the stage itself, and the steps
 * of a pass follow it. */
vkpi_code_use vkpi_code_of_step(const vkpi_kind *kind, uint32_t step);

/* Appends that shader, and then one for each piece of users' code that it calls. */
vkp_result vkpi_append_program_source(vkpi_text *out, vkpi_compiler *compiler,
                                      const vkpi_profile *profile, const vkpi_program *program);

#endif
