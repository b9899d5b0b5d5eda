/* Members arranged into programs and dispatches, with an image of their table. Needs no device. */
#ifndef VKPI_MERGE_PLAN_H
#define VKPI_MERGE_PLAN_H

#include "merge/schedule.h"
#include "tuning/profile.h"
#include "vulkan/commands.h"

/* All kinds with one vkpi_program_key form one program, whichever levels they run in: then neither
 * sizes nor order can ask for a new shader. */
typedef struct vkpi_program {
    uint32_t first_kind;
    uint32_t kind_count;
} vkpi_program;

/* Where a running stage went. */
typedef struct vkpi_placement {
    uint32_t member;
    uint32_t stage;
    uint32_t level;
    uint16_t program;
    uint16_t kind; /* within the program */
    uint32_t dispatch;
    uint32_t position; /* within the dispatch */
    uint32_t counters; /* offset into the table */
    uint32_t counter_words;
    uint32_t groups; /* these two spare planning a visit to the member */
    uint32_t arguments_size;
} vkpi_placement;

typedef struct vkpi_dispatch {
    uint32_t first; /* in the plan's order */
    uint32_t stage_count;
} vkpi_dispatch;

typedef struct vkpi_berth {
    uint64_t scratch_offset;
    uint64_t scratch_size;
    uint32_t first_placement;
} vkpi_berth;

typedef struct vkpi_patch {
    uint32_t offset;
    uint32_t size;
} vkpi_patch;

typedef struct vkpi_plan {
    const vkpi_members *members;
    const vkpi_profile *profile;
    bool separate;

    const vkpi_kind *kinds[VKP_MAX_KINDS];
    vkpi_program programs[VKP_MAX_KINDS];
    uint32_t program_count;
    VKPI_ARRAY(vkpi_start) starts;         /* for each member */
    VKPI_ARRAY(vkpi_berth) berths;         /* for each member */
    VKPI_ARRAY(vkpi_placement) placements; /* in the members' order */
    VKPI_ARRAY(uint32_t) order;            /* the placements by dispatch */
    VKPI_ARRAY(vkpi_dispatch) dispatches;
    VKPI_ARRAY(vkpi_command) commands; /* for each dispatch; building adds the pipelines */
    uint64_t scratch_size;
    uint32_t fault_blocks;
    bool may_fault;

    vkpi_text table;
    /* A copy of the table catches up by these, for as long as edition stays the same. */
    VKPI_ARRAY(vkpi_patch) patches;
    uint64_t edition;
    uint32_t hazard_searches_left;
} vkpi_plan;

vkp_result vkpi_plan_make(vkpi_plan *plan);
void vkpi_plan_destroy(vkpi_plan *plan);

/* After a member replaced old: patches the plan, or returns false if it must be made anew. */
bool vkpi_plan_update(vkpi_plan *plan, uint32_t index, const vkpi_member *old);

/* Each update of addresses compares with all members; after this many a build, planning is cheaper.
 */
enum {
    VKPI_HAZARD_SEARCHES_PER_BUILD = 8
};

static inline const vkpi_stage *vkpi_placed_stage(const vkpi_plan *plan,
                                                  const vkpi_placement *placement) {
    return &plan->members->list.items[placement->member]->stages[placement->stage];
}

static inline vkpi_placement *vkpi_placement_in(const vkpi_plan *plan, size_t dispatch,
                                                uint32_t position) {
    return &plan->placements
                .items[plan->order.items[plan->dispatches.items[dispatch].first + position]];
}

/* Lays the table out and fills it. */
vkp_result vkpi_plan_write_table(vkpi_plan *plan);

/* Returns the offset of the record. */
uint32_t vkpi_plan_write_record(vkpi_plan *plan, const vkpi_placement *placement);

static inline uint32_t vkpi_fault_blocks(const vkpi_member *member) {
    return (uint32_t)(member->fault_positions >> 31) + 1;
}

#endif
