/* The members' stages, arranged into programs and dispatches, with an image of their table. Making
 * a plan needs no device and compiles nothing. */
#ifndef VKPI_MERGE_PLAN_H
#define VKPI_MERGE_PLAN_H

#include "lower/pass.h"
#include "merge/repertoire.h"
#include "vulkan/commands.h"

/* How a placement comes to run. */
typedef enum vkpi_start {
    VKPI_BY_THE_TREE, /* it has workgroups of its own in the offset tree */
    VKPI_AFTER_ANOTHER,
    VKPI_NEVER /* a pass does its work */
} vkpi_start;

/* A stage that has workgroups, and where it went. */
typedef struct vkpi_placement {
    vkpi_stage stage;
    uint32_t member; /* for a pass, its last */
    uint32_t level;
    uint32_t dispatch;
    uint32_t position; /* within the dispatch */
    uint32_t counters; /* an offset into the table */
    uint32_t next;     /* 1 + the index of the placement that its workgroups go on with, or 0 */
    uint32_t join;     /* for the step that heads go on with: the offset of their join */
    uint16_t program;  /* the number of programs for the application's commands */
    uint8_t kind;      /* its number in the program */
    uint8_t start;
    bool is_step;         /* of a chain, so one workgroup takes all its tiles */
    bool is_head;         /* of a chain */
    bool is_ending;       /* it folds the partials of its member */
    bool leaves_partials; /* to endings */
} vkpi_placement;

typedef struct vkpi_dispatch {
    uint32_t first;        /* in the plan's order */
    uint32_t stage_count;  /* in its offset tree */
    uint32_t record_count; /* the others come after those */
} vkpi_dispatch;

/* What the plan has set aside for a member. A pass has that of its last member. */
typedef struct vkpi_allotment {
    uint64_t scratch_offset;
    uint64_t scratch_size;
    uint32_t first_placement; /* it has one for each of its task's levels */
    uint32_t alone;           /* the first one that it would have without a pass */
} vkpi_allotment;

/* Where a temporary is in the scratch. */
typedef struct vkpi_lodging {
    uint64_t offset;
    uint64_t size; /* 0 if it is never stored */
    uint32_t first_level;
    uint32_t end_level;
    bool is_written;
    bool is_needed;
    bool may_be_bound; /* by the application's commands */
} vkpi_lodging;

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

    vkpi_kind_set kinds; /* of the members' own stages, also of those without workgroups */
    vkpi_repertoire repertoire;
    vkpi_passes passes;
    VKPI_ARRAY(vkpi_task) tasks;           /* for each member */
    VKPI_ARRAY(vkpi_allotment) allotments; /* for each member */
    VKPI_ARRAY(vkpi_lodging) lodgings;     /* for each temporary */
    VKPI_ARRAY(vkpi_placement) placements;
    VKPI_ARRAY(uint32_t) order; /* the placements that run, by dispatch */
    VKPI_ARRAY(vkpi_dispatch) dispatches;
    VKPI_ARRAY(vkpi_command) commands; /* for each dispatch; building adds the pipelines */
    uint64_t scratch_size;
    uint32_t fault_blocks;
    bool may_fault;
    bool has_endings;
    VkPipelineStageFlags external_stages;

    /* The table has its records only once the scratch's address is known. */
    vkpi_text table;
    bool has_records;
    uint64_t scratch_address;
    /* The edition counts the plans that were made. Within one, a copy of the table can catch up by
     * the patches alone. */
    uint64_t edition;
    VKPI_ARRAY(vkpi_patch) patches;
    uint32_t hazard_searches_left;
} vkpi_plan;

vkp_result vkpi_plan_make(vkpi_plan *plan);
void vkpi_plan_destroy(vkpi_plan *plan);

/* Completes the table, once for each plan. */
void vkpi_plan_write_records(vkpi_plan *plan, uint64_t scratch_address);

/* After a member replaced old: patches the plan, or returns false if it must be made anew. */
bool vkpi_plan_update(vkpi_plan *plan, uint32_t index, const vkpi_node *old);

/* An update that changes addresses compares the member with all others. After this many of those
 * between two builds, planning anew is cheaper. */
enum {
    VKPI_HAZARD_SEARCHES_PER_BUILD = 8
};

/* The device's address for one that may be in a temporary, or in the member's scratch. It is 0 for
 * a temporary that is never stored. */
uint64_t vkpi_resolve(const vkpi_plan *plan, uint64_t address, uint32_t member);

static inline vkpi_placement *vkpi_placement_in(const vkpi_plan *plan, size_t dispatch,
                                                uint32_t position) {
    return &plan->placements
                .items[plan->order.items[plan->dispatches.items[dispatch].first + position]];
}

/* The members that run as one with this one: itself, or its pass. The last stands for them all. */
static inline vkpi_pass vkpi_fused_with(const vkpi_plan *plan, uint32_t member) {
    const vkpi_pass *pass = vkpi_pass_of(&plan->passes, member);
    return pass && pass->obstacle == VKPI_NO_OBSTACLE
               ? *pass
               : (vkpi_pass){{member}, 1, member, VKPI_NO_OBSTACLE};
}

static inline uint32_t vkpi_task_of(const vkpi_plan *plan, uint32_t member) {
    const vkpi_pass *pass = vkpi_pass_of(&plan->passes, member);
    return pass && pass->obstacle == VKPI_NO_OBSTACLE ? pass->members[pass->count - 1] : member;
}

static inline vkpi_placement *vkpi_first_placement(const vkpi_plan *plan, uint32_t task) {
    return &plan->placements.items[plan->allotments.items[task].first_placement];
}

/* A member as a step of a pass or an ending. The lowering must still hold its arguments. */
static inline vkpi_step vkpi_step_of(const vkpi_plan *plan, uint32_t member) {
    return (vkpi_step){plan->members->items[member], member,
                       plan->placements.items[plan->allotments.items[member].alone].stage,
                       plan->passes.members.items[member].traits};
}

/* Whether the port is a result that one workgroup stores, in whole words, so that a chain can
 * follow. */
bool vkpi_is_result(const vkpi_plan *plan, uint32_t member, const vkpi_port *port);

static inline uint32_t vkpi_fault_blocks(const vkpi_node *node) {
    return (uint32_t)(node->fault_positions >> 31) + 1;
}

/* Appends what vkp_merger_explain gives. */
void vkpi_explain(vkpi_text *out, vkpi_plan *plan);

/* The later steps of vkpi_plan_make, in order. Each has a file of its own. */
vkp_result vkpi_plan_levels(vkpi_plan *plan);
vkp_result vkpi_plan_order(vkpi_plan *plan); /* in dispatches.c */
vkp_result vkpi_plan_endings(vkpi_plan *plan);
vkp_result vkpi_plan_dispatches(vkpi_plan *plan);
vkp_result vkpi_plan_scratch(vkpi_plan *plan);
vkp_result vkpi_plan_table(vkpi_plan *plan);

/* It takes the arguments from the plan's lowering, and returns where they are in the table. */
vkpi_patch vkpi_plan_write_record(vkpi_plan *plan, const vkpi_placement *placement);

#endif
