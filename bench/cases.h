/* The device-time cases: their workloads, their sizes and what they are compared with. */
#ifndef BENCH_CASES_H
#define BENCH_CASES_H

#include "workload.h"

#define MIN_LOG2 8
#define MAX_LOG2 28
#define MAX_RIVALS 3
#define MEMBERS 1000
#define KINDS 16

/* Bit k stands for 2^k elements. */
typedef uint32_t size_set;

#define AT(log2) (UINT32_C(1) << (log2))

/* The set must not be empty. */
static inline uint32_t largest_log2(size_set sizes) {
    return 31 - (uint32_t)__builtin_clz(sizes);
}

typedef enum rival {
    RIVAL_NONE,
    RIVAL_CUB,
    RIVAL_THRUST,
    RIVAL_CUB_GRAPH,     /* a call for each member, in a graph of 32 branches */
    RIVAL_CUB_SEGMENTED, /* a call for each kind of member */
    RIVAL_CUB_SEGMENTED_RADIX,
    RIVAL_CUB_BY_KEY,
    RIVAL_CUDA_GRAPH, /* a pipeline of plain kernels and CUB calls */
    RIVAL_CUDA_ATOMICS,
    RIVAL_BOOST,
    RIVAL_TEXTBOOK,
    /* From here on, the rivals are vkprim itself with other work. */
    RIVAL_APART,
    RIVAL_EXACT_SIZE, /* views as long as the count, and no count on the device */
    RIVAL_SAME_MAP,
    RIVAL_PLAIN_SUM, /* an aligned u32 sum of as many elements */
    RIVAL_SAME_BYTES /* that sum over as many bytes as the case reads and writes */
} rival;

typedef struct bench_case bench_case;
typedef void build_function(workload *work, const bench_case *from, uint64_t size);

struct bench_case {
    const char *name;
    build_function *build;
    task pattern;
    size_set target_sizes; /* those of the default run, where they have a target */
    size_set sweep_sizes;  /* beside the target sizes */
    rival rivals[MAX_RIVALS];
    index_pattern indices;
    /* Of segments, runs or counts: the longest, and whether most are far shorter. */
    uint32_t longest;
    bool is_skewed;
};

extern const bench_case cases[];
extern const size_t case_count;

/* One member, whose width is cut to the size and whose input has whole rows. */
build_function build_one;

/* The case must exist. */
const bench_case *case_named(const char *name);

/* The case as the rival runs it; with RIVAL_NONE as vkprim does. */
workload build_workload(dataset *data, const bench_case *from, uint64_t size, rival side);

/* Members of the first kinds of KINDS in turn, each with an input of its own. */
void add_mixed_members(workload *work, uint32_t members, uint32_t kinds, uint64_t size);
/* Those of the case "mixed". */
#define MIXED_KINDS 8

#endif
