#include "tuning/features.h"

#include "base/numbers.h"
#include "base/types.h"

const char *vkpi_feature_name(vkpi_features features) {
#define FEATURE_NAME(feature, structure, name) #name,
    static const char *const names[] = {VKPI_FEATURES(FEATURE_NAME)};
    return names[vkpi_log2(vkpi_alignment_of(features, 1U << 31))];
}

vkpi_features vkpi_type_features(vkp_type type) {
    vkp_type scalar = vkp_type_scalar(type);
    if (vkpi_scalar_size(type) == 8)
        return VKPI_BIT(VKPI_INT64) | (scalar == VKP_F64 ? VKPI_BIT(VKPI_FLOAT64) : 0);
    if (vkpi_scalar_size(type) == 2)
        return VKPI_BIT(VKPI_STORAGE16) | VKPI_BIT(VKPI_INT16) |
               (scalar == VKP_F16 ? VKPI_BIT(VKPI_FLOAT16) : 0);
    return scalar == VKP_I8 || scalar == VKP_U8 ? VKPI_BIT(VKPI_STORAGE8) | VKPI_BIT(VKPI_INT8) : 0;
}
