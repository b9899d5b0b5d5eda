/* A context's pipelines, one for each program. Thread-safe. */
#ifndef VKPI_CONTEXT_PIPELINES_H
#define VKPI_CONTEXT_PIPELINES_H

#include "compile/shader_cache.h"

typedef struct vkpi_pipeline {
    vkpi_hash program_hash;
    vkpi_shader *shader;
    VkPipeline handle;
    atomic_bool is_primed; /* a run has dispatched it, if only with no workgroups */
} vkpi_pipeline;

/* Finds or creates a pipeline for each program. The context owns them. Each program has a fallback,
 * which may be the same. That is compiled along with it, so that a saved cache has it too. If the
 * user's code is at fault, culprit is set to that code. */
vkp_result vkpi_get_pipelines(vkp_context *context, const vkpi_program *programs,
                              const vkpi_program *fallbacks, size_t count,
                              vkpi_pipeline **pipelines, const vkpi_code **culprit);

void vkpi_destroy_pipelines(vkp_context *context);

#endif
