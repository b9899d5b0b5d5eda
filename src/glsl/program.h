/* A program is one shader made of several kinds with the same workgroup size. */
#ifndef VKPI_GLSL_PROGRAM_H
#define VKPI_GLSL_PROGRAM_H

#include "glsl/kinds.h"
#include "tuning/profile.h"

/* The shared memory that a program takes, given the greatest of its kinds' needs. */
uint32_t vkpi_program_shared_words(const vkpi_profile *profile, const vkpi_kind_needs *needs);

/* Appends the shader. Each kind's number is its index. */
void vkpi_append_program(vkpi_text *out, const vkpi_profile *profile, const vkpi_kind *const *kinds,
                         uint32_t count);

#endif
