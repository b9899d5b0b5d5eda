/* Puts each task at the earliest level after all that it depends on. A barrier parts the levels. */
#ifndef VKPI_GRAPH_SCHEDULE_H
#define VKPI_GRAPH_SCHEDULE_H

#include "base/footprint.h"
#include "base/host_memory.h"

typedef struct vkpi_task {
    uint32_t levels;  /* how many it takes */
    uint32_t start;   /* set to its first level */
    uint32_t blocker; /* unless that is 0, set to the task that it waits for */
} vkpi_task;

typedef struct vkpi_access {
    vkpi_footprint footprint; /* not empty */
    uint32_t task;
    bool writes;
} vkpi_access;

/* A task depends on an earlier one if either writes bytes that the other touches. The accesses are
 * in the order of their tasks, and a task's start must be 0 beforehand. */
vkp_result vkpi_schedule(const vkpi_host *host, const vkpi_access *accesses, size_t access_count,
                         vkpi_task *tasks);

#endif
