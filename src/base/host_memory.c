#include "base/host_memory.h"

#include <stdlib.h>
#include <string.h>

static void *resize(const vkpi_host *host, void *memory, size_t size) {
    if (!host)
        return realloc(memory, size);
    return host->pfnReallocation(host->pUserData, memory, size, VKPI_MAX_ALIGNMENT,
                                 VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
}

void *vkpi_allocate(const vkpi_host *host, size_t size) {
    size += size == 0;
    void *memory = host ? host->pfnAllocation(host->pUserData, size, VKPI_MAX_ALIGNMENT,
                                              VK_SYSTEM_ALLOCATION_SCOPE_OBJECT)
                        : malloc(size);
    return memory ? memset(memory, 0, size) : NULL;
}

void vkpi_free(const vkpi_host *host, void *memory) {
    if (!host)
        free(memory);
    else if (memory)
        host->pfnFree(host->pUserData, memory);
}

vkp_result vkpi_grow(const vkpi_host *host, void *items, size_t *capacity, size_t wanted,
                     size_t item_size) {
    if (wanted > SIZE_MAX / 2 / item_size)
        return VKPI_OUT_OF_MEMORY;
    size_t grown = wanted > 2 * *capacity ? wanted : 2 * *capacity;
    void *memory;
    memcpy((void *)&memory, items, sizeof memory);
    memory = resize(host, memory, grown * item_size);
    if (!memory)
        return VKPI_OUT_OF_MEMORY;
    memcpy(items, (const void *)&memory, sizeof memory);
    *capacity = grown;
    return VKP_OK;
}
