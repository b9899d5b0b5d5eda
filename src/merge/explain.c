/* A plan in words. */
#include "merge/offset_tree.h"
#include "merge/plan.h"

#include <inttypes.h>

enum {
    LISTED_STAGES = 32,
    LISTED_STEPS = 64,
    LISTED_ENTRIES = 64
};

static vkpi_title title_of(const vkpi_plan *plan, uint32_t member) {
    return vkpi_node_title(member, plan->members->items[member]);
}

/* Finds a member of the task that depends on one of the task that it waits for. */
static vkpi_hazard find_dependency(const vkpi_plan *plan, uint32_t task, uint32_t *earlier,
                                   uint32_t *later) {
    vkpi_pass waiting = vkpi_fused_with(plan, task);
    vkpi_pass blocking = vkpi_fused_with(plan, plan->tasks.items[task].blocker);
    vkpi_hazard hazard = VKPI_NO_HAZARD;
    for (uint32_t i = 0; i < waiting.count * blocking.count && hazard == VKPI_NO_HAZARD; i++) {
        *earlier = blocking.members[blocking.count - 1 - i % blocking.count];
        *later = waiting.members[i / blocking.count];
        hazard = vkpi_hazard_between(plan->members->items[*earlier], plan->members->items[*later]);
    }
    return hazard;
}

static void explain_barrier(vkpi_text *out, const vkpi_plan *plan, size_t dispatch) {
    static const char *const hazards[] = {
        [VKPI_NO_HAZARD] = "their views may overlap",
        [VKPI_READ_AFTER_WRITE] = "read after write",
        [VKPI_WRITE_AFTER_WRITE] = "write after write",
        [VKPI_WRITE_AFTER_READ] = "write after read",
    };
    const vkpi_placement *placement = vkpi_placement_in(plan, dispatch, 0);
    for (uint32_t i = 1; placement->is_ending; i++)
        placement = vkpi_placement_in(plan, dispatch, i);
    vkpi_task task = plan->tasks.items[placement->member];
    if (placement->level > task.start) {
        vkpi_text_print(out, "barrier: %s starts pass %u of %u\n",
                        title_of(plan, placement->member).text, placement->level - task.start + 1,
                        task.levels);
        return;
    }
    uint32_t earlier = 0;
    uint32_t later = 0;
    vkpi_hazard hazard = find_dependency(plan, placement->member, &earlier, &later);
    vkpi_text_print(out, "barrier: %s depends on %s: %s\n", title_of(plan, later).text,
                    title_of(plan, earlier).text, hazards[hazard]);
}

static const vkpi_kind_needs *needs_of(const vkpi_plan *plan, size_t dispatch) {
    return &vkpi_placement_in(plan, dispatch, 0)->stage.kind->head.needs;
}

static uint32_t workgroup_size_of(const vkpi_plan *plan, size_t dispatch) {
    return needs_of(plan, dispatch)->workgroup.size;
}

static void explain_split(vkpi_text *out, const vkpi_plan *plan, size_t dispatch) {
    if (plan->separate)
        vkpi_text_add(out, "split: separate dispatches were asked for\n");
    else if (workgroup_size_of(plan, dispatch) != workgroup_size_of(plan, dispatch - 1))
        vkpi_text_print(out, "split: the workgroup size changes from %u to %u\n",
                        workgroup_size_of(plan, dispatch - 1), workgroup_size_of(plan, dispatch));
    else if (needs_of(plan, dispatch)->family == VKPI_CAPPED_LOOPS &&
             needs_of(plan, dispatch - 1)->family != VKPI_CAPPED_LOOPS)
        vkpi_text_add(
            out, "split: on this driver, kernels with loops are faster in a shader of their own\n");
    else if (needs_of(plan, dispatch)->family != needs_of(plan, dispatch - 1)->family)
        vkpi_text_add(out, "split: these passes need so many registers and so much shared memory "
                           "that they would slow the others\n");
    else if (vkpi_placement_in(plan, dispatch, 0)->program !=
             vkpi_placement_in(plan, dispatch - 1, 0)->program)
        vkpi_text_print(out, "split: on this device a shader holds at most %u kinds\n",
                        plan->profile->policy.kinds_in_a_program);
    else
        vkpi_text_add(out, "split: a dispatch holds at most 2^31 workgroups\n");
}

