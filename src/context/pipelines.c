#include "compile/spirv.h"
#include "context/context.h"
#include "glsl/compile_errors.h"
#include "glsl/program.h"

typedef struct known_pipeline {
    vkpi_hash kinds_hash;
    vkpi_shader *shader;
    VkPipeline handle;
} known_pipeline;

static vkp_result create_pipeline(vkp_context *context, const vkpi_kind *const *kinds,
                                  uint32_t count, known_pipeline *pipeline) {
    const vkpi_profile *profile = &context->device.physical.profile;
    vkpi_text source = {.host = context->device.host};
    vkpi_append_program(&source, profile, kinds, count);

    vkp_result result = vkpi_text_result(&source);
    if (result == VKP_OK)
        result = vkpi_shaders_get(&context->shaders, &source, &pipeline->shader);
    vkpi_text_free(&source);
    VKPI_TRY(result);
    const vkpi_shader *shader = pipeline->shader;
    VKPI_TRY(vkpi_check_capabilities(shader->words, shader->size / 4, profile));
    VKPI_TRY(vkpi_create_pipeline(&context->device, shader->words, shader->size,
                                  vkpi_uses_subgroups(profile, kinds[0]->needs.workgroup_size),
                                  &pipeline->handle));
    context->pipelines_created++;
    return VKP_OK;
}

/* Holds no lock while it compiles, so another thread may make the same pipeline meanwhile. */
static vkp_result add_pipeline(vkp_context *context, const vkpi_kind *const *kinds, uint32_t count,
                               vkpi_hash hash, const known_pipeline **found) {
    known_pipeline *added = vkpi_allocate(context->device.host, sizeof *added);
    if (!added)
        return VKPI_OUT_OF_MEMORY;
    added->kinds_hash = hash;
    vkp_result result = create_pipeline(context, kinds, count, added);
    if (result == VKP_OK) {
        *found = vkpi_registry_add(&context->pipelines, &added->kinds_hash);
        if (*found == added)
            return VKP_OK;
        vkpi_destroy_pipeline(&context->device, added->handle);
        result = *found ? VKP_OK : VKPI_OUT_OF_MEMORY;
    }
    vkpi_free(context->device.host, added);
    return result;
}

vkp_result vkpi_get_pipeline(vkp_context *context, const vkpi_kind *const *kinds, uint32_t count,
                             VkPipeline *pipeline, int *culprit) {
    /* Kinds live as long as the context, so here their addresses identify them. */
    vkpi_hash hash = vkpi_hash_of((const void *)kinds, count * sizeof(const vkpi_kind *));
    const known_pipeline *found = vkpi_registry_find(&context->pipelines, hash);
    vkp_result result = found ? VKP_OK : add_pipeline(context, kinds, count, hash, &found);
    *culprit = result == VKP_ERROR_COMPILE ? vkpi_reword_compile_error() : -1;
    VKPI_TRY(result);
    vkpi_shaders_note_use(&context->shaders, found->shader);
    *pipeline = found->handle;
    return VKP_OK;
}

void vkpi_destroy_pipelines(vkp_context *context) {
    for (size_t i = 0; i < context->pipelines.objects.count; i++)
        vkpi_destroy_pipeline(
            &context->device,
            ((const known_pipeline *)context->pipelines.objects.items[i])->handle);
    vkpi_registry_destroy(&context->pipelines);
}
