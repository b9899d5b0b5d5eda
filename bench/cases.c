#include "cases.h"

#include "grouped_cases.h"
#include "host.h"
#include "host_solver.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SMALL_MEMBER_SIZE 4096
#define LEAST_LOG_UNIFORM_SIZE 64
#define ODD_SHORTFALL 37
#define CAPACITY_PER_LIVE_ELEMENT 16

static void add_member(workload *work, task pattern, uint64_t offset, uint64_t count) {
    pattern.input.offset += offset;
    pattern.input.count = count;
    workload_add(work, pattern);
}

void build_one(workload *work, const bench_case *from, uint64_t size) {
    const operation op = from->pattern.op;
    if (op == OP_GATHER || op == OP_SORT_PAIRS || op == OP_HISTOGRAM)
        dataset_make_indices(work->data, from->indices, size,
                             op == OP_HISTOGRAM ? HISTOGRAM_BINS : size);
    task pattern = from->pattern;
    if (pattern.width > size)
        pattern.width = size;
    if (pattern.k > pattern.width)
        pattern.k = pattern.width;
    add_member(work, pattern, 0, pattern.width ? size - size % pattern.width : size);
}

static void odd(workload *work, const bench_case *from, uint64_t size) {
    build_one(work, from, size - ODD_SHORTFALL);
}

static void partly_live(workload *work, const bench_case *from, uint64_t size) {
    task pattern = from->pattern;
    pattern.capacity = CAPACITY_PER_LIVE_ELEMENT * size;
    if (pattern.op == OP_SORT_PAIRS)
        dataset_make_indices(work->data, INDICES_ORDERED, pattern.capacity, pattern.capacity);
    dataset_set_scalar(work->data, &(uint32_t){(uint32_t)size});
    add_member(work, pattern, 0, size);
}

static void solver(workload *work, const bench_case *from, uint64_t size) {
    build_one(work, from, size);
    const float *residual = (const float *)work->data->arrays[work->tasks->from].bytes;
    dataset_set_scalar(work->data, &(float){(float)squared_norm(residual, size)});
}

static void many(workload *work, const bench_case *from, uint64_t size) {
    work->kinds = 1;
    for (uint32_t i = 0; i < MEMBERS; i++)
        add_member(work, from->pattern, i * size * sizeof(uint32_t), size);
}

#define TASK(operation, from, to)                                                                  \
    { .op = (operation), .input.type = (from), .output.type = (to) }
#define U32(operation) TASK(operation, VKP_U32, VKP_U32)
#define F32(operation) TASK(operation, VKP_F32, VKP_F32)

static const task member_kinds[KINDS] = {
    U32(OP_SUM),
    F32(OP_SUM),
    U32(OP_MIN),
    F32(OP_MAX),
    F32(OP_ARGMIN),
    U32(OP_ACCUMULATE),
    TASK(OP_BIT_TOTAL, VKP_U32, VKP_U64),
    U32(OP_GATHER),
    F32(OP_ACCUMULATE),
    U32(OP_MAX),
    F32(OP_MIN),
    U32(OP_COMMUTATIVE),
    U32(OP_NON_COMMUTATIVE),
    TASK(OP_SUM, VKP_U8, VKP_U32),
    TASK(OP_SUM, VKP_U16, VKP_U32),
    TASK(OP_SUM, VKP_U32, VKP_U64),
};

void add_mixed_members(workload *work, uint32_t members, uint32_t kinds, uint64_t size) {
    dataset_make_indices(work->data, INDICES_RANDOM, size, size);
    work->kinds = kinds;
    for (uint32_t i = 0; i < members; i++)
        add_member(work, member_kinds[i % kinds], i * size * sizeof(uint32_t), size);
}

static void mixed(workload *work, const bench_case *from, uint64_t size) {
    (void)from;
    add_mixed_members(work, MEMBERS, MIXED_KINDS, size);
}

/* The next kind is the ordered f32 fold, whose one chain of additions no merging shortens. */
static void mixed_with_ordered(workload *work, const bench_case *from, uint64_t size) {
    (void)from;
    add_mixed_members(work, MEMBERS, MIXED_KINDS + 1, size);
}

