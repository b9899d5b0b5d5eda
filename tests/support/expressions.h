/* GLSL that many tests use, each piece with its twin in C. */
#ifndef SUPPORT_EXPRESSIONS_H
#define SUPPORT_EXPRESSIONS_H

#include "support/member.h"
#include "support/reference/expression.h"

/* The map x -> scale * x + shift, as (scale, shift). */
#define AFFINE_MAP VKP_VECTOR(VKP_U32, 2)

/* Applies a and then b: associative, but not commutative. */
vkp_operator affine_composition(void);

/* Invertible ones, so that no element's effect is ever lost. */
vkp_view array_of_affine_maps(uint64_t count);

/* For integers. */
const char *x_plus_one(void);
const char *x_is_odd(void);

/* Keys that repeat: a u32's two lowest bits. */
const char *x_modulo_four(void);

/* For floats, where the square is exact. */
const char *x_squared(void);

/* A map of u32 that sees all of its segment: x + 3 * base + 5 * position + 7 * number. bases has a
 * u32 for each segment. */
member segment_mix(vkp_view input, vkp_segments segments, vkp_view bases, vkp_view output);

/* A kernel for u32 views: target[i] = target[i] * 3 + source[i] + addend. */
member blend_kernel(vkp_view source, vkp_view target, vkp_value addend);

/* A per-workgroup kernel for a u32 view: target[i] = i. */
member workgroup_numbering_kernel(vkp_view target);

#endif
