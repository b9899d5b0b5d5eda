#include "tuning/profile.h"

#include "base/numbers.h"
#include "base/types.h"
#include "tuning/vendors.h"

enum {
    MIN_SUBGROUP_SIZE = 4,
    LARGEST_POLICY_WORKGROUP = 256
};

static void lower_limits(vkpi_profile *profile) {
    profile->max_workgroup_size = 128;
    profile->max_shared_words = 16384 / 4;
    profile->max_groups_x = 65535;
    profile->push_size = 128;
}

/* Beside a stage's own shared memory, a shader has that of the collectives and of emulated lanes.
 */
static uint32_t fit_workgroup_size(const vkpi_profile *profile, uint32_t wanted) {
    uint32_t size = vkpi_min32(wanted, profile->max_workgroup_size);
    while (VKPI_PLAIN_SHARED_WORDS + size / profile->subgroup_size * VKPI_MAX_STATE_WORDS + size >
           profile->max_shared_words)
        size /= 2;
    return size;
}

/* Takes the size nearest to the wanted one, if the policy's workgroups can all have it. */
static void pin_subgroup_size(vkpi_profile *profile, uint32_t wanted) {
    const vkpi_subgroup_choice *choice = &profile->subgroup_choice;
    if (wanted == 0 || !(profile->features & VKPI_BIT(VKPI_SUBGROUP_SIZE_CONTROL)))
        return;
    uint32_t size = (uint32_t)vkpi_clamp(wanted, choice->least_size, choice->greatest_size);
    uint64_t threads = (uint64_t)size * choice->max_subgroups;
    if (size == profile->subgroup_size || threads < LARGEST_POLICY_WORKGROUP)
        return;
    profile->subgroup_size = size;
    profile->max_pinned_workgroup_size = (uint32_t)vkpi_min(threads, profile->max_workgroup_size);
}

void vkpi_profile_tune(vkpi_profile *profile, const vkpi_driver *driver, uint32_t tuning) {
    if (tuning & VKP_TUNING_MINIMUM_LIMITS)
        lower_limits(profile);
    profile->has_host_memory =
        driver->device_type == VK_PHYSICAL_DEVICE_TYPE_CPU && !(tuning & VKPI_GPU_FLAGS);
    profile->quirks = vkpi_quirks_of(driver);
    /* A GPU's workarounds are harmless elsewhere, and this lets them be tested without one. */
    if (tuning & VKPI_GPU_FLAGS)
        profile->quirks |= vkpi_quirks_of(&(vkpi_driver){.id = VK_DRIVER_ID_NVIDIA_PROPRIETARY});

    if (tuning & VKP_TUNING_ISOLATED_WORKGROUPS)
        profile->quirks |= VKPI_MAY_REORDER_WORKGROUPS;
    if (tuning & VKP_TUNING_NO_INT64)
        profile->features &= ~(VKPI_BIT(VKPI_INT64) | VKPI_BIT(VKPI_ATOMICS64));

    /* Without computeFullSubgroups, fewer lanes may run than the subgroup size says. */
    VkSubgroupFeatureFlags needed = VK_SUBGROUP_FEATURE_ARITHMETIC_BIT |
                                    VK_SUBGROUP_FEATURE_BALLOT_BIT |
                                    VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
    profile->uses_subgroups = !(tuning & VKP_TUNING_SHARED_MEMORY_PATH) &&
                              (profile->features & VKPI_BIT(VKPI_FULL_SUBGROUPS)) &&
                              (profile->subgroup_operations & needed) == needed &&
                              profile->subgroup_size >= MIN_SUBGROUP_SIZE;
    if (profile->uses_subgroups)
        pin_subgroup_size(profile, vkpi_best_subgroup_size(driver));
    profile->subgroup_size = vkpi_max32(profile->subgroup_size, MIN_SUBGROUP_SIZE);
    profile->policy = vkpi_policy_for(driver, profile->subgroup_size, tuning);
    profile->policy.workgroup_size = fit_workgroup_size(profile, profile->policy.workgroup_size);
}

bool vkpi_keeps_subnormals(const vkpi_profile *profile, vkp_type type) {
    return (profile->float_modes.keeps_subnormals & 8 * vkpi_scalar_size(type)) != 0;
}

uint32_t vkpi_subgroup_size(const vkpi_profile *profile, uint32_t workgroup_size) {
    return vkpi_min32(profile->subgroup_size, workgroup_size);
}

bool vkpi_uses_subgroups(const vkpi_profile *profile, uint32_t workgroup_size) {
    uint32_t most = profile->max_pinned_workgroup_size;
    return profile->uses_subgroups && workgroup_size >= profile->subgroup_size &&
           (most == 0 || workgroup_size <= most);
}
