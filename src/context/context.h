/* What a context holds for its buffers and mergers. */
#ifndef VKPI_CONTEXT_CONTEXT_H
#define VKPI_CONTEXT_CONTEXT_H

#include "compile/shaders.h"
#include "glsl/kinds.h"
#include "vulkan/instance.h"
#include "vulkan/transfer.h"

#include <vkprim/merger.h>

struct vkp_context {
    vkpi_host callbacks; /* the copy that options points to */
    vkp_context_options options;
    vkpi_instance own; /* zeroed if the device is the application's */
    vkpi_device device;
    vkpi_transfer transfer;
    vkpi_registry kinds;
    vkpi_shaders shaders;
    vkpi_registry pipelines;
    atomic_uint_least64_t pipelines_created;
    pthread_mutex_t idle_mutex;
    vkp_merger *idle_mergers; /* kept for the one-call forms */
};

/* Finds or creates the pipeline of a program, which the context owns. On VKP_ERROR_COMPILE, culprit
 * is the index of the kind at fault, or -1. */
vkp_result vkpi_get_pipeline(vkp_context *context, const vkpi_kind *const *kinds, uint32_t count,
                             VkPipeline *pipeline, int *culprit);
void vkpi_destroy_pipelines(vkp_context *context);

void vkpi_destroy_idle_mergers(vkp_context *context);

#endif
