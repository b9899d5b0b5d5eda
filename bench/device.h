/* The Vulkan device: vkprim's context, its copies of the inputs, and a plain command buffer. */
#ifndef BENCH_DEVICE_H
#define BENCH_DEVICE_H

#include "contender.h"

#include <vkprim/vkprim.h>

/* clang-format off */
#define DEVICE_FUNCTIONS(X)                                                                        \
    X(AllocateCommandBuffers) X(BeginCommandBuffer) X(CmdBindPipeline) X(CmdCopyBuffer)            \
    X(CmdDispatch) X(CmdFillBuffer) X(CmdPipelineBarrier) X(CmdPushConstants)                      \
    X(CmdResetQueryPool) X(CmdWriteTimestamp) X(CreateCommandPool) X(CreateComputePipelines)       \
    X(CreateFence) X(CreatePipelineLayout) X(CreateQueryPool) X(CreateShaderModule)                \
    X(DestroyCommandPool) X(DestroyFence) X(DestroyPipeline) X(DestroyPipelineLayout)              \
    X(DestroyQueryPool) X(DestroyShaderModule) X(EndCommandBuffer) X(GetQueryPoolResults)          \
    X(QueueSubmit) X(ResetFences) X(WaitForFences)
/* clang-format on */

#define DECLARE_FUNCTION(name) PFN_vk##name name;
typedef struct device_functions {
    DEVICE_FUNCTIONS(DECLARE_FUNCTION)
} device_functions;
#undef DECLARE_FUNCTION

#define PUSH_CONSTANT_SIZE 32

typedef struct device {
    vkp_context *context;
    vkp_buffer *copies[SOURCE_COUNT];
    uint64_t versions[SOURCE_COUNT];
    vkp_buffer *staging; /* for transfer.h */

    device_functions vk;
    VkDevice handle;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    VkPipelineLayout layout; /* push constants only */
    double tick_microseconds;
} device;

failure library_failure(vkp_result result);
failure vulkan_failure(VkResult result);

/* name is as in vkp_context_desc. Close the device also after a failure. */
failure device_open(device *self, const char *name);
void device_close(device *self);

/* Brings the copies up to date, and makes a poisoned buffer for the outputs. */
failure device_load(device *self, const workload *work, vkp_buffer **outputs);

vkp_view view_of(const vkp_buffer *buffer, const span *elements);

failure device_create_pipeline(const device *self, const uint32_t *code, size_t size,
                               VkPipeline *pipeline);

/* Record between begin and end; submit waits, and may be repeated. */
failure device_begin(const device *self);
/* Orders all fills and dispatches before it against those after it. */
void device_barrier(const device *self);
failure device_end(const device *self);
failure device_submit(const device *self);

#endif
