/* Objects that a context makes once, found by a 128-bit hash of what they were made from. */
#ifndef VKPI_BASE_REGISTRY_H
#define VKPI_BASE_REGISTRY_H

#include "base/host_memory.h"

#include <pthread.h>
#include <stdbool.h>

typedef struct vkpi_hash {
    uint64_t low;
    uint64_t high;
} vkpi_hash;

vkpi_hash vkpi_hash_of(const void *bytes, size_t size);

/* Negative, zero or positive, as for qsort. */
int vkpi_hash_compare(vkpi_hash a, vkpi_hash b);

/* Thread-safe. Each object starts with its vkpi_hash and stays until the registry is destroyed. */
typedef struct vkpi_registry {
    const vkpi_host *host;
    pthread_mutex_t mutex;
    VKPI_ARRAY(vkpi_hash *) objects; /* sorted by hash */
} vkpi_registry;

void vkpi_registry_init(vkpi_registry *registry, const vkpi_host *host);

/* Frees each object with vkpi_free. */
void vkpi_registry_destroy(vkpi_registry *registry);

void *vkpi_registry_find(vkpi_registry *registry, vkpi_hash hash);

/* Returns the registered object: this one, or an equal one that another thread added first, or null
 * if memory ran out. Unless it is this one, the caller still owns this one. */
void *vkpi_registry_add(vkpi_registry *registry, vkpi_hash *object);

#endif
