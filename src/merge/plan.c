/* From members to stages, each alone and then in passes. */
#include "merge/plan.h"

static vkp_result lower_member(vkpi_plan *plan, uint32_t index) {
    const vkpi_host *host = plan->members->host;
    const vkpi_node *node = plan->members->items[index];
    const vkpi_lowering *l = &plan->lowering;
    uint32_t first = (uint32_t)plan->placements.count;
    VKPI_TRY(vkpi_lower(&plan->lowering, node, index));
    for (size_t i = 0; i < l->stages.count; i++) {
        const vkpi_stage *stage = &l->stages.items[i];
        if (stage->kind && vkpi_find_kind(&plan->kinds, stage->kind) == plan->kinds.count)
            VKPI_TRY(VKPI_PUSH(host, plan->kinds, stage->kind));
        if (stage->groups > 0)
            VKPI_TRY(VKPI_PUSH(host, plan->placements,
                               ((vkpi_placement){.stage = *stage, .member = index})));
    }
    uint32_t levels = (uint32_t)plan->placements.count - first;
    /* Where loops are capped, code with loops has the whole budget of its threads to itself. */
    bool can_fuse = levels == l->phases && vkpi_affordable_steps(l, 2) == 2;
    plan->passes.members.items[index] =
        (vkpi_fusing){.traits = can_fuse ? l->traits : (vkpi_pass_traits){0}};
    plan->tasks.items[index] = (vkpi_task){.levels = levels};
    plan->allotments.items[index] = (vkpi_allotment){0, l->scratch_size, first, first};
    plan->fault_blocks = vkpi_max32(plan->fault_blocks, vkpi_fault_blocks(node));
    plan->may_fault = plan->may_fault || node->fault_positions != 0;
    return VKP_OK;
}

static vkp_result lower_members(vkpi_plan *plan) {
    const vkpi_node_list *members = plan->members;
    VKPI_TRY(VKPI_RESERVE(members->host, plan->tasks, members->count));
    VKPI_TRY(VKPI_RESERVE(members->host, plan->allotments, members->count));
    VKPI_TRY(VKPI_RESERVE(members->host, plan->placements, members->count));
    VKPI_TRY(VKPI_RESERVE(members->host, plan->passes.members, members->count));
    vkpi_clear_arguments(&plan->lowering);
    for (uint32_t i = 0; i < members->count; i++) {
        vkp_result result = lower_member(plan, i);
        if (result != VKP_OK) {
            vkpi_prefix_error("%s: ", vkpi_node_title(i, members->items[i]).text);
            return result;
        }
    }
    return VKP_OK;
}

static bool is_worthwhile(const vkpi_step *steps, uint32_t count) {
    for (uint32_t later = 1; later < count; later++) {
        for (uint32_t earlier = 0; earlier < later; earlier++) {
            if (vkpi_gain_by_fusion(steps[earlier].node, steps[later].node))
                return true;
        }
    }
    return false;
}

/* The pass becomes the task of its last member, unless there is an obstacle. */
static vkp_result lower_pass(vkpi_plan *plan, vkpi_pass *pass) {
    vkpi_lowering *l = &plan->lowering;
    vkpi_step steps[VKPI_MAX_STEPS];
    for (uint32_t i = 0; i < pass->count; i++)
        steps[i] = vkpi_step_of(plan, pass->members[i]);
    VKPI_TRY(vkpi_lower_pass(l, steps, pass->count));
    if (l->stages.count == 0 || !vkpi_admit_kind(&plan->repertoire, l->stages.items->kind,
                                                 is_worthwhile(steps, pass->count))) {
        pass->obstacle = l->stages.count == 0 ? VKPI_OTHER_SHAPE : VKPI_NEEDS_A_SHADER;
        return VKP_OK;
    }
    for (uint32_t i = 0; i < pass->count; i++) {
        for (uint32_t level = 0; level < plan->tasks.items[pass->members[i]].levels; level++)
            vkpi_first_placement(plan, pass->members[i])[level].start = VKPI_NEVER;
        plan->tasks.items[pass->members[i]].levels = 0;
        plan->allotments.items[pass->members[i]].scratch_size = 0;
    }
    plan->tasks.items[l->member].levels = (uint32_t)l->stages.count;
    plan->allotments.items[l->member].scratch_size = l->scratch_size;
    plan->allotments.items[l->member].first_placement = (uint32_t)plan->placements.count;
    for (size_t i = 0; i < l->stages.count; i++)
        VKPI_TRY(VKPI_PUSH(plan->members->host, plan->placements,
                           ((vkpi_placement){.stage = l->stages.items[i], .member = l->member})));
    return VKP_OK;
}

static vkp_result lower_passes(vkpi_plan *plan) {
    if (plan->members->count < 2 || !vkpi_may_fuse(&plan->repertoire))
        return VKP_OK;
    VKPI_TRY(vkpi_find_passes(&plan->passes, plan->members));
    for (size_t i = 0; i < plan->passes.list.count; i++) {
        if (plan->passes.list.items[i].count > 0)
            VKPI_TRY(lower_pass(plan, &plan->passes.list.items[i]));
    }
    return VKP_OK;
}

vkp_result vkpi_plan_make(vkpi_plan *plan) {
    plan->edition++;
    plan->kinds.count = plan->patches.count = plan->placements.count = plan->passes.list.count = 0;
    plan->hazard_searches_left = VKPI_HAZARD_SEARCHES_PER_BUILD;
    plan->fault_blocks = 1;
    plan->may_fault = vkpi_has_quirk(plan->profile, VKPI_CAPS_LOOPS);
    plan->has_records = plan->has_endings = false;
    VKPI_TRY(lower_members(plan));
    VKPI_TRY(vkpi_open_repertoire(&plan->repertoire, plan->members->host, &plan->kinds,
                                  &plan->profile->policy, plan->separate));
    VKPI_TRY(lower_passes(plan));
    VKPI_TRY(vkpi_plan_levels(plan));
    VKPI_TRY(vkpi_plan_order(plan));
    VKPI_TRY(vkpi_plan_endings(plan));
    VKPI_TRY(vkpi_plan_dispatches(plan));
    VKPI_TRY(vkpi_plan_scratch(plan));
    return vkpi_plan_table(plan);
}

void vkpi_plan_destroy(vkpi_plan *plan) {
    void *arrays[] = {
        (void *)plan->kinds.items, plan->passes.members.items, plan->passes.list.items,
        plan->tasks.items,         plan->allotments.items,     plan->lodgings.items,
        plan->placements.items,    plan->order.items,          plan->dispatches.items,
        plan->commands.items,      plan->patches.items};
    for (size_t i = 0; i < VKPI_LENGTH(arrays); i++)
        vkpi_free(plan->members->host, arrays[i]);
    vkpi_destroy_repertoire(&plan->repertoire, plan->members->host);
    vkpi_lowering_destroy(&plan->lowering);
    vkpi_text_free(&plan->table);
}
