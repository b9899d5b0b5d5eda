#include "ours_grouped.h"

/* The views are those that workload.h describes for the operation. */
typedef struct grouped {
    vkp_merger *merger;
    vkp_segments segments;
    vkp_view input;
    vkp_view keys;
    vkp_view output;
    vkp_view second_output;
    vkp_view found;
} grouped;

static failure add_softmax(const grouped *self, uint64_t rows) {
    vkp_view tops;
    vkp_view totals;
    TRY(library_failure(vkp_merger_temporary(self->merger, VKP_F32, rows, &tops)));
    TRY(library_failure(vkp_merger_temporary(self->merger, VKP_F32, rows, &totals)));
    vkp_segments segments = self->segments;
    ADD(reduce, .input = self->input, .op = VKP_OP_MAX, .segments = segments, .output = tops);
    segments.operands[0] = (vkp_operand){"top", tops};
    ADD(reduce, .input = self->input, .segments = segments, .fusion.map = "exp(x - top)",
        .output = totals);
    segments.operands[1] = (vkp_operand){"total", totals};
    ADD(map, .input = self->input, .segments = segments, .fusion.map = "exp(x - top) / total",
        .output = self->output);
    return NULL;
}

/* There is room for a run for each element, as a user who does not know their number needs. */
static failure add_sums_by_key(const grouped *self) {
    vkp_view offsets;
    TRY(library_failure(
        vkp_merger_temporary(self->merger, VKP_U32, self->keys.count + 1, &offsets)));
    ADD(runs, .keys = self->keys, .output = self->second_output, .offsets = offsets,
        .found = self->found);
    ADD(reduce, .input = self->input, .segments = {.offsets = offsets, .count = self->found},
        .output = self->output);
    return NULL;
}

static vkp_segments segments_of(const our_job *job, const task *what) {
    if (what->width)
        return (vkp_segments){.width = what->width};
    return (vkp_segments){.offsets = our_job_indices(job, what->segments + 1)};
}

failure add_grouped(const our_job *job, const task *what, vkp_merger *merger) {
    const grouped *self =
        &(grouped){.merger = merger,
                   .segments = what->segments ? segments_of(job, what) : (vkp_segments){0},
                   .input = view_of(job->on->copies[what->from], &what->input),
                   .keys = view_of(job->on->copies[SOURCE_SHAPED], &what->keys),
                   .output = view_of(job->outputs, &what->output),
                   .second_output = view_of(job->outputs, &what->second_output),
                   .found = view_of(job->outputs, &what->found)};
    switch (what->op) {
    case OP_COLUMN_SUMS:
        ADD(reduce, .input = self->input, .segments = {.width = what->width, .columns = true},
            .output = self->output);
        break;
    case OP_SORT_SEGMENTS:
        ADD(sort, .keys = self->input, .segments = self->segments, .output = self->output);
        break;
    case OP_SCAN_SEGMENTS:
        ADD(scan, .input = self->input, .segments = self->segments, .output = self->output);
        break;
    case OP_SOFTMAX_SEGMENTS:
        return add_softmax(self, what->segments);
    case OP_TOP_K:
        ADD(top_k, .keys = self->input, .k = what->k,
            .segments.width = what->segments > 1 ? what->width : 0, .output = self->output,
            .positions = self->second_output);
        break;
    case OP_UNIQUE:
        ADD(runs, .keys = self->input, .output = self->output, .found = self->found);
        break;
    case OP_SUMS_BY_KEY:
        return add_sums_by_key(self);
    case OP_EXPAND:
        ADD(expand, .input = self->input, .counts = self->keys, .output = self->output);
        break;
    case OP_SEARCH:
        ADD(search, .keys = self->keys, .input = self->input, .lower = self->output);
        break;
    default:
        ADD(scatter, .input = self->input, .indices = our_job_indices(job, self->input.count),
            .op = VKP_OP_SUM, .output = self->output);
    }
    return NULL;
}
