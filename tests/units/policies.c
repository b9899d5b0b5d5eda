/* The policy and the subgroup size that each vendor's GPUs get. */
#include "support/harness.h"
#include "tuning/profile.h"
#include "tuning/vendors.h"

#include <string.h>

typedef struct gpu {
    uint32_t vendor_id;
    uint32_t subgroup_size;
    vkpi_subgroup_choice choice;
} gpu;

static const gpu NVIDIA = {0x10DE, 32, {32, 32, 32}};
static const gpu RDNA = {0x1002, 64, {32, 64, UINT32_MAX}};
static const gpu GCN = {0x1002, 64, {64, 64, UINT32_MAX}};
static const gpu TIGER_LAKE = {0x8086, 32, {8, 32, 64}};
static const gpu LUNAR_LAKE = {0x8086, 32, {16, 32, 64}};
static const gpu ADRENO = {0x5143, 128, {64, 128, 16}};
static const gpu MALI = {0x13B5, 16, {16, 16, 32}};
static const gpu APPLE = {0x106B, 32, {0, 0, 0}};
static const gpu UNKNOWN = {0x1234, 32, {8, 32, 64}};

static vkpi_profile profile_with(gpu model, VkPhysicalDeviceType type, vkpi_features missing,
                                 uint32_t tuning) {
    vkpi_profile profile = {.features = (VKPI_BIT(VKPI_FEATURE_COUNT) - 1) & ~missing,
                            .subgroup_size = model.subgroup_size,
                            .subgroup_choice = model.choice,
                            .subgroup_operations = UINT32_MAX,
                            .max_workgroup_size = 1024,
                            .max_shared_words = 8192};
    vkpi_profile_tune(&profile, &(vkpi_driver){.device_type = type, .vendor_id = model.vendor_id},
                      tuning);
    return profile;
}

static vkpi_profile profile_of(gpu model, uint32_t tuning) {
    return profile_with(model, VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, 0, tuning);
}

static vkpi_profile cpu_profile(uint32_t tuning) {
    return profile_with((gpu){VK_VENDOR_ID_MESA, 8, {8, 8, 32}}, VK_PHYSICAL_DEVICE_TYPE_CPU, 0,
                        tuning);
}

/* These tell any two vendors' policies apart. */
static bool are_alike(vkpi_policy a, vkpi_policy b) {
    return a.workgroup_size == b.workgroup_size && a.scan_words == b.scan_words &&
           a.select_words == b.select_words && a.batch_bytes == b.batch_bytes &&
           a.ending_groups == b.ending_groups && a.gather_window_bytes == b.gather_window_bytes;
}

TEST(a_flag_gives_any_device_that_vendors_policy_and_no_other) {
    const struct {
        gpu model;
        uint32_t flag;
    } vendors[] = {{RDNA, VKP_TUNING_AMD_POLICY},
                   {TIGER_LAKE, VKP_TUNING_INTEL_POLICY},
                   {ADRENO, VKP_TUNING_ADRENO_POLICY},
                   {MALI, VKP_TUNING_MALI_POLICY},
                   {APPLE, VKP_TUNING_APPLE_POLICY}};
    for (size_t forced = 0; forced < LENGTH(vendors); forced++) {
        vkpi_profile cpu = cpu_profile(vendors[forced].flag);
        vkpi_profile nvidia = profile_of(NVIDIA, vendors[forced].flag);
        assert_false(cpu.has_host_memory);
        for (size_t real = 0; real < LENGTH(vendors); real++) {
            vkpi_policy own = profile_of(vendors[real].model, 0).policy;
            assert_int_equal(are_alike(cpu.policy, own), forced == real);
            assert_int_equal(are_alike(nvidia.policy, own), forced == real);
        }
    }
}

TEST(the_plain_flag_gives_a_cpu_nvidias_policy_and_leaves_a_gpu_its_own) {
    assert_true(are_alike(cpu_profile(VKP_TUNING_GPU_POLICY).policy, profile_of(NVIDIA, 0).policy));
    assert_true(
        are_alike(profile_of(MALI, VKP_TUNING_GPU_POLICY).policy, profile_of(MALI, 0).policy));
}

