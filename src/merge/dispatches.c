/* Sorts the placements, and cuts them into dispatches. */
#include "graph/external.h"
#include "merge/plan.h"

static uint32_t key_of(const vkpi_plan *plan, uint32_t index, bool by_level) {
    const vkpi_placement *placement = &plan->placements.items[index];
    return by_level ? placement->level : 2U * placement->program + placement->start;
}

/* A stable counting sort of placement indices. next has room for keys + 1 words. */
static void sort_by(const vkpi_plan *plan, bool by_level, const uint32_t *from, uint32_t *to,
                    uint32_t *next, size_t keys) {
    memset(next, 0, (keys + 1) * sizeof *next);
    for (size_t i = 0; i < plan->order.count; i++)
        next[key_of(plan, from[i], by_level) + 1]++;
    for (size_t key = 1; key < keys; key++)
        next[key] += next[key - 1];
    for (size_t i = 0; i < plan->order.count; i++)
        to[next[key_of(plan, from[i], by_level)]++] = from[i];
}

/* By level, then by program, and within that the ones of the offset tree first. */
vkp_result vkpi_plan_order(vkpi_plan *plan) {
    size_t most = plan->placements.count;
    size_t keys = 2 * (plan->repertoire.programs.count + 1);
    for (size_t i = 0; i < most; i++)
        keys = (size_t)vkpi_max(keys, plan->placements.items[i].level + 1);
    VKPI_TRY(VKPI_RESERVE(plan->members->host, plan->order, 2 * most + keys + 1));
    uint32_t *order = plan->order.items;
    plan->order.count = 0;
    for (uint32_t i = 0; i < most; i++) {
        if (plan->placements.items[i].start != VKPI_NEVER)
            order[plan->order.count++] = i;
    }
    sort_by(plan, false, order, order + most, order + 2 * most, keys);
    sort_by(plan, true, order + most, order, order + 2 * most, keys);
    return VKP_OK;
}

static vkp_result begin_dispatch(vkpi_plan *plan, uint32_t first, bool waits) {
    VKPI_TRY(VKPI_PUSH(plan->members->host, plan->dispatches, ((vkpi_dispatch){first, 0, 0})));
    return VKPI_PUSH(plan->members->host, plan->commands, ((vkpi_command){.waits = waits}));
}

static void add_to_dispatch(vkpi_plan *plan, vkpi_placement *placement, uint32_t groups) {
    placement->dispatch = (uint32_t)plan->dispatches.count - 1;
    vkpi_dispatch *dispatch = &plan->dispatches.items[placement->dispatch];
    placement->position = dispatch->record_count++;
    dispatch->stage_count += groups > 0 ? 1 : 0;
    plan->commands.items[placement->dispatch].push.groups += groups;
    /* Steps and endings are short, and their time is left out. */
    if (!placement->is_step && !placement->is_ending)
        vkpi_add_time(&plan->commands.items[placement->dispatch], placement->stage.microseconds,
                      placement->stage.milliseconds, placement->stage.groups);
    uint32_t number = 0;
    vkpi_external external = {0};
    if (placement->stage.kind)
        vkpi_locate_kind(&plan->repertoire, placement->stage.kind, &number);
    else
        VKPI_READ_SETTINGS(plan->members->items[placement->member], external);
    placement->kind = (uint8_t)number;
    plan->external_stages |= external.stages;
}

/* The application's commands count as a dispatch of their own here. */
vkp_result vkpi_plan_dispatches(vkpi_plan *plan) {
    const vkpi_placement *previous = NULL;
    plan->dispatches.count = plan->commands.count = 0;
    plan->external_stages = 0;
    for (uint32_t i = 0; i < plan->order.count; i++) {
        vkpi_placement *placement = &plan->placements.items[plan->order.items[i]];
        uint32_t groups = placement->start == VKPI_BY_THE_TREE ? placement->stage.groups : 0;
        bool waits = previous && previous->level != placement->level;
        if (!previous || waits || plan->separate || previous->program != placement->program ||
            !placement->stage.kind ||
            groups > VKPI_MAX_GROUPS - plan->commands.items[plan->commands.count - 1].push.groups)
            VKPI_TRY(begin_dispatch(plan, i, waits));
        add_to_dispatch(plan, placement, groups);
        previous = placement;
    }
    return VKP_OK;
}
