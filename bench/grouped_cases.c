#include "grouped_cases.h"

#include "host.h"
#include "segment_walk.h"

#include <math.h>

#define LEAST_SEGMENTS 4
#define KEYS_PER_SEARCH 4
#define TERMS_PER_CELL 256
/* The bits of 2^-31. The 2^28 floats from there on are below 2. */
#define FIRST_FLOAT 0x30000000

/* From 1 to longest. If skewed, each doubling of the length holds as many elements. */
static uint32_t length_at(uint64_t number, uint64_t longest, bool is_skewed) {
    const double fraction = fraction_at(~number);
    return (uint32_t)(is_skewed ? fmin(1 / (1 - fraction), (double)longest)
                                : 1 + fraction * (double)longest);
}

/* Makes the indices the offsets of the returned task. Only a count may be 0. */
static task divide(dataset *data, const bench_case *from, uint64_t size) {
    const uint64_t most = size / LEAST_SEGMENTS;
    const uint32_t empty = from->pattern.op == OP_EXPAND;
    const uint64_t longest = (from->longest < most ? from->longest : most) + empty;
    host_array *array = &data->arrays[SOURCE_INDICES];
    host_array_resize(array, (size + 1) * sizeof(uint32_t));
    uint32_t *offsets = (uint32_t *)array->bytes;
    task made = from->pattern;
    for (uint64_t start = 0; start < size && made.segments < size; made.segments++) {
        offsets[made.segments] = (uint32_t)start;
        start += length_at(made.segments, longest, from->is_skewed) - empty;
    }
    offsets[made.segments] = (uint32_t)size;
    host_array_resize(array, (made.segments + 1) * sizeof(uint32_t));
    made.input.count = size;
    return made;
}

static span make_shaped(dataset *data, vkp_type type, uint64_t count) {
    const span made = {.type = type, .count = count, .stride = vkp_type_size(type)};
    host_array_resize(&data->arrays[SOURCE_SHAPED], count * made.stride);
    return made;
}

static void fill_by_segment(dataset *data, const task *what,
                            void (*fill)(void *shaped, segment part)) {
    for_each_segment(what, (const uint32_t *)data->arrays[SOURCE_INDICES].bytes, fill,
                     data->arrays[SOURCE_SHAPED].bytes);
}

static void fill_low_bytes(void *shaped, segment part) {
    for (uint64_t i = part.begin; i < part.end; i++)
        ((uint8_t *)shaped)[i] = (uint8_t)part.number;
}

static void fill_numbers(void *shaped, segment part) {
    for (uint64_t i = part.begin; i < part.end; i++)
        ((uint32_t *)shaped)[i] = (uint32_t)part.number;
}

static void fill_length(void *shaped, segment part) {
    ((uint32_t *)shaped)[part.number] = (uint32_t)(part.end - part.begin);
}

void build_with_offsets(workload *work, const bench_case *from, uint64_t size) {
    const task made = divide(work->data, from, size);
    if (made.op == OP_SCAN_SEGMENTS) {
        make_shaped(work->data, VKP_U8, size);
        fill_by_segment(work->data, &made, fill_low_bytes);
    }
    workload_add(work, made);
}

void build_runs(workload *work, const bench_case *from, uint64_t size) {
    task made = divide(work->data, from, size);
    const span keys = make_shaped(work->data, VKP_U32, size);
    fill_by_segment(work->data, &made, fill_numbers);
    if (made.op == OP_UNIQUE)
        made.is_shaped = true;
    else
        made.keys = keys;
    workload_add(work, made);
}

void build_expand(workload *work, const bench_case *from, uint64_t size) {
    task made = divide(work->data, from, size);
    made.keys = make_shaped(work->data, VKP_U32, made.segments);
    fill_by_segment(work->data, &made, fill_length);
    made.input.count = made.segments;
    made.output.count = size;
    workload_add(work, made);
}

void build_with_positions(workload *work, const bench_case *from, uint64_t size) {
    dataset_make_indices(work->data, INDICES_ORDERED, size, from->pattern.width);
    build_one(work, from, size);
}

typedef uint32_t word_function(uint64_t i, uint64_t count);

typedef struct word_fill {
    uint32_t *words;
    uint64_t count;
    word_function *word_at;
} word_fill;

static void fill_words(void *user, chunk range) {
    const word_fill *fill = user;
    for (uint64_t i = range.begin; i < range.end; i++)
        fill->words[i] = fill->word_at(i, fill->count);
}

static span make_words(dataset *data, uint64_t count, word_function *word_at) {
    const span made = make_shaped(data, VKP_U32, count);
    for_each_chunk(count, fill_words,
                   &(word_fill){(uint32_t *)data->arrays[SOURCE_SHAPED].bytes, count, word_at});
    return made;
}

static void build_shaped(workload *work, bench_case from, uint64_t size, word_function *word_at) {
    make_words(work->data, size, word_at);
    from.pattern.is_shaped = true;
    build_one(work, &from, size);
}

static uint32_t ascending_float(uint64_t i, uint64_t count) {
    (void)count;
    return FIRST_FLOAT + (uint32_t)i;
}

static uint32_t equal_float(uint64_t i, uint64_t count) {
    (void)i;
    return ascending_float(0, count);
}

void build_ascending(workload *work, const bench_case *from, uint64_t size) {
    build_shaped(work, *from, size, ascending_float);
}

void build_equal(workload *work, const bench_case *from, uint64_t size) {
    build_shaped(work, *from, size, equal_float);
}

/* One random key in each of count equal parts of all u32. */
static uint32_t uniform_key(uint64_t i, uint64_t count) {
    return (uint32_t)((i << 32 | (uint32_t)random_at(~i)) / count);
}

/* The fourth powers of those as fractions: half are in the first 16th, and many repeat. */
static uint32_t skewed_key(uint64_t i, uint64_t count) {
    const uint64_t key = uniform_key(i, count);
    const uint64_t square = key * key >> 32;
    return (uint32_t)(square * square >> 32);
}

static void build_search(workload *work, task made, uint64_t size, word_function *key_at) {
    made.input.count = size;
    made.keys = make_words(work->data, KEYS_PER_SEARCH * size, key_at);
    workload_add(work, made);
}

void build_uniform_search(workload *work, const bench_case *from, uint64_t size) {
    build_search(work, from->pattern, size, uniform_key);
}

void build_skewed_search(workload *work, const bench_case *from, uint64_t size) {
    build_search(work, from->pattern, size, skewed_key);
}

void build_scatter(workload *work, const bench_case *from, uint64_t size) {
    task made = from->pattern;
    made.input.count = size;
    made.output.count = size / TERMS_PER_CELL;
    dataset_make_indices(work->data, from->indices, size, made.output.count);
    workload_add(work, made);
}
