/* Objects that a context makes once, found by a 128-bit hash of what they were made from. */
#ifndef VKPI_BASE_REGISTRY_H
#define VKPI_BASE_REGISTRY_H

#include "base/hash.h"
#include "base/host_memory.h"
#include "platform/platform.h"

#include <stdbool.h>

/* Thread-safe. Each object starts with its vkpi_hash and stays until the registry is destroyed. */
typedef struct vkpi_registry {
    const vkpi_host *host;
    vkpi_mutex mutex;
    VKPI_ARRAY(vkpi_hash *) objects; /* sorted by hash */
} vkpi_registry;

void vkpi_registry_init(vkpi_registry *registry, const vkpi_host *host);

/* Frees each object with vkpi_free. */
void vkpi_registry_destroy(vkpi_registry *registry);

void *vkpi_registry_find(vkpi_registry *registry, vkpi_hash hash);

/* Returns the registered object: this one, or an equal one that another thread added first, or null
 * if memory ran out. Unless it is this one, the caller still owns this one. */
void *vkpi_registry_add(vkpi_registry *registry, vkpi_hash *object);

/* The same for an object that owns nothing else, which is freed unless it is the one returned. */
void *vkpi_registry_adopt(vkpi_registry *registry, vkpi_hash *object);

#endif
