#include "vulkan/commands.h"

#include "base/numbers.h"

static void record_compute_barrier(const vkpi_device *device, VkCommandBuffer buffer) {
    vkpi_record_barrier(device, buffer, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                        VK_ACCESS_SHADER_WRITE_BIT, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                        VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);
}

/* With external stages, every barrier covers them all, since a dependency may span several levels.
 */
static void record_level_barrier(const vkpi_device *device, VkCommandBuffer buffer,
                                 const vkpi_commands *commands) {
    VkPipelineStageFlags stages = commands->external_stages | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    if (commands->external_stages == 0)
        record_compute_barrier(device, buffer);
    else
        vkpi_record_barrier(device, buffer, stages, VK_ACCESS_MEMORY_WRITE_BIT, stages,
                            VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
}

static void record_dispatch(const vkpi_device *device, VkCommandBuffer buffer, vkpi_push push,
                            uint64_t table) {
    push.table = table;
    const vkpi_profile *profile = &device->physical.profile;
    device->vk.CmdPushConstants(buffer, device->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                profile->push_size, &push);
    uint32_t rows = (uint32_t)vkpi_divide_up(push.groups, profile->max_groups_x);
    device->vk.CmdDispatch(buffer, (uint32_t)vkpi_divide_up(push.groups, rows), rows, 1);
}

/* Barriers around the external commands let callers treat all of a merger as compute shaders. */
static void record_dispatches(const vkpi_device *device, VkCommandBuffer buffer,
                              const vkpi_commands *commands) {
    const vkpi_functions *vk = &device->vk;
    VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                  .pLabelName = commands->label};
    if (device->handles.debug_utils)
        vk->CmdBeginDebugUtilsLabelEXT(buffer, &label);
    for (size_t i = 0; i < commands->count; i++) {
        const vkpi_command *command = &commands->items[i];
        if (command->waits || (i == 0 && commands->external_stages != 0))
            record_level_barrier(device, buffer, commands);
        if (!command->pipeline) {
            commands->record_external(commands->user, i, buffer);
            continue;
        }
        if (i == 0 || command->pipeline != command[-1].pipeline)
            vk->CmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, command->pipeline);
        record_dispatch(device, buffer, command->push, commands->table);
    }
    if (commands->external_stages != 0)
        record_level_barrier(device, buffer, commands);
    if (device->handles.debug_utils)
        vk->CmdEndDebugUtilsLabelEXT(buffer);
}

void vkpi_record_empty_dispatch(const vkpi_device *device, VkCommandBuffer buffer,
                                VkPipeline pipeline) {
    static const vkpi_push nothing;
    device->vk.CmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    device->vk.CmdPushConstants(buffer, device->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                device->physical.profile.push_size, &nothing);
    device->vk.CmdDispatch(buffer, 0, 0, 0);
}

void vkpi_record_for_application(const vkpi_device *device, VkCommandBuffer buffer,
                                 const vkpi_commands *commands, bool reads_faults) {
    /* A merger's builds share its scratch, so even unrelated arguments need this. */
    record_compute_barrier(device, buffer);
    record_dispatches(device, buffer, commands);
    if (reads_faults)
        vkpi_record_barrier(device, buffer, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                            VK_ACCESS_SHADER_WRITE_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                            VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT);
}

vkp_result vkpi_record_for_submitter(vkpi_device *device, vkpi_submitter *submitter,
                                     const vkpi_commands *commands) {
    VKPI_TRY(vkpi_submitter_begin(device, submitter));
    record_dispatches(device, submitter->commands, commands);
    return vkpi_submitter_end(device, submitter);
}

void vkpi_timer_destroy(vkpi_device *device, vkpi_timer *timer) {
    if (timer->pool) {
        vkpi_outlast_overdue(device);
        device->vk.DestroyQueryPool(device->handle, timer->pool, device->host);
    }
    *timer = (vkpi_timer){0};
}

static vkp_result reserve_queries(vkpi_device *device, vkpi_timer *timer, uint32_t count) {
    if (count <= timer->capacity)
        return VKP_OK;
    vkpi_timer_destroy(device, timer);
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = count};
    VkQueryPool pool;
    VKPI_TRY(VKPI_CALL(device->vk, CreateQueryPool, device->handle, &info, device->host, &pool));
    *timer = (vkpi_timer){pool, count};
    return VKP_OK;
}

vkp_result vkpi_time_commands(vkpi_device *device, vkpi_submitter *submitter, vkpi_timer *timer,
                              const vkpi_commands *commands, uint32_t samples,
                              uint32_t runs_per_sample, double *microseconds) {
    VKPI_REQUIRE(device->timestamp_bits != 0, VKP_ERROR_FEATURE,
                 "the queue family has no timestamps");
    VKPI_TRY(vkpi_submitter_begin(device, submitter));
    VKPI_TRY(reserve_queries(device, timer, samples + 1));
    VkCommandBuffer buffer = submitter->commands;
    device->vk.CmdResetQueryPool(buffer, timer->pool, 0, samples + 1);
    for (uint32_t sample = 0; sample <= samples; sample++) {
        for (uint32_t run = 0; sample > 0 && run < runs_per_sample; run++)
            vkpi_record_for_application(device, buffer, commands, false);
        device->vk.CmdWriteTimestamp(buffer, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timer->pool,
                                     sample);
    }
    VKPI_TRY(vkpi_submitter_end(device, submitter));
    VKPI_TRY(vkpi_submit_and_wait(device, submitter));
    for (uint32_t sample = 0; sample < samples; sample++) {
        uint64_t ticks[2];
        VKPI_TRY(VKPI_CALL(device->vk, GetQueryPoolResults, device->handle, timer->pool, sample, 2,
                           sizeof ticks, ticks, sizeof *ticks,
                           VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
        uint64_t elapsed = (ticks[1] - ticks[0]) & UINT64_MAX >> (64 - device->timestamp_bits);
        microseconds[sample] =
            (double)elapsed * (double)device->physical.timestamp_period / 1000 / runs_per_sample;
    }
    return VKP_OK;
}
