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
    uint32_t runs; /* in a sample, the same for all sides */
} contest;

static uint32_t clamp(double value, uint32_t least, uint32_t most) {
    return (uint32_t)fmin(fmax(value, least), most);
}

static bool is_alive(const side *one) {
    return !one->result.error[0];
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

/* One side after another, each without a pause in which the clock could fall. */
static void sample_on_gpu(const gpu_clock *clock, contest *all) {
    for (side *one = all->sides; one < all->sides + all->side_count; one++) {
        const uint32_t samples =
            clamp(GPU_BUDGET_MICROSECONDS / (one->estimate * all->runs), MIN_SAMPLES, KEPT_SAMPLES);
        take_samples(one, 1, all->runs, one->samples); /* a peer builds its graph here */
        figure_note(&one->result, gpu_clock_raise(clock));
        /* The first sample refills the caches after that load, and is dropped. */
        take_samples(one, 1 + samples, all->runs, one->samples);
        one->result.megahertz = gpu_clock_megahertz(clock);
        one->result.value = median(one->samples + 1, samples);
    }
}

/* In turns, so that other load on the machine hits all sides alike. */
static void sample_on_cpu(contest *all) {
    side *const end = all->sides + all->side_count;
    double round = 0;
    for (const side *one = all->sides; one < end; one++)
        round += one->estimate * all->runs;
    const uint32_t samples = clamp(CPU_BUDGET_MICROSECONDS / round, 2 * MIN_SAMPLES, MAX_SAMPLES);
    for (uint32_t i = 0; i < samples; i++)
        for (side *one = all->sides; one < end; one++)
            take_samples(one, 1, all->runs, &one->samples[i]);
    for (side *one = all->sides; one < end; one++)
        one->result.value = median(one->samples, samples);
}

static void measure(bench *self, contest *all) {
    bool many_members = false;
    for (side *one = all->sides; one < all->sides + all->side_count; one++) {
        warm_up(one);
        many_members |= one->work.task_count > 1;
    }
    all->runs = !is_alive(all->sides) || self->chosen.single
                    ? 1
                    : clamp(SAMPLE_MICROSECONDS / all->sides->estimate, 1,
                            many_members ? MAX_RUNS_OF_MANY_MEMBERS : MAX_RUNS);
    if (self->where == PLATFORM_GPU)
        sample_on_gpu(&self->clock, all);
    else
        sample_on_cpu(all);
    for (side *one = all->sides; one < all->sides + all->side_count; one++) {
        if (!is_alive(one)) {
            one->result.value = 0;
            continue;
        }
        const double tolerance = rival_is_ours(one->who) ? OUR_TOLERANCE : PEER_TOLERANCE;
        figure_note(&one->result,
                    check_job(&one->runner, one->job, &one->work, tolerance, &self->results));
    }
}

static void report_contest(bench *self, const bench_case *from, uint32_t log2, const contest *all) {
    const side *ours = all->sides;
    const task *first = ours->work.tasks;
    row result = {.name = from->name,
                  .members = first->op == OP_SUMS_BY_OFFSETS ? (uint32_t)first->output.count
                                                             : ours->work.task_count,
                  .elements = UINT64_C(1) << log2,
                  .unit = "us",
                  .ours = ours->result,
                  .scratch_limit = scratch_limit(&ours->work)};
    vkp_merger_info info;
    if (is_alive(ours) &&
        figure_note(&result.ours, library_failure(vkp_merger_get_info(
                                      ((const our_job *)ours->job)->merger, &info))))
        result.scratch_share = (double)info.scratch_size / (double)ours->work.input_size;
    if (all->side_count == 1)
        report_row(&self->shared->out, &result);
    for (const side *one = ours + 1; one < ours + all->side_count; one++) {
        result.peer = rival_name(one->who);
        result.theirs = one->result;
        result.target = speed_target(self->where, from->name, log2, one->who);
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
    if (!bench_begin_case(
            self, &(row){.name = from->name, .elements = UINT64_C(1) << log2, .unit = "us"}))
        return;
    contest all = {0};
    /* All workloads are built before any job, which holds on to the inputs as they are then. */
    enter(self, &all, from, log2, RIVAL_NONE);
    for (uint32_t i = 0; i < MAX_RIVALS && !self->chosen.no_peers; i++)
        if (wants_rival(self, from, log2, from->rivals[i]))
            enter(self, &all, from, log2, from->rivals[i]);
    measure(self, &all);
    report_contest(self, from, log2, &all);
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
