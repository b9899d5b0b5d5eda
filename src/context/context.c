#include "context/context.h"

#include <vkprim/cache.h>

static vkp_result allocate_context(const vkp_context_options *options, vkp_context **result) {
    const vkpi_host *host = options->allocation_callbacks;
    VKPI_REQUIRE(!options->lock_queue == !options->unlock_queue, VKP_ERROR_ARGUMENT,
                 "give both lock_queue and unlock_queue, or neither");
    VKPI_REQUIRE(!options->allocate_memory == !options->free_memory, VKP_ERROR_ARGUMENT,
                 "give both allocate_memory and free_memory, or neither");
    VKPI_REQUIRE(!host || (host->pfnAllocation && host->pfnReallocation && host->pfnFree),
                 VKP_ERROR_ARGUMENT, "allocation_callbacks lacks a function");
    vkp_context *context = vkpi_allocate(host, sizeof *context);
    if (!context)
        return VKPI_OUT_OF_MEMORY;
    context->options = *options;
    if (host) {
        context->callbacks = *host;
        context->options.allocation_callbacks = host = &context->callbacks;
    }
    vkpi_mutex_init(&context->transfer.mutex);
    vkpi_mutex_init(&context->idle_mutex);
    vkpi_registry_init(&context->codes, host);
    vkpi_registry_init(&context->kinds, host);
    vkpi_registry_init(&context->precedents, host);
    vkpi_registry_init(&context->pipelines, host);
    vkpi_shader_cache_init(&context->shaders, &context->options, &context->device.physical.profile);
    *result = context;
    return VKP_OK;
}

/* Adopts desc's handles unless result says that getting them failed. */
static vkp_result finish(vkp_result result, vkp_adopt_desc desc, vkp_context **context) {
    desc.options = (*context)->options;
    if (result == VKP_OK)
        result = vkpi_device_adopt(&(*context)->device, &desc);
    if (result != VKP_OK) {
        vkp_context_destroy(*context);
        *context = NULL;
    }
    return result;
}

vkp_result vkp_context_adopt(const vkp_adopt_desc *desc, vkp_context **context) {
    VKPI_REQUIRE_GIVEN(context);
    *context = NULL;
    VKPI_REQUIRE_GIVEN(desc);
    VKPI_TRY(allocate_context(&desc->options, context));
    return finish(VKP_OK, *desc, context);
}

vkp_result vkp_context_create(const vkp_context_desc *desc, vkp_context **context) {
    static const vkp_context_desc defaults;
    VKPI_REQUIRE_GIVEN(context);
    *context = NULL;
    desc = desc ? desc : &defaults;
    VKPI_TRY(allocate_context(&desc->options, context));
    vkp_result result = vkpi_instance_create(&(*context)->own, desc, &(*context)->options);
    return finish(result, (*context)->own.handles, context);
}

void vkp_context_destroy(vkp_context *context) {
    if (!context)
        return;
    vkpi_destroy_idle_mergers(context);
    vkpi_transfer_destroy(&context->device, &context->transfer);
    vkpi_destroy_pipelines(context);
    vkpi_shader_cache_destroy(&context->shaders);
    vkpi_registry_destroy(&context->codes);
    vkpi_registry_destroy(&context->kinds);
    vkpi_registry_destroy(&context->precedents);
    vkpi_device_destroy(&context->device);
    vkpi_instance_destroy(&context->own);
    vkpi_host callbacks = context->callbacks;
    vkpi_free(context->options.allocation_callbacks ? &callbacks : NULL, context);
}

const vkp_device_info *vkp_context_device(const vkp_context *context) {
    return context ? &context->device.physical.info : NULL;
}

const vkp_adopt_desc *vkp_context_handles(const vkp_context *context) {
    return context ? &context->device.handles : NULL;
}

vkp_context_stats vkp_context_get_stats(vkp_context *context) {
    if (!context)
        return (vkp_context_stats){0};
    return (vkp_context_stats){context->shaders.compiled, context->pipelines_created,
                               vkpi_compiler_has_started(&context->shaders)};
}

size_t vkp_cache_size(vkp_context *context) {
    size_t size = 0;
    return context && vkpi_save_shaders(&context->shaders, NULL, 0, &size) == VKP_OK ? size : 0;
}

vkp_result vkp_cache_save(vkp_context *context, void *data, size_t capacity, size_t *size) {
    VKPI_REQUIRE_GIVEN(context);
    VKPI_REQUIRE_GIVEN(data);
    VKPI_REQUIRE_GIVEN(size);
    return vkpi_save_shaders(&context->shaders, data, capacity, size);
}

vkp_result vkp_cache_load(vkp_context *context, const void *data, size_t size, size_t *loaded) {
    VKPI_REQUIRE_GIVEN(context);
    VKPI_REQUIRE(data || size == 0, VKP_ERROR_ARGUMENT, "data is null");
    size_t ignored;
    return vkpi_load_shaders(&context->shaders, data, size, loaded ? loaded : &ignored);
}
