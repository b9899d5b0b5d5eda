/* What a physical device offers. */
#ifndef VKPI_VULKAN_PHYSICAL_H
#define VKPI_VULKAN_PHYSICAL_H

#include "vulkan/features.h"

typedef struct vkpi_physical {
    vkp_device_info info;
    vkpi_driver driver;
    vkpi_profile profile;
    VkPhysicalDeviceMemoryProperties memory;
    uint32_t max_allocations;
    float timestamp_period;
} vkpi_physical;

enum {
    VKPI_MAX_QUEUE_FAMILIES = 32
};

typedef struct vkpi_queue_families {
    VkQueueFamilyProperties items[VKPI_MAX_QUEUE_FAMILIES];
    uint32_t count;
    uint32_t first_with_compute; /* count if there is none */
} vkpi_queue_families;

vkpi_queue_families vkpi_query_queue_families(const vkpi_functions *vk, VkPhysicalDevice device);

/* Describes the device as created with info, or with all of requirements if info is null.
 * Succeeds also for a device that is unusable, which physical->info then says. */
vkp_result vkpi_describe_physical(const vkpi_functions *vk, VkPhysicalDevice device,
                                  const vkp_context_options *options,
                                  const VkDeviceCreateInfo *info, vkp_requirements *requirements,
                                  vkpi_physical *physical);

/* Checks the application's handles, and loads the instance's functions. */
vkp_result vkpi_open_physical(const vkp_physical_device *device, bool debug_utils,
                              vkpi_functions *vk);

vkp_result vkpi_require_usable(const vkp_device_info *info);

#endif
