#include "workload.h"

#include "host.h"

#include <stdlib.h>

#define OUTPUT_ALIGNMENT 16

static source source_of(const task *added) {
    if (added->op == OP_HISTOGRAM)
        return SOURCE_INDICES;
    switch (added->input.type) {
    case VKP_F16:
        return SOURCE_F16;
    case VKP_F32:
        return SOURCE_F32;
    case VKP_F64:
        return SOURCE_F64;
    default:
        return SOURCE_BITS;
    }
}

static uint64_t output_count(const task *added, const dataset *data) {
    switch (added->op) {
    case OP_SUMS_BY_WIDTH:
        return added->input.count / added->width;
    case OP_SUMS_BY_OFFSETS:
        return data->arrays[SOURCE_INDICES].size / sizeof(uint32_t) - 1;
    case OP_HISTOGRAM:
        return HISTOGRAM_BINS;
    case OP_GATHER:
    case OP_SCAN:
    case OP_SELECT:
    case OP_SORT_KEYS:
    case OP_SORT_PAIRS:
        return added->input.count;
    default:
        return 1;
    }
}

static span place_output(workload *work, vkp_type type, uint64_t count) {
    const span placed = {type, count, work->output_size, vkp_type_size(type)};
    work->output_size +=
        (count * placed.stride + OUTPUT_ALIGNMENT - 1) / OUTPUT_ALIGNMENT * OUTPUT_ALIGNMENT;
    return placed;
}

void workload_add(workload *work, task added) {
    span *input = &added.input;
    const uint32_t element_size = vkp_type_size(input->type);
    if (!input->stride)
        input->stride = element_size;
    added.from = source_of(&added);
    dataset_require(work->data, added.from, input->offset + input->count * input->stride);
    work->input_size += input->count * element_size;

    added.output = place_output(work, added.output.type ? added.output.type : input->type,
                                output_count(&added, work->data));
    if (added.op == OP_ARGMIN || added.op == OP_SELECT)
        added.second_output = place_output(work, VKP_U64, 1);
    if (added.op == OP_SORT_PAIRS) {
        added.second_output = place_output(work, VKP_U32, input->count);
        work->input_size += input->count * sizeof(uint32_t);
    }

    const uint32_t count = work->task_count++;
    if ((count & (count - 1)) == 0)
        work->tasks = reallocate_or_exit(work->tasks, sizeof(task) * 2 * work->task_count);
    work->tasks[count] = added;
}

void workload_destroy(workload *work) {
    free(work->tasks);
}
