/* What to compute, as plain data that every contender and the checker read. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "dataset.h"

#include <vkprim/types.h>

#define HISTOGRAM_BINS 256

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
    OP_HISTOGRAM   /* of the indices */
} operation;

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
    span output;    /* workload_add defaults the type to the input's, and sets the rest */
    uint64_t width; /* for OP_SUMS_BY_WIDTH */
    /* Set by workload_add: */
    source from;
    span second_output;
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
    uint64_t input_size;  /* bytes of the elements that are read, without a gather's indices */
    uint64_t output_size; /* bytes of the one buffer that holds all outputs */
} workload;

/* Makes the task's random input and places its outputs. Indices must be made first. */
void workload_add(workload *work, task added);

void workload_destroy(workload *work);

#endif
