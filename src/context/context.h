/* What a context holds for its buffers and mergers. */
#ifndef VKPI_CONTEXT_CONTEXT_H
#define VKPI_CONTEXT_CONTEXT_H

#include "context/pipelines.h"
#include "vulkan/instance.h"
#include "vulkan/transfer.h"

#include <vkprim/merger.h>

struct vkp_context {
    vkpi_host callbacks; /* the copy that options points to */
    vkp_context_options options;
    vkpi_instance own; /* zeroed if the device is the application's */
    vkpi_device device;
    vkpi_transfer transfer;
    vkpi_registry codes;
    vkpi_registry kinds;
    vkpi_shader_cache shaders;
    vkpi_registry pipelines;
    vkpi_registry precedents; /* for merge/settling.c */
    atomic_uint_least64_t pipelines_created;
    vkpi_mutex idle_mutex;
    vkp_merger *idle_mergers; /* kept for the one-call forms */
};

void vkpi_destroy_idle_mergers(vkp_context *context);

#endif
