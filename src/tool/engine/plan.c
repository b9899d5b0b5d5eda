#include "engine/plan.h"

#include "base/pool.h"
#include "base/progress.h"
#include "engine/demands.h"
#include "engine/faults.h"
#include "engine/shader_cache.h"
#include "engine/temporaries.h"

#include <stdlib.h>

struct zeroed {
    const struct array *array;
    struct zeroed *next;
};

static bool create_merger(struct plan *plan, vkp_merger **merger) {
    vkp_merger_desc desc = {.separate = plan->options.separate};
    return succeeded(vkp_merger_create(plan->context, &desc, merger));
}

static bool open_with(struct plan *plan, const struct plan_options *options, struct files files) {
    *plan = (struct plan){.options = *options, .files = files};
    vkp_context_desc desc = {.device = options->device};
    if (!succeeded(vkp_context_create(&desc, &plan->context)))
        return false;
    plan->memory.context = plan->context;
    if (options->use_cache)
        shader_cache_load(plan->context);
    return create_merger(plan, &plan->merger);
}

bool plan_open(struct plan *plan, const struct plan_options *options) {
    return open_with(plan, options, (struct files){.memory = &plan->memory});
}

bool plan_reopen(struct plan *plan, const struct plan_options *options) {
    files_forget_arrays(&plan->files);
    struct files files = plan->files;
    plan->files = (struct files){0};
    plan_close(plan);
    return open_with(plan, options, files);
}

vkp_type plan_widest(const struct plan *plan, vkp_type wide, vkp_type narrow) {
    return vkp_context_device(plan->context)->types >> wide & 1U ? wide : narrow;
}

void plan_save_cache(struct plan *plan) {
    if (plan->context && plan->options.use_cache)
        shader_cache_save(plan->context);
    plan->options.use_cache = false;
}

void plan_close(struct plan *plan) {
    plan_save_cache(plan);
    vkp_merger_destroy(plan->merger);
    vkp_merger_destroy(plan->done);
    vkp_merger_destroy(plan->checks);
    files_free(&plan->files);
    memory_free(&plan->memory);
    vkp_context_destroy(plan->context);
}

static uint32_t members_done(const struct plan *plan) {
    return plan->done ? vkp_merger_member_count(plan->done) : 0;
}

uint32_t plan_member_count(const struct plan *plan) {
    return members_done(plan) + vkp_merger_member_count(plan->merger);
}

void plan_begin_step(struct plan *plan, const char *label) {
    struct step *step = pool_allocate(sizeof *step);
    *step = (struct step){label, plan_member_count(plan), .previous = plan->step};
    plan->step = step;
}

bool plan_checks(struct plan *plan, vkp_merger **checks) {
    if (!plan->checks && !create_merger(plan, &plan->checks))
        return false;
    *checks = plan->checks;
    return true;
}

bool plan_create_zeroed(struct plan *plan, const struct layout *layout, struct array **array) {
    if (!array_create(&plan->memory, MEMORY_ZEROED, layout, array))
        return false;
    struct zeroed *zeroed = pool_allocate(sizeof *zeroed);
    zeroed->array = *array;
    *(plan->last_zeroed ? &plan->last_zeroed->next : &plan->zeroed) = zeroed;
    plan->last_zeroed = zeroed;
    if (!plan->first_not_zeroed)
        plan->first_not_zeroed = zeroed;
    return true;
}

bool plan_create_count(struct plan *plan, vkp_type type, struct array **count) {
    struct layout layout;
    return layout_make(type, 0, NULL, &layout) &&
           array_create(&plan->memory, MEMORY_COUNT, &layout, count);
}

static bool prepare_memory(struct plan *plan) {
    if (!files_finish_reading(&plan->files))
        return false;
    for (; plan->first_not_zeroed; plan->first_not_zeroed = plan->first_not_zeroed->next) {
        const struct array *array = plan->first_not_zeroed->array;
        if (!memory_zero(&plan->memory, array->place, layout_bytes(&array->layout)))
            return false;
    }
    return memory_hand_over(&plan->memory);
}

static bool ran_well(struct plan *plan, vkp_result result) {
    if (succeeded(result))
        return demands_check(plan, UINT32_MAX);
    vkp_fault fault = vkp_merger_fault(plan->merger);
    if (fault.result == result) {
        fault.member += members_done(plan);
        /* An earlier line's bad data may be what has led to the fault. */
        if (demands_check(plan, fault.member))
            faults_explain(plan, fault);
    }
    return false;
}

static bool compile_checks(struct plan *plan) {
    if (!plan->checks)
        return true;
    if (!succeeded(vkp_merger_build(plan->checks))) {
        faults_explain_check();
        return false;
    }
    vkp_merger_clear(plan->checks);
    return true;
}

/* Runs the members in plan->merger. */
static bool run_members(struct plan *plan) {
    progress_phase("compiling", "shaders", 0);
    if (!succeeded(vkp_merger_build(plan->merger)) || !compile_checks(plan) ||
        !prepare_memory(plan))
        return false;
    progress_phase("running on", vkp_context_device(plan->context)->name, 0);
    return ran_well(plan, vkp_merger_run(plan->merger));
}

static bool move_to_done(struct plan *plan) {
    if ((!plan->done && !create_merger(plan, &plan->done)) ||
        !succeeded(vkp_merger_add_merger(plan->done, plan->merger)))
        return false;
    vkp_merger_clear(plan->merger);
    return true;
}

static bool run_so_far(struct plan *plan) {
    return vkp_merger_member_count(plan->merger) == 0 ||
           (temporaries_store(plan) && run_members(plan) && move_to_done(plan));
}

bool plan_make_exact(struct plan *plan, struct array *array) {
    return !array->row_count || (run_so_far(plan) && array_fetch_row_count(&plan->memory, array));
}

bool plan_probe(struct plan *plan, const struct array *input, vkp_reduce_desc desc,
                uint64_t *result) {
    struct array *output = NULL;
    /* A file's elements need none of the earlier members. */
    if ((!input->origin && !run_so_far(plan)) || !plan_create_count(plan, VKP_U32, &output) ||
        !prepare_memory(plan))
        return false;
    desc.input = array_view(input);
    desc.count = array_count_view(input);
    desc.output = array_view(output);
    return succeeded(vkp_reduce(plan->context, &desc)) &&
           array_fetch_bits(&plan->memory, output, 0, result);
}

bool plan_finish(struct plan *plan) {
    if (!plan->done)
        return true;
    if (!move_to_done(plan))
        return false;
    vkp_merger_destroy(plan->merger);
    plan->merger = plan->done;
    plan->done = NULL;
    return true;
}

bool plan_run(struct plan *plan) {
    plan->first_not_zeroed = plan->zeroed;
    return run_members(plan) && faults_check_filled(plan);
}

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

bool plan_time(struct plan *plan, uint32_t count, double *microseconds) {
    double *times = pool_allocate(count * sizeof *times);
    progress_phase("timing on", vkp_context_device(plan->context)->name, 0);
    if (!ran_well(plan, vkp_merger_time(plan->merger, count, 1, times)))
        return false;
    qsort(times, count, sizeof *times, compare_times);
    *microseconds = (times[(count - 1) / 2] + times[count / 2]) / 2;
    /* A kernel may read its own outputs, so the timed runs can have changed its results. One more
     * run from zeroed outputs restores them. */
    return !plan->has_kernel || plan_run(plan);
}
