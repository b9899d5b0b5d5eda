#include "host.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MIN_CHUNK_SIZE 65536

void *reallocate_or_exit(void *memory, size_t size) {
    void *resized = realloc(memory, size);
    if (!resized) {
        fprintf(stderr, "vkprim-bench: no host memory for %zu bytes; try --max\n", size);
        exit(EXIT_FAILURE);
    }
    return resized;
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

void for_each_chunk(uint64_t count, void (*visit)(void *user, chunk range), void *user) {
    const uint64_t wanted = count / MIN_CHUNK_SIZE + 1;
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
