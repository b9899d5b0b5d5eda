#include "workload.h"

#include "host.h"

#include <stdlib.h>

#define OUTPUT_ALIGNMENT 16

static source source_of(const task *added) {
    if (added->op == OP_HISTOGRAM)
        return SOURCE_INDICES;
    if (added->is_shaped)
        return SOURCE_SHAPED;
    switch (added->input.type) {
    case VKP_BF16:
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

static uint64_t output_count(const task *added) {
    if (added->output.count)
        return added->output.count;
    switch (added->op) {
    case OP_SUMS_BY_WIDTH:
    case OP_SUMS_BY_OFFSETS:
        return added->segments;
    case OP_COLUMN_SUMS:
        return added->width;
    case OP_TOP_K:
        return added->segments * added->k;
    case OP_HISTOGRAM:
        return HISTOGRAM_BINS;
    case OP_STATISTICS:
        return STATISTIC_COUNT;
    case OP_MAP:
    case OP_KERNEL:
    case OP_UPDATE_AND_NORM:
    case OP_STANDARDIZE:
    case OP_QUERY:
    case OP_SOFTMAX:
    case OP_SOLVER:
    case OP_GATHER:
    case OP_SCAN:
    case OP_SELECT:
    case OP_SORT_KEYS:
    case OP_SORT_PAIRS:
        return added->input.count;
    default:
        return is_grouped(added->op) ? added->input.count : 1;
    }
}

static bool has_second_input(operation op) {
    return op == OP_MAP || op == OP_KERNEL || op == OP_UPDATE_AND_NORM || op == OP_NORM_OF_UPDATE ||
           op == OP_QUERY || op == OP_SOLVER;
}

static span place_output(workload *work, const task *added, vkp_type type, uint64_t count) {
    const span placed = {type, count, work->output_size, vkp_type_size(type)};
    const uint64_t size = at_capacity(added, placed).count * placed.stride;
    work->output_size += (size + OUTPUT_ALIGNMENT - 1) / OUTPUT_ALIGNMENT * OUTPUT_ALIGNMENT;
    return placed;
}

static void place_inputs(workload *work, task *added) {
    span *input = &added->input;
    const uint32_t element_size = vkp_type_size(input->type);
    if (!input->stride)
        input->stride = element_size;
    added->from = source_of(added);
    const uint64_t count = at_capacity(added, *input).count;
    const uint64_t size = count * input->stride;
    uint64_t inputs = 1;
    if (has_second_input(added->op)) {
        added->second_input = *input;
        added->second_input.offset += size;
        inputs++;
    }
    dataset_require(work->data, added->from, input->offset + inputs * size);
    work->input_size += inputs * count * element_size + added->keys.count * added->keys.stride;
}

span at_capacity(const task *what, span elements) {
    if (what->capacity && elements.count == what->input.count)
        elements.count = what->capacity;
    return elements;
}

void workload_add(workload *work, task added) {
    const span *input = &added.input;
    place_inputs(work, &added);
    if (added.width)
        added.segments = input->count / added.width;
    added.output = place_output(work, &added, added.output.type ? added.output.type : input->type,
                                output_count(&added));
    if (added.op == OP_ARGMIN || added.op == OP_SELECT)
        added.second_output = place_output(work, &added, VKP_U64, 1);
    if (added.op == OP_UPDATE_AND_NORM || added.op == OP_QUERY || added.op == OP_SOLVER)
        added.second_output = place_output(work, &added, VKP_F32, 1);
    if (added.op == OP_TOP_K || added.op == OP_SUMS_BY_KEY)
        added.second_output = place_output(work, &added, VKP_U32, added.output.count);
    if (added.op == OP_UNIQUE || added.op == OP_SUMS_BY_KEY)
        added.found = place_output(work, &added, VKP_U32, 1);
    if (added.op == OP_SORT_PAIRS) {
        added.second_output = place_output(work, &added, VKP_U32, input->count);
        work->input_size += at_capacity(&added, *input).count * sizeof(uint32_t);
    }

    const uint32_t count = work->task_count++;
    if ((count & (count - 1)) == 0)
        work->tasks = reallocate_or_exit(work->tasks, sizeof(task) * 2 * work->task_count);
    work->tasks[count] = added;
}

void workload_destroy(workload *work) {
    free(work->tasks);
}
