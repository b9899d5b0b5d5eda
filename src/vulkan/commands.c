#include "vulkan/commands.h"

#include "base/numbers.h"

/* Fewer would leave a GPU idle, and so take no less time. */
enum {
    LEAST_SLICE_GROUPS = 4
};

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

static uint32_t groups_in_a_slice(const vkpi_command *command) {
    if (command->microseconds <= VKPI_LONGEST_MICROSECONDS)
        return command->push.groups;
    return (uint32_t)vkpi_clamp(
        ((uint64_t)VKPI_LONGEST_MICROSECONDS << 32) / command->slowest_group,
        vkpi_min32(LEAST_SLICE_GROUPS, command->push.groups), command->push.groups);
}

uint32_t vkpi_count_slices(const vkpi_command *command) {
    return (uint32_t)vkpi_divide_up(command->push.groups, groups_in_a_slice(command));
}

/* Commands go into the application's buffer, or into as many of a submitter's as their time needs.
 */
typedef struct recorder {
    const vkpi_device *device;
    const vkpi_commands *commands;
    VkCommandBuffer buffer;
    vkpi_submitter *submitter;
    uint64_t microseconds; /* of what the buffer has */
    VkPipeline bound;
} recorder;

static void begin_label(const recorder *r) {
    VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                  .pLabelName = r->commands->label};
    if (r->device->handles.debug_utils)
        r->device->vk.CmdBeginDebugUtilsLabelEXT(r->buffer, &label);
}

static void end_label(const recorder *r) {
    if (r->device->handles.debug_utils)
        r->device->vk.CmdEndDebugUtilsLabelEXT(r->buffer);
}

static vkp_result make_room(recorder *r, uint64_t microseconds) {
    if (r->submitter && r->microseconds > 0 &&
        r->microseconds + microseconds > VKPI_LONGEST_MICROSECONDS) {
        end_label(r);
        VKPI_TRY(vkpi_submitter_continue(r->device, r->submitter));
        *r = (recorder){r->device,    r->commands, r->submitter->commands,
                        r->submitter, 0,           VK_NULL_HANDLE};
        begin_label(r);
    }
    r->microseconds += microseconds;
    return VKP_OK;
}

/* Slices need no barriers between them, since no workgroup relies on another's having run. */
static vkp_result record_slices(recorder *r, const vkpi_command *command) {
    const vkpi_functions *vk = &r->device->vk;
    const vkpi_profile *profile = &r->device->physical.profile;
    vkpi_push push = command->push;
    push.table = r->commands->table;
    for (; push.first_group < command->push.groups; push.first_group = push.groups) {
        uint32_t groups =
            vkpi_min32(groups_in_a_slice(command), command->push.groups - push.first_group);
        uint32_t rows = (uint32_t)vkpi_divide_up(groups, profile->max_groups_x);
        push.groups = push.first_group + groups;
        uint64_t microseconds = groups < command->push.groups
                                    ? groups * (command->slowest_group >> 16) >> 16
                                    : command->microseconds;
        VKPI_TRY(make_room(r, vkpi_max(microseconds, command->least_microseconds)));
        if (r->bound != command->pipeline)
            vk->CmdBindPipeline(r->buffer, VK_PIPELINE_BIND_POINT_COMPUTE, command->pipeline);
        r->bound = command->pipeline;
        vk->CmdPushConstants(r->buffer, r->device->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                             profile->push_size, &push);
        vk->CmdDispatch(r->buffer, (uint32_t)vkpi_divide_up(groups, rows), rows, 1);
    }
    return VKP_OK;
}

/* Barriers around the external commands let callers treat all of a merger as compute shaders. Only
 * a submitter can make this fail. */
static vkp_result record_dispatches(recorder *r) {
    const vkpi_commands *commands = r->commands;
    r->bound = VK_NULL_HANDLE;
    begin_label(r);
    for (size_t i = 0; i < commands->count; i++) {
        const vkpi_command *command = &commands->items[i];
        if (command->waits || (i == 0 && commands->external_stages != 0))
            record_level_barrier(r->device, r->buffer, commands);
        if (command->pipeline) {
            VKPI_TRY(record_slices(r, command));
        } else {
            commands->record_external(commands->user, i, r->buffer);
            r->bound = VK_NULL_HANDLE;
        }
    }
    if (commands->external_stages != 0)
        record_level_barrier(r->device, r->buffer, commands);
    end_label(r);
    return VKP_OK;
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
    (void)record_dispatches(&(recorder){.device = device, .commands = commands, .buffer = buffer});
    if (reads_faults)
        vkpi_record_barrier(device, buffer, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                            VK_ACCESS_SHADER_WRITE_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                            VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT);
}

vkp_result vkpi_record_for_submitter(vkpi_device *device, vkpi_submitter *submitter,
                                     const vkpi_commands *commands) {
    VKPI_TRY(vkpi_submitter_begin(device, submitter));
    VKPI_TRY(record_dispatches(
        &(recorder){device, commands, submitter->commands, .submitter = submitter}));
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
    recorder r = {device, commands, submitter->commands, .submitter = submitter};
    device->vk.CmdResetQueryPool(r.buffer, timer->pool, 0, samples + 1);
    for (uint32_t sample = 0; sample <= samples; sample++) {
        for (uint32_t run = 0; sample > 0 && run < runs_per_sample; run++) {
            record_compute_barrier(device, r.buffer);
            VKPI_TRY(record_dispatches(&r));
        }
        device->vk.CmdWriteTimestamp(r.buffer, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timer->pool,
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
