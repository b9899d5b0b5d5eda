/* What to compute, as plain data that every contender and the checker read. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "dataset.h"

#include <vkprim/types.h>

#define HISTOGRAM_BINS 256
#define SOLVER_STEPS 10
#define QUERY_THRESHOLD 0.5F

typedef enum operation {
    OP_SUM,
    OP_MIN,
    OP_MAX,
    OP_ARGMIN,          /* second output: the u64 position */
    OP_COMMUTATIVE,     /* a + b + 2ab */
    OP_NON_COMMUTATIVE, /* b + (b is odd ? -a : a) */
    OP_BIT_TOTAL,
    OP_ACCUMULATE, /* the strict left fold by +, from 0 */
    OP_SUMS_BY_WIDTH,
    OP_SUMS_BY_OFFSETS, /* the indices are the offsets */
    OP_GATHER,
    OP_SCAN,   /* inclusive sum */
    OP_SELECT, /* keeps odd elements; second output: how many, as u64 */
    OP_SORT_KEYS,
    OP_SORT_PAIRS, /* the indices are the values; second output: the sorted values */
    OP_HISTOGRAM,  /* of the indices */

    /* The grouped operations, which go by segments, keys or indices. */
    OP_COLUMN_SUMS, /* f32, of a matrix whose rows are the segments */
    OP_SORT_SEGMENTS,
    /* With offsets, the shaped source has the low byte of each element's segment, for a peer. */
    OP_SCAN_SEGMENTS,
    OP_SOFTMAX_SEGMENTS,
    /* The largest f32 of each segment; second output: their u32 positions in it. With several
     * segments the indices are all such positions, for a peer. */
    OP_TOP_K,
    /* These three are not told the segments, which serve the check. */
    OP_UNIQUE,      /* the segments are the input's runs */
    OP_SUMS_BY_KEY, /* they are the keys' runs; second output: the key of each sum */
    OP_EXPAND,      /* the keys are their lengths, and each repeats one element */
    OP_SEARCH,      /* the input's lower bounds among the keys */
    OP_SCATTER_ADD, /* f32, by the indices */

    /* The pipelines, all in f32. a is the input, and b the second input. */
    OP_MAP,             /* 2a + b */
    OP_KERNEL,          /* the same as a user's kernel */
    OP_UPDATE_AND_NORM, /* 2a + b; second output: the sum of its squares */
    OP_NORM_OF_UPDATE,  /* that sum alone */
    OP_STANDARDIZE,     /* a less its mean, over its standard deviation */
    OP_QUERY,      /* the products ab that are above QUERY_THRESHOLD; second output: their sum */
    OP_STATISTICS, /* one output for each statistic */
    OP_SOFTMAX,    /* the running sum of a's softmax */
    /* SOLVER_STEPS steps of conjugate gradients, for the matrix with 2.5 on its diagonal and -1
     * beside it. b is the first guess, a its residual, and the scalar a's squared norm. The output
     * is the solution, and the second output the squared norm of its residual. */
    OP_SOLVER
} operation;

static inline bool is_grouped(operation op) {
    return op >= OP_COLUMN_SUMS && op < OP_MAP;
}

static inline bool is_pipeline(operation op) {
    return op >= OP_MAP;
}

typedef enum statistic {
    STATISTIC_SUM,
    STATISTIC_MIN,
    STATISTIC_MAX,
    STATISTIC_SQUARES, /* their sum */
    STATISTIC_COUNT
} statistic;

/* Elements in a source or in the workload's output. */
typedef struct span {
    vkp_type type;
    uint64_t count;
    uint64_t offset; /* bytes */
    uint32_t stride; /* bytes; workload_add takes 0 for packed */
} span;

typedef struct task {
    operation op;
    span input;
    /* workload_add defaults the type to the input's and the count to the operation's, and sets the
     * rest. */
    span output;
    /* Of each segment, and then workload_add counts them. If 0, the indices are their offsets. */
    uint64_t width;
    uint64_t segments;
    uint64_t k;
    bool is_shaped; /* the input is in SOURCE_SHAPED */
    span keys;      /* optional, in SOURCE_SHAPED */
    /* If not 0, vkprim gets views of this many elements, and the scalar as their count. */
    uint64_t capacity;
    /* Set by workload_add: */
    source from;
    span second_input; /* in the same source */
    span second_output;
    span found; /* how many runs there are, as u32 */
} task;

/* How a CUDA peer covers many tasks. */
typedef enum batching {
    BATCH_NONE,           /* a call for each task */
    BATCH_BY_KIND,        /* a segmented or by-key call for each kind of task */
    BATCH_WITH_RADIX_SORT /* the same, with the other of CUB's two segmented sorts */
} batching;

typedef struct workload {
    dataset *data;
    task *tasks;
    uint32_t task_count;
    uint32_t kinds; /* if not 0, tasks this far apart differ only in their places */
    batching batches;
    uint64_t input_size;  /* bytes of the inputs' elements, without indices or offsets */
    uint64_t output_size; /* bytes of the one buffer that holds all outputs */
} workload;

/* Makes the task's random input and places its outputs. Indices must be made first. */
void workload_add(workload *work, task added);

/* A span that is as long as the task's input, widened to the task's capacity; others as they are.
 */
span at_capacity(const task *what, span elements);

void workload_destroy(workload *work);

#endif
