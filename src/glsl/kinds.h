/* A kind is the GLSL of a stage: a function k_run(group), and all that it needs. Stages that differ
 * only in their arguments share one.
 *
 * Describing a kind must be cheap, as it happens for every member. So a stage only lists its
 * lines in a recipe, and text is generated when the recipe's hash is new. */
#ifndef VKPI_GLSL_KINDS_H
#define VKPI_GLSL_KINDS_H

#include "base/registry.h"
#include "base/text.h"

/* Both strings are static. In format, where N is the index of an argument:
 *   $n   name                    $uN  a number                $tN  a vkp_type
 *   $sN  a string as it is       $vN  the name of a value     $wN  the name of a kernel's view
 *   $eN, $bN, $hN  the user's expression, body or helpers, called name in errors
 * An expression is VKPI_USER_WIDE_EXPRESSION if argument 3 is not 0.
 * Strings are results of vkpi_recipe_string. What follows a \f goes into k_read_arguments(at). */
typedef struct vkpi_line {
    const char *format;
    const char *name;
    uint32_t arguments[4];
} vkpi_line;

/* What a kind asks of the shader around it. */
typedef struct vkpi_kind_needs {
    uint32_t workgroup_size;
    /* Nonzero for a kind whose registers and shared memory would slow others: it joins only those
     * with the same number. */
    uint32_t family;
    uint32_t shared_words;
    uint32_t collective_words; /* of its largest value in a workgroup reduction or scan */
    uint32_t arithmetic;       /* nonzero for vkprim/arithmetic.glsl */
} vkpi_kind_needs;

/* Kinds for which this is equal go into one program. */
static inline uint32_t vkpi_program_key(const vkpi_kind_needs *needs) {
    return needs->workgroup_size << 8 | needs->family;
}

typedef struct vkpi_recipe {
    vkpi_text lines;
    vkpi_text strings;
    vkpi_kind_needs needs;
} vkpi_recipe;

typedef struct vkpi_kind {
    vkpi_hash recipe_hash;
    vkpi_hash text_hash; /* unlike the recipe's, the same in every process */
    vkpi_kind_needs needs;
    char text[];
} vkpi_kind;

/* Stored in place: a copy would wait for the narrow stores that made the line. */
static inline void vkpi_recipe_add(vkpi_recipe *recipe, vkpi_line line) {
    vkpi_line *end = (vkpi_line *)vkpi_text_extend(&recipe->lines, sizeof line);
    if (end)
        *end = (vkpi_line){
            line.format,
            line.name,
            {line.arguments[0], line.arguments[1], line.arguments[2], line.arguments[3]}};
}

uint32_t vkpi_recipe_string(vkpi_recipe *recipe, const char *string);

/* Finds or generates the kind, which kinds then owns. The recipe must be cleared afterwards. */
vkp_result vkpi_recipe_finish(vkpi_recipe *recipe, vkpi_registry *kinds, const vkpi_kind **kind);

#endif
