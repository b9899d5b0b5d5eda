/* What vkprim costs the calling thread, by the host's clock. */
#include "bench.h"
#include "check.h"
#include "empty_spirv.h"
#include "host.h"
#include "ours.h"

#include <stdlib.h>

#define MEMBER_LOG2 12
#define TINY_MEMBER_LOG2 8
#define MOST_MEMBERS 100000
#define QUICK_SAMPLES 201
#define SLOW_SAMPLES 5
#define RECORD_LIMIT_MICROSECONDS 5
#define BUILD_LIMIT_MICROSECONDS 1e5
#define MEMBER_LIMIT_BYTES 256
#define BLOCKING_TARGET (1 / 1.3)

/* Each case gets a built merger that has not run, and must leave its results in the outputs. */
typedef struct trial {
    bench *run;
    our_job *job;
    row *rows;
} trial;

static failure time_recording(const trial *self) {
    const device *on = self->job->on;
    double samples[QUICK_SAMPLES];
    vkp_ticket ticket = 0;
    for (size_t i = 0; i < LENGTH(samples); i++) {
        TRY(device_begin(on));
        const double start = now_microseconds();
        TRY(library_failure(vkp_merger_record(self->job->merger, on->commands, &ticket)));
        samples[i] = now_microseconds() - start;
        device_barrier(on);
        TRY(device_end(on));
    }
    self->rows->ours.value = median(samples, LENGTH(samples));
    row_set_limit(self->rows, RECORD_LIMIT_MICROSECONDS);
    TRY(device_submit(on));
    return library_failure(vkp_merger_status(self->job->merger, ticket));
}

/* From a new merger, so that nothing is reused but the context's shaders. */
static failure time_fresh_builds(our_job *job, double *microseconds) {
    double samples[SLOW_SAMPLES];
    for (size_t i = 0; i < LENGTH(samples); i++) {
        vkp_merger_destroy(job->merger);
        job->merger = NULL;
        const double start = now_microseconds();
        TRY(library_failure(vkp_merger_create(job->on->context, NULL, &job->merger)));
        TRY(our_job_add_tasks(job, 0));
        TRY(library_failure(vkp_merger_build(job->merger)));
        samples[i] = now_microseconds() - start;
    }
    *microseconds = median(samples, LENGTH(samples));
    return NULL;
}

static failure time_building(const trial *self) {
    row *time = &self->rows[0];
    row *memory = &self->rows[1];
    TRY(time_fresh_builds(self->job, &time->ours.value));
    if (time->members == MOST_MEMBERS)
        row_set_limit(time, BUILD_LIMIT_MICROSECONDS);
    vkp_merger_info info;
    TRY(library_failure(vkp_merger_get_info(self->job->merger, &info)));
    memory->name = "host-build-memory";
    memory->unit = "B";
    memory->ours.value = (double)(info.scratch_size + info.table_size) / info.members;
    row_set_limit(memory, MEMBER_LIMIT_BYTES);
    if (info.dispatches != 1)
        return "WRONG: the members take more than one dispatch";
    return library_failure(vkp_merger_run(self->job->merger));
}

static failure time_updating(const trial *self) {
    our_job *job = self->job;
    self->rows->peer = "building anew";
    TRY(time_fresh_builds(job, &self->rows->theirs.value));
    const uint64_t compiled = vkp_context_get_stats(job->on->context).shaders_compiled;
    const uint32_t member = MEMBERS / 2 / MIXED_KINDS * MIXED_KINDS;
    double samples[QUICK_SAMPLES];
    for (size_t i = 0; i < LENGTH(samples); i++) {
        /* The input grows to its true length, which the check expects. */
        vkp_reduce_desc desc = our_job_reduce_desc(job, &job->work->tasks[member]);
        desc.input.count -= LENGTH(samples) - 1 - i;
        const double start = now_microseconds();
        TRY(library_failure(vkp_merger_set_reduce(job->merger, member, &desc)));
        TRY(library_failure(vkp_merger_build(job->merger)));
        samples[i] = now_microseconds() - start;
    }
    self->rows->ours.value = median(samples, LENGTH(samples));
    if (vkp_context_get_stats(job->on->context).shaders_compiled != compiled)
        return "WRONG: an update compiled a shader";
    return library_failure(vkp_merger_run(job->merger));
}

