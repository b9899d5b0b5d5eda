#include "ours.h"

#include "host.h"
#include "ours_grouped.h"
#include "pipelines.h"
#include "transfer.h"

#include <stdlib.h>

static vkp_view input_of(const our_job *job, const task *what) {
    const span whole = at_capacity(what, what->input);
    return view_of(job->on->copies[what->from], &whole);
}

static vkp_view output_of(const our_job *job, const task *what, span output) {
    const span whole = at_capacity(what, output);
    return view_of(job->outputs, &whole);
}

static vkp_view count_of(const our_job *job, const task *what) {
    return what->capacity ? vkp_buffer_view(job->on->copies[SOURCE_SCALAR], VKP_U32)
                          : (vkp_view){0};
}

vkp_view our_job_indices(const our_job *job, uint64_t count) {
    return vkp_view_slice(vkp_buffer_view(job->on->copies[SOURCE_INDICES], VKP_U32), 0, count);
}

vkp_reduce_desc our_job_reduce_desc(const our_job *job, const task *what) {
    vkp_reduce_desc desc = {.input = input_of(job, what),
                            .output = output_of(job, what, what->output),
                            .positions = output_of(job, what, what->second_output),
                            .count = count_of(job, what),
                            .segments.width = what->width};
    switch (what->op) {
    case OP_MIN:
        desc.op = VKP_OP_MIN;
        break;
    case OP_MAX:
        desc.op = VKP_OP_MAX;
        break;
    case OP_ARGMIN:
        desc.op = VKP_OP_ARGMIN;
        break;
    case OP_COMMUTATIVE:
        desc.custom = (vkp_operator){"a + b + 2u * a * b", "0u", true};
        break;
    case OP_NON_COMMUTATIVE:
        desc.custom = (vkp_operator){"b + ((b & 1u) != 0u ? 0u - a : a)", "0u", false};
        break;
    case OP_SUMS_BY_OFFSETS:
        desc.segments.offsets = our_job_indices(job, what->segments + 1);
        break;
    default:
        desc.op = VKP_OP_SUM;
    }
    return desc;
}

vkp_sort_desc our_job_sort_desc(const our_job *job, const task *what) {
    vkp_sort_desc desc = {.keys = input_of(job, what),
                          .output = output_of(job, what, what->output),
                          .output_values = output_of(job, what, what->second_output),
                          .count = count_of(job, what)};
    if (what->op == OP_SORT_PAIRS)
        desc.values = our_job_indices(job, desc.keys.count);
    return desc;
}

static vkp_result add_primitive(const our_job *job, const task *what, vkp_merger *merger) {
    const vkp_view input = input_of(job, what);
    const vkp_view output = output_of(job, what, what->output);
    const vkp_view second_output = output_of(job, what, what->second_output);
    switch (what->op) {
    case OP_BIT_TOTAL:
        return vkp_merger_add_bit_count(merger,
                                        &(vkp_bit_count_desc){.input = input, .total = output});
    case OP_ACCUMULATE:
        return vkp_merger_add_accumulate(
            merger,
            &(vkp_accumulate_desc){.input = input, .init.type = output.type, .output = output});
    case OP_GATHER:
        return vkp_merger_add_gather(
            merger, &(vkp_gather_desc){.input = input,
                                       .indices = our_job_indices(job, input.count),
                                       .output = output});
    case OP_SCAN:
        return vkp_merger_add_scan(
            merger,
            &(vkp_scan_desc){.input = input, .output = output, .count = count_of(job, what)});
    case OP_SELECT:
        return vkp_merger_add_select(merger, &(vkp_select_desc){.input = input,
                                                                .where = "(x & 1u) != 0u",
                                                                .output = output,
                                                                .selected = second_output});
    case OP_SORT_KEYS:
    case OP_SORT_PAIRS: {
        const vkp_sort_desc desc = our_job_sort_desc(job, what);
        return vkp_merger_add_sort(merger, &desc);
    }
    case OP_HISTOGRAM:
        return vkp_merger_add_scatter(
            merger, &(vkp_scatter_desc){
                        .indices = input, .output = output, .op = VKP_OP_SUM, .fusion.map = "1"});
    default: {
        const vkp_reduce_desc desc = our_job_reduce_desc(job, what);
        return vkp_merger_add_reduce(merger, &desc);
    }
    }
}

static failure add_task(our_job *job, const task *what, vkp_merger *merger) {
    if (is_grouped(what->op))
        return add_grouped(job, what, merger);
    return is_pipeline(what->op) ? add_pipeline(job, what, merger)
                                 : library_failure(add_primitive(job, what, merger));
}

failure our_job_add_tasks(our_job *job, uint32_t first) {
    for (uint32_t i = first; i < job->work->task_count; i++)
        TRY(add_task(job, &job->work->tasks[i], job->merger));
    return NULL;
}

failure our_job_create(device *on, const workload *work, void **job) {
    our_job *self = reallocate_or_exit(NULL, sizeof *self);
    *self = (our_job){.on = on, .work = work};
    *job = self;
    TRY(device_load(on, work, &self->outputs));
    return library_failure(vkp_merger_create(on->context, NULL, &self->merger));
}

static failure prepare_merged(void *state, const workload *work, void **job) {
    TRY(our_job_create(state, work, job));
    return our_job_add_tasks(*job, 0);
}

static failure prepare_apart(void *state, const workload *work, void **job) {
    TRY(our_job_create(state, work, job));
    our_job *self = *job;
    TRY(library_failure(vkp_merger_create(self->on->context, NULL, &self->first_apart)));
    TRY(add_task(self, &work->tasks[0], self->first_apart));
    return our_job_add_tasks(self, 1);
}

static failure time_job(void *job, uint32_t samples, uint32_t runs, double *microseconds) {
    const our_job *self = job;
    TRY(library_failure(vkp_merger_time(self->merger, samples, runs, microseconds)));
    if (!self->first_apart)
        return NULL;
    double first[MAX_SAMPLES];
    TRY(library_failure(vkp_merger_time(self->first_apart, samples, runs, first)));
    for (uint32_t i = 0; i < samples; i++)
        microseconds[i] += first[i];
    return NULL;
}

static failure fetch(void *job, unsigned char *output) {
    const our_job *self = job;
    return transfer_download(self->on, output, self->outputs, self->work->output_size);
}

static void release(void *job) {
    our_job *self = job;
    vkp_merger_destroy(self->first_apart);
    vkp_merger_destroy(self->merger);
    vkp_buffer_destroy(self->outputs);

    free(self);
}

contender ours_merged(device *on) {
    return (contender){on, prepare_merged, time_job, fetch, release, NULL};
}

contender ours_apart(device *on) {
    return (contender){on, prepare_apart, time_job, fetch, release, NULL};
}