static void large_and_small(workload *work, const bench_case *from, uint64_t size) {
    add_member(work, from->pattern, 0, size);
    /* On the large member's input, which saves making and copying a longer one. */
    for (uint64_t i = 1; i < MEMBERS; i++)
        add_member(work, from->pattern, i * SMALL_MEMBER_SIZE * sizeof(uint32_t),
                   SMALL_MEMBER_SIZE);
}

static uint32_t log_uniform_size(uint32_t member, uint64_t largest) {
    return (uint32_t)(LEAST_LOG_UNIFORM_SIZE *
                      pow((double)largest / LEAST_LOG_UNIFORM_SIZE, fraction_at(member)));
}

static void skewed_members(workload *work, const bench_case *from, uint64_t size) {
    for (uint32_t i = 0; i < MEMBERS; i++)
        add_member(work, (task)U32(OP_SUM), work->input_size, log_uniform_size(i, size));
    (void)from;
}

static void skewed_segments(workload *work, const bench_case *from, uint64_t size) {
    uint32_t *offsets = dataset_make_indices(work->data, INDICES_ORDERED, MEMBERS + 1, 1);
    for (uint32_t i = 0; i < MEMBERS; i++)
        offsets[i + 1] = offsets[i] + log_uniform_size(i, size);
    add_member(work, (task){.op = OP_SUMS_BY_OFFSETS, .input.type = VKP_U32, .segments = MEMBERS},
               0, offsets[MEMBERS]);
    (void)from;
}

static batching batching_of(rival side) {
    if (side == RIVAL_CUB_SEGMENTED_RADIX)
        return BATCH_WITH_RADIX_SORT;
    return side == RIVAL_CUB_SEGMENTED || side == RIVAL_CUB_BY_KEY ? BATCH_BY_KIND : BATCH_NONE;
}

static uint64_t words_moved(dataset *data, const bench_case *from, uint64_t size) {
    workload work = {.data = data};
    from->build(&work, from, size);
    workload_destroy(&work);
    return (work.input_size + work.output_size) / sizeof(uint32_t);
}

workload build_workload(dataset *data, const bench_case *from, uint64_t size, rival side) {
    workload work = {.data = data};
    if (side == RIVAL_PLAIN_SUM)
        add_member(&work, (task)U32(OP_SUM), 0, size);
    else if (side == RIVAL_SAME_BYTES)
        add_member(&work, (task)U32(OP_SUM), 0, words_moved(data, from, size));
    else if (side == RIVAL_SAME_MAP)
        add_member(&work, (task)F32(OP_MAP), 0, size);
    else if (side == RIVAL_CUB_GRAPH && from->build == skewed_segments)
        skewed_members(&work, from, size);
    else if (side == RIVAL_CUB_SEGMENTED && from->build == skewed_members)
        skewed_segments(&work, from, size);
    else
        from->build(&work, from, size);
    if (side == RIVAL_EXACT_SIZE)
        work.tasks->capacity = 0;
    if (is_grouped(work.tasks->op))
        work.kinds = 1;
    if (work.kinds)
        work.batches = batching_of(side);
    return work;
}

#define EVEN_SIZES(first, last) (UINT32_C(0x55555555) & (2 * AT(last) - AT(first)))
#define ALL_SIZES EVEN_SIZES(MIN_LOG2, MAX_LOG2)
#define MAIN_SIZES (AT(10) | AT(16) | AT(20) | AT(24) | AT(28))
#define FEW_SIZES (AT(12) | AT(20) | AT(24))

#define CASE(label, builder, what, targets, sweep, ...)                                            \
    {                                                                                              \
        .name = (label), .build = (builder), .pattern = what, .target_sizes = (targets),           \
        .sweep_sizes = (sweep), .rivals = {__VA_ARGS__},                                           \
    }
#define U32_SUM(...)                                                                               \
    { .op = OP_SUM, .input = {.type = VKP_U32, __VA_ARGS__}, }
#define ROWS(operation, element, run)                                                              \
    { .op = (operation), .input.type = (element), .width = (run) }
