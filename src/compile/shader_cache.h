/* A context's SPIR-V, found by the hash of its program. Thread-safe. */
#ifndef VKPI_COMPILE_SHADER_CACHE_H
#define VKPI_COMPILE_SHADER_CACHE_H

#include "compile/assembly.h"

#include <stdatomic.h>

typedef struct vkpi_shader {
    vkpi_hash program_hash;
    uint64_t last_use; /* guarded by the registry's mutex; 0 if it was only loaded */
    uint64_t load_order;
    size_t size;
    uint32_t words[];
} vkpi_shader;

typedef struct vkpi_shader_cache {
    const vkp_context_options *options;
    vkpi_toolchain toolchain;
    vkpi_registry registry;
    uint64_t clock; /* guarded by the registry's mutex */
    atomic_uint_least64_t compiled;
} vkpi_shader_cache;

void vkpi_shader_cache_init(vkpi_shader_cache *cache, const vkp_context_options *options,
                            const vkpi_profile *profile);
void vkpi_shader_cache_destroy(vkpi_shader_cache *cache);
bool vkpi_compiler_has_started(vkpi_shader_cache *cache);

/* Copies a module in, unless its program has one. */
vkp_result vkpi_add_shader(vkpi_shader_cache *cache, vkpi_hash program_hash, const void *spirv,
                           size_t size, vkpi_shader **shader);

/* Whether the cache has the program, or may compile it. */
bool vkpi_can_have_shader(vkpi_shader_cache *cache, const vkpi_program *program);

/* Compiles a program that the cache lacks. culprit is as for vkpi_assemble. */
vkp_result vkpi_compile_shader(vkpi_shader_cache *cache, const vkpi_program *program,
                               vkpi_hash program_hash, vkpi_shader **shader,
                               const vkpi_code **culprit);

void vkpi_note_shader_use(vkpi_shader_cache *cache, vkpi_shader *shader);

/* The saved form, in saved_cache.c. With null data, size is what all the shaders need. */
vkp_result vkpi_save_shaders(vkpi_shader_cache *cache, char *data, size_t capacity, size_t *size);
vkp_result vkpi_load_shaders(vkpi_shader_cache *cache, const char *data, size_t size,
                             size_t *loaded);

#endif
