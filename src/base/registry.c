#include "base/registry.h"

#include <string.h>

void vkpi_registry_init(vkpi_registry *registry, const vkpi_host *host) {
    *registry = (vkpi_registry){.host = host};
    vkpi_mutex_init(&registry->mutex);
}

void vkpi_registry_destroy(vkpi_registry *registry) {
    for (size_t i = 0; i < registry->objects.count; i++)
        vkpi_free(registry->host, registry->objects.items[i]);
    vkpi_free(registry->host, (void *)registry->objects.items);
    vkpi_mutex_destroy(&registry->mutex);
}

/* The object with this hash, or null and the place where it belongs. */
static vkpi_hash *search(const vkpi_registry *registry, vkpi_hash hash, size_t *place) {
    size_t end = registry->objects.count;
    for (*place = 0; *place < end;) {
        size_t middle = *place + (end - *place) / 2;
        int order = vkpi_hash_compare(*registry->objects.items[middle], hash);
        if (order == 0)
            return registry->objects.items[middle];
        if (order < 0)
            *place = middle + 1;
        else
            end = middle;
    }
    return NULL;
}

void *vkpi_registry_find(vkpi_registry *registry, vkpi_hash hash) {
    size_t place;
    vkpi_lock(&registry->mutex);
    vkpi_hash *found = search(registry, hash, &place);
    vkpi_unlock(&registry->mutex);
    return found;
}

void *vkpi_registry_add(vkpi_registry *registry, vkpi_hash *object) {
    size_t place;
    vkpi_lock(&registry->mutex);
    vkpi_hash *found = search(registry, *object, &place);
    size_t count = registry->objects.count;
    if (!found && VKPI_RESERVE(registry->host, registry->objects, count + 1) == VKP_OK) {
        vkpi_hash **at = registry->objects.items + place;
        memmove((void *)(at + 1), (const void *)at, (count - place) * sizeof(vkpi_hash *));
        registry->objects.count++;
        found = *at = object;
    }
    vkpi_unlock(&registry->mutex);
    return found;
}

void *vkpi_registry_adopt(vkpi_registry *registry, vkpi_hash *object) {
    void *found = vkpi_registry_add(registry, object);
    if (found != object)
        vkpi_free(registry->host, object);
    return found;
}
