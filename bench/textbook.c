#include "textbook.h"

#include "host.h"
#include "textbook_spirv.h"

#include <stdlib.h>

#define WORKGROUP_SIZE 256
/* A power of two that every device allows in one dimension. */
#define MAX_ROW_WORKGROUPS 32768

typedef struct textbook_job {
    const device *on;
    const workload *work;
    vkp_buffer *outputs;
    VkPipeline pipeline;
    VkQueryPool timestamps;
} textbook_job;

static failure prepare(void *state, const workload *work, void **job) {
    device *on = state;
    textbook_job *self = reallocate_or_exit(NULL, sizeof *self);
    *self = (textbook_job){.on = on, .work = work};
    *job = self;
    TRY(device_load(on, work, &self->outputs));
    TRY(device_create_pipeline(on, textbook_spirv, sizeof textbook_spirv, &self->pipeline));
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = MAX_SAMPLES + 1};
    return vulkan_failure(on->vk.CreateQueryPool(on->handle, &info, NULL, &self->timestamps));
}

static void record_sum(const textbook_job *self) {
    const device *on = self->on;
    const task *what = self->work->tasks;
    const vkp_view input = view_of(on->copies[what->from], &what->input);
    const uint64_t arguments[] = {input.base + input.offset,
                                  view_of(self->outputs, &what->output).base, input.count};
    const uint32_t workgroups = (uint32_t)((input.count - 1) / WORKGROUP_SIZE + 1);
    const uint32_t row = workgroups < MAX_ROW_WORKGROUPS ? workgroups : MAX_ROW_WORKGROUPS;

    on->vk.CmdFillBuffer(on->commands, vkp_buffer_handle(self->outputs), 0, sizeof(uint32_t), 0);
    device_barrier(on);
    on->vk.CmdBindPipeline(on->commands, VK_PIPELINE_BIND_POINT_COMPUTE, self->pipeline);
    on->vk.CmdPushConstants(on->commands, on->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                            sizeof arguments, arguments);
    on->vk.CmdDispatch(on->commands, row, (workgroups - 1) / row + 1, 1);
    device_barrier(on);
}

static failure time_job(void *job, uint32_t samples, uint32_t runs, double *microseconds) {
    const textbook_job *self = job;
    const device *on = self->on;
    TRY(device_begin(on));
    on->vk.CmdResetQueryPool(on->commands, self->timestamps, 0, samples + 1);
    for (uint32_t mark = 0; mark <= samples; mark++) {
        for (uint32_t run = 0; mark > 0 && run < runs; run++)
            record_sum(self);
        on->vk.CmdWriteTimestamp(on->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                 self->timestamps, mark);
    }
    TRY(device_end(on));
    TRY(device_submit(on));

    uint64_t ticks[MAX_SAMPLES + 1];
    TRY(vulkan_failure(on->vk.GetQueryPoolResults(
        on->handle, self->timestamps, 0, samples + 1, sizeof ticks, ticks, sizeof *ticks,
        VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT)));
    for (uint32_t i = 0; i < samples; i++)
        microseconds[i] = (double)(ticks[i + 1] - ticks[i]) * on->tick_microseconds / runs;
    return NULL;
}

static failure fetch(void *job, unsigned char *output) {
    const textbook_job *self = job;
    return library_failure(vkp_buffer_download(self->outputs, 0, output, sizeof(uint32_t)));
}

static void release(void *job) {
    textbook_job *self = job;
    self->on->vk.DestroyQueryPool(self->on->handle, self->timestamps, NULL);
    self->on->vk.DestroyPipeline(self->on->handle, self->pipeline, NULL);
    vkp_buffer_destroy(self->outputs);
    free(self);
}

contender textbook_shader(device *on) {
    return (contender){on, prepare, time_job, fetch, release, NULL};
}
