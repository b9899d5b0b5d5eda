#include "base/types.h"

#include "base/numbers.h"

enum {
    MAX_COMPONENTS = 4
};

typedef struct scalar_info {
    uint32_t fraction_bits;
    vkp_type bits;
    const char *names[MAX_COMPONENTS];
    const char *glsl[MAX_COMPONENTS];
} scalar_info;

#define NAMES(scalar, vector)                                                                      \
    { scalar, vector "2", vector "3", vector "4" }

static const scalar_info *info_of(vkp_type type) {
    static const scalar_info scalars[16] = {
        [VKP_I8] = {0, VKP_U8, NAMES("i8", "i8x"), NAMES("int8_t", "i8vec")},
        [VKP_U8] = {0, VKP_U8, NAMES("u8", "u8x"), NAMES("uint8_t", "u8vec")},
        [VKP_I16] = {0, VKP_U16, NAMES("i16", "i16x"), NAMES("int16_t", "i16vec")},
        [VKP_U16] = {0, VKP_U16, NAMES("u16", "u16x"), NAMES("uint16_t", "u16vec")},
        [VKP_I32] = {0, VKP_U32, NAMES("i32", "i32x"), NAMES("int", "ivec")},
        [VKP_U32] = {0, VKP_U32, NAMES("u32", "u32x"), NAMES("uint", "uvec")},
        [VKP_I64] = {0, VKP_U64, NAMES("i64", "i64x"), NAMES("int64_t", "i64vec")},
        [VKP_U64] = {0, VKP_U64, NAMES("u64", "u64x"), NAMES("uint64_t", "u64vec")},
        [VKP_F16] = {10, VKP_U16, NAMES("f16", "f16x"), NAMES("float16_t", "f16vec")},
        [VKP_F32] = {23, VKP_U32, NAMES("f32", "f32x"), NAMES("float", "vec")},
        [VKP_F64] = {52, VKP_U64, NAMES("f64", "f64x"), NAMES("double", "dvec")},
        [VKP_BF16] = {7, VKP_U16, {"bf16"}, {"uint16_t"}},
        [VKP_MAT4] = {0, 0, {"mat4"}, {"mat4"}},
    };
    return &scalars[vkp_type_scalar(type)];
}

const char *vkp_type_name(vkp_type type) {
    if (vkpi_type_is_record(type))
        return "bytes";
    return vkp_type_size(type) != 0 ? info_of(type)->names[vkp_type_components(type) - 1] : "none";
}

const char *vkpi_type_glsl(vkp_type type) {
    return vkpi_type_is_record(type) ? NULL : info_of(type)->glsl[vkp_type_components(type) - 1];
}

vkp_type vkpi_type_bits(vkp_type type) {
    return vkpi_type_like(type, info_of(type)->bits);
}

uint32_t vkpi_fraction_bits(vkp_type type) {
    return info_of(type)->fraction_bits;
}

static uint32_t magnitude_bits(vkp_type type) {
    if (vkp_type_is_float(type))
        return vkpi_fraction_bits(type) + 1;
    return 8 * vkpi_scalar_size(type) - (vkp_type_is_signed(type) ? 1 : 0);
}

bool vkpi_type_fits(vkp_type from, vkp_type to) {
    bool keeps_sign = vkp_type_is_signed(to) || !vkp_type_is_signed(from);
    bool keeps_class = vkp_type_is_float(to) || (vkp_type_is_integer(from) && keeps_sign);
    bool keeps_range = from != VKP_BF16 || vkp_type_scalar(to) != VKP_F16;
    return keeps_class && keeps_range && magnitude_bits(from) <= magnitude_bits(to);
}

vkp_type vkpi_type_promoted(vkp_type type) {
    if (vkpi_scalar_size(type) >= 4)
        return type;
    return vkpi_type_like(type, vkp_type_is_float(type) ? VKP_F32 : VKP_I32);
}

vkp_type vkpi_type_common(vkp_type a, vkp_type b) {
    /* The promoted scalars are numbered in the order of C's conversion ranks. */
    return vkpi_type_like(a, vkpi_max32(vkp_type_scalar(vkpi_type_promoted(a)),
                                        vkp_type_scalar(vkpi_type_promoted(b))));
}
