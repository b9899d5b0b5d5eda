/* vkprim as a contender. */
#ifndef BENCH_OURS_H
#define BENCH_OURS_H

#include "device.h"

typedef struct our_job {
    device *on;
    const workload *work;
    vkp_buffer *outputs;
    vkp_merger *merger;
    vkp_merger *first_apart; /* null, or the first task, which merger then lacks */

} our_job;

/* Adds a member to self->merger, or returns the failure. */
#define ADD(primitive, ...)                                                                        \
    TRY(library_failure(                                                                           \
        vkp_merger_add_##primitive(self->merger, &(vkp_##primitive##_desc){__VA_ARGS__})))

/* All tasks in one merger. */
contender ours_merged(device *on);
/* The first task in one merger and the rest in another; their times add up. */
contender ours_apart(device *on);

/* Like ours_merged's prepare, but leaves the merger empty. */
failure our_job_create(device *on, const workload *work, void **job);

/* Appends the job's tasks from first on to its merger. */
failure our_job_add_tasks(our_job *job, uint32_t first);

/* The first count of the indices. */
vkp_view our_job_indices(const our_job *job, uint64_t count);

/* For the operations that vkp_reduce computes, and those that vkp_sort does. */
vkp_reduce_desc our_job_reduce_desc(const our_job *job, const task *what);
vkp_sort_desc our_job_sort_desc(const our_job *job, const task *what);

#endif
