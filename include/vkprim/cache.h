/* Saving and loading a context's compiled shaders. Thread-safe. */
#ifndef VKPRIM_CACHE_H
#define VKPRIM_CACHE_H

#include <vkprim/context.h>

VKP_BEGIN_DECLS

/* The bytes that vkp_cache_save needs to hold every shader. */
VKP_API size_t vkp_cache_size(vkp_context *context);

/* Writes as many shaders as fit in capacity, most recently used first, and sets size. */
VKP_API vkp_result vkp_cache_save(vkp_context *context, void *data, size_t capacity, size_t *size);

/* Adds the shaders in data, which is copied. A damaged or foreign cache is ignored: the result is
 * VKP_OK, the log says why, and loaded (optional) is 0. Shaders from another version of vkprim
 * load, but do not serve, so save again after an upgrade. The checksum catches damage, not malice:
 * a cache holds code, so load only what you would run. */
VKP_API vkp_result vkp_cache_load(vkp_context *context, const void *data, size_t size,
                                  size_t *loaded);

VKP_END_DECLS

#endif
