/* What a user waits for when nothing is cached, by the host's clock. A driver also keeps shaders in
 * memory, so each case needs a process of its own. */
#include "bench.h"
#include "check.h"
#include "host.h"
#include "ours.h"

#include <stdlib.h>

#define FIRST_BUILD_SIZE (1 << 16)
#define SIZE_BEFORE_RESIZING 1000
#define SIZE_AFTER_RESIZING 3000

struct first_case {
    const char *name;
    const char *work; /* the name of the device case */
    uint64_t size;
    /* Gets a job without members, and must leave its results in the outputs. */
    failure (*measure)(const bench *run, our_job *job, row *result);
    double gpu_limit_microseconds; /* 0 for none */
};

static failure time_first_build(const bench *run, our_job *job, row *result) {
    const double start = now_microseconds();
    TRY(our_job_add_tasks(job, 0));
    TRY(library_failure(vkp_merger_build(job->merger)));
    const double built = now_microseconds();
    TRY(library_failure(vkp_merger_run(job->merger)));
    /* A CPU's driver compiles a pipeline when it first runs. */
    result->ours.value = (run->where == PLATFORM_GPU ? built : now_microseconds()) - start;
    return NULL;
}

static failure time_first_resize(const bench *run, our_job *job, row *result) {
    (void)run;
    const vkp_sort_desc after = our_job_sort_desc(job, job->work->tasks);
    vkp_sort_desc before = after;
    before.keys.count = before.output.count = SIZE_BEFORE_RESIZING;
    TRY(library_failure(vkp_merger_add_sort(job->merger, &before)));
    TRY(library_failure(vkp_merger_run(job->merger)));

    const double start = now_microseconds();
    TRY(library_failure(vkp_merger_set_sort(job->merger, 0, &after)));
    TRY(library_failure(vkp_merger_run(job->merger)));
    const double middle = now_microseconds();
    TRY(library_failure(vkp_merger_run(job->merger)));
    result->theirs.value = now_microseconds() - middle;
    result->ours.value = middle - start;
    result->peer = "next run";
    return NULL;
}

static const first_case first_cases[] = {
    {"first-sum-f32", "sum-f32", FIRST_BUILD_SIZE, time_first_build, 0},
    {"first-scan-u32", "scan-u32", FIRST_BUILD_SIZE, time_first_build, 425e3},
    {"first-scan-u64", "scan-u64", FIRST_BUILD_SIZE, time_first_build, 650e3},
    {"first-select", "select", FIRST_BUILD_SIZE, time_first_build, 270e3},
    {"first-sort-keys", "sort-keys", FIRST_BUILD_SIZE, time_first_build, 400e3},
    {"first-sort-pairs", "sort-pairs", FIRST_BUILD_SIZE, time_first_build, 600e3},
    {"first-softmax", "pipeline-softmax", FIRST_BUILD_SIZE, time_first_build, 750e3},
    {"first-resize", "sort-keys", SIZE_AFTER_RESIZING, time_first_resize, 0},
};

const first_case *claim_first_case(bench *self) {
    for (const first_case *next = first_cases; next < first_cases + LENGTH(first_cases); next++) {
        if (!options_want_fixed_case(&self->chosen, next->name, next->size) ||
            progress_skip(self->shared))
            continue;
        setenv("__GL_SHADER_DISK_CACHE", "0", true);
        setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
        return next;
    }
    return NULL;
}

static failure try_case(bench *self, const first_case *from, const workload *work, void **job,
                        row *result) {
    const contender ours = ours_merged(&self->on);
    TRY(our_job_create(&self->on, work, job));
    TRY(from->measure(self, *job, result));
    return check_job(&ours, *job, work, OUR_TOLERANCE, &self->results);
}

void run_first_case(bench *self, const first_case *from) {
    row result = {.name = from->name, .members = 1, .elements = from->size, .unit = "us"};
    bench_begin_case(self, &result);
    workload work = build_workload(&self->data, case_named(from->work), from->size, RIVAL_NONE);
    void *job = NULL;
    figure_note(&result.ours, try_case(self, from, &work, &job, &result));
    if (self->where == PLATFORM_GPU && from->gpu_limit_microseconds > 0)
        row_set_limit(&result, from->gpu_limit_microseconds);
    report_row(&self->shared->out, &result);
    ours_merged(&self->on).release(job);
    workload_destroy(&work);
    bench_end_case(self);
}
