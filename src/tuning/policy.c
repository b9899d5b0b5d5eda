#include "tuning/policy.h"

#include "base/numbers.h"
#include "tuning/vendors.h"

/* A GPU needs many loads in flight, and adjacent threads on adjacent memory. This was
 * measured on an H100. */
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
    .reduce_early_spread = 16,
    .partials_per_thread = 8,
    .short_rows_at_once = 4,
    .short_row_steps = 16,
    .fold_unroll = 64,
    .gather_depth = 4,
    .gather_window_bytes = 8 << 20,
    .gather_windowed_from = 12 << 20,
    .gather_groups_per_window = 512,
    .gather_workgroup_size = 256,
    .gather_items = 16,
    .scatters_in_shared_memory = true,
    .scan_words = 32,
    .packs_flags = true,
    .select_words = 40,
    .select_loaded_words = 64,
    .ballots_are_fast = true,
    .scan_rounds = 1,
    .scan_spins = 128,
    .sort_workgroup_size = 256,
    .sort_tile = 4096,
    .sort_tile_words = 4096,
};

/* Where other vendors' GPUs differ from GPU_POLICY. The widths and tiles come from the registers
 * that Mesa's compilers need for them, which .ci/compilers prints. None was timed.
 *
 * AMD     RDNA shuffles within 32 lanes, and needs more instructions for 64.
 * Intel   A thread's registers are divided among its lanes, and only the fewest leave enough. A
 *         small workgroup then keeps the walk over its subgroups' totals short.
 * Adreno  Registers limit the waves of a core, and half the tiles let up to twice as many run.
 * Apple   The same holds less strongly, and the whole tiles come close to spilling.
 * Mali    A thread has only 64 registers, and shared memory is ordinary memory.
 *
 * A small GPU runs few workgroups at once. So idle ones, and ones that each fold the same partials,
 * soon cost more than they save. A phone's caches may not hold a prefetch until it is used. */
typedef struct vendor_policy {
    uint32_t subgroup_size; /* 0 for the device's own */
    uint32_t workgroup_size, batch_bytes, fold_unroll;
    uint32_t scan_words, select_words, select_loaded_words;
    uint32_t sort_tile; /* with less than 2048, the counts take more scratch than is promised */
    uint32_t counted_groups, ending_groups;
    bool prefetches, scatters_in_shared_memory;
} vendor_policy;

/* clang-format off */
static const vendor_policy VENDOR_POLICIES[VKPI_VENDOR_COUNT] = {
    /*                    lanes group batch fold scan  select  sort counted ending prefetch shared */
    [VKPI_VENDOR_AMD]     = {32, 256,  64,  64,  32,  40, 64, 4096,  2048,  256,  true,  true},
    [VKPI_VENDOR_INTEL]   = { 8, 128,  64,  32,  32,  32, 32, 2048,  1024,   64,  true,  true},
    [VKPI_VENDOR_ADRENO]  = {64, 256,  32,  32,  16,  16, 32, 2048,   256,   32,  false, true},
    [VKPI_VENDOR_APPLE]   = { 0, 256,  64,  32,  16,  24, 32, 2048,  1024,   64,  true,  true},
    [VKPI_VENDOR_MALI]    = { 0, 128,  32,  16,   8,   8, 16, 2048,   256,   32,  false, false},
    [VKPI_VENDOR_UNKNOWN] = { 0, 128,  32,  16,  16,  16, 16, 2048,   512,   32,  false, true},
};
/* clang-format on */

static vkpi_policy gpu_policy_of(vkpi_vendor vendor) {
    vkpi_policy policy = GPU_POLICY;
    if (vendor == VKPI_VENDOR_NVIDIA)
        return policy;
    const vendor_policy *own = &VENDOR_POLICIES[vendor];
    policy.workgroup_size = own->workgroup_size;
    policy.batch_bytes = own->batch_bytes;
    policy.fold_unroll = own->fold_unroll;
    policy.scan_words = own->scan_words;
    policy.select_words = own->select_words;
    policy.select_loaded_words = own->select_loaded_words;
    policy.sort_tile = own->sort_tile;
    policy.counted_groups = own->counted_groups;
    policy.ending_groups = own->ending_groups;
    policy.prefetches = own->prefetches;
    policy.scatters_in_shared_memory = own->scatters_in_shared_memory;
    policy.shuffles_by_gap = true;
    policy.short_rows_at_once = 2;
    policy.packs_flags = false;
    /* Windows pay only with a cache of tens of megabytes that they were measured for. */
    policy.gather_window_bytes = 0;
    return policy;
}

uint32_t vkpi_best_subgroup_size(const vkpi_driver *driver) {
    return VENDOR_POLICIES[vkpi_vendor_of(driver)].subgroup_size;
}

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
    .short_rows_at_once = 1,
    .short_row_steps = 1,
    .fold_unroll = 8,
    .gather_depth = 16,
    .shuffles_by_gap = true,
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
    if ((tuning & VKP_TUNING_SMALL_WINDOWS) && policy->gather_items != 0) {
        policy->gather_window_bytes = 16 << 10;
        policy->gather_windowed_from = 1 << 16;
        policy->gather_groups_per_window = 2;
    }
}

vkpi_policy vkpi_policy_for(const vkpi_driver *driver, uint32_t subgroup_size, uint32_t tuning) {
    bool is_cpu = driver->device_type == VK_PHYSICAL_DEVICE_TYPE_CPU;
    bool caps_loops = (vkpi_quirks_of(driver) & VKPI_CAPS_LOOPS) != 0;
    vkpi_policy policy = gpu_policy_of(vkpi_vendor_to_tune_for(driver, tuning));
    if (is_cpu && !(tuning & VKPI_GPU_FLAGS)) {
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
