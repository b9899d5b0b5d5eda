#include "compile/shader_cache.h"

void vkpi_shader_cache_init(vkpi_shader_cache *cache, const vkp_context_options *options,
                            const vkpi_profile *profile) {
    cache->options = options;
    cache->toolchain.profile = profile;
    cache->toolchain.compiler.is_forbidden = options->never_compile;
    vkpi_mutex_init(&cache->toolchain.compiler.mutex);
    vkpi_registry_init(&cache->toolchain.parts, options->allocation_callbacks);
    vkpi_registry_init(&cache->registry, options->allocation_callbacks);
}

void vkpi_shader_cache_destroy(vkpi_shader_cache *cache) {
    vkpi_compiler_release(&cache->toolchain.compiler);
    vkpi_mutex_destroy(&cache->toolchain.compiler.mutex);
    vkpi_registry_destroy(&cache->toolchain.parts);
    vkpi_registry_destroy(&cache->registry);
}

bool vkpi_compiler_has_started(vkpi_shader_cache *cache) {
    vkpi_lock(&cache->toolchain.compiler.mutex);
    bool started = cache->toolchain.compiler.handle != NULL;
    vkpi_unlock(&cache->toolchain.compiler.mutex);
    return started;
}

static uint64_t tick(vkpi_shader_cache *cache) {
    vkpi_lock(&cache->registry.mutex);
    uint64_t now = ++cache->clock;
    vkpi_unlock(&cache->registry.mutex);
    return now;
}

vkp_result vkpi_add_shader(vkpi_shader_cache *cache, vkpi_hash program_hash, const void *spirv,
                           size_t size, vkpi_shader **shader) {
    vkpi_shader *added = vkpi_allocate(cache->registry.host, sizeof *added + size);
    if (!added)
        return VKPI_OUT_OF_MEMORY;
    added->program_hash = program_hash;
    added->load_order = tick(cache);
    added->size = size;
    memcpy(added->words, spirv, size);
    *shader = vkpi_registry_adopt(&cache->registry, &added->program_hash);
    return *shader ? VKP_OK : VKPI_OUT_OF_MEMORY;
}

bool vkpi_can_have_shader(vkpi_shader_cache *cache, const vkpi_program *program) {
    return (vkpi_compiler_is_present && !cache->options->never_compile) ||
           vkpi_registry_find(&cache->registry,
                              vkpi_program_hash(cache->toolchain.profile, program));
}

vkp_result vkpi_compile_shader(vkpi_shader_cache *cache, const vkpi_program *program,
                               vkpi_hash program_hash, vkpi_shader **shader,
                               const vkpi_code **culprit) {
    vkpi_text spirv = {.host = cache->registry.host};
    vkp_result result = vkpi_assemble(&cache->toolchain, program, &spirv, culprit);
    if (result == VKP_OK) {
        cache->compiled++;
        result = vkpi_add_shader(cache, program_hash, spirv.items, spirv.count, shader);
    }
    vkpi_text_free(&spirv);
    return result;
}

void vkpi_note_shader_use(vkpi_shader_cache *cache, vkpi_shader *shader) {
    vkpi_lock(&cache->registry.mutex);
    shader->last_use = ++cache->clock;
    vkpi_unlock(&cache->registry.mutex);
}
