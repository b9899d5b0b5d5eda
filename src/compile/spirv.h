/* Reading and mending SPIR-V. Numbers are those of its specification. */
#ifndef VKPI_COMPILE_SPIRV_H
#define VKPI_COMPILE_SPIRV_H

#include "base/text.h"
#include "tuning/profile.h"

enum {
    VKPI_SPIRV_MAGIC = 0x07230203,
    VKPI_SPIRV_HEADER_WORDS = 5
};

static inline uint32_t vkpi_opcode_of(const uint32_t *instruction) {
    return *instruction & 0xFFFF;
}

static inline uint32_t vkpi_words_of(const uint32_t *instruction) {
    return *instruction >> 16;
}

#define VKPI_FOR_INSTRUCTIONS(at, words, count)                                                    \
    for (const uint32_t *(at) = (words) + VKPI_SPIRV_HEADER_WORDS; (at) < (words) + (count);       \
         (at) += vkpi_words_of(at))

/* Fails if the user's GLSL made the module need something that the device lacks. */
vkp_result vkpi_check_capabilities(const uint32_t *words, size_t count,
                                   const vkpi_profile *profile);

/* Appends the compiler's module with each signed a % b spelt a - a / b * b, as in C: Vulkan leaves
 * % undefined for negative numbers. If the module has the functions of program/division.glsl, they
 * do all 64-bit division. */
vkp_result vkpi_rewrite_divisions(const uint32_t *words, size_t count, vkpi_text *out);

/* Appends the module with all float arithmetic marked NoContraction, so that it is neither fused
 * nor reordered, and has the same bits wherever it is inlined. GLSL's `precise` misses conditions.
 */
vkp_result vkpi_forbid_contractions(const uint32_t *words, size_t count, vkpi_text *out);

#endif
