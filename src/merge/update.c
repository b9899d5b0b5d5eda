/* Replaces one member in a plan without making it anew. */
#include "merge/offset_tree.h"
#include "merge/plan.h"

/* Past this, copying the whole table is about as quick. */
enum {
    MAX_PATCHES = 1024
};

/* Up to here, a merger that can fuse or chain is planned anew for each change that may matter to
 * that. */
enum {
    FEW_MEMBERS = 256
};

/* Whether the stages that were just lowered can take the places of the member's old ones. */
static bool fits_old_place(const vkpi_plan *plan, uint32_t index) {
    const vkpi_lowering *l = &plan->lowering;
    const vkpi_allotment *allotment = &plan->allotments.items[index];
    uint32_t placed = 0;
    for (size_t i = 0; i < l->stages.count; i++) {
        const vkpi_stage *stage = &l->stages.items[i];
        if (stage->groups == 0)
            continue;
        if (placed == plan->tasks.items[index].levels)
            return false;
        const vkpi_placement *placement =
            &plan->placements.items[allotment->first_placement + placed++];
        uint32_t other_groups =
            plan->commands.items[placement->dispatch].push.groups - placement->stage.groups;
        if (stage->kind != placement->stage.kind || stage->phase != placement->stage.phase ||
            !stage->kind || stage->counter_words > placement->stage.counter_words ||
            stage->groups > VKPI_MAX_GROUPS - other_groups)
            return false;
    }
    return placed == plan->tasks.items[index].levels &&
           l->scratch_size <= allotment->scratch_size &&
           vkpi_fault_blocks(l->node) <= plan->fault_blocks;
}

static bool has_same_accesses(const vkpi_node *a, const vkpi_node *b) {
    bool same = a->port_count == b->port_count && a->length == b->length;
    for (uint32_t i = 0; same && i < a->port_count; i++) {
        vkpi_footprint x = vkpi_port_footprint(&a->ports[i]);
        vkpi_footprint y = vkpi_port_footprint(&b->ports[i]);
        same = a->ports[i].writes == b->ports[i].writes && memcmp(&x, &y, sizeof x) == 0 &&
               vkpi_same_elements(&a->ports[i], &b->ports[i]);
    }
    return same;
}

static bool has_same_settings(const vkpi_node *a, const vkpi_node *b) {
    vkpi_segments x = vkpi_segments_of(a);
    vkpi_segments y = vkpi_segments_of(b);
    return memcmp(a->settings, b->settings, sizeof a->settings) == 0 && x.count == y.count &&
           x.width == y.width && x.pitch == y.pitch && x.height == y.height;
}

static bool are_in_order(const vkpi_plan *plan, uint32_t earlier, uint32_t later) {
    const vkpi_task *first = &plan->tasks.items[vkpi_task_of(plan, earlier)];
    return first->start + first->levels <= plan->tasks.items[vkpi_task_of(plan, later)].start;
}

static bool keeps_dependencies(vkpi_plan *plan, uint32_t index, const vkpi_node *old) {
    vkpi_node *const *members = plan->members->items;
    if (plan->tasks.items[index].levels == 0)
        return true;
    if (plan->hazard_searches_left == 0)
        return false;
    plan->hazard_searches_left--;
    for (uint32_t i = 0; i < plan->members->count; i++) {
        if (i == index || plan->tasks.items[vkpi_task_of(plan, i)].levels == 0)
            continue;
        bool depends = vkpi_hazard_between(members[i], members[index]) != VKPI_NO_HAZARD;
        bool depended = vkpi_hazard_between(members[i], old) != VKPI_NO_HAZARD;
        /* An old hazard proves no order, since the scheduler may have seen that it was not real. */
        if (depends != depended ||
            (depends && !are_in_order(plan, vkpi_min32(i, index), vkpi_max32(i, index))))
            return false;
    }
    return true;
}

static void note_patch(vkpi_plan *plan, uint32_t offset, uint32_t size) {
    if (plan->patches.count == MAX_PATCHES ||
        VKPI_PUSH(plan->members->host, plan->patches, ((vkpi_patch){offset, size})) != VKP_OK) {
        plan->patches.count = 0;
        plan->edition++;
    }
}

