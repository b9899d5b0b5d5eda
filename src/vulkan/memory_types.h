/* Which of a device's memory types suits a use. */
#ifndef VKPI_VULKAN_MEMORY_TYPES_H
#define VKPI_VULKAN_MEMORY_TYPES_H

#include "vulkan/memory.h"

enum {
    VKPI_MAPPABLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
};

/* The request's flags. Its requirements are zero. Without a queue, vkprim cannot copy. */
vkp_memory_request vkpi_memory_request_for(const vkpi_physical *physical, bool has_queue,
                                           vkpi_memory_use use);

/* The first of the candidate types with the most preferred flags, or -1. */
int vkpi_best_memory_type(const vkpi_physical *physical, const vkp_memory_request *request,
                          uint32_t candidates);

#endif