#define SEGMENTS(run) ROWS(OP_SUMS_BY_WIDTH, VKP_U32, run)
#define ROW_SUMS(run) CASE("segments-" #run, build_one, SEGMENTS(run), AT(26), 0, RIVAL_SAME_BYTES)
#define WHOLE (UINT64_C(1) << MAX_LOG2)
#define TOP(best, run)                                                                             \
    { .op = OP_TOP_K, .input.type = VKP_F32, .width = (run), .k = (best) }
#define BOTH_SORTS RIVAL_CUB_SEGMENTED_RADIX, RIVAL_CUB_SEGMENTED
#define EVEN_UP_TO(length) .longest = (length)
#define SKEWED_UP_TO(length) .longest = (length), .is_skewed = true
/* Each of these also runs at one small size. */
#define UNEVEN(label, builder, operation, shape, targets, ...)                                     \
    {                                                                                              \
        .name = (label), .build = (builder), .pattern = operation, shape,                          \
        .target_sizes = (targets), .sweep_sizes = AT(16), .rivals = {__VA_ARGS__},                 \
    }
#define GATHER(label, order, record, targets, sweep, ...)                                          \
    {                                                                                              \
        .name = "gather-" label, .build = build_one, .pattern = TASK(OP_GATHER, record, record),   \
        .target_sizes = (targets), .sweep_sizes = (sweep), .rivals = {__VA_ARGS__},                \
        .indices = (order)                                                                         \
    }
