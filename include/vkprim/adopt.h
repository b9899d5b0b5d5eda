/* Running on the application's own Vulkan device. */
#ifndef VKPRIM_ADOPT_H
#define VKPRIM_ADOPT_H

#include <vkprim/context.h>

VKP_BEGIN_DECLS

/* An instance and one of its physical devices. All fields are required. */
typedef struct vkp_physical_device {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance;
    uint32_t api_version; /* the instance's VkApplicationInfo.apiVersion: 1.2 or later */
    VkPhysicalDevice handle;
} vkp_physical_device;

/* What to enable. The structures are chained in place, so do not copy this: point
 * VkDeviceCreateInfo.pNext at features, or carry the true fields over to your own chain. */
typedef struct vkp_requirements {
    VkPhysicalDeviceFeatures2 features;
    VkPhysicalDeviceVulkan11Features vulkan11;
    VkPhysicalDeviceVulkan12Features vulkan12;
    VkPhysicalDeviceSubgroupSizeControlFeaturesEXT subgroup_size_control;
    const char *extensions[3];
    uint32_t extension_count;
} vkp_requirements;

/* Fills requirements with all that vkprim can use and the device has. Only bufferDeviceAddress
 * is essential; without it the result is VKP_ERROR_FEATURE. */
VKP_API vkp_result vkp_query_requirements(const vkp_physical_device *physical_device,
                                          vkp_requirements *requirements);

typedef struct vkp_adopt_desc {
    vkp_physical_device physical_device;
    VkDevice device;
    /* What device was created with: vkprim reads the enabled features, extensions and queues from
     * it during the call, and uses nothing else. */
    const VkDeviceCreateInfo *device_create_info;
    /* A family with compute, which command buffers given to vkp_merger_record belong to. */
    uint32_t queue_family;
    /* Optional: a queue of that family. Without it, calls that must submit are refused. */
    VkQueue queue;
    /* The instance has VK_EXT_debug_utils enabled: name objects and label commands. */
    bool debug_utils;
    vkp_context_options options;
} vkp_adopt_desc;

/* The handles stay the application's and must outlive the context. */
VKP_API vkp_result vkp_context_adopt(const vkp_adopt_desc *desc, vkp_context **context);

/* The handles in use, also those of a context from vkp_context_create, for recording.
 * device_create_info is null. Lives as long as the context. */
VKP_API const vkp_adopt_desc *vkp_context_handles(const vkp_context *context);

/* The first size bytes of the application's buffer as packed elements. The buffer must be bound
 * and have VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT. */
VKP_API vkp_view vkp_view_of_vk_buffer(const vkp_context *context, VkBuffer buffer, uint64_t size,
                                       vkp_type type);

VKP_END_DECLS

#endif
