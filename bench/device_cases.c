/* Times each case on the device, for vkprim and its rivals. */
#include "bench.h"
#include "check.h"
#include "compile_ahead.h"
#include "host.h"
#include "ours.h"

#include <math.h>
#include <stdlib.h>

#define MAX_CPU_LOG2 24
#define MAX_RUNS 64
#define MAX_RUNS_OF_MANY_MEMBERS 16
#define MIN_SAMPLES 3
#define KEPT_SAMPLES 11
#define SAMPLE_MICROSECONDS 2e3
#define LONGEST_SAMPLE_MICROSECONDS 1e4
#define GPU_BUDGET_MICROSECONDS 8e4
#define CPU_BUDGET_MICROSECONDS 1e6
#define COMPILE_PATIENCE_SECONDS 120

typedef struct side {
    rival who;
    contender runner;
    workload work;
    void *job;
    double estimate; /* microseconds a run */
    double samples[MAX_SAMPLES];
    figure result;
} side;

/* vkprim comes first. */
typedef struct contest {
    side sides[1 + MAX_RIVALS];
    uint32_t side_count;
    row common; /* what its rows have in common */
} contest;

static uint32_t clamp(double value, uint32_t least, uint32_t most) {
    return (uint32_t)fmin(fmax(value, least), most);
}

static bool is_alive(const side *one) {
    return !one->result.error[0];
}

static bool has_many_members(const contest *all) {
    for (const side *one = all->sides; one < all->sides + all->side_count; one++)
        if (one->work.task_count > 1)
            return true;
    return false;
}

/* For all sides, once vkprim has warmed up. */
static uint32_t runs_in_a_sample(const bench *self, const contest *all) {
    if (!is_alive(all->sides) || self->chosen.single)
        return 1;
    return clamp(SAMPLE_MICROSECONDS / all->sides->estimate, 1,
                 has_many_members(all) ? MAX_RUNS_OF_MANY_MEMBERS : MAX_RUNS);
}

static void take_samples(side *one, uint32_t samples, uint32_t runs, double *microseconds) {
    if (is_alive(one))
        figure_note(&one->result, one->runner.time(one->job, samples, runs, microseconds));
}

/* The first run compiles, so the second gives the estimate. */
static void warm_up(side *one) {
    figure_note(&one->result, one->runner.prepare(one->runner.state, &one->work, &one->job));
    take_samples(one, 1, 1, &one->estimate);
    take_samples(one, 1, 1, &one->estimate);
}

/* Without a pause in which the clock could fall. */
static void sample_on_gpu(const gpu_clock *clock, side *one, uint32_t most_runs) {
    const uint32_t runs = clamp(LONGEST_SAMPLE_MICROSECONDS / one->estimate, 1, most_runs);
    const uint32_t samples =
        clamp(GPU_BUDGET_MICROSECONDS / (one->estimate * runs), MIN_SAMPLES, KEPT_SAMPLES);
    take_samples(one, 1, runs, one->samples); /* a peer builds its graph here */
    figure_note(&one->result, gpu_clock_raise(clock));
    /* The first sample refills the caches after that load, and is dropped. */
    take_samples(one, 1 + samples, runs, one->samples);
    one->result.megahertz = gpu_clock_megahertz(clock);
    one->result.value = median(one->samples + 1, samples);
}

/* In turns, so that other load on the machine hits all sides alike. */
static void sample_on_cpu(const bench *self, contest *all) {
    side *const end = all->sides + all->side_count;
    double round = 0;
    for (side *one = all->sides; one < end; one++) {
        warm_up(one);
        round += one->estimate;
    }
    const uint32_t runs = runs_in_a_sample(self, all);
    const uint32_t samples =
        clamp(CPU_BUDGET_MICROSECONDS / (round * runs), 2 * MIN_SAMPLES, MAX_SAMPLES);
    for (uint32_t i = 0; i < samples; i++)
        for (side *one = all->sides; one < end; one++)
            take_samples(one, 1, runs, &one->samples[i]);
    for (side *one = all->sides; one < end; one++)
        one->result.value = median(one->samples, samples);
}

static void finish(bench *self, contest *all, side *one) {
    if (self->where == PLATFORM_GPU) {
        warm_up(one);
        sample_on_gpu(&self->clock, one, runs_in_a_sample(self, all));
    }
    if (!is_alive(one)) {
        one->result.value = 0;
        return;
    }
    const double tolerance = rival_is_ours(one->who) ? OUR_TOLERANCE : PEER_TOLERANCE;
    figure_note(&one->result,
                check_job(&one->runner, one->job, &one->work, tolerance, &self->results));
}

static void describe(const side *ours, row *result) {
    const task *first = ours->work.tasks;
    result->members =
        first->op == OP_SUMS_BY_OFFSETS ? (uint32_t)first->segments : ours->work.task_count;
    result->ours = ours->result;
    result->scratch_limit = scratch_limit(&ours->work);
    vkp_merger_info info;
    if (is_alive(ours) &&
        figure_note(&result->ours, library_failure(vkp_merger_get_info(
                                       ((const our_job *)ours->job)->merger, &info))))
        result->scratch_share = (double)info.scratch_size / (double)ours->work.input_size;
}

