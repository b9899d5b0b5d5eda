#include "compile/shaders.h"

#include "base/log.h"

void vkpi_shaders_init(vkpi_shaders *shaders, const vkp_context_options *options) {
    shaders->options = options;
    vkpi_registry_init(&shaders->registry, options->allocation_callbacks);
}

void vkpi_shaders_destroy(vkpi_shaders *shaders) {
    if (shaders->compiler)
        vkpi_compiler_destroy(shaders->compiler);
    vkpi_registry_destroy(&shaders->registry);
}

bool vkpi_shaders_compiler_started(vkpi_shaders *shaders) {
    pthread_mutex_lock(&shaders->registry.mutex);
    bool started = shaders->compiler != NULL;
    pthread_mutex_unlock(&shaders->registry.mutex);
    return started;
}

static uint64_t tick(vkpi_shaders *shaders) {
    pthread_mutex_lock(&shaders->registry.mutex);
    uint64_t now = ++shaders->clock;
    pthread_mutex_unlock(&shaders->registry.mutex);
    return now;
}

vkp_result vkpi_shaders_add(vkpi_shaders *shaders, vkpi_hash source_hash, const void *spirv,
                            size_t size, vkpi_shader **shader) {
    vkpi_shader *added = vkpi_allocate(shaders->registry.host, sizeof *added + size);
    if (!added)
        return VKPI_OUT_OF_MEMORY;
    added->source_hash = source_hash;
    added->load_order = tick(shaders);
    added->size = size;
    memcpy(added->words, spirv, size);
    *shader = vkpi_registry_add(&shaders->registry, &added->source_hash);
    if (*shader != added)
        vkpi_free(shaders->registry.host, added);
    return *shader ? VKP_OK : VKPI_OUT_OF_MEMORY;
}

static vkp_result compile(vkpi_shaders *shaders, const vkpi_text *source, vkpi_hash hash,
                          vkpi_shader **shader) {
    VKPI_REQUIRE(!shaders->options->never_compile, VKP_ERROR_NOT_CACHED,
                 "the shader is not in the cache, and never_compile is set");
    pthread_mutex_lock(&shaders->registry.mutex);
    vkp_result result = shaders->compiler ? VKP_OK : vkpi_compiler_create(&shaders->compiler);
    vkpi_compiler *compiler = shaders->compiler;
    pthread_mutex_unlock(&shaders->registry.mutex);
    VKPI_TRY(result);

    vkpi_text spirv = {.host = shaders->registry.host};
    result = vkpi_compile(compiler, source, &spirv);
    if (result == VKP_OK) {
        shaders->compiled++;
        vkpi_log(shaders->options, "compiled %zu bytes of GLSL", source->count);
        result = vkpi_shaders_add(shaders, hash, spirv.items, spirv.count, shader);
    }
    vkpi_text_free(&spirv);
    return result;
}

vkp_result vkpi_shaders_get(vkpi_shaders *shaders, const vkpi_text *source, vkpi_shader **shader) {
    vkpi_hash hash = vkpi_hash_of(source->items, source->count);
    *shader = vkpi_registry_find(&shaders->registry, hash);
    return *shader ? VKP_OK : compile(shaders, source, hash, shader);
}

void vkpi_shaders_note_use(vkpi_shaders *shaders, vkpi_shader *shader) {
    pthread_mutex_lock(&shaders->registry.mutex);
    shader->last_use = ++shaders->clock;
    pthread_mutex_unlock(&shaders->registry.mutex);
}
