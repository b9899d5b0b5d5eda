/* Visits a task's segments on all cores. */
#ifndef BENCH_SEGMENT_WALK_H
#define BENCH_SEGMENT_WALK_H

#include "workload.h"

typedef struct segment {
    uint64_t number;
    uint64_t begin;
    uint64_t end;
} segment;

/* The offsets are read only if the task has no width. */
void for_each_segment(const task *what, const uint32_t *offsets,
                      void (*visit)(void *user, segment part), void *user);

#endif
