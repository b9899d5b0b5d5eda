/* The inputs on the host. They are made once, from a fixed seed, and every contender copies them.
 */
#ifndef BENCH_DATASET_H
#define BENCH_DATASET_H

#include <stdint.h>

typedef enum source {
    SOURCE_BITS, /* random bits, read as integers of any width or as records */
    SOURCE_F16,  /* also read as bf16; the floats are all in [0, 1) */
    SOURCE_F32,
    SOURCE_F64,
    SOURCE_INDICES, /* u32 indices, offsets or sort values of the current case */
    SOURCE_SHAPED,  /* keys or counts of the current case that are not uniformly random */
    SOURCE_SCALAR,  /* one 32-bit argument of the current case, which the device must read */
    SOURCE_COUNT
} source;

typedef struct host_array {
    unsigned char *bytes;
    uint64_t size;
    uint64_t capacity;
    uint64_t version; /* changes with the contents, so a copy knows when it is stale */
} host_array;

typedef struct dataset {
    host_array arrays[SOURCE_COUNT];
} dataset;

typedef enum index_pattern {
    INDICES_ORDERED,
    INDICES_CLUSTERED,
    INDICES_RANDOM,
    INDICES_SKEWED /* log-uniform */
} index_pattern;

/* The position-th number of the random sequence. */
uint64_t random_at(uint64_t position);

/* The same as a fraction in [0, 1). */
double fraction_at(uint64_t position);

/* Sets the size and keeps the contents. */
void host_array_resize(host_array *array, uint64_t size);

/* Makes a random source at least size bytes long. */
void dataset_require(dataset *data, source from, uint64_t size);

/* Replaces SOURCE_INDICES by count indices below range, which the caller may overwrite. */
uint32_t *dataset_make_indices(dataset *data, index_pattern pattern, uint64_t count,
                               uint64_t range);

/* Replaces SOURCE_SCALAR by the four bytes of value. */
void dataset_set_scalar(dataset *data, const void *value);

void dataset_destroy(dataset *data);

#endif
