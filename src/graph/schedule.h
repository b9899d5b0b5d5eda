/* Puts each task at the earliest level after all that it depends on. A barrier parts the levels.
 *
 * A task that fits a workgroup needs no new level if all that it waits for can be in its chain. A
 * chain is some heads, which run side by side, and then steps, which one workgroup runs in order.
 */
#ifndef VKPI_GRAPH_SCHEDULE_H
#define VKPI_GRAPH_SCHEDULE_H

#include "base/footprint.h"
#include "base/host_memory.h"

/* What a task of one level can be in a chain. */
typedef enum vkpi_link_sort {
    VKPI_NO_LINK,
    VKPI_HEAD,       /* the steps may depend on its results, but on nothing else of it */
    VKPI_LIGHT_STEP, /* it takes less time than a barrier */
    VKPI_HEAVY_STEP
} vkpi_link_sort;

typedef struct vkpi_task {
    uint32_t levels;  /* how many it takes */
    uint32_t work;    /* of a step */
    uint16_t program; /* all tasks of a chain have the same */
    uint8_t link;
    bool is_chained;  /* this and the rest are set by the scheduler, and must be 0 before */
    uint32_t start;   /* its first level */
    uint32_t blocker; /* unless that is 0, a task that it waits for */
    uint32_t chain;   /* if it is chained, a task that stands for its chain */
} vkpi_task;

typedef struct vkpi_access {
    vkpi_footprint footprint; /* not empty */
    uint32_t task;
    bool writes;
    bool is_result;
} vkpi_access;

typedef struct vkpi_workload {
    const vkpi_access *accesses; /* each task's together, in the order in which the tasks run */
    size_t access_count;
    vkpi_task *tasks;
    size_t task_count;
    uint32_t chain_work; /* the most that a chain's steps may have together */
} vkpi_workload;

/* A task depends on an earlier one if either writes bytes that the other touches. Chains are formed
 * only if they save a level. */
vkp_result vkpi_schedule(const vkpi_host *host, const vkpi_workload *workload);

#endif
