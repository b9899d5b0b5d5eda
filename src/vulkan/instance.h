/* The instance and device that vkprim creates for those who have none, to adopt like any other. */
#ifndef VKPI_VULKAN_INSTANCE_H
#define VKPI_VULKAN_INSTANCE_H

#include "platform/platform.h"
#include "vulkan/physical.h"

typedef struct vkpi_instance {
    const vkp_context_options *options;
    vkpi_loader *loader;
    vkpi_functions vk;
    VkDebugUtilsMessengerEXT messenger;
    vkp_adopt_desc handles;
    vkp_requirements requirements;
    VkDeviceQueueCreateInfo queue_info;
    VkDeviceCreateInfo device_info;
} vkpi_instance;

/* Fills in a zeroed instance, whose handles are then ready to adopt. options replaces desc's and
 * must outlive it. Call vkpi_instance_destroy also after a failure. */
vkp_result vkpi_instance_create(vkpi_instance *instance, const vkp_context_desc *desc,
                                const vkp_context_options *options);
void vkpi_instance_destroy(vkpi_instance *instance);

#endif
