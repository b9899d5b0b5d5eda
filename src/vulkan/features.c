#include "vulkan/features.h"

#include "base/numbers.h"

#include <string.h>

/* Beyond those that vkprim uses: with the first but not the second, it cannot work. */
enum {
    MEMORY_MODEL = VKPI_FEATURE_COUNT,
    MEMORY_MODEL_DEVICE_SCOPE
};

#define PLACE(type, structure, field, feature)                                                     \
    {                                                                                              \
        offsetof(VkPhysicalDevice##structure, field), VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##type,    \
            feature                                                                                \
    }
#define IN_VULKAN12(field, feature) PLACE(VULKAN_1_2_FEATURES, Vulkan12Features, field, feature)

/* Each place in a pNext chain where a feature can be enabled. */
static const struct {
    size_t offset;
    VkStructureType type;
    uint32_t feature;
} PLACES[] = {
    PLACE(FEATURES_2, Features2, features.shaderInt64, VKPI_INT64),
    PLACE(FEATURES_2, Features2, features.shaderInt16, VKPI_INT16),
    PLACE(FEATURES_2, Features2, features.shaderFloat64, VKPI_FLOAT64),
    PLACE(VULKAN_1_1_FEATURES, Vulkan11Features, storageBuffer16BitAccess, VKPI_STORAGE16),
    IN_VULKAN12(bufferDeviceAddress, VKPI_DEVICE_ADDRESS),
    IN_VULKAN12(storageBuffer8BitAccess, VKPI_STORAGE8),
    IN_VULKAN12(shaderInt8, VKPI_INT8),
    IN_VULKAN12(shaderFloat16, VKPI_FLOAT16),
    IN_VULKAN12(shaderBufferInt64Atomics, VKPI_ATOMICS64),
    IN_VULKAN12(vulkanMemoryModel, MEMORY_MODEL),
    IN_VULKAN12(vulkanMemoryModelDeviceScope, MEMORY_MODEL_DEVICE_SCOPE),
    PLACE(VULKAN_1_3_FEATURES, Vulkan13Features, computeFullSubgroups, VKPI_FULL_SUBGROUPS),
    PLACE(VULKAN_1_3_FEATURES, Vulkan13Features, subgroupSizeControl, VKPI_SUBGROUP_SIZE_CONTROL),
    PLACE(BUFFER_DEVICE_ADDRESS_FEATURES, BufferDeviceAddressFeatures, bufferDeviceAddress,
          VKPI_DEVICE_ADDRESS),
    PLACE(8BIT_STORAGE_FEATURES, 8BitStorageFeatures, storageBuffer8BitAccess, VKPI_STORAGE8),
    PLACE(16BIT_STORAGE_FEATURES, 16BitStorageFeatures, storageBuffer16BitAccess, VKPI_STORAGE16),
    PLACE(SHADER_FLOAT16_INT8_FEATURES, ShaderFloat16Int8Features, shaderInt8, VKPI_INT8),
    PLACE(SHADER_FLOAT16_INT8_FEATURES, ShaderFloat16Int8Features, shaderFloat16, VKPI_FLOAT16),
    PLACE(SHADER_ATOMIC_INT64_FEATURES, ShaderAtomicInt64Features, shaderBufferInt64Atomics,
          VKPI_ATOMICS64),
    PLACE(SUBGROUP_SIZE_CONTROL_FEATURES, SubgroupSizeControlFeatures, computeFullSubgroups,
          VKPI_FULL_SUBGROUPS),
    PLACE(SUBGROUP_SIZE_CONTROL_FEATURES, SubgroupSizeControlFeatures, subgroupSizeControl,
          VKPI_SUBGROUP_SIZE_CONTROL),
    PLACE(VULKAN_MEMORY_MODEL_FEATURES, VulkanMemoryModelFeatures, vulkanMemoryModel, MEMORY_MODEL),
    PLACE(VULKAN_MEMORY_MODEL_FEATURES, VulkanMemoryModelFeatures, vulkanMemoryModelDeviceScope,
          MEMORY_MODEL_DEVICE_SCOPE),
};

static uint32_t features_in_chain(const VkBaseInStructure *link) {
    uint32_t features = 0;
    for (; link; link = link->pNext) {
        for (size_t i = 0; i < VKPI_LENGTH(PLACES); i++) {
            if (PLACES[i].type == link->sType &&
                *(const VkBool32 *)((const char *)link + PLACES[i].offset))
                features |= VKPI_BIT(PLACES[i].feature);
        }
    }
    return features;
}

vkpi_features vkpi_enabled_features(const VkDeviceCreateInfo *info) {
    VkPhysicalDeviceFeatures2 plain = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    if (info->pEnabledFeatures)
        plain.features = *info->pEnabledFeatures;
    return (features_in_chain((const VkBaseInStructure *)&plain) | features_in_chain(info->pNext)) &
           (VKPI_BIT(VKPI_FEATURE_COUNT) - 1);
}

bool vkpi_extension_is_enabled(const VkDeviceCreateInfo *info, const char *name) {
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        if (strcmp(info->ppEnabledExtensionNames[i], name) == 0)
            return true;
    }
    return false;
}

