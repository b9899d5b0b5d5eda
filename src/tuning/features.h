/* The optional Vulkan features that vkprim uses. */
#ifndef VKPI_TUNING_FEATURES_H
#define VKPI_TUNING_FEATURES_H

#include <vkprim/types.h>

/* The feature, the structure of vkp_requirements that holds it, and its name there. */
#define VKPI_FEATURES(X)                                                                           \
    X(VKPI_DEVICE_ADDRESS, vulkan12, bufferDeviceAddress)                                          \
    X(VKPI_INT64, features.features, shaderInt64)                                                  \
    X(VKPI_STORAGE8, vulkan12, storageBuffer8BitAccess)                                            \
    X(VKPI_INT8, vulkan12, shaderInt8)                                                             \
    X(VKPI_STORAGE16, vulkan11, storageBuffer16BitAccess)                                          \
    X(VKPI_INT16, features.features, shaderInt16)                                                  \
    X(VKPI_FLOAT16, vulkan12, shaderFloat16)                                                       \
    X(VKPI_FLOAT64, features.features, shaderFloat64)                                              \
    X(VKPI_ATOMICS64, vulkan12, shaderBufferInt64Atomics)                                          \
    X(VKPI_SUBGROUP_SIZE_CONTROL, subgroup_size_control, subgroupSizeControl)                      \
    X(VKPI_FULL_SUBGROUPS, subgroup_size_control, computeFullSubgroups)

#define VKPI_FEATURE_ENUMERATOR(feature, structure, name) feature,
typedef enum vkpi_feature {
    VKPI_FEATURES(VKPI_FEATURE_ENUMERATOR) VKPI_FEATURE_COUNT
} vkpi_feature;

typedef uint32_t vkpi_features;
#define VKPI_BIT(feature) (1U << (feature))
#define VKPI_ESSENTIAL_FEATURES VKPI_BIT(VKPI_DEVICE_ADDRESS)

/* The Vulkan name of the first feature in a set that is not empty. */
const char *vkpi_feature_name(vkpi_features features);
vkpi_features vkpi_type_features(vkp_type type);

#endif
