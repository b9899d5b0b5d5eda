/* Makes a program's SPIR-V: compiles it and its users' code, links them, and mends the result. */
#ifndef VKPI_COMPILE_ASSEMBLY_H
#define VKPI_COMPILE_ASSEMBLY_H

#include "compile/program.h"

/* Thread-safe. */
typedef struct vkpi_toolchain {
    const vkpi_profile *profile;
    vkpi_compiler compiler;
    vkpi_registry parts; /* the modules of users' code and of routines, each compiled once */
} vkpi_toolchain;

/* Appends the module. If the user's code is at fault, culprit is set to that code. */
vkp_result vkpi_assemble(vkpi_toolchain *toolchain, const vkpi_program *program, vkpi_text *spirv,
                         const vkpi_code **culprit);

#endif