bool vkpi_extension_is_listed(const VkExtensionProperties *list, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(list[i].extensionName, name) == 0)
            return true;
    }
    return false;
}

vkp_result vkpi_check_enabled_features(const VkDeviceCreateInfo *info, vkpi_features supported) {
    vkpi_features enabled = vkpi_enabled_features(info);
    vkpi_features missing = VKPI_ESSENTIAL_FEATURES & ~enabled;
    VKPI_REQUIRE(missing == 0, VKP_ERROR_FEATURE, "the device was created without %s",
                 vkpi_feature_name(missing));
    /* Vulkan 1.3 has these two without the extension that the query looks for. */
    vkpi_features invented =
        enabled & ~supported &
        ~(VKPI_BIT(VKPI_FULL_SUBGROUPS) | VKPI_BIT(VKPI_SUBGROUP_SIZE_CONTROL));
    VKPI_REQUIRE(invented == 0, VKP_ERROR_FEATURE,
                 "device_create_info enables %s, which the physical device lacks",
                 vkpi_feature_name(invented));
    uint32_t model = features_in_chain(info->pNext);
    VKPI_REQUIRE(!(model & VKPI_BIT(MEMORY_MODEL)) || (model & VKPI_BIT(MEMORY_MODEL_DEVICE_SCOPE)),
                 VKP_ERROR_FEATURE,
                 "with vulkanMemoryModel enabled, atomics between workgroups need "
                 "vulkanMemoryModelDeviceScope too");
    return VKP_OK;
}

static vkp_result query_extensions(const vkpi_functions *vk, const vkpi_host *host,
                                   VkPhysicalDevice device, vkp_requirements *requirements) {
    /* A device that lists the last must have it enabled. Only a beta header has its macro. */
    static const char *const wanted[] = {VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME,
                                         VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME,
                                         "VK_KHR_portability_subset"};
    _Static_assert(sizeof wanted <= sizeof requirements->extensions, "each needs a place");
    uint32_t count = 0;
    VKPI_TRY(VKPI_CALL(*vk, EnumerateDeviceExtensionProperties, device, NULL, &count, NULL));
    VkExtensionProperties *extensions = vkpi_allocate(host, count * sizeof *extensions);
    if (!extensions)
        return VKPI_OUT_OF_MEMORY;
    vkp_result result =
        VKPI_CALL(*vk, EnumerateDeviceExtensionProperties, device, NULL, &count, extensions);
    for (size_t w = 0; result == VKP_OK && w < VKPI_LENGTH(wanted); w++) {
        if (vkpi_extension_is_listed(extensions, count, wanted[w]))
            requirements->extensions[requirements->extension_count++] = wanted[w];
    }
    vkpi_free(host, extensions);
    return result;
}

static void chain(vkp_requirements *r, bool subgroup_size_control) {
    r->features.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    r->features.pNext = &r->vulkan11;
    r->vulkan11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES;
    r->vulkan11.pNext = &r->vulkan12;
    r->vulkan12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
    r->vulkan12.pNext = subgroup_size_control ? &r->subgroup_size_control : NULL;
    r->subgroup_size_control.sType =
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES;
}

VkDeviceCreateInfo vkpi_create_info_for(const vkp_requirements *requirements) {
    return (VkDeviceCreateInfo){
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &requirements->features,
        .enabledExtensionCount = requirements->extension_count,
        .ppEnabledExtensionNames = requirements->extensions,
    };
}

vkp_result vkpi_query_features(const vkpi_functions *vk, const vkpi_host *host,
                               VkPhysicalDevice device, vkp_requirements *requirements) {
    *requirements = (vkp_requirements){0};
    VKPI_TRY(query_extensions(vk, host, device, requirements));
    VkDeviceCreateInfo info = vkpi_create_info_for(requirements);
    bool size_control =
        vkpi_extension_is_enabled(&info, VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME);
    vkp_requirements supported = {0};
    chain(&supported, size_control);
    chain(requirements, size_control);
    vk->GetPhysicalDeviceFeatures2(device, &supported.features);
#define COPY_FEATURE(feature, structure, name)                                                     \
    requirements->structure.name = supported.structure.name;
    VKPI_FEATURES(COPY_FEATURE)
    return VKP_OK;
}
