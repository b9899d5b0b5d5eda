/* Which features a device has, and which an application enabled. */
#ifndef VKPI_VULKAN_FEATURES_H
#define VKPI_VULKAN_FEATURES_H

#include "base/host_memory.h"
#include "tuning/profile.h"
#include "vulkan/functions.h"

/* Fills requirements with what vkprim can use of a Vulkan 1.2 device. */
vkp_result vkpi_query_features(const vkpi_functions *vk, const vkpi_host *host,
                               VkPhysicalDevice device, vkp_requirements *requirements);

/* Asks for all of requirements, and for no queue. */
VkDeviceCreateInfo vkpi_create_info_for(const vkp_requirements *requirements);

bool vkpi_extension_is_listed(const VkExtensionProperties *list, uint32_t count, const char *name);
bool vkpi_extension_is_enabled(const VkDeviceCreateInfo *info, const char *name);
vkpi_features vkpi_enabled_features(const VkDeviceCreateInfo *info);

/* Fails if a device created so cannot run vkprim's shaders. */
vkp_result vkpi_check_enabled_features(const VkDeviceCreateInfo *info, vkpi_features supported);

#endif
