/* A context's SPIR-V, found by the hash of its source or compiled. Thread-safe. */
#ifndef VKPI_COMPILE_SHADERS_H
#define VKPI_COMPILE_SHADERS_H

#include "base/registry.h"
#include "compile/compiler.h"
#include "tuning/profile.h"

#include <stdatomic.h>

typedef struct vkpi_shader {
    vkpi_hash source_hash;
    uint64_t last_use; /* guarded by the registry's mutex; 0 if only loaded */
    uint64_t load_order;
    size_t size;
    uint32_t words[];
} vkpi_shader;

typedef struct vkpi_shaders {
    const vkp_context_options *options;
    vkpi_registry registry;
    vkpi_compiler *compiler; /* guarded by the registry's mutex, like clock */
    uint64_t clock;
    atomic_uint_least64_t compiled;
} vkpi_shaders;

void vkpi_shaders_init(vkpi_shaders *shaders, const vkp_context_options *options);
void vkpi_shaders_destroy(vkpi_shaders *shaders);
bool vkpi_shaders_compiler_started(vkpi_shaders *shaders);

/* Copies a module in, unless its source has one. */
vkp_result vkpi_shaders_add(vkpi_shaders *shaders, vkpi_hash source_hash, const void *spirv,
                            size_t size, vkpi_shader **shader);

vkp_result vkpi_shaders_get(vkpi_shaders *shaders, const vkpi_text *source, vkpi_shader **shader);
void vkpi_shaders_note_use(vkpi_shaders *shaders, vkpi_shader *shader);

/* The saved form. With null data, size is what all the shaders need. */
vkp_result vkpi_shaders_save(vkpi_shaders *shaders, char *data, size_t capacity, size_t *size);
vkp_result vkpi_shaders_load(vkpi_shaders *shaders, const char *data, size_t size, size_t *loaded);

#endif
