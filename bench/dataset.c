#include "dataset.h"

#include "host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Odd and unaligned cases reach a little past a power of two, which must not cost a new upload. */
#define GROWTH_SLACK 4096
#define CLUSTER_INDICES 256
#define CLUSTER_RECORDS 1024

/* SplitMix64, which can start anywhere, so that threads can fill an array together. */
uint64_t random_at(uint64_t position) {
    uint64_t mixed = (position + 1) * UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ mixed >> 31;
}

double fraction_at(uint64_t position) {
    return (double)(random_at(position) >> 11) * 0x1p-53;
}

void host_array_resize(host_array *array, uint64_t size) {
    if (size > array->capacity) {
        array->bytes = reallocate_or_exit(array->bytes, size);
        array->capacity = size;
        prefer_large_pages(array->bytes, size);
    }
    array->size = size;
    array->version++;
}

typedef struct random_fill {
    void *bytes;
    source from;
    uint64_t first_word;
} random_fill;

static void fill_random(void *user, chunk range) {
    const random_fill *fill = user;
    for (uint64_t word = fill->first_word + range.begin; word < fill->first_word + range.end;
         word++) {
        const uint64_t bits = random_at(word);
        if (fill->from == SOURCE_F64) {
            ((double *)fill->bytes)[word] = fraction_at(word);
        } else if (fill->from == SOURCE_F32) {
            ((float *)fill->bytes)[2 * word] = (float)(bits & 0xFFFFFF) * 0x1p-24F;
            ((float *)fill->bytes)[2 * word + 1] = (float)(bits >> 40) * 0x1p-24F;
        } else if (fill->from == SOURCE_F16) {
            const uint64_t mantissas = bits & UINT64_C(0x03FF03FF03FF03FF);
            ((uint64_t *)fill->bytes)[word] = mantissas | UINT64_C(0x3800380038003800);
        } else {
            ((uint64_t *)fill->bytes)[word] = bits;
        }
    }
}

void dataset_require(dataset *data, source from, uint64_t size) {
    host_array *array = &data->arrays[from];
    if (size <= array->size)
        return;
    const uint64_t old_words = array->size / sizeof(uint64_t);
    const uint64_t words = (size + GROWTH_SLACK) / sizeof(uint64_t);
    host_array_resize(array, words * sizeof(uint64_t));
    for_each_chunk(words - old_words, fill_random, &(random_fill){array->bytes, from, old_words});
}

typedef struct index_fill {
    uint32_t *indices;
    index_pattern pattern;
    uint64_t range;
} index_fill;

static uint64_t index_at(index_pattern pattern, uint64_t i, uint64_t range) {
    if (pattern == INDICES_ORDERED)
        return i;
    /* Counting down keeps the indices independent of the data. */
    const uint64_t random = random_at(~i);
    if (pattern == INDICES_RANDOM)
        return random;
    if (pattern == INDICES_SKEWED)
        return (uint64_t)pow((double)range + 1, fraction_at(~i)) - 1;
    return random_at(i / CLUSTER_INDICES) + random % CLUSTER_RECORDS;
}

static void fill_indices(void *user, chunk range) {
    const index_fill *fill = user;
    for (uint64_t i = range.begin; i < range.end; i++)
        fill->indices[i] =
            (uint32_t)index_at(fill->pattern, i, fill->range) % (uint32_t)fill->range;
}

uint32_t *dataset_make_indices(dataset *data, index_pattern pattern, uint64_t count,
                               uint64_t range) {
    host_array *array = &data->arrays[SOURCE_INDICES];
    host_array_resize(array, count * sizeof(uint32_t));
    index_fill fill = {(uint32_t *)array->bytes, pattern, range};
    for_each_chunk(count, fill_indices, &fill);
    return fill.indices;
}

void dataset_set_scalar(dataset *data, const void *value) {
    host_array *array = &data->arrays[SOURCE_SCALAR];
    host_array_resize(array, sizeof(uint32_t));
    memcpy(array->bytes, value, array->size);
}

void dataset_destroy(dataset *data) {
    for (int from = 0; from < SOURCE_COUNT; from++)
        free(data->arrays[from].bytes);
}