/* The tables have about 256 MiB, which is well past any cache. */
#define RECORD_GATHERS(bytes, targets, sweep)                                                      \
    GATHER("ordered-" #bytes, INDICES_ORDERED, VKP_BYTES(bytes), targets, sweep, RIVAL_THRUST),    \
        GATHER("clustered-" #bytes, INDICES_CLUSTERED, VKP_BYTES(bytes), targets, sweep,           \
               RIVAL_THRUST),                                                                      \
        GATHER("random-" #bytes, INDICES_RANDOM, VKP_BYTES(bytes), targets, sweep, RIVAL_THRUST)

/* clang-format off */
const bench_case cases[] = {
    CASE("sum-u32", build_one, U32(OP_SUM), MAIN_SIZES, ALL_SIZES, RIVAL_CUB, RIVAL_BOOST, RIVAL_TEXTBOOK),
    CASE("sum-f32", build_one, F32(OP_SUM), MAIN_SIZES, ALL_SIZES, RIVAL_CUB, RIVAL_BOOST),
    CASE("sum-u32-into-u64", build_one, TASK(OP_SUM, VKP_U32, VKP_U64), AT(28), FEW_SIZES, RIVAL_CUB),
    CASE("sum-u8", build_one, TASK(OP_SUM, VKP_U8, VKP_U32), AT(28), ALL_SIZES, RIVAL_CUB),
    CASE("sum-u16", build_one, TASK(OP_SUM, VKP_U16, VKP_U32), AT(28), ALL_SIZES, RIVAL_CUB),
    CASE("sum-u64", build_one, TASK(OP_SUM, VKP_U64, VKP_U64), AT(26), ALL_SIZES, RIVAL_CUB),
    CASE("sum-f16", build_one, TASK(OP_SUM, VKP_F16, VKP_F32), AT(26), ALL_SIZES, RIVAL_CUB),
    CASE("sum-bf16", build_one, TASK(OP_SUM, VKP_BF16, VKP_F32), AT(26), AT(16), RIVAL_CUB),
    CASE("sum-f64", build_one, TASK(OP_SUM, VKP_F64, VKP_F64), AT(24), ALL_SIZES, RIVAL_CUB),
    CASE("sum-odd", odd, U32(OP_SUM), AT(20) | AT(28), ALL_SIZES, RIVAL_CUB),
    CASE("sum-unaligned", build_one, U32_SUM(.offset = 4), AT(28), FEW_SIZES, RIVAL_CUB, RIVAL_PLAIN_SUM),
    CASE("sum-strided", build_one, U32_SUM(.stride = 16), AT(26), FEW_SIZES, RIVAL_CUB),
    CASE("min-u32", build_one, U32(OP_MIN), AT(28), ALL_SIZES, RIVAL_CUB),
    CASE("argmin-f32", build_one, F32(OP_ARGMIN), AT(28), ALL_SIZES, RIVAL_CUB),
    CASE("commutative", build_one, U32(OP_COMMUTATIVE), AT(28), FEW_SIZES, RIVAL_CUB, RIVAL_PLAIN_SUM),
    /* CUB's reduce needs an operator that commutes. */
    CASE("non-commutative", build_one, U32(OP_NON_COMMUTATIVE), 0, FEW_SIZES | AT(28), RIVAL_PLAIN_SUM),
    CASE("segments-3", build_one, SEGMENTS(3), AT(26), FEW_SIZES, RIVAL_CUB, RIVAL_SAME_BYTES),
    CASE("segments-32", build_one, SEGMENTS(32), AT(24), FEW_SIZES | AT(28), RIVAL_CUB, RIVAL_SAME_BYTES),
    CASE("segments-4096", build_one, SEGMENTS(4096), AT(28), FEW_SIZES, RIVAL_CUB, RIVAL_SAME_BYTES),
    ROW_SUMS(2), ROW_SUMS(7), ROW_SUMS(13), ROW_SUMS(24), ROW_SUMS(100), ROW_SUMS(257), ROW_SUMS(1000),
    CASE("bits-u32", build_one, TASK(OP_BIT_TOTAL, VKP_U32, VKP_U64), MAIN_SIZES, ALL_SIZES, RIVAL_CUB, RIVAL_BOOST),
    CASE("bits-u8", build_one, TASK(OP_BIT_TOTAL, VKP_U8, VKP_U64), 0, FEW_SIZES | AT(28), RIVAL_CUB),
    CASE("bits-u64", build_one, TASK(OP_BIT_TOTAL, VKP_U64, VKP_U64), 0, FEW_SIZES | AT(28), RIVAL_CUB),

    CASE("mixed", mixed, {0}, AT(12), AT(8), RIVAL_CUB_SEGMENTED),
    /* CUB has no ordered float fold. */
    CASE("mixed-with-ordered", mixed_with_ordered, {0}, 0, AT(12), RIVAL_NONE),
    CASE("many-sums", many, U32(OP_SUM), AT(12), 0, RIVAL_CUB_GRAPH, RIVAL_CUB_SEGMENTED, RIVAL_BOOST),
    CASE("skewed-members", skewed_members, {0}, AT(20), AT(14), RIVAL_CUB_GRAPH, RIVAL_CUB_SEGMENTED),
    CASE("skewed-segments", skewed_segments, {0}, AT(20), AT(14), RIVAL_CUB_GRAPH, RIVAL_CUB_SEGMENTED),
    CASE("large-and-small", large_and_small, U32(OP_SUM), AT(24) | AT(28), 0, RIVAL_APART),
    CASE("accumulate-f32", build_one, F32(OP_ACCUMULATE), AT(22), AT(16), RIVAL_BOOST),

    GATHER("ordered-4", INDICES_ORDERED, VKP_U32, AT(26), MAIN_SIZES, RIVAL_THRUST),
    GATHER("clustered-4", INDICES_CLUSTERED, VKP_U32, AT(26), MAIN_SIZES, RIVAL_THRUST),
    GATHER("random-4", INDICES_RANDOM, VKP_U32, EVEN_SIZES(22, 28), ALL_SIZES | AT(23) | AT(25) | AT(27), RIVAL_THRUST, RIVAL_BOOST),
    RECORD_GATHERS(8, 0, AT(16) | AT(25)),
    RECORD_GATHERS(12, AT(24), AT(16)),
    RECORD_GATHERS(16, AT(24), AT(16)),
    RECORD_GATHERS(32, 0, AT(16) | AT(23)),
    RECORD_GATHERS(64, 0, AT(16) | AT(22)),
    RECORD_GATHERS(128, 0, AT(16) | AT(21)),
    RECORD_GATHERS(256, AT(20), AT(16)),

    CASE("scan-u32", build_one, U32(OP_SCAN), MAIN_SIZES, ALL_SIZES, RIVAL_CUB, RIVAL_BOOST),
    CASE("scan-f32", build_one, F32(OP_SCAN), AT(28), MAIN_SIZES, RIVAL_CUB),
    CASE("scan-u64", build_one, TASK(OP_SCAN, VKP_U64, VKP_U64), 0, AT(20) | AT(26), RIVAL_CUB),
    CASE("select", build_one, U32(OP_SELECT), MAIN_SIZES, ALL_SIZES, RIVAL_CUB),
    CASE("sort-keys", build_one, U32(OP_SORT_KEYS), MAIN_SIZES, ALL_SIZES, RIVAL_CUB),
    CASE("sort-pairs", build_one, U32(OP_SORT_PAIRS), MAIN_SIZES, ALL_SIZES, RIVAL_CUB),
    {.name = "histogram", .build = build_one, .pattern = U32(OP_HISTOGRAM), .sweep_sizes = MAIN_SIZES, .rivals = {RIVAL_CUB}, .indices = INDICES_RANDOM},
    CASE("many-scans", many, U32(OP_SCAN), AT(11), 0, RIVAL_CUB_GRAPH, RIVAL_CUB_BY_KEY),
    CASE("many-sorts", many, U32(OP_SORT_KEYS), AT(11), 0, RIVAL_CUB_GRAPH, RIVAL_CUB_SEGMENTED, RIVAL_CUB_SEGMENTED_RADIX),

    CASE("columns-3", build_one, ROWS(OP_COLUMN_SUMS, VKP_F32, 3), AT(26), AT(16), RIVAL_SAME_BYTES),
    CASE("columns-1000", build_one, ROWS(OP_COLUMN_SUMS, VKP_F32, 1000), AT(26), AT(16), RIVAL_SAME_BYTES),
    CASE("columns-1048576", build_one, ROWS(OP_COLUMN_SUMS, VKP_F32, 1 << 20), AT(26), 0, RIVAL_SAME_BYTES),
    CASE("rows-softmax", build_one, ROWS(OP_SOFTMAX_SEGMENTS, VKP_F32, 4096), 0, AT(16) | AT(26), RIVAL_SAME_BYTES),
    CASE("rows-sort-32", build_one, ROWS(OP_SORT_SEGMENTS, VKP_U32, 32), AT(24), AT(16), BOTH_SORTS),
    CASE("rows-sort-512", build_one, ROWS(OP_SORT_SEGMENTS, VKP_U32, 512), AT(24), AT(16), BOTH_SORTS),
    CASE("rows-sort-16384", build_one, ROWS(OP_SORT_SEGMENTS, VKP_U32, 16384), AT(24), AT(16), BOTH_SORTS),
    UNEVEN("rows-sort-skewed", build_with_offsets, U32(OP_SORT_SEGMENTS), SKEWED_UP_TO(1 << 16), AT(24), BOTH_SORTS),
    CASE("rows-scan-512", build_one, ROWS(OP_SCAN_SEGMENTS, VKP_U32, 512), AT(24) | AT(26), AT(16), RIVAL_CUB_BY_KEY),
    UNEVEN("rows-scan-skewed", build_with_offsets, U32(OP_SCAN_SEGMENTS), SKEWED_UP_TO(1 << 16), AT(24) | AT(26), RIVAL_CUB_BY_KEY),
    CASE("rows-top-40", build_with_positions, TOP(40, 1 << 17), AT(23), AT(17), BOTH_SORTS),
    UNEVEN("runs-unique-short", build_runs, U32(OP_UNIQUE), EVEN_UP_TO(7), AT(24) | AT(26), RIVAL_CUB),
    UNEVEN("runs-unique-long", build_runs, U32(OP_UNIQUE), EVEN_UP_TO(2000), AT(24) | AT(26), RIVAL_CUB),
    UNEVEN("runs-sum-short", build_runs, U32(OP_SUMS_BY_KEY), EVEN_UP_TO(7), AT(24) | AT(26), RIVAL_CUB),
    UNEVEN("runs-sum-long", build_runs, U32(OP_SUMS_BY_KEY), EVEN_UP_TO(2000), AT(24) | AT(26), RIVAL_CUB),
    UNEVEN("runs-sum-skewed", build_runs, U32(OP_SUMS_BY_KEY), SKEWED_UP_TO(1 << 22), AT(24), RIVAL_CUB),
    UNEVEN("expand-uniform", build_expand, U32(OP_EXPAND), EVEN_UP_TO(8), AT(26), RIVAL_SAME_BYTES),
    UNEVEN("expand-skewed", build_expand, U32(OP_EXPAND), SKEWED_UP_TO(1 << 22), AT(26), RIVAL_SAME_BYTES),
    CASE("search-uniform", build_uniform_search, U32(OP_SEARCH), AT(24), AT(16), RIVAL_THRUST),
    CASE("search-skewed", build_skewed_search, U32(OP_SEARCH), 0, AT(16) | AT(24), RIVAL_THRUST),
    UNEVEN("scatter-uniform", build_scatter, F32(OP_SCATTER_ADD), .indices = INDICES_RANDOM, AT(24), RIVAL_CUDA_ATOMICS),
    UNEVEN("scatter-skewed", build_scatter, F32(OP_SCATTER_ADD), .indices = INDICES_SKEWED, AT(24), RIVAL_CUDA_ATOMICS),
    CASE("top-40", build_one, TOP(40, WHOLE), AT(28), AT(16), RIVAL_PLAIN_SUM),
    CASE("top-1024", build_one, TOP(1024, WHOLE), AT(28), AT(16), RIVAL_PLAIN_SUM),
    CASE("top-1024-ascending", build_ascending, TOP(1024, WHOLE), AT(28), 0, RIVAL_PLAIN_SUM),
    CASE("top-1024-equal", build_equal, TOP(1024, WHOLE), AT(28), 0, RIVAL_PLAIN_SUM),

    CASE("live-sum", partly_live, U32(OP_SUM), AT(20), 0, RIVAL_EXACT_SIZE),
    CASE("live-scan", partly_live, U32(OP_SCAN), AT(20), 0, RIVAL_EXACT_SIZE),
    CASE("live-sort-pairs", partly_live, U32(OP_SORT_PAIRS), AT(20), 0, RIVAL_EXACT_SIZE),
    CASE("map", build_one, F32(OP_MAP), 0, FEW_SIZES | AT(28), RIVAL_NONE),
    CASE("kernel", build_one, F32(OP_KERNEL), AT(28), FEW_SIZES, RIVAL_SAME_MAP),
    CASE("pipeline-statistics", build_one, F32(OP_STATISTICS), AT(28), AT(20), RIVAL_CUDA_GRAPH),
    CASE("pipeline-update-norm", build_one, F32(OP_UPDATE_AND_NORM), AT(28), AT(20), RIVAL_CUDA_GRAPH),
    CASE("pipeline-temporary", build_one, F32(OP_NORM_OF_UPDATE), AT(28), AT(20), RIVAL_CUDA_GRAPH),
    CASE("pipeline-standardize", build_one, F32(OP_STANDARDIZE), 0, FEW_SIZES | AT(16) | AT(28), RIVAL_CUDA_GRAPH),
    CASE("pipeline-query", build_one, F32(OP_QUERY), 0, FEW_SIZES | AT(16) | AT(28), RIVAL_CUDA_GRAPH),
    CASE("pipeline-softmax", build_one, F32(OP_SOFTMAX), AT(17), 0, RIVAL_CUDA_GRAPH),
    CASE("pipeline-solver", solver, F32(OP_SOLVER), AT(10) | AT(12) | AT(16) | AT(20) | AT(26), 0, RIVAL_CUDA_GRAPH),
};
/* clang-format on */

const size_t case_count = LENGTH(cases);

const bench_case *case_named(const char *name) {
    for (const bench_case *next = cases; next < cases + case_count; next++)
        if (strcmp(next->name, name) == 0)
            return next;
    abort();
}
