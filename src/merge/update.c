/* Replaces one member in a plan without making it anew. */
#include "base/numbers.h"
#include "merge/offset_tree.h"
#include "merge/plan.h"

/* Past this, copying the whole table is about as quick. */
enum {
    MAX_PATCHES = 1024
};

static bool fits_old_place(const vkpi_plan *plan, uint32_t index, const vkpi_member *old) {
    const vkpi_member *member = plan->members->list.items[index];
    const vkpi_berth *berth = &plan->berths.items[index];
    if (member->stage_count != old->stage_count || member->scratch_size > berth->scratch_size ||
        vkpi_fault_blocks(member) > plan->fault_blocks)
        return false;
    for (uint32_t i = 0, placed = berth->first_placement; i < member->stage_count; i++) {
        const vkpi_stage *stage = &member->stages[i];
        if (stage->kind != old->stages[i].kind ||
            (stage->groups == 0) != (old->stages[i].groups == 0))
            return false;
        if (stage->groups == 0)
            continue;
        const vkpi_placement *placement = &plan->placements.items[placed++];
        uint32_t other_groups =
            plan->commands.items[placement->dispatch].push.groups - old->stages[i].groups;
        if (stage->counter_words > placement->counter_words ||
            stage->groups > VKPI_MAX_GROUPS - other_groups)
            return false;
    }
    return true;
}

static bool has_same_accesses(const vkpi_member *a, const vkpi_member *b) {
    bool same = a->access_count == b->access_count;
    for (uint32_t i = 0; same && i < a->access_count; i++) {
        const vkpi_access *x = &vkpi_member_accesses(a)[i];
        const vkpi_access *y = &vkpi_member_accesses(b)[i];
        same = x->writes == y->writes &&
               memcmp(&x->footprint, &y->footprint, sizeof x->footprint) == 0;
    }
    return same;
}

static bool are_in_order(const vkpi_plan *plan, uint32_t earlier, uint32_t later) {
    return plan->starts.items[earlier].level + plan->members->list.items[earlier]->running_stages <=
           plan->starts.items[later].level;
}

static bool keeps_dependencies(vkpi_plan *plan, uint32_t index, const vkpi_member *old) {
    vkpi_member *const *members = plan->members->list.items;
    if (has_same_accesses(members[index], old))
        return true;
    if (plan->hazard_searches_left == 0)
        return false;
    plan->hazard_searches_left--;
    for (uint32_t i = 0; i < plan->members->list.count; i++) {
        bool depends =
            i != index && vkpi_hazard_between(members[i], members[index]) != VKPI_NO_HAZARD;
        bool depended = i != index && vkpi_hazard_between(members[i], old) != VKPI_NO_HAZARD;
        /* An old hazard proves no order: the schedule may have seen that it was not real. */
        if (depends != depended ||
            (depends && !are_in_order(plan, vkpi_min32(i, index), vkpi_max32(i, index))))
            return false;
    }
    return true;
}

static void note_patch(vkpi_plan *plan, uint32_t offset, uint32_t size) {
    if (plan->patches.count < MAX_PATCHES &&
        VKPI_RESERVE(plan->members->host, plan->patches, plan->patches.count + 1) == VKP_OK) {
        plan->patches.items[plan->patches.count++] = (vkpi_patch){offset, size};
    } else {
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
    /* What a stage leaves in its counters suits only as many workgroups. */
    note_patch(plan, placement->counters, placement->counter_words * (uint32_t)sizeof(uint32_t));
}

bool vkpi_plan_update(vkpi_plan *plan, uint32_t index, const vkpi_member *old) {
    if (!fits_old_place(plan, index, old) || !keeps_dependencies(plan, index, old))
        return false;
    const vkpi_member *member = plan->members->list.items[index];
    plan->may_fault = plan->may_fault || member->fault_positions != 0;
    for (uint32_t i = 0; i < member->running_stages; i++) {
        vkpi_placement *placement =
            &plan->placements.items[plan->berths.items[index].first_placement + i];
        note_patch(plan, vkpi_plan_write_record(plan, placement),
                   plan->commands.items[placement->dispatch].push.record_size);
        uint32_t added = member->stages[placement->stage].groups - placement->groups;
        placement->groups += added;
        if (added != 0)
            resize_stage(plan, placement, added);
    }
    return true;
}