static void explain_tree(vkpi_text *out, vkpi_plan *plan, vkpi_push *push) {
    for (uint32_t level = 0; level <= push->depth; level++) {
        size_t count;
        const uint32_t *entries = vkpi_tree_level(push, plan->table.items, level, &count);
        while (entries[count - 1] == UINT32_MAX)
            count--;
        vkpi_text_print(out, "  offset tree level %u, in %s:", level,
                        level == 0 ? "push constants" : "a buffer");
        for (size_t i = 0; i < count && i < LISTED_ENTRIES; i++)
            vkpi_text_print(out, " %u", entries[i]);
        if (count > LISTED_ENTRIES)
            vkpi_text_print(out, " and %zu more", count - LISTED_ENTRIES);
        vkpi_text_add(out, "\n");
    }
}

static void explain_placement(vkpi_text *out, const vkpi_plan *plan,
                              const vkpi_placement *placement) {
    vkpi_pass fused = vkpi_fused_with(plan, placement->member);
    if (placement->is_ending) {
        vkpi_text_print(out, "folding the partials of %s\n",
                        title_of(plan, placement->member).text);
        return;
    }
    vkpi_text_add(out, fused.count > 1 ? "fused: " : "");
    for (uint32_t i = 0; i < fused.count; i++)
        vkpi_text_print(out, "%s%s", i > 0 ? " + " : "", title_of(plan, fused.members[i]).text);
    vkpi_text_print(out, ", size %" PRIu64 "\n", plan->members->items[placement->member]->length);
}

static void explain_chain(vkpi_text *out, const vkpi_plan *plan, const vkpi_placement *placement) {
    uint32_t steps = 0;
    for (; placement->next != 0; steps++) {
        const char *how = placement->is_head ? "chained, once the results are in: " : "chained: ";
        placement = &plan->placements.items[placement->next - 1];
        if (steps < LISTED_STEPS) {
            vkpi_text_print(out, "    %s", how);
            explain_placement(out, plan, placement);
        }
    }
    if (steps > LISTED_STEPS)
        vkpi_text_print(out, "    and %u more steps\n", steps - LISTED_STEPS);
}

static void explain_dispatch(vkpi_text *out, vkpi_plan *plan, size_t index, size_t number) {
    vkpi_push *push = &plan->commands.items[index].push;
    vkpi_dispatch dispatch = plan->dispatches.items[index];
    uint32_t members = 0;
    for (uint32_t i = 0; i < dispatch.record_count; i++) {
        const vkpi_placement *placement = vkpi_placement_in(plan, index, i);
        members += placement->is_ending ? 0 : vkpi_fused_with(plan, placement->member).count;
    }
    vkpi_text_print(out, "dispatch %zu: members %u, workgroups %u, workgroup size %u\n", number,
                    members, push->groups, workgroup_size_of(plan, index));
    uint32_t slices = vkpi_count_slices(&plan->commands.items[index]);
    if (slices > 1)
        vkpi_text_print(out, "  recorded in %u parts, so that no watchdog ends it\n", slices);
    explain_tree(out, plan, push);
    for (uint32_t i = 0, first = 0; i < dispatch.stage_count && i < LISTED_STAGES; i++) {
        const vkpi_placement *placement = vkpi_placement_in(plan, index, i);
        vkpi_text_print(out, "  workgroups %u to %u: ", first, first + placement->stage.groups - 1);
        explain_placement(out, plan, placement);
        explain_chain(out, plan, placement);
        first += placement->stage.groups;
    }
    if (dispatch.stage_count > LISTED_STAGES)
        vkpi_text_print(out, "  and %u more members\n", dispatch.stage_count - LISTED_STAGES);
}

