/* Blocking copies between the host and device memory. Thread-safe. */
#ifndef VKPI_VULKAN_TRANSFER_H
#define VKPI_VULKAN_TRANSFER_H

#include "vulkan/memory.h"
#include "vulkan/submitter.h"

typedef struct vkpi_transfer {
    vkpi_mutex mutex;
    vkpi_submitter submitter;
    vkpi_memory staging;
} vkpi_transfer;

/* Copies from source into memory, or, if source is null, from memory to target. */
vkp_result vkpi_transfer_copy(vkpi_device *device, vkpi_transfer *transfer,
                              const vkpi_memory *memory, uint64_t offset, uint64_t size,
                              const char *source, char *target);
void vkpi_transfer_destroy(vkpi_device *device, vkpi_transfer *transfer);

#endif