/* The two take turns. pipeline is null for an empty command buffer. */
static failure race_bare_submit(const trial *self, VkPipeline pipeline, row *result) {
    const device *on = self->job->on;
    TRY(device_begin(on));
    if (pipeline) {
        on->vk.CmdBindPipeline(on->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        on->vk.CmdDispatch(on->commands, 1, 1, 1);
    }
    TRY(device_end(on));
    const vkp_reduce_desc desc = our_job_reduce_desc(self->job, self->job->work->tasks);
    double ours[QUICK_SAMPLES];
    double bare[QUICK_SAMPLES];
    TRY(gpu_clock_raise(&self->run->clock));
    for (size_t i = 0; i < LENGTH(ours); i++) {
        const double start = now_microseconds();
        TRY(library_failure(vkp_reduce(on->context, &desc)));
        const double middle = now_microseconds();
        TRY(device_submit(on));
        bare[i] = now_microseconds() - middle;
        ours[i] = middle - start;
    }
    result->ours.megahertz = result->theirs.megahertz = gpu_clock_megahertz(&self->run->clock);
    result->ours.value = median(ours, LENGTH(ours));
    result->theirs.value = median(bare, LENGTH(bare));
    result->peer = pipeline ? "empty dispatch" : "empty submit";
    result->target = BLOCKING_TARGET;
    return NULL;
}

static failure time_blocking(const trial *self) {
    const device *on = self->job->on;
    TRY(race_bare_submit(self, VK_NULL_HANDLE, &self->rows[0]));
    VkPipeline empty = VK_NULL_HANDLE;
    TRY(device_create_pipeline(on, empty_spirv, sizeof empty_spirv, &empty));
    const failure raced = race_bare_submit(self, empty, &self->rows[1]);
    on->vk.DestroyPipeline(on->handle, empty, NULL);
    return raced;
}

static failure start_from_cache(const trial *self, device *fresh, const void *cache, size_t size,
                                void **job) {
    const workload *work = self->job->work;
    const contender ours = ours_merged(fresh);
    TRY(ours.prepare(fresh, work, job));
    const double start = now_microseconds();
    TRY(library_failure(vkp_cache_load(fresh->context, cache, size, NULL)));
    TRY(library_failure(vkp_merger_run(((our_job *)*job)->merger)));
    self->rows->ours.value = now_microseconds() - start;
    if (vkp_context_get_stats(fresh->context).compiler_started)
        return "WRONG: shaderc was started in spite of the cache";
    return check_job(&ours, *job, work, OUR_TOLERANCE, &self->run->results);
}

/* Loading a saved cache into a new context, and its first reduce. */
static failure time_warm_start(const trial *self) {
    vkp_context *warm = self->job->on->context;
    TRY(library_failure(vkp_merger_run(self->job->merger)));
    size_t size = vkp_cache_size(warm);
    void *cache = reallocate_or_exit(NULL, size);
    figure *result = &self->rows->ours;
    device fresh;
    void *job = NULL;
    if (figure_note(result, device_open(&fresh, self->run->chosen.device)) &&
        figure_note(result, library_failure(vkp_cache_save(warm, cache, size, &size))))
        figure_note(result, start_from_cache(self, &fresh, cache, size, &job));
    if (job)
        ours_merged(&fresh).release(job);
    device_close(&fresh);
    free(cache);
    return NULL;
}

typedef struct host_case {
    const char *name;
    failure (*measure)(const trial *self);
    uint32_t members;
    uint32_t kinds;
    uint32_t log2;
    uint32_t row_count;
} host_case;

static const host_case host_cases[] = {
    {"host-blocking", time_blocking, 1, 1, MEMBER_LOG2, 2},
    {"host-warm-start", time_warm_start, 1, 1, MEMBER_LOG2, 1},
    {"host-record", time_recording, MEMBERS, MIXED_KINDS, MEMBER_LOG2, 1},
    {"host-update", time_updating, MEMBERS, MIXED_KINDS, MEMBER_LOG2, 1},
    {"host-build", time_building, MOST_MEMBERS / 10, KINDS, TINY_MEMBER_LOG2, 1},
    {"host-build", time_building, MOST_MEMBERS, KINDS, TINY_MEMBER_LOG2, 2},
};

static failure try_case(bench *run, const host_case *from, const workload *work, void **job,
                        row *rows) {
    const contender ours = ours_merged(&run->on);
    TRY(ours.prepare(ours.state, work, job));
    const trial self = {run, *job, rows};
    TRY(library_failure(vkp_merger_build(self.job->merger)));
    TRY(from->measure(&self));
    return check_job(&ours, *job, work, OUR_TOLERANCE, &run->results);
}

static void run_case(bench *run, const host_case *from) {
    const row blank = {.name = from->name,
                       .members = from->members,
                       .elements = UINT64_C(1) << from->log2,
                       .unit = "us"};
    if (!bench_begin_case(run, &blank))
        return;
    row rows[] = {blank, blank};
    workload work = {.data = &run->data};
    add_mixed_members(&work, from->members, from->kinds, blank.elements);
    void *job = NULL;
    const failure tried = try_case(run, from, &work, &job, rows);
    for (uint32_t i = 0; i < from->row_count; i++) {
        figure_note(&rows[i].ours, tried);
        report_row(&run->shared->out, &rows[i]);
    }
    if (job)
        ours_merged(&run->on).release(job);
    workload_destroy(&work);
    bench_end_case(run);
}

void run_host_cases(bench *self) {
    for (const host_case *next = host_cases; next < host_cases + LENGTH(host_cases); next++)
        if (options_want_fixed_case(&self->chosen, next->name, AT(next->log2)))
            run_case(self, next);
}
