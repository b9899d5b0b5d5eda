#include "vulkan/device.h"

#include "tuning/vendors.h"

static vkp_result check_queue_family(vkpi_device *device, const vkp_adopt_desc *desc) {
    uint32_t family = desc->queue_family;
    vkpi_queue_families families =
        vkpi_query_queue_families(&device->vk, desc->physical_device.handle);
    VKPI_REQUIRE(family < families.count &&
                     (families.items[family].queueFlags & VK_QUEUE_COMPUTE_BIT),
                 VKP_ERROR_ARGUMENT, "queue_family %u is no queue family with compute", family);
    device->timestamp_bits = families.items[family].timestampValidBits;
    for (uint32_t i = 0; i < desc->device_create_info->queueCreateInfoCount; i++) {
        if (desc->device_create_info->pQueueCreateInfos[i].queueFamilyIndex == family)
            return VKP_OK;
    }
    return VKPI_FAIL(VKP_ERROR_ARGUMENT,
                     "the device was created without a queue of queue_family %u", family);
}

static vkp_result create_layout(vkpi_device *device) {
    VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                 device->physical.profile.push_size};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .pushConstantRangeCount = 1,
                                       .pPushConstantRanges = &range};
    VkPipelineLayout layout;
    VKPI_TRY(
        VKPI_CALL(device->vk, CreatePipelineLayout, device->handle, &info, device->host, &layout));
    device->layout = layout;
    return VKP_OK;
}

vkp_result vkpi_device_adopt(vkpi_device *device, const vkp_adopt_desc *desc) {
    vkpi_mutex_init(&device->queue_mutex);
    vkpi_mutex_init(&device->overdue_mutex);
    device->handles = *desc;
    device->handles.device_create_info = NULL;
    device->handle = desc->device;
    device->host = desc->options.allocation_callbacks;
    const VkDeviceCreateInfo *info = desc->device_create_info;
    VKPI_REQUIRE(desc->device, VKP_ERROR_ARGUMENT, "device is null");
    VKPI_REQUIRE(info, VKP_ERROR_ARGUMENT,
                 "device_create_info is null, so the enabled features are unknown");
    VKPI_TRY(vkpi_check_vendor_flags(desc->options.tuning));
    VKPI_TRY(vkpi_open_physical(&desc->physical_device, desc->debug_utils, &device->vk));

    vkp_requirements supported;
    VKPI_TRY(vkpi_describe_physical(&device->vk, desc->physical_device.handle, &desc->options, info,
                                    &supported, &device->physical));
    VKPI_TRY(vkpi_require_usable(&device->physical.info));
    VkDeviceCreateInfo everything = vkpi_create_info_for(&supported);
    VKPI_TRY(vkpi_check_enabled_features(info, vkpi_enabled_features(&everything)));
    VKPI_TRY(check_queue_family(device, desc));
    VKPI_TRY(vkpi_load_device_functions(&device->vk, desc->device,
                                        device->physical.info.import_alignment != 0));
    return create_layout(device);
}

void vkpi_device_destroy(vkpi_device *device) {
    if (device->layout)
        device->vk.DestroyPipelineLayout(device->handle, device->layout, device->host);
}

void vkpi_name_object(const vkpi_device *device, VkObjectType type, uint64_t handle,
                      const char *name) {
    VkDebugUtilsObjectNameInfoEXT info = {.sType =
                                              VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                          .objectType = type,
                                          .objectHandle = handle,
                                          .pObjectName = name};
    if (device->handles.debug_utils)
        (void)device->vk.SetDebugUtilsObjectNameEXT(device->handle, &info);
}

vkp_result vkpi_create_pipeline(const vkpi_device *device, const uint32_t *spirv, size_t size,
                                bool full_subgroups, VkPipeline *pipeline) {
    VkShaderModuleCreateInfo module_info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = spirv};
    VkShaderModule module;
    VKPI_TRY(VKPI_CALL(device->vk, CreateShaderModule, device->handle, &module_info, device->host,
                       &module));
    const vkpi_profile *profile = &device->physical.profile;
    bool is_pinned = full_subgroups && profile->max_pinned_workgroup_size != 0;
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo pinned = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = profile->subgroup_size};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .pNext = is_pinned ? &pinned : NULL,
                  .flags = full_subgroups
                               ? VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT
                               : 0,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = module,
                  .pName = "main"},
        .layout = device->layout,
    };
    vkp_result result =
        VKPI_CALL(device->vk, CreateComputePipelines, device->handle,
                  device->handles.options.pipeline_cache, 1, &info, device->host, pipeline);
    device->vk.DestroyShaderModule(device->handle, module, device->host);
    if (result == VKP_OK)
        vkpi_name_object(device, VK_OBJECT_TYPE_PIPELINE, (uint64_t)*pipeline, "vkprim pipeline");
    return result;
}

void vkpi_destroy_pipeline(const vkpi_device *device, VkPipeline pipeline) {
    device->vk.DestroyPipeline(device->handle, pipeline, device->host);
}
