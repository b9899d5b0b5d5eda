#include <string.h>
#include <vkprim/types.h>

vkp_value vkp_value_of(vkp_type type, const void *data) {
    vkp_value value = {.type = type};
    if (vkp_type_size(type) <= sizeof value.bits)
        memcpy(value.bits, data, vkp_type_size(type));
    return value;
}

vkp_value vkp_value_from(vkp_view source) {
    return (vkp_value){.type = source.type, .source = source};
}

vkp_value vkp_mat4(const float columns[16]) {
    return vkp_value_of(VKP_MAT4, columns);
}

#define DEFINE_CONSTANT(name, c_type, type)                                                        \
    vkp_value name(c_type value) {                                                                 \
        return vkp_value_of(type, &value);                                                         \
    }

DEFINE_CONSTANT(vkp_i32, int32_t, VKP_I32)
DEFINE_CONSTANT(vkp_u32, uint32_t, VKP_U32)
DEFINE_CONSTANT(vkp_i64, int64_t, VKP_I64)
DEFINE_CONSTANT(vkp_u64, uint64_t, VKP_U64)
DEFINE_CONSTANT(vkp_f32, float, VKP_F32)
DEFINE_CONSTANT(vkp_f64, double, VKP_F64)
