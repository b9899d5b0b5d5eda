#include "base/numbers.h"
#include "tuning/profile.h"

/* A GPU needs many loads in flight, and adjacent threads on adjacent memory. */
static const vkpi_policy GPU_POLICY = {
    .workgroup_size = 256,
    .chunk_words = 4,
    .pack_bytes = 16,
    .batch_bytes = 64,

    .reduce_tile_bytes = 64 << 10,
    .reduce_spread = 512,
    .reduce_single_tile = 8192,
    .partials_per_thread = 8,
    .batches_per_tile = 1,
    .gather_depth = 4,
    .gather_workgroup_size = 256,
    .gather_items = 16,
    .gather_window_bytes = 8 << 20,
    .gather_windowed_from = 12 << 20,
    .gather_groups_per_window = 512,
    .fold_unroll = 64,
    .scan_words = 32,
    .select_words = 40,
    .ballots_are_fast = true,
    .scan_rounds = 1,
    .scan_spins = 128,
    .sort_workgroup_size = 256,
    .sort_tile = 4096,
};

/* A CPU driver pays for each load, barrier and workgroup, so one subgroup takes long runs. */
static const vkpi_policy CPU_POLICY = {
    .chunk_words = 2,
    .pack_bytes = 64,
    .batch_bytes = 256,
    .reduce_runs_from = 16384,
    .reduce_tile_bytes = 1 << 20,
    .reduce_spread = 4,
    .reduce_single_tile = 16384,
    .partials_per_thread = 4,
    .batches_per_tile = 32,
    .gather_depth = 16,
    .fold_unroll = 8,
    .scan_words = 8,
    .select_words = 8,
    .scan_rounds = 128,
    .scan_spins = 64,
    .sort_workgroup_size = 256,
    .sort_tile = 2048,
};

enum {
    MIN_SUBGROUP_SIZE = 4
};

static void lower_limits(vkpi_profile *profile) {
    profile->max_workgroup_size = 128;
    profile->max_shared_words = 16384 / 4;
    profile->max_groups_x = 65535;
    profile->push_size = 128;
}

static vkpi_policy policy_for(const vkpi_profile *profile, uint32_t tuning) {
    bool is_cpu = profile->is_cpu;
    vkpi_policy policy = GPU_POLICY;
    if (!(tuning & VKP_TUNING_GPU_POLICY) && is_cpu) {
        policy = CPU_POLICY;
        policy.workgroup_size = profile->subgroup_size;
        /* Old lavapipe gains nothing from more loads at a time, and takes long to compile them. */
        if (profile->loops_are_capped) {
            policy.pack_bytes /= 2;
            policy.batch_bytes /= 2;
            policy.gather_depth /= 4;
        }
    }
    policy.scan_by_ticket = is_cpu;
    policy.workgroup_size = vkpi_min32(policy.workgroup_size, profile->max_workgroup_size);
    while (VKPI_PLAIN_SHARED_WORDS +
               policy.workgroup_size / profile->subgroup_size * VKPI_MAX_STATE_WORDS +
               policy.workgroup_size >
           profile->max_shared_words)
        policy.workgroup_size /= 2;
    if (tuning & VKP_TUNING_FORCE_FALLBACK) {
        policy.scan_spins = 1;
        policy.scan_disorder = 15;
    }
    if ((tuning & VKP_TUNING_SMALL_WINDOWS) && policy.gather_window_bytes != 0) {
        policy.gather_window_bytes = 16 << 10;
        policy.gather_windowed_from = 1 << 16;
        policy.gather_groups_per_window = 2;
    }
    return policy;
}

void vkpi_profile_tune(vkpi_profile *profile, uint32_t tuning) {
    if (tuning & VKP_TUNING_MINIMUM_LIMITS)
        lower_limits(profile);

    /* Without computeFullSubgroups, fewer lanes may run than the subgroup size says. */
    VkSubgroupFeatureFlags needed = VK_SUBGROUP_FEATURE_ARITHMETIC_BIT |
                                    VK_SUBGROUP_FEATURE_BALLOT_BIT |
                                    VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
    profile->uses_subgroups = !(tuning & VKP_TUNING_SHARED_MEMORY_PATH) &&
                              (profile->features & VKPI_BIT(VKPI_FULL_SUBGROUPS)) &&
                              (profile->subgroup_operations & needed) == needed &&
                              profile->subgroup_size >= MIN_SUBGROUP_SIZE;
    profile->subgroup_size = vkpi_max32(profile->subgroup_size, MIN_SUBGROUP_SIZE);
    profile->policy = policy_for(profile, tuning);
    if (tuning & VKP_TUNING_GPU_POLICY)
        profile->is_cpu = false;
}

uint32_t vkpi_subgroup_size(const vkpi_profile *profile, uint32_t workgroup_size) {
    return vkpi_min32(profile->subgroup_size, workgroup_size);
}

bool vkpi_uses_subgroups(const vkpi_profile *profile, uint32_t workgroup_size) {
    return profile->uses_subgroups && workgroup_size >= profile->subgroup_size;
}
