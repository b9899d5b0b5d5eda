/* The application's device memory, which vkprim's comes from too. It stands in for an allocator
 * such as VMA, and gives each request a VkDeviceMemory of its own. */
#ifndef HOST_APPLICATION_MEMORY_H
#define HOST_APPLICATION_MEMORY_H

#include "device.h"

#define HOST_MEMORY (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)
#define DEVICE_MEMORY VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT

VkResult memory_allocate(const device *gpu, const vkp_memory_request *request,
                         vkp_allocation *allocation);
void memory_free(const device *gpu, const vkp_allocation *allocation);

typedef struct buffer {
    VkBuffer handle;
    VkDeviceSize size;
    vkp_allocation allocation;
} buffer;

buffer buffer_create(const device *gpu, VkDeviceSize size, VkBufferUsageFlags usage,
                     VkMemoryPropertyFlags flags);
void buffer_destroy(const device *gpu, const buffer *target);
vkp_view buffer_view(const device *gpu, const buffer *target, vkp_type type);

#endif