TEST(only_nvidia_gathers_in_windows_unless_they_are_asked_for) {
    const gpu others[] = {RDNA, TIGER_LAKE, ADRENO, MALI, APPLE, UNKNOWN};
    assert_int_not_equal(profile_of(NVIDIA, 0).policy.gather_window_bytes, 0);
    for (size_t i = 0; i < LENGTH(others); i++) {
        assert_int_equal(profile_of(others[i], 0).policy.gather_window_bytes, 0);
        assert_int_not_equal(
            profile_of(others[i], VKP_TUNING_SMALL_WINDOWS).policy.gather_window_bytes, 0);
    }
}

TEST(mesas_driver_for_apple_is_known_by_its_own_id) {
    vkpi_driver driver = {.id = (VkDriverId)26, .vendor_id = VK_VENDOR_ID_MESA};
    assert_int_equal(vkpi_vendor_of(&driver), VKPI_VENDOR_APPLE);
    driver.id = VK_DRIVER_ID_MESA_VENUS;
    assert_int_equal(vkpi_vendor_of(&driver), VKPI_VENDOR_UNKNOWN);
}

static void check_subgroups(vkpi_profile profile, uint32_t size, bool is_pinned) {
    assert_int_equal(profile.subgroup_size, size);
    assert_int_equal(profile.max_pinned_workgroup_size != 0, is_pinned);
}

TEST(the_subgroup_size_is_pinned_within_the_devices_range) {
    check_subgroups(profile_of(RDNA, 0), 32, true);
    check_subgroups(profile_of(GCN, 0), 64, false);
    check_subgroups(profile_of(TIGER_LAKE, 0), 8, true);
    check_subgroups(profile_of(LUNAR_LAKE, 0), 16, true);
    check_subgroups(profile_of(ADRENO, 0), 64, true);
    check_subgroups(profile_of(UNKNOWN, 0), 32, false);
}

TEST(a_forced_policy_leaves_the_subgroup_size_alone) {
    check_subgroups(profile_of(TIGER_LAKE, VKP_TUNING_ADRENO_POLICY), 8, true);
    check_subgroups(profile_of(UNKNOWN, VKP_TUNING_INTEL_POLICY), 32, false);
}

TEST(nothing_is_pinned_that_the_device_does_not_allow) {
    const VkPhysicalDeviceType type = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    check_subgroups(profile_with(TIGER_LAKE, type, VKPI_BIT(VKPI_SUBGROUP_SIZE_CONTROL), 0), 32,
                    false);
    check_subgroups(profile_with(TIGER_LAKE, type, VKPI_BIT(VKPI_FULL_SUBGROUPS), 0), 32, false);
    check_subgroups(profile_of((gpu){0x8086, 32, {0, 0, 0}}, 0), 32, false);
    check_subgroups(profile_of((gpu){0x8086, 32, {8, 32, 16}}, 0), 32, false);
}

TEST(a_workgroup_of_too_many_pinned_subgroups_uses_none) {
    vkpi_profile profile = profile_of(TIGER_LAKE, 0);
    assert_true(vkpi_uses_subgroups(&profile, 512));
    assert_false(vkpi_uses_subgroups(&profile, 1024));
}

TEST(two_vendors_at_once_are_refused) {
    vkp_context_desc desc = {.options.tuning = VKP_TUNING_AMD_POLICY | VKP_TUNING_APPLE_POLICY};
    vkp_context *context;
    assert_int_equal(vkp_context_create(&desc, &context), VKP_ERROR_ARGUMENT);
    assert_non_null(strstr(vkp_last_error(), "several vendors"));
    assert_ok(vkpi_check_vendor_flags(VKP_TUNING_GPU_POLICY | VKP_TUNING_APPLE_POLICY));
}

RUN_TESTS(CASE(a_flag_gives_any_device_that_vendors_policy_and_no_other),
          CASE(the_plain_flag_gives_a_cpu_nvidias_policy_and_leaves_a_gpu_its_own),
          CASE(only_nvidia_gathers_in_windows_unless_they_are_asked_for),
          CASE(mesas_driver_for_apple_is_known_by_its_own_id),
          CASE(the_subgroup_size_is_pinned_within_the_devices_range),
          CASE(a_forced_policy_leaves_the_subgroup_size_alone),
          CASE(nothing_is_pinned_that_the_device_does_not_allow),
          CASE(a_workgroup_of_too_many_pinned_subgroups_uses_none),
          CASE(two_vendors_at_once_are_refused))
