/* The device memory of a merger's builds. A recorded build's is not reused until it is retired. */
#ifndef VKPI_MERGE_BUILDS_H
#define VKPI_MERGE_BUILDS_H

#include "merge/plan.h"
#include "vulkan/memory.h"

typedef struct vkpi_build {
    vkpi_memory table;
    vkp_ticket first_ticket; /* of its recordings; both are 0 without any */
    vkp_ticket last_ticket;
    uint64_t edition; /* of the plan, with this many of its patches */
    size_t patches;
    uint32_t member_count;
    uint32_t fault_blocks;
    bool may_fault;
} vkpi_build;

typedef struct vkpi_spent_scratch {
    vkpi_memory memory;
    vkp_ticket last_ticket;
} vkpi_spent_scratch;

typedef struct vkpi_builds {
    vkpi_device *device;
    VKPI_ARRAY(vkpi_build) list;
    size_t current;
    vkpi_memory scratch;
    VKPI_ARRAY(vkpi_spent_scratch) spent; /* outgrown, but still recorded */
    vkp_ticket last_ticket;
    vkp_ticket retired;
} vkpi_builds;

vkp_result vkpi_builds_reserve_scratch(vkpi_builds *builds, uint64_t size);

/* Copies the plan's table into a build that is not in use, which becomes the current one. */
vkp_result vkpi_builds_write(vkpi_builds *builds, const vkpi_plan *plan);

vkp_ticket vkpi_builds_take_ticket(vkpi_builds *builds);

/* Null if there never was such a recording, or its build was reused. */
vkpi_build *vkpi_builds_find(const vkpi_builds *builds, vkp_ticket ticket);

void vkpi_builds_retire(vkpi_builds *builds, vkp_ticket ticket);
void vkpi_builds_destroy(vkpi_builds *builds);

/* Reads and clears the build's first fault. */
vkp_fault vkpi_take_fault(vkpi_build *build);

#endif
