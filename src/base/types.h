/* What the library needs to know about element types, beyond the public functions. */
#ifndef VKPI_BASE_TYPES_H
#define VKPI_BASE_TYPES_H

#include <vkprim/types.h>

static inline bool vkpi_type_is_record(vkp_type type) {
    return vkp_type_scalar(type) == VKP_BYTE;
}

/* 1 for no type, so that it is always safe to divide by. */
static inline uint32_t vkpi_scalar_size(vkp_type type) {
    uint32_t size = vkp_type_size(type == VKP_MAT4 ? VKP_F32 : vkp_type_scalar(type));
    return size != 0 ? size : 1;
}

/* The 32-bit words of a value in a shader: one a component, or two for 64 bits. */
static inline uint32_t vkpi_type_words(vkp_type type) {
    return vkp_type_components(type) * (vkpi_scalar_size(type) == 8 ? 2 : 1);
}

/* scalar, with the components of type. */
static inline vkp_type vkpi_type_like(vkp_type type, vkp_type scalar) {
    return VKP_VECTOR(vkp_type_scalar(scalar), vkp_type_components(type));
}

/* The unsigned type of the same width and components. */
vkp_type vkpi_type_bits(vkp_type type);

/* The stored bits of a float's significand; 0 for an integer. */
uint32_t vkpi_fraction_bits(vkp_type type);

/* Whether each value of from's scalar is one of to's. */
bool vkpi_type_fits(vkp_type from, vkp_type to);

/* The unsigned type that holds a value's bits in a shader: 32 bits a component, or 64. */
static inline vkp_type vkpi_type_register(vkp_type type) {
    return vkpi_type_like(type, vkpi_scalar_size(type) == 8 ? VKP_U64 : VKP_U32);
}

static inline bool vkpi_is_narrow_integer(vkp_type type) {
    return vkp_type_is_integer(type) && vkpi_scalar_size(type) < 4;
}

/* C's integer promotion. */
static inline vkp_type vkpi_promote_integer(vkp_type type) {
    return vkpi_is_narrow_integer(type) ? vkpi_type_like(type, VKP_I32) : type;
}

/* The type that GLSL computes with. A bf16 is held as its bits, and computed with as f32. */
static inline vkp_type vkpi_type_computed(vkp_type type) {
    return type == VKP_BF16 ? VKP_F32 : type;
}

/* C's integer promotion, with f16 and bf16 as f32. */
vkp_type vkpi_type_promoted(vkp_type type);

/* C's usual arithmetic conversions, with f16 as f32. It has a's components. */
vkp_type vkpi_type_common(vkp_type a, vkp_type b);

/* Null for a record, and for no type. */
const char *vkpi_type_glsl(vkp_type type);

#endif
