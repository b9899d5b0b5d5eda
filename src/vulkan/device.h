/* An adopted device, and the pipelines made on it. Thread-safe. */
#ifndef VKPI_VULKAN_DEVICE_H
#define VKPI_VULKAN_DEVICE_H

#include "vulkan/physical.h"

#include "platform/platform.h"
#include <stdatomic.h>

typedef struct vkpi_submitter vkpi_submitter;

typedef struct vkpi_device {
    vkp_adopt_desc handles;
    VkDevice handle;
    const vkpi_host *host;
    vkpi_functions vk;
    vkpi_physical physical;
    uint32_t timestamp_bits;
    VkPipelineLayout layout;
    atomic_uint allocations;
    vkpi_mutex queue_mutex;
    vkpi_mutex overdue_mutex;
    _Atomic(vkpi_submitter *) overdue; /* submissions that a wait gave up on */
} vkpi_device;

/* Fills in a zeroed device. Call vkpi_device_destroy also after a failure. */
vkp_result vkpi_device_adopt(vkpi_device *device, const vkp_adopt_desc *desc);
void vkpi_device_destroy(vkpi_device *device);

/* For debuggers; does nothing without debug utils. */
void vkpi_name_object(const vkpi_device *device, VkObjectType type, uint64_t handle,
                      const char *name);

vkp_result vkpi_create_pipeline(const vkpi_device *device, const uint32_t *spirv, size_t size,
                                bool full_subgroups, VkPipeline *pipeline);
void vkpi_destroy_pipeline(const vkpi_device *device, VkPipeline pipeline);

#endif
