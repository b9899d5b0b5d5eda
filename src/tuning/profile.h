/* What generating shaders needs to know about a device. It is plain data, so tests need no device.
 */
#ifndef VKPI_TUNING_PROFILE_H
#define VKPI_TUNING_PROFILE_H

#include "tuning/features.h"
#include "tuning/pace.h"
#include "tuning/policy.h"
#include "tuning/quirks.h"

#include <vkprim/context.h>

enum {
    VKPI_MAX_STATE_WORDS = 32,
    VKPI_PLAIN_SHARED_WORDS = 2049 /* what any stage of the usual workgroup size may count on */
};

/* Each is a sum of the float widths (16, 32, 64) for which that can be asked for. */
typedef struct vkpi_float_modes {
    uint32_t keeps_subnormals;
    uint32_t keeps_specials; /* signed zeros, infinities and NaN */
    uint32_t rounds_to_even;
} vkpi_float_modes;

/* The subgroup sizes that a compute pipeline may ask for. Zeroed, there are none. */
typedef struct vkpi_subgroup_choice {
    uint32_t least_size, greatest_size;
    uint32_t max_subgroups; /* in a workgroup of such a pipeline */
} vkpi_subgroup_choice;

typedef struct vkpi_profile {
    vkpi_features features;
    vkpi_quirks quirks;
    bool has_host_memory; /* it is a CPU, and is not tuned to act like a GPU */
    uint32_t subgroup_size;
    vkpi_subgroup_choice subgroup_choice;
    /* Not 0 if subgroup_size is not the device's own. Pipelines then ask for it, which they can
     * only with workgroups of up to this size. */
    uint32_t max_pinned_workgroup_size;
    VkSubgroupFeatureFlags subgroup_operations;
    bool uses_subgroups;
    vkpi_float_modes float_modes;
    uint32_t max_workgroup_size;
    uint32_t max_shared_words;
    uint32_t max_groups_x;
    uint32_t push_size;
    vkpi_pace pace;
    vkpi_policy policy;
} vkpi_profile;

/* Completes a profile that holds the device's limits. tuning is vkp_tuning_flag bits. */
void vkpi_profile_tune(vkpi_profile *profile, const vkpi_driver *driver, uint32_t tuning);

static inline bool vkpi_has_quirk(const vkpi_profile *profile, vkpi_quirk quirk) {
    return (profile->quirks & quirk) != 0;
}

static inline bool vkpi_supports_type(const vkpi_profile *profile, vkp_type type) {
    return (vkpi_type_features(type) & ~profile->features) == 0;
}

/* Whether the device can be told to keep the subnormals of this float type. */
bool vkpi_keeps_subnormals(const vkpi_profile *profile, vkp_type type);

/* The type that shaders/program/addresses.glsl calls Position. */
static inline vkp_type vkpi_position_type(const vkpi_profile *profile) {
    return profile->features & VKPI_BIT(VKPI_INT64) ? VKP_U64 : VKP_U32;
}

/* The subgroups of a shader with this workgroup size: their size, and whether they are real. */
uint32_t vkpi_subgroup_size(const vkpi_profile *profile, uint32_t workgroup_size);
bool vkpi_uses_subgroups(const vkpi_profile *profile, uint32_t workgroup_size);

/* Whether real subgroups have subgroupShuffleUp, and are to use it. */
static inline bool vkpi_shuffles_up(const vkpi_profile *profile, bool is_wanted) {
    return (is_wanted || profile->policy.shuffles_by_gap) &&
           (profile->subgroup_operations & VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT) != 0;
}

#endif