/* added wraps around for a stage that shrank. */
static void resize_stage(vkpi_plan *plan, const vkpi_placement *placement, uint32_t added) {
    vkpi_push *push = &plan->commands.items[placement->dispatch].push;
    uint32_t stage_count = plan->dispatches.items[placement->dispatch].stage_count;
    size_t padded;
    uint32_t *leaves = vkpi_tree_level(push, plan->table.items, push->depth, &padded);
    for (uint32_t i = placement->position + 1; i < stage_count; i++)
        leaves[i] += added;
    push->groups += added;
    vkpi_tree_complete(push, plan->table.items, stage_count);
    note_patch(plan, push->tree, push->records - push->tree);
    /* What a stage leaves in its counters suits only as many workgroups, so they start afresh. */
    note_patch(plan, placement->counters,
               placement->stage.counter_words * (uint32_t)sizeof(uint32_t));
}

static void replace_stage(vkpi_plan *plan, vkpi_placement *placement, vkpi_stage stage) {
    stage.groups = placement->is_step ? 1 : stage.groups;
    stage.counter_words = placement->stage.counter_words;
    uint32_t added = stage.groups - placement->stage.groups;
    if (!placement->is_step) {
        plan->commands.items[placement->dispatch].microseconds -= placement->stage.microseconds;
        vkpi_add_time(&plan->commands.items[placement->dispatch], stage.microseconds,
                      stage.milliseconds, stage.groups);
    }
    placement->stage = stage;
    vkpi_patch arguments = vkpi_plan_write_record(plan, placement);
    note_patch(plan, arguments.offset, arguments.size);
    if (added != 0)
        resize_stage(plan, placement, added);
}

static bool uses_temporary(const vkpi_node *node) {
    VKPI_FOR_PORTS(port, node) {
        if (vkpi_is_temporary(port))
            return true;
    }
    return false;
}

/* Whether other sizes or addresses could change more than the member's own arguments and groups. */
static bool is_entangled(const vkpi_plan *plan, uint32_t index, const vkpi_node *old) {
    bool could_gain = false;
    for (size_t i = 0; i < plan->repertoire.programs.count; i++)
        could_gain = could_gain || plan->repertoire.programs.items[i].chains;
    return (could_gain && plan->members->count <= FEW_MEMBERS) || plan->has_endings ||
           vkpi_pass_of(&plan->passes, index) || plan->tasks.items[index].is_chained ||
           uses_temporary(old) || uses_temporary(plan->members->items[index]);
}

/* Endings hold copies of arguments, and change those of the stages that follow them. */
static bool has_endings(const vkpi_plan *plan, uint32_t task) {
    if (plan->tasks.items[task].levels == 0)
        return false;
    const vkpi_placement *placement = vkpi_first_placement(plan, task);
    return placement->leaves_partials ||
           (placement->start == VKPI_AFTER_ANOTHER && !placement->is_step);
}

/* Leaves the stages of the member's task in the lowering. */
static bool lower_again(vkpi_plan *plan, uint32_t index) {
    vkpi_lowering *l = &plan->lowering;
    vkpi_pass fused = vkpi_fused_with(plan, index);
    vkpi_step steps[VKPI_MAX_STEPS];
    vkpi_clear_arguments(l);
    for (uint32_t i = 0; i < fused.count; i++) {
        if (vkpi_lower(l, plan->members->items[fused.members[i]], fused.members[i]) != VKP_OK)
            return false;
        steps[i] = (vkpi_step){l->node, l->member, *l->stages.items, l->traits};
    }
    return fused.count == 1 || vkpi_lower_pass(l, steps, fused.count) == VKP_OK;
}

bool vkpi_plan_update(vkpi_plan *plan, uint32_t index, const vkpi_node *old) {
    const vkpi_node *node = plan->members->items[index];
    const vkpi_lowering *l = &plan->lowering;
    uint32_t task = vkpi_task_of(plan, index);
    bool has_moved = !has_same_accesses(node, old) || !has_same_settings(node, old);
    if (!plan->has_records || node->kind != old->kind || has_endings(plan, task) ||
        (has_moved && is_entangled(plan, index, old)) || !lower_again(plan, index) ||
        !fits_old_place(plan, task) || (has_moved && !keeps_dependencies(plan, index, old)))
        return false;
    plan->may_fault = plan->may_fault || node->fault_positions != 0;
    vkpi_placement *placement =
        plan->placements.items + plan->allotments.items[task].first_placement;
    for (size_t i = 0; i < l->stages.count; i++) {
        const vkpi_stage *stage = &l->stages.items[i];
        if (stage->groups > 0)
            replace_stage(plan, placement++, *stage);
    }
    return true;
}
