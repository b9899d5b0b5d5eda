/* What a merger says about its plan. */
#include "merge/merger.h"
#include "merge/offset_tree.h"

#include <inttypes.h>

enum {
    LISTED_STAGES = 32,
    LISTED_ENTRIES = 64
};

vkp_result vkp_merger_get_info(vkp_merger *merger, vkp_merger_info *info) {
    VKPI_REQUIRE_GIVEN(info);
    VKPI_TRY(vkpi_merger_plan(merger));
    const vkpi_plan *plan = &merger->plan;
    *info = (vkp_merger_info){.members = vkp_merger_member_count(merger),
                              .dispatches = (uint32_t)plan->commands.count,
                              .scratch_size = plan->scratch_size,
                              .table_size = plan->table.count};
    for (uint32_t i = 0; i < info->members; i++)
        info->total_size += merger->members.items[i]->length;
    for (uint32_t i = 0; i < info->dispatches; i++) {
        info->barriers += plan->commands.items[i].waits ? 1 : 0;
        info->workgroups += plan->commands.items[i].push.groups;
    }
    return VKP_OK;
}

static vkp_result start_report(vkp_merger *merger, const char **text) {
    VKPI_REQUIRE_GIVEN(text);
    VKPI_TRY(vkpi_merger_plan(merger));
    vkpi_text_clear(&merger->report);
    vkpi_text_add(&merger->report, "");
    return VKP_OK;
}

static vkp_result finish_report(const vkp_merger *merger, const char **text) {
    VKPI_TRY(vkpi_text_result(&merger->report));
    *text = merger->report.items;
    return VKP_OK;
}

vkp_result vkp_merger_source(vkp_merger *merger, const char **text) {
    VKPI_TRY(start_report(merger, text));
    const vkpi_plan *plan = &merger->plan;
    for (size_t i = 0; i < plan->programs.count; i++)
        VKPI_TRY(vkpi_append_program_source(&merger->report,
                                            &merger->context->shaders.toolchain.compiler,
                                            plan->profile, &plan->programs.items[i]));
    return finish_report(merger, text);
}

static void explain_barrier(vkpi_text *out, const vkpi_plan *plan,
                            const vkpi_placement *placement) {
    static const char *const hazards[] = {
        [VKPI_READ_AFTER_WRITE] = "read after write",
        [VKPI_WRITE_AFTER_WRITE] = "write after write",
        [VKPI_WRITE_AFTER_READ] = "write after read",
    };
    const vkpi_node *member = plan->members->items[placement->member];
    vkpi_task task = plan->tasks.items[placement->member];
    vkpi_text_print(out, "barrier: %s ", vkpi_node_title(placement->member, member).text);
    if (placement->level > task.start) {
        vkpi_text_print(out, "starts pass %u of %u\n", placement->level - task.start + 1,
                        task.levels);
    } else {
        const vkpi_node *blocker = plan->members->items[task.blocker];
        vkpi_text_print(out, "depends on %s: %s\n", vkpi_node_title(task.blocker, blocker).text,
                        hazards[vkpi_hazard_between(blocker, member)]);
    }
}

static const vkpi_kind_needs *needs_of(const vkpi_plan *plan, size_t dispatch) {
    return &vkpi_placement_in(plan, dispatch, 0)->stage.kind->head.needs;
}

static uint32_t workgroup_size_of(const vkpi_plan *plan, size_t dispatch) {
    return needs_of(plan, dispatch)->workgroup.size;
}

static void explain_gap(vkpi_text *out, const vkpi_plan *plan, size_t dispatch) {
    if (plan->commands.items[dispatch].waits)
        explain_barrier(out, plan, vkpi_placement_in(plan, dispatch, 0));
    else if (plan->separate)
        vkpi_text_add(out, "split: separate dispatches were asked for\n");
    else if (workgroup_size_of(plan, dispatch) != workgroup_size_of(plan, dispatch - 1))
        vkpi_text_print(out, "split: the workgroup size changes from %u to %u\n",
                        workgroup_size_of(plan, dispatch - 1), workgroup_size_of(plan, dispatch));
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

static void explain_dispatch(vkpi_text *out, vkpi_plan *plan, size_t dispatch) {
    vkpi_push *push = &plan->commands.items[dispatch].push;
    uint32_t stage_count = plan->dispatches.items[dispatch].stage_count;
    vkpi_text_print(out, "dispatch %zu: members %u, workgroups %u, workgroup size %u\n", dispatch,
                    stage_count, push->groups, workgroup_size_of(plan, dispatch));
    explain_tree(out, plan, push);
    for (uint32_t i = 0, first = 0; i < stage_count && i < LISTED_STAGES; i++) {
        const vkpi_placement *placement = vkpi_placement_in(plan, dispatch, i);
        const vkpi_node *member = plan->members->items[placement->member];
        uint32_t groups = placement->stage.groups;
        vkpi_text_print(out, "  workgroups %u to %u: %s, size %" PRIu64 "\n", first,
                        first + groups - 1, vkpi_node_title(placement->member, member).text,
                        member->length);
        first += groups;
    }
    if (stage_count > LISTED_STAGES)
        vkpi_text_print(out, "  and %u more members\n", stage_count - LISTED_STAGES);
}

vkp_result vkp_merger_explain(vkp_merger *merger, const char **text) {
    VKPI_TRY(start_report(merger, text));
    for (size_t i = 0; i < merger->plan.dispatches.count; i++) {
        if (i > 0)
            explain_gap(&merger->report, &merger->plan, i);
        explain_dispatch(&merger->report, &merger->plan, i);
    }
    if (merger->plan.dispatches.count == 0)
        vkpi_text_add(&merger->report, "no dispatch: there is nothing to do\n");
    return finish_report(merger, text);
}
