#include "host.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define MIN_CHUNK_SIZE 65536
#define COPY_CHUNK_SIZE (4 << 20)
#define MIN_SIZE_FOR_LARGE_PAGES (32 << 20)

void *reallocate_or_exit(void *memory, size_t size) {
    void *resized = realloc(memory, size);
    if (!resized) {
        fprintf(stderr, "vkprim-bench: no host memory for %zu bytes; try --max\n", size);
        exit(EXIT_FAILURE);
    }
    return resized;
}

void prefer_large_pages(void *memory, size_t size) {
    const size_t into_page = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    if (size >= MIN_SIZE_FOR_LARGE_PAGES)
        madvise((char *)memory - into_page, into_page + size, MADV_HUGEPAGE);
}

uint32_t host_cores(void) {
    return (uint32_t)sysconf(_SC_NPROCESSORS_ONLN);
}

typedef struct worker {
    void (*visit)(void *user, chunk range);
    void *user;
    chunk range;
    pthread_t thread;
    bool started;
} worker;

static void *work(void *argument) {
    const worker *self = argument;
    self->visit(self->user, self->range);
    return NULL;
}

static void visit_chunks(uint64_t count, uint64_t wanted, void (*visit)(void *user, chunk range),
                         void *user) {
    const uint32_t chunks = wanted < MAX_CHUNKS ? (uint32_t)wanted : MAX_CHUNKS;
    worker workers[MAX_CHUNKS];
    for (uint32_t i = 0; i < chunks; i++) {
        worker *next = &workers[i];
        *next = (worker){.visit = visit,
                         .user = user,
                         .range = {i, count * i / chunks, count * (i + 1) / chunks}};
        next->started = i + 1 < chunks && pthread_create(&next->thread, NULL, work, next) == 0;
        if (!next->started)
            work(next);
    }
    for (uint32_t i = 0; i < chunks; i++)
        if (workers[i].started)
            pthread_join(workers[i].thread, NULL);
}

void for_each_chunk(uint64_t count, void (*visit)(void *user, chunk range), void *user) {
    visit_chunks(count, count / MIN_CHUNK_SIZE + 1, visit, user);
}

typedef struct chunk_sums {
    double (*visit)(void *user, chunk range);
    void *user;
    double parts[MAX_CHUNKS];
} chunk_sums;

static void sum_chunk(void *user, chunk range) {
    chunk_sums *sums = user;
    sums->parts[range.index] = sums->visit(sums->user, range);
}

double sum_over_chunks(uint64_t count, double (*visit)(void *user, chunk range), void *user) {
    chunk_sums sums = {.visit = visit, .user = user};
    for_each_chunk(count, sum_chunk, &sums);
    double sum = 0;
    for (uint32_t i = 0; i < MAX_CHUNKS; i++)
        sum += sums.parts[i];
    return sum;
}

void on_each_core(void (*visit)(void *user, chunk range), void *user) {
    visit_chunks(host_cores(), host_cores(), visit, user);
}

typedef struct byte_copy {
    char *to;
    const char *from;
} byte_copy;

static void copy_chunk(void *user, chunk range) {
    const byte_copy *copy = user;
    memcpy(copy->to + range.begin, copy->from + range.begin, range.end - range.begin);
}

void copy_in_parallel(void *to, const void *from, uint64_t size) {
    visit_chunks(size, size / COPY_CHUNK_SIZE + 1, copy_chunk, &(byte_copy){to, from});
}

double now_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