/* On a GPU vkprim is done before a peer starts, so its figure outlives that peer's crash. */
static void measure(bench *self, contest *all, uint32_t log2) {
    if (self->where != PLATFORM_GPU)
        sample_on_cpu(self, all);
    finish(self, all, all->sides);
    describe(all->sides, &all->common);
    if (all->side_count == 1)
        report_row(&self->shared->out, &all->common);
    for (side *one = all->sides + 1; one < all->sides + all->side_count; one++) {
        row result = all->common;
        result.peer = rival_name(one->who);
        result.target = speed_target(self->where, result.name, log2, one->who);
        self->shared->running = result;
        finish(self, all, one);
        result.theirs = one->result;
        report_row(&self->shared->out, &result);
    }
}

static void enter(bench *self, contest *all, const bench_case *from, uint32_t log2, rival who) {
    side *next = &all->sides[all->side_count];
    if (!find_rival(&self->peers, &self->on, who, &next->runner))
        return;
    next->who = who;
    next->work = build_workload(&self->data, from, UINT64_C(1) << log2, who);
    all->side_count++;
}

/* Whether to run only the rows that have a target. */
static bool wants_targets(const options *chosen) {
    return !chosen->sweep && !chosen->forced_sizes;
}

static bool wants_rival(const bench *self, const bench_case *from, uint32_t log2, rival who) {
    if (who == RIVAL_NONE)
        return false;
    if (speed_target(self->where, from->name, log2, who) > 0)
        return true;
    /* Where CUB runs it is the one to beat, and Boost.Compute's compilations take long. */
    const bool outclassed =
        self->where == PLATFORM_GPU && who == RIVAL_BOOST && from->rivals[0] != RIVAL_BOOST;
    return !wants_targets(&self->chosen) && !outclassed;
}

static bool wants_size(const bench *self, const bench_case *from, uint32_t log2) {
    const options *chosen = &self->chosen;
    const size_set sizes = from->target_sizes | from->sweep_sizes;
    if (chosen->forced_sizes)
        return log2 < largest_log2(sizes)
                   ? chosen->forced_sizes >> log2 & 1
                   : log2 == largest_log2(sizes) && chosen->forced_sizes >> log2;
    if (log2 < chosen->min_log2 || log2 > chosen->max_log2)
        return false;
    if (chosen->sweep)
        return (sizes >> log2 & 1) && (self->where == PLATFORM_GPU || log2 <= MAX_CPU_LOG2);
    bool has_target = false;
    for (uint32_t i = 0; i < MAX_RIVALS; i++)
        has_target |= wants_rival(self, from, log2, from->rivals[i]);
    return (from->target_sizes >> log2 & 1) && has_target;
}

static void run_case(bench *self, const bench_case *from, uint32_t log2) {
    const row common = {.name = from->name, .elements = UINT64_C(1) << log2, .unit = "us"};
    if (!bench_begin_case(self, &common))
        return;
    contest all = {.common = common};
    /* All workloads are built before any job, which holds on to the inputs as they are then. */
    enter(self, &all, from, log2, RIVAL_NONE);
    for (uint32_t i = 0; i < MAX_RIVALS && !self->chosen.no_peers; i++)
        if (wants_rival(self, from, log2, from->rivals[i]))
            enter(self, &all, from, log2, from->rivals[i]);
    measure(self, &all, log2);
    for (side *one = all.sides; one < all.sides + all.side_count; one++) {
        if (one->job)
            one->runner.release(one->job);
        workload_destroy(&one->work);
    }
    bench_end_case(self);
}

static size_set wanted_sizes(const bench *self, const bench_case *from) {
    size_set wanted = 0;
    for (uint32_t log2 = MIN_LOG2; log2 <= MAX_LOG2; log2++)
        if (options_want_case(&self->chosen, from->name) && wants_size(self, from, log2))
            wanted |= AT(log2);
    return wanted;
}

void run_device_cases(bench *self) {
    size_set *sizes = reallocate_or_exit(NULL, case_count * sizeof *sizes);
    for (size_t i = 0; i < case_count; i++)
        sizes[i] = wanted_sizes(self, &cases[i]);
    /* As a case, so that the run goes on without it if a compiler crashes or hangs. */
    if (progress_begin(self->shared, &(row){.name = "compile-ahead", .elements = 1, .unit = "us"},
                       COMPILE_PATIENCE_SECONDS)) {
        compile_ahead(&self->on, &self->data, sizes);
        bench_end_case(self);
    }
    for (size_t i = 0; i < case_count; i++)
        for (uint32_t log2 = MIN_LOG2; log2 <= MAX_LOG2; log2++)
            if (sizes[i] & AT(log2))
                run_case(self, &cases[i], log2);
    free(sizes);
}
