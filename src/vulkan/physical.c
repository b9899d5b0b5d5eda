#include "vulkan/physical.h"

#include "base/numbers.h"
#include "glsl/layout.h"

#include <stdlib.h>
#include <string.h>

vkpi_queue_families vkpi_query_queue_families(const vkpi_functions *vk, VkPhysicalDevice device) {
    vkpi_queue_families families = {0};
    vk->GetPhysicalDeviceQueueFamilyProperties(device, &families.count, NULL);
    families.count = vkpi_min32(families.count, VKPI_MAX_QUEUE_FAMILIES);
    vk->GetPhysicalDeviceQueueFamilyProperties(device, &families.count, families.items);
    while (families.first_with_compute < families.count &&
           !(families.items[families.first_with_compute].queueFlags & VK_QUEUE_COMPUTE_BIT))
        families.first_with_compute++;
    return families;
}

/* Lavapipe's driverVersion is a constant, so the version comes from a text such as "Mesa 22.3.6".
 */
static vkpi_driver driver_of(const VkPhysicalDeviceProperties *core,
                             const VkPhysicalDeviceVulkan12Properties *v12) {
    char *end;
    unsigned long major =
        strtoul(v12->driverInfo + strcspn(v12->driverInfo, "0123456789"), &end, 10);
    unsigned long minor = *end == '.' ? strtoul(end + 1, NULL, 10) : 0;
    return (vkpi_driver){core->deviceType, v12->driverID, (uint32_t)VKPI_VERSION(major, minor),
                         core->vendorID};
}

/* Widths that are not independent must all have the same mode. */
static uint32_t mode_widths(VkBool32 f16, VkBool32 f32, VkBool32 f64,
                            VkShaderFloatControlsIndependence independence) {
    uint32_t widths = (f16 ? 16U : 0) | (f32 ? 32U : 0) | (f64 ? 64U : 0);
    if (independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL || (f16 && f32 && f64))
        return widths;
    return independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY ? widths & 32U : 0;
}

static vkpi_profile profile_of(const VkPhysicalDeviceProperties *core,
                               const VkPhysicalDeviceVulkan11Properties *v11,
                               const VkPhysicalDeviceVulkan12Properties *v12) {
    const VkPhysicalDeviceLimits *limits = &core->limits;
    return (vkpi_profile){
        .subgroup_size = v11->subgroupSize,
        .subgroup_operations = v11->subgroupSupportedOperations,
        .float_modes.keeps_subnormals =
            mode_widths(v12->shaderDenormPreserveFloat16, v12->shaderDenormPreserveFloat32,
                        v12->shaderDenormPreserveFloat64, v12->denormBehaviorIndependence),
        .float_modes.keeps_specials = mode_widths(
            v12->shaderSignedZeroInfNanPreserveFloat16, v12->shaderSignedZeroInfNanPreserveFloat32,
            v12->shaderSignedZeroInfNanPreserveFloat64, VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL),
        .float_modes.rounds_to_even =
            mode_widths(v12->shaderRoundingModeRTEFloat16, v12->shaderRoundingModeRTEFloat32,
                        v12->shaderRoundingModeRTEFloat64, v12->roundingModeIndependence),
        .max_workgroup_size = (uint32_t)vkpi_floor_power(
            vkpi_min(limits->maxComputeWorkGroupInvocations, limits->maxComputeWorkGroupSize[0])),
        .max_shared_words = limits->maxComputeSharedMemorySize / 4,
        .max_groups_x = limits->maxComputeWorkGroupCount[0],
        .push_size = limits->maxPushConstantsSize >= sizeof(vkpi_push) ? sizeof(vkpi_push) : 128,
    };
}

static void query_properties(const vkpi_functions *vk, VkPhysicalDevice device,
                             uint32_t api_version, bool host_import, vkpi_physical *physical) {
    VkPhysicalDeviceExternalMemoryHostPropertiesEXT import = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_MEMORY_HOST_PROPERTIES_EXT};
    VkPhysicalDeviceVulkan12Properties v12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
        .pNext = host_import ? &import : NULL};
    VkPhysicalDeviceVulkan11Properties v11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, .pNext = &v12};
    VkPhysicalDeviceMaintenance4Properties buffers = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES, .pNext = &v11};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = api_version >= VK_API_VERSION_1_3 ? (void *)&buffers
                                                                                  : &v11};
    vk->GetPhysicalDeviceProperties2(device, &all);
    vk->GetPhysicalDeviceMemoryProperties(device, &physical->memory);
    physical->profile = profile_of(&all.properties, &v11, &v12);
    physical->driver = driver_of(&all.properties, &v12);
    physical->max_allocations = all.properties.limits.maxMemoryAllocationCount;
    physical->timestamp_period = all.properties.limits.timestampPeriod;

    vkp_device_info *info = &physical->info;
    memcpy(info->driver, v12.driverInfo, sizeof info->driver);
    for (uint32_t i = 0; i < physical->memory.memoryHeapCount; i++) {
        if (physical->memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            info->memory_size = vkpi_max(info->memory_size, physical->memory.memoryHeaps[i].size);
    }
    /* maxMemoryAllocationSize is only what a driver vouches for: a larger allocation may be tried,
     * and NVIDIA's, which vouches for 4 GiB, makes it. */
    info->max_buffer_size =
        vkpi_min(buffers.maxBufferSize != 0 ? buffers.maxBufferSize : v11.maxMemoryAllocationSize,
                 info->memory_size);

    info->subgroup_size = v11.subgroupSize;
    info->import_alignment = import.minImportedHostPointerAlignment;
}

