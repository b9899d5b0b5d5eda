/* What the library needs to know about element types, beyond the public functions. */
#ifndef VKPI_BASE_TYPES_H
#define VKPI_BASE_TYPES_H

#include <vkprim/types.h>

bool vkpi_type_is_record(vkp_type type);
uint32_t vkpi_scalar_size(vkp_type type);

/* The 32-bit words of a value in a shader: one a component, or two for 64 bits. */
uint32_t vkpi_type_words(vkp_type type);

/* scalar, with the components of type. */
vkp_type vkpi_type_like(vkp_type type, vkp_type scalar);

/* The unsigned type of the same width and components. */
vkp_type vkpi_type_bits(vkp_type type);

/* The stored bits of a float's significand; 0 for an integer. */
uint32_t vkpi_fraction_bits(vkp_type type);

/* Whether each value of from's scalar is one of to's. */
bool vkpi_type_fits(vkp_type from, vkp_type to);

/* C's integer promotion, with f16 as f32. */
vkp_type vkpi_type_promoted(vkp_type type);

/* C's usual arithmetic conversions, with f16 as f32. It has a's components. */
vkp_type vkpi_type_common(vkp_type a, vkp_type b);

const char *vkpi_type_glsl(vkp_type type);

#endif
