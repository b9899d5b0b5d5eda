#include "targets.h"

#include "host.h"

#include <fnmatch.h>
#include <string.h>

#define LARGE_INPUT_SIZE (UINT64_C(1) << 26)
#define WITHIN_5_PERCENT (1 / 1.05)

typedef struct target {
    platform where;
    const char *cases; /* a shell pattern */
    rival against;
    uint32_t first_log2;
    uint32_t last_log2;
    double ratio;
} target;

/* The first match counts. */
static const target targets[] = {
    {PLATFORM_GPU, "scan-u32", RIVAL_CUB, 28, 28, 1.1},
    {PLATFORM_GPU, "select", RIVAL_CUB, 28, 28, 1.1},
    {PLATFORM_GPU, "scan-f32", RIVAL_CUB, 28, 28, 0.8},
    {PLATFORM_GPU, "scan-*", RIVAL_CUB, 10, 24, 0.9},
    {PLATFORM_GPU, "select", RIVAL_CUB, 10, 24, 0.9},
    {PLATFORM_GPU, "sort-*", RIVAL_CUB, 16, 28, 0.85},
    {PLATFORM_GPU, "many-scans", RIVAL_CUB_GRAPH, 11, 11, 5},
    {PLATFORM_GPU, "many-sorts", RIVAL_CUB_GRAPH, 11, 11, 5},
    {PLATFORM_GPU, "many-*", RIVAL_CUB_SEGMENTED, 11, 12, 1},
    {PLATFORM_GPU, "many-sorts", RIVAL_CUB_SEGMENTED_RADIX, 11, 11, 1},
    {PLATFORM_GPU, "many-scans", RIVAL_CUB_BY_KEY, 11, 11, 1},
    {PLATFORM_GPU, "segments-*", RIVAL_SAME_BYTES, 24, MAX_LOG2, 0.8},
    {PLATFORM_GPU, "columns-*", RIVAL_SAME_BYTES, 24, MAX_LOG2, 0.8},
    {PLATFORM_GPU, "expand-*", RIVAL_SAME_BYTES, 24, MAX_LOG2, 0.8},
    {PLATFORM_GPU, "top-*-*", RIVAL_PLAIN_SUM, 28, 28, 0.25},
    {PLATFORM_GPU, "top-*", RIVAL_PLAIN_SUM, 28, 28, 0.75},
    {PLATFORM_GPU, "rows-top-40", RIVAL_CUB_SEGMENTED, 23, 23, 5},
    {PLATFORM_GPU, "rows-top-40", RIVAL_CUB_SEGMENTED_RADIX, 23, 23, 5},
    {PLATFORM_GPU, "rows-sort-*", RIVAL_CUB_SEGMENTED, 24, MAX_LOG2, 2},
    {PLATFORM_GPU, "rows-sort-*", RIVAL_CUB_SEGMENTED_RADIX, 24, MAX_LOG2, 2},
    {PLATFORM_GPU, "rows-scan-*", RIVAL_CUB_BY_KEY, 24, MAX_LOG2, 1.1},
    {PLATFORM_GPU, "runs-*", RIVAL_CUB, 24, MAX_LOG2, 1.1},
    {PLATFORM_GPU, "runs-*", RIVAL_CUB, MIN_LOG2, MAX_LOG2, 0},
    {PLATFORM_GPU, "search-uniform", RIVAL_THRUST, 24, 24, 1.5},
    {PLATFORM_GPU, "scatter-*", RIVAL_CUDA_ATOMICS, 24, 24, 1 / 3.0},
    /* CUB gives each segment a whole block, so beating it on short ones means little. */
    {PLATFORM_GPU, "segments-3", RIVAL_CUB, MIN_LOG2, MAX_LOG2, 0},
    {PLATFORM_GPU, "segments-32", RIVAL_CUB, MIN_LOG2, MAX_LOG2, 0},
    {PLATFORM_GPU, "scan-*", RIVAL_CUB, MIN_LOG2, MAX_LOG2, 0},
    {PLATFORM_GPU, "select", RIVAL_CUB, MIN_LOG2, MAX_LOG2, 0},
    {PLATFORM_GPU, "sort-*", RIVAL_CUB, MIN_LOG2, MAX_LOG2, 0},
    {PLATFORM_GPU, "histogram", RIVAL_CUB, MIN_LOG2, MAX_LOG2, 0},
    /* What is left for CUB is reduce and bit count. */
    {PLATFORM_GPU, "*", RIVAL_CUB, 24, MAX_LOG2, 0.98},
    {PLATFORM_GPU, "*", RIVAL_CUB, MIN_LOG2, 23, 0.9},
    {PLATFORM_GPU, "sum-unaligned", RIVAL_PLAIN_SUM, 24, MAX_LOG2, WITHIN_5_PERCENT},
    {PLATFORM_GPU, "commutative", RIVAL_PLAIN_SUM, 24, MAX_LOG2, WITHIN_5_PERCENT},
    {PLATFORM_GPU, "mixed", RIVAL_CUB_SEGMENTED, 12, 12, 1},
    {PLATFORM_GPU, "skewed-*", RIVAL_CUB_GRAPH, 20, 20, 2.1},
    {PLATFORM_GPU, "skewed-*", RIVAL_CUB_SEGMENTED, 20, 20, 2.1},
    {PLATFORM_GPU, "large-and-small", RIVAL_APART, 24, MAX_LOG2, 1},
    {PLATFORM_GPU, "accumulate-f32", RIVAL_BOOST, 22, 22, 4.5},
    {PLATFORM_GPU, "gather-random-4", RIVAL_THRUST, 26, 28, 2},
    {PLATFORM_GPU, "gather-random-4", RIVAL_THRUST, 24, 25, 1.3},
    {PLATFORM_GPU, "gather-*", RIVAL_THRUST, MIN_LOG2, MAX_LOG2, 1},
    {PLATFORM_GPU, "live-*", RIVAL_EXACT_SIZE, 20, 20, 1 / 1.25},
    {PLATFORM_GPU, "kernel", RIVAL_SAME_MAP, 24, MAX_LOG2, 1 / 1.03},
    {PLATFORM_GPU, "pipeline-statistics", RIVAL_CUDA_GRAPH, 28, 28, 3.7},
    {PLATFORM_GPU, "pipeline-update-norm", RIVAL_CUDA_GRAPH, 28, 28, 1.38},
    {PLATFORM_GPU, "pipeline-temporary", RIVAL_CUDA_GRAPH, 28, 28, 2},
    {PLATFORM_GPU, "pipeline-softmax", RIVAL_CUDA_GRAPH, 17, 17, 1.1},
    {PLATFORM_GPU, "pipeline-solver", RIVAL_CUDA_GRAPH, 10, 10, 3},
    {PLATFORM_GPU, "pipeline-solver", RIVAL_CUDA_GRAPH, 12, 12, 2},
    {PLATFORM_GPU, "pipeline-solver", RIVAL_CUDA_GRAPH, 16, 16, 1.15},
    {PLATFORM_GPU, "pipeline-solver", RIVAL_CUDA_GRAPH, 20, 20, 1.2},
    {PLATFORM_GPU, "pipeline-solver", RIVAL_CUDA_GRAPH, 26, 26, 1.2},
    {PLATFORM_LAVAPIPE, "sum-u32", RIVAL_BOOST, 24, 24, 1.1},
    {PLATFORM_LAVAPIPE, "bits-u32", RIVAL_BOOST, 24, 24, 1.1},
    {PLATFORM_LAVAPIPE, "sum-f32", RIVAL_BOOST, 24, 24, 3},
    {PLATFORM_LAVAPIPE, "gather-random-4", RIVAL_BOOST, 24, 24, 1},
    {PLATFORM_LAVAPIPE, "many-sums", RIVAL_BOOST, 12, 12, 10},
    {PLATFORM_LAVAPIPE, "sum-u32", RIVAL_TEXTBOOK, 24, 24, 5},
    {PLATFORM_LAVAPIPE_22, "sum-u32", RIVAL_TEXTBOOK, 24, 24, 6.5},
};

platform platform_of(const vkp_device_info *info) {
    if (info->type != VK_PHYSICAL_DEVICE_TYPE_CPU)
        return PLATFORM_GPU;
    return strstr(info->driver, "Mesa 22.") ? PLATFORM_LAVAPIPE_22 : PLATFORM_LAVAPIPE;
}

double speed_target(platform where, const char *case_name, uint32_t log2, rival against) {
    for (const target *next = targets; next < targets + LENGTH(targets); next++)
        if (next->where == where && next->against == against && next->first_log2 <= log2 &&
            log2 <= next->last_log2 && fnmatch(next->cases, case_name, 0) == 0)
            return next->ratio;
    return 0;
}

double scratch_limit(const workload *work) {
    /* A pipeline's intermediates may count as scratch. The grouped operations promise no limit. */
    if (work->input_size < LARGE_INPUT_SIZE || is_pipeline(work->tasks->op) ||
        is_grouped(work->tasks->op))
        return 0;
    switch (work->tasks->op) {
    case OP_GATHER:
        return 3.0 / work->tasks->input.stride;
    case OP_SORT_KEYS:
    case OP_SORT_PAIRS:
        return 1.15;
    default:
        return 0.001;
    }
}