static vkpi_subgroup_choice query_subgroup_choice(const vkpi_functions *vk,
                                                  VkPhysicalDevice device) {
    VkPhysicalDeviceSubgroupSizeControlProperties sizes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &sizes};
    vk->GetPhysicalDeviceProperties2(device, &all);
    if (!(sizes.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT))
        return (vkpi_subgroup_choice){0};
    return (vkpi_subgroup_choice){sizes.minSubgroupSize, sizes.maxSubgroupSize,
                                  sizes.maxComputeWorkgroupSubgroups};
}

vkp_result vkpi_describe_physical(const vkpi_functions *vk, VkPhysicalDevice device,
                                  const vkp_context_options *options,
                                  const VkDeviceCreateInfo *info, vkp_requirements *requirements,
                                  vkpi_physical *physical) {
    VkPhysicalDeviceProperties core;
    vk->GetPhysicalDeviceProperties(device, &core);
    *physical = (vkpi_physical){.info = {.type = core.deviceType}};
    memcpy(physical->info.name, core.deviceName, sizeof physical->info.name);
    if (core.apiVersion < VK_API_VERSION_1_2) {
        physical->info.unusable = "Vulkan 1.2";
        return VKP_OK;
    }
    VKPI_TRY(vkpi_query_features(vk, options->allocation_callbacks, device, requirements));
    VkDeviceCreateInfo everything = vkpi_create_info_for(requirements);
    vkpi_features missing = VKPI_ESSENTIAL_FEATURES & ~vkpi_enabled_features(&everything);
    vkpi_queue_families families = vkpi_query_queue_families(vk, device);
    if (missing != 0)
        physical->info.unusable = vkpi_feature_name(missing);
    else if (families.first_with_compute == families.count)
        physical->info.unusable = "a compute queue";

    info = info ? info : &everything;
    query_properties(vk, device, core.apiVersion,
                     vkpi_extension_is_enabled(info, VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME),
                     physical);
    physical->profile.features = vkpi_enabled_features(info);
    if (physical->profile.features & VKPI_BIT(VKPI_SUBGROUP_SIZE_CONTROL))
        physical->profile.subgroup_choice = query_subgroup_choice(vk, device);
    vkpi_profile_tune(&physical->profile, &physical->driver, options->tuning);
    physical->profile.pace =
        vkpi_pace_of(core.deviceType, physical->info.memory_size, options->tuning);
    physical->info.workgroup_size = physical->profile.policy.workgroup_size;
    for (vkp_type scalar = VKP_I8; !physical->info.unusable && scalar <= VKP_BF16; scalar++) {
        if (scalar != VKP_BYTE && vkpi_supports_type(&physical->profile, scalar))
            physical->info.types |= 1U << scalar;
    }
    return VKP_OK;
}

vkp_result vkpi_open_physical(const vkp_physical_device *device, bool debug_utils,
                              vkpi_functions *vk) {
    VKPI_REQUIRE_GIVEN(device->get_instance_proc_addr);
    VKPI_REQUIRE_GIVEN(device->instance);
    VKPI_REQUIRE(device->handle, VKP_ERROR_ARGUMENT, "the physical device's handle is null");
    VKPI_REQUIRE(device->api_version >= VK_API_VERSION_1_2, VKP_ERROR_FEATURE,
                 "the instance's api_version is %u.%u, and vkprim needs Vulkan 1.2",
                 VK_API_VERSION_MAJOR(device->api_version),
                 VK_API_VERSION_MINOR(device->api_version));
    return vkpi_load_instance_functions(vk, device->get_instance_proc_addr, device->instance,
                                        debug_utils);
}

vkp_result vkpi_require_usable(const vkp_device_info *info) {
    VKPI_REQUIRE(!info->unusable, VKP_ERROR_FEATURE, "%s lacks %s", info->name, info->unusable);
    return VKP_OK;
}

vkp_result vkp_query_requirements(const vkp_physical_device *physical_device,
                                  vkp_requirements *requirements) {
    VKPI_REQUIRE_GIVEN(physical_device);
    VKPI_REQUIRE_GIVEN(requirements);
    vkpi_functions vk = {0};
    vkpi_physical physical;
    VKPI_TRY(vkpi_open_physical(physical_device, false, &vk));
    VKPI_TRY(vkpi_describe_physical(&vk, physical_device->handle, &(vkp_context_options){0}, NULL,
                                    requirements, &physical));
    return vkpi_require_usable(&physical.info);
}
