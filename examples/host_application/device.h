/* The application's own Vulkan instance, device and queue, loaded through volk. */
#ifndef HOST_APPLICATION_DEVICE_H
#define HOST_APPLICATION_DEVICE_H

#include <volk.h> /* before any other Vulkan header */

#include <vkprim/vkprim.h>

typedef struct device {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    uint32_t validation_messages;
    VkPhysicalDevice physical;
    VkDevice handle;
    uint32_t queue_family; /* graphics and compute */
    VkQueue queue;
    vkp_context *vkprim;
} device;

void check_vk(VkResult result);

/* Callbacks keep the pointer, so gpu must not move. */
void device_create(device *gpu, bool validate);
void device_destroy(device *gpu);

#endif