/* A neighbour is a member that it tried to join, or else the one that it waits for. */
static vkpi_obstacle find_obstacle(const vkpi_plan *plan, uint32_t member, uint32_t *neighbour) {
    const vkpi_fusing *fusing = &plan->passes.members.items[member];
    const vkpi_pass *pass = vkpi_pass_of(&plan->passes, member);
    if (pass && (member != pass->members[0] || pass->obstacle != VKPI_NO_OBSTACLE)) {
        *neighbour = pass->members[0];
        return member != pass->members[0] ? pass->obstacle : VKPI_NO_OBSTACLE;
    }
    *neighbour = fusing->rival;
    if (fusing->obstacle != VKPI_NO_OBSTACLE &&
        vkpi_task_of(plan, fusing->rival) != vkpi_task_of(plan, member))
        return fusing->obstacle;
    const vkpi_task *task = &plan->tasks.items[vkpi_task_of(plan, member)];
    uint32_t pair[2] = {0, 0};
    if (task->start == 0 ||
        find_dependency(plan, vkpi_task_of(plan, member), &pair[0], &pair[1]) == VKPI_NO_HAZARD ||
        pair[1] != member)
        return VKPI_NO_OBSTACLE;
    *neighbour = pair[0];
    vkpi_obstacle obstacle = vkpi_obstacle_among(&plan->passes, plan->members, pair, 2);
    if (obstacle != VKPI_NO_OBSTACLE)
        return obstacle;
    return vkpi_may_fuse(&plan->repertoire) ? VKPI_MEMBER_BETWEEN : VKPI_NEEDS_A_SHADER;
}

static void explain_obstacles(vkpi_text *out, const vkpi_plan *plan) {
    static const char *const reasons[VKPI_OBSTACLE_COUNT] = {
        [VKPI_NOT_FUSABLE] = "one of them does not take its elements one by one in a single pass",
        [VKPI_OTHER_LENGTH] = "their lengths or counts differ",
        [VKPI_OTHER_ELEMENTS] = "one needs more than element i of what the other writes",
        [VKPI_PASS_HAS_ENDED] = "a scan or a select ends its pass, and shares it with no reduction",
        [VKPI_COMPUTED_TWICE] = ("a scan or a select may compute an element twice, so nothing in "
                                 "its pass may work in place"),
        [VKPI_OTHER_SHAPE] = "their elements differ in width, or only one operator commutes",
        [VKPI_PASS_IS_FULL] = "the pass has as many members or views as it can hold",
        [VKPI_MEMBER_BETWEEN] = "another member must run between them",
        [VKPI_NEEDS_A_SHADER] = "that would need a shader which this merger may not compile"};
    uint32_t count = 0;
    for (uint32_t member = 0; !plan->separate && member < plan->members->count; member++) {
        uint32_t neighbour;
        vkpi_obstacle obstacle = find_obstacle(plan, member, &neighbour);
        if (obstacle != VKPI_NO_OBSTACLE && count++ < LISTED_STAGES)
            vkpi_text_print(out, "not fused: %s with %s: %s\n", title_of(plan, member).text,
                            title_of(plan, neighbour).text, reasons[obstacle]);
    }
    if (count > LISTED_STAGES)
        vkpi_text_print(out, "not fused: %u more members\n", count - LISTED_STAGES);
}

void vkpi_explain(vkpi_text *out, vkpi_plan *plan) {
    bool follows_dispatch = false;
    for (size_t i = 0, number = 0; i < plan->dispatches.count; i++) {
        const vkpi_placement *first = vkpi_placement_in(plan, i, 0);
        if (plan->commands.items[i].waits)
            explain_barrier(out, plan, i);
        else if (follows_dispatch && first->stage.kind)
            explain_split(out, plan, i);
        follows_dispatch = first->stage.kind != NULL;
        if (follows_dispatch)
            explain_dispatch(out, plan, i, number++);
        else
            vkpi_text_print(out, "the application's commands: %s\n",
                            title_of(plan, first->member).text);
    }
    if (plan->dispatches.count == 0)
        vkpi_text_add(out, "no dispatch: there is nothing to do\n");
    explain_obstacles(out, plan);
}
