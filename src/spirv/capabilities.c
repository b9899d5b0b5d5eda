#include "spirv/capabilities.h"

#include "base/numbers.h"
#include "spirv/opcodes.h"

static const struct {
    uint32_t capability;
    vkpi_features features;
    VkSubgroupFeatureFlags subgroup_operations;
} KNOWN[] = {
    {1, 0, 0}, /* Shader */
    {9, VKPI_BIT(VKPI_FLOAT16), 0},
    {10, VKPI_BIT(VKPI_FLOAT64), 0},
    {11, VKPI_BIT(VKPI_INT64), 0},
    {12, VKPI_BIT(VKPI_ATOMICS64), 0},
    {22, VKPI_BIT(VKPI_INT16), 0},
    {39, VKPI_BIT(VKPI_INT8), 0},
    {61, 0, VK_SUBGROUP_FEATURE_BASIC_BIT},
    {63, 0, VK_SUBGROUP_FEATURE_ARITHMETIC_BIT},
    {64, 0, VK_SUBGROUP_FEATURE_BALLOT_BIT},
    {65, 0, VK_SUBGROUP_FEATURE_SHUFFLE_BIT},
    {66, 0, VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT},
    {4433, VKPI_BIT(VKPI_STORAGE16), 0},
    {4448, VKPI_BIT(VKPI_STORAGE8), 0},
    {4464, 0, 0}, /* the three float modes, which are set only where the device has them */
    {4466, 0, 0},
    {4467, 0, 0},
    {5347, VKPI_BIT(VKPI_DEVICE_ADDRESS), 0},
};

static vkp_result check_capability(uint32_t capability, const vkpi_profile *profile) {
    for (size_t i = 0; i < VKPI_LENGTH(KNOWN); i++) {
        if (KNOWN[i].capability != capability ||
            (KNOWN[i].subgroup_operations & ~profile->subgroup_operations))
            continue;
        vkpi_features missing = KNOWN[i].features & ~profile->features;
        VKPI_REQUIRE(missing == 0, VKP_ERROR_FEATURE, "the GLSL needs %s, which is not enabled",
                     vkpi_feature_name(missing));
        return VKP_OK;
    }
    return VKPI_FAIL(VKP_ERROR_FEATURE,
                     "the GLSL needs SPIR-V capability %u, which is not available", capability);
}

vkp_result vkpi_check_capabilities(const uint32_t *words, size_t count,
                                   const vkpi_profile *profile) {
    /* A module starts with its capabilities, two words each. */
    for (size_t at = SPV_HEADER_WORDS;
         at + 1 < count && vkpi_opcode_of(&words[at]) == SPV_CAPABILITY; at += 2)
        VKPI_TRY(check_capability(words[at + 1], profile));
    return VKP_OK;
}
