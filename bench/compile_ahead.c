#include "compile_ahead.h"

#include "host.h"
#include "ours.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Few shaders depend on the size, so a small workload stands in for the larger ones. */
#define MAX_STAND_IN_LOG2 16

typedef struct stand_in {
    workload work;
    void *job;
} stand_in;

typedef struct build_queue {
    stand_in *entries;
    size_t count;
    _Atomic size_t taken;
} build_queue;

static void build_queued(void *user, chunk unused) {
    (void)unused;
    build_queue *queue = user;
    for (size_t i = queue->taken++; i < queue->count; i = queue->taken++)
        vkp_merger_build(((const our_job *)queue->entries[i].job)->merger);
}

void compile_ahead(device *on, dataset *data, const size_set *sizes) {
    const contender ours = ours_merged(on);
    build_queue queue = {.entries = reallocate_or_exit(NULL, case_count * sizeof(stand_in))};
    /* Each job replaces inputs of the earlier ones, which does no harm, as none of them runs. The
     * last cases have the largest shaders, so they start first. */
    for (size_t i = case_count; i-- > 0;) {
        if (!sizes[i])
            continue;
        const uint32_t largest = largest_log2(sizes[i]);
        const uint32_t log2 = largest < MAX_STAND_IN_LOG2 ? largest : MAX_STAND_IN_LOG2;
        stand_in *next = &queue.entries[queue.count++];
        next->work = build_workload(data, &cases[i], UINT64_C(1) << log2, RIVAL_NONE);
        ours.prepare(on, &next->work, &next->job);
    }
    on_each_core(build_queued, &queue);
    for (size_t i = 0; i < queue.count; i++) {
        ours.release(queue.entries[i].job);
        workload_destroy(&queue.entries[i].work);
    }
    free(queue.entries);
}
