/* The members' stages, arranged into programs and dispatches, with an image of their table. Making
 * a plan needs no device and compiles nothing. */
#ifndef VKPI_MERGE_PLAN_H
#define VKPI_MERGE_PLAN_H

#include "compile/program.h"
#include "graph/node_list.h"
#include "graph/schedule.h"
#include "lower/lowering.h"
#include "vulkan/commands.h"

/* A stage that has workgroups, and where it went. */
typedef struct vkpi_placement {
    vkpi_stage stage;
    uint32_t member;
    uint32_t level;
    uint16_t program;
    uint16_t kind; /* its number in the program */
    uint32_t dispatch;
    uint32_t position; /* within the dispatch */
    uint32_t counters; /* an offset into the table */
} vkpi_placement;

typedef struct vkpi_dispatch {
    uint32_t first; /* in the plan's order */
    uint32_t stage_count;
} vkpi_dispatch;

/* What the plan has set aside for a member. */
typedef struct vkpi_allotment {
    uint64_t scratch_offset;
    uint64_t scratch_size;
    uint32_t first_placement; /* it has one for each of its task's levels */
} vkpi_allotment;

/* A part of the table that an update has changed. */
typedef struct vkpi_patch {
    uint32_t offset;
    uint32_t size;
} vkpi_patch;

typedef struct vkpi_plan {
    const vkpi_node_list *members;
    const vkpi_profile *profile;
    bool separate;
    vkpi_lowering lowering;

    /* The kinds of all stages, also of those without workgroups. Which programs they form depends
     * only on this set, so neither sizes nor the members' order can ask for a new shader. */
    VKPI_ARRAY(const vkpi_kind *) kinds;
    VKPI_ARRAY(vkpi_program) programs;
    VKPI_ARRAY(vkpi_task) tasks;           /* for each member */
    VKPI_ARRAY(vkpi_allotment) allotments; /* for each member */
    VKPI_ARRAY(vkpi_placement) placements; /* in the members' order */
    VKPI_ARRAY(uint32_t) order;            /* the placements by dispatch */
    VKPI_ARRAY(vkpi_dispatch) dispatches;
    VKPI_ARRAY(vkpi_command) commands; /* for each dispatch; building adds the pipelines */
    uint64_t scratch_size;
    uint32_t fault_blocks;
    bool may_fault;

    vkpi_text table;
    /* The edition counts the plans that were made. Within one, a copy of the table can catch up by
     * the patches alone. */
    uint64_t edition;
    VKPI_ARRAY(vkpi_patch) patches;
    uint32_t hazard_searches_left;
} vkpi_plan;

vkp_result vkpi_plan_make(vkpi_plan *plan);
void vkpi_plan_destroy(vkpi_plan *plan);

/* After a member replaced old: patches the plan, or returns false if it must be made anew. */
bool vkpi_plan_update(vkpi_plan *plan, uint32_t index, const vkpi_node *old);

/* An update that changes addresses compares the member with all others. After this many of those
 * between two builds, planning anew is cheaper. */
enum {
    VKPI_HAZARD_SEARCHES_PER_BUILD = 8
};

/* The kind's index in the plan, or the number of kinds. */
size_t vkpi_find_kind(const vkpi_plan *plan, const vkpi_kind *kind);

static inline vkpi_placement *vkpi_placement_in(const vkpi_plan *plan, size_t dispatch,
                                                uint32_t position) {
    return &plan->placements
                .items[plan->order.items[plan->dispatches.items[dispatch].first + position]];
}

/* These two are in table_layout.c. They take the arguments from the plan's lowering. */
vkp_result vkpi_plan_write_table(vkpi_plan *plan);

/* Returns the offset of the record. */
uint32_t vkpi_plan_write_record(vkpi_plan *plan, const vkpi_placement *placement);

static inline uint32_t vkpi_fault_blocks(const vkpi_node *node) {
    return (uint32_t)(node->fault_positions >> 31) + 1;
}

#endif
