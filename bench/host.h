/* The host's memory, cores and clock. */
#ifndef BENCH_HOST_H
#define BENCH_HOST_H

#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define MAX_CHUNKS 32

void *reallocate_or_exit(void *memory, size_t size);

/* Asks for large pages, which take far fewer faults to fill and speed up random reads. */
void prefer_large_pages(void *memory, size_t size);

uint32_t host_cores(void);

typedef struct chunk {
    uint32_t index; /* below MAX_CHUNKS, rising with begin */
    uint64_t begin;
    uint64_t end;
} chunk;

/* Cuts [0, count) into chunks, always in the same way, and visits them in parallel. */
void for_each_chunk(uint64_t count, void (*visit)(void *user, chunk range), void *user);

/* Adds up what visit returns for those chunks. */
double sum_over_chunks(uint64_t count, double (*visit)(void *user, chunk range), void *user);

/* Visits one chunk for each core, up to MAX_CHUNKS, in parallel. */
void on_each_core(void (*visit)(void *user, chunk range), void *user);

void copy_in_parallel(void *to, const void *from, uint64_t size);

double now_microseconds(void);

/* Sorts the values. */
double median(double *values, size_t count);

#endif
