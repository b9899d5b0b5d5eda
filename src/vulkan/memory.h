/* A VkBuffer with its memory. */
#ifndef VKPI_VULKAN_MEMORY_H
#define VKPI_VULKAN_MEMORY_H

#include "vulkan/device.h"

typedef enum vkpi_memory_use {
    VKPI_MEMORY_DEVICE,  /* fastest for shaders; mapped too where that costs nothing */
    VKPI_MEMORY_WRITTEN, /* written by the host, then read by shaders */
    VKPI_MEMORY_HOST     /* read and written by the host */
} vkpi_memory_use;

typedef struct vkpi_memory_desc {
    uint64_t size;
    vkpi_memory_use use;
    VkBufferUsageFlags usage;
    void *import;
    const char *name;
} vkpi_memory_desc;

typedef struct vkpi_memory {
    VkBuffer buffer;
    vkp_allocation allocation;
    char *bytes; /* coherent, or null if not mapped */
    bool from_hook;
    uint64_t address;
    uint64_t size;
} vkpi_memory;

/* On failure, memory is zeroed. */
vkp_result vkpi_memory_create(vkpi_device *device, const vkpi_memory_desc *desc,
                              vkpi_memory *memory);

/* Zeroes it; zeroed memory is allowed. */
void vkpi_memory_destroy(vkpi_device *device, vkpi_memory *memory);

uint64_t vkpi_buffer_address(const vkpi_device *device, VkBuffer buffer);

#endif
