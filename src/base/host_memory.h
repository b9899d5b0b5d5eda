/* Host memory from the application's callbacks, or from malloc where host is null. */
#ifndef VKPI_BASE_HOST_MEMORY_H
#define VKPI_BASE_HOST_MEMORY_H

#include "base/error.h"

#include <stddef.h>
#include <vulkan/vulkan_core.h>

typedef VkAllocationCallbacks vkpi_host;

/* Zeroed; null on failure. */
void *vkpi_allocate(const vkpi_host *host, size_t size);
void vkpi_free(const vkpi_host *host, void *memory);

#define VKPI_ARRAY(type)                                                                           \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* items points to an array's item pointer. On failure the array is unchanged. */
vkp_result vkpi_grow(const vkpi_host *host, void *items, size_t *capacity, size_t wanted,
                     size_t item_size);

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers. */
#define VKPI_RESERVE(host, array, wanted)                                                          \
    ((wanted) <= (array).capacity ? VKP_OK                                                         \
                                  : vkpi_grow(host, (void *)&(array).items, &(array).capacity,     \
                                              wanted, sizeof((array).items[0])))
/* NOLINTEND(bugprone-sizeof-expression) */

/* Evaluates to a vkp_result. On failure the array is unchanged. */
#define VKPI_PUSH(host, array, item)                                                               \
    (VKPI_RESERVE(host, array, (array).count + 1) == VKP_OK                                        \
         ? ((array).items[(array).count++] = (item), VKP_OK)                                       \
         : VKP_ERROR_HOST_MEMORY)

#endif
