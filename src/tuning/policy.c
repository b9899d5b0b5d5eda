#include "tuning/policy.h"

#include "base/numbers.h"

#include <vkprim/context.h>

/* A GPU needs many loads in flight, and adjacent threads on adjacent memory. */
static const vkpi_policy GPU_POLICY = {
    .workgroup_size = 256,
    .kinds_in_a_program = 256,
    .chunk_words = 4,
    .pack_bytes = 16,
    .batch_bytes = 64,
    .batches_per_tile = 1,
    .prefetches = true,
    .pass_batch_bytes = 32,
    .counted_groups = 2048,
    .fused_kinds = 16,
    .chain_groups = 4,
    .chain_work = 1 << 22,
    .ending_groups = 1024,
    .reduce_longest_run = 1 << 15,
    .reduce_tile_bytes = 64 << 10,
    .reduce_spread = 512,
    .reduce_single_tile = 8192,
    .reduce_early_spread = 128,
    .partials_per_thread = 8,
    .fold_unroll = 64,
    .gather_depth = 4,
    .gather_window_bytes = 8 << 20,
    .gather_windowed_from = 12 << 20,
    .gather_groups_per_window = 512,
    .gather_workgroup_size = 256,
    .gather_items = 16,
    .scatters_in_shared_memory = true,
    .scan_words = 32,
    .select_words = 40,
    .select_loaded_words = 64,
    .ballots_are_fast = true,
    .scan_rounds = 1,
    .scan_spins = 128,
    .sort_workgroup_size = 256,
    .sort_tile = 4096,
    .sort_tile_words = 4096,
};

/* A CPU driver pays for each load, barrier and workgroup, so one subgroup takes long runs. */
static const vkpi_policy CPU_POLICY = {
    .kinds_in_a_program = 16,
    .chunk_words = 2,
    .pack_bytes = 64,
    .batch_bytes = 256,
    .batches_per_tile = 32,
    .pass_batch_bytes = 128,
    .counted_groups = 256,
    .fused_kinds = 8,
    .chain_groups = 1,
    .chain_work = 1 << 22,
    .reduce_runs_from = 16384,
    .reduce_longest_run = 1 << 15,
    .reduce_tile_bytes = 1 << 20,
    .reduce_spread = 4,
    .reduce_single_tile = 16384,
    .reduce_early_spread = 1,
    .partials_per_thread = 4,
    .fold_unroll = 8,
    .gather_depth = 16,
    .scan_words = 8,
    .select_words = 8,
    .select_loaded_words = 16,
    .scan_rounds = 128,
    .scan_spins = 64,
    .sort_workgroup_size = 256,
    .sort_tile = 2048,
    .sort_tile_words = 4096,
};

static void stay_under_loop_cap(vkpi_policy *policy) {
    policy->looping_steps = 1;
    policy->counted_groups = 0;
    policy->chain_work = 24000;
    policy->record_units = 4096;
    policy->reduce_longest_run = 1 << 13;
    policy->fold_words = 1 << 17;
}

static void apply_tuning_flags(vkpi_policy *policy, uint32_t tuning) {
    if (tuning & VKP_TUNING_FORCE_FALLBACK) {
        policy->scan_spins = 1;
        policy->scan_disorder = 15;
    }
    if ((tuning & VKP_TUNING_SMALL_WINDOWS) && policy->gather_window_bytes != 0) {
        policy->gather_window_bytes = 16 << 10;
        policy->gather_windowed_from = 1 << 16;
        policy->gather_groups_per_window = 2;
    }
}

vkpi_policy vkpi_policy_for(const vkpi_driver *driver, uint32_t subgroup_size, uint32_t tuning) {
    bool is_cpu = driver->device_type == VK_PHYSICAL_DEVICE_TYPE_CPU;
    bool caps_loops = (vkpi_quirks_of(driver) & VKPI_CAPS_LOOPS) != 0;
    vkpi_policy policy = GPU_POLICY;
    if (is_cpu && !(tuning & VKP_TUNING_GPU_POLICY)) {
        policy = CPU_POLICY;
        policy.workgroup_size = subgroup_size;
        /* Those old versions also gain nothing from more loads at a time, and compile them slowly.
         */
        if (caps_loops) {
            policy.pack_bytes /= 2;
            policy.batch_bytes /= 2;
            policy.gather_depth /= 4;
        }
    }
    /* These describe the real device, whichever policy it takes. */
    if (is_cpu) {
        policy.scan_by_ticket = true;
        policy.kinds_in_a_program = CPU_POLICY.kinds_in_a_program;
        policy.fused_kinds = CPU_POLICY.fused_kinds;
    }
    if (caps_loops)
        stay_under_loop_cap(&policy);
    apply_tuning_flags(&policy, tuning);
    return policy;
}
