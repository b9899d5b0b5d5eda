#include "merge/plan.h"

#include "base/numbers.h"

#include <stdlib.h>

/* The order depends only on the kinds' text, so equal sets of kinds give equal shaders. */
static int compare_kinds(const void *a, const void *b) {
    const vkpi_kind *x = *(const vkpi_kind *const *)a;
    const vkpi_kind *y = *(const vkpi_kind *const *)b;
    if (vkpi_program_key(&x->needs) != vkpi_program_key(&y->needs))
        return vkpi_program_key(&x->needs) < vkpi_program_key(&y->needs) ? -1 : 1;
    return vkpi_hash_compare(x->text_hash, y->text_hash);
}

static void form_programs(vkpi_plan *plan) {
    uint32_t count = plan->members->kind_count;
    memcpy((void *)plan->kinds, (const void *)plan->members->kinds,
           count * sizeof(const vkpi_kind *));
    qsort((void *)plan->kinds, count, sizeof(const vkpi_kind *), compare_kinds);
    plan->program_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || plan->separate ||
            vkpi_program_key(&plan->kinds[i]->needs) !=
                vkpi_program_key(&plan->kinds[i - 1]->needs))
            plan->programs[plan->program_count++] = (vkpi_program){i, 0};
        plan->programs[plan->program_count - 1].kind_count++;
    }
}

static void assign_program(const vkpi_plan *plan, const vkpi_kind *kind,
                           vkpi_placement *placement) {
    uint32_t i = 0;
    while (plan->kinds[i] != kind)
        i++;
    while (i >= plan->programs[placement->program].first_kind +
                    plan->programs[placement->program].kind_count)
        placement->program++;
    placement->kind = (uint16_t)(i - plan->programs[placement->program].first_kind);
}

static vkp_result place_member(vkpi_plan *plan, uint32_t index) {
    const vkpi_member *member = plan->members->list.items[index];
    VKPI_TRY(VKPI_RESERVE(plan->members->host, plan->placements,
                          plan->placements.count + member->running_stages));
    plan->berths.items[index] =
        (vkpi_berth){plan->scratch_size, member->scratch_size, (uint32_t)plan->placements.count};
    VKPI_REQUIRE(!__builtin_add_overflow(plan->scratch_size,
                                         vkpi_align(member->scratch_size, VKPI_SCRATCH_ALIGNMENT),
                                         &plan->scratch_size),
                 VKP_ERROR_LIMIT, "the members' scratch passes 2^64 bytes");
    plan->fault_blocks = vkpi_max32(plan->fault_blocks, vkpi_fault_blocks(member));
    plan->may_fault = plan->may_fault || member->fault_positions != 0;
    uint32_t level = plan->starts.items[index].level;
    for (uint32_t stage = 0; stage < member->stage_count; stage++) {
        if (member->stages[stage].groups == 0)
            continue;
        vkpi_placement placement = {.member = index,
                                    .stage = stage,
                                    .level = level++,
                                    .counter_words = member->stages[stage].counter_words,
                                    .groups = member->stages[stage].groups,
                                    .arguments_size = member->stages[stage].arguments_size};
        assign_program(plan, member->stages[stage].kind, &placement);
        plan->placements.items[plan->placements.count++] = placement;
    }
    return VKP_OK;
}

static uint32_t key_of(const vkpi_plan *plan, uint32_t index, bool by_level) {
    const vkpi_placement *placement = &plan->placements.items[index];
    return by_level ? placement->level : placement->program;
}

/* A stable counting sort of placement indices. next has room for keys + 1 words. */
static void sort_by(const vkpi_plan *plan, bool by_level, const uint32_t *from, uint32_t *to,
                    uint32_t *next, size_t keys) {
    memset(next, 0, (keys + 1) * sizeof *next);
    for (uint32_t i = 0; i < plan->placements.count; i++)
        next[key_of(plan, i, by_level) + 1]++;
    for (size_t key = 1; key < keys; key++)
        next[key] += next[key - 1];
    for (uint32_t i = 0; i < plan->placements.count; i++)
        to[next[key_of(plan, from[i], by_level)]++] = from[i];
}

/* By level, then by program, then in the members' order. */
static vkp_result sort_placements(vkpi_plan *plan) {
    size_t count = plan->placements.count;
    size_t keys = plan->program_count;
    for (size_t i = 0; i < count; i++)
        keys = vkpi_max(keys, plan->placements.items[i].level + 1);
    VKPI_TRY(VKPI_RESERVE(plan->members->host, plan->order, 2 * count + keys + 1));
    uint32_t *order = plan->order.items;
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    sort_by(plan, false, order, order + count, order + 2 * count, keys);
    sort_by(plan, true, order + count, order, order + 2 * count, keys);
    return VKP_OK;
}

static vkp_result form_dispatches(vkpi_plan *plan) {
    const vkpi_placement *previous = NULL;
    size_t count = 0;
    for (uint32_t i = 0; i < plan->placements.count; i++) {
        vkpi_placement *placement = &plan->placements.items[plan->order.items[i]];
        uint32_t groups = placement->groups;
        bool waits = previous && previous->level != placement->level;
        if (!previous || waits || plan->separate || previous->program != placement->program ||
            groups > VKPI_MAX_GROUPS - plan->commands.items[count - 1].push.groups) {
            VKPI_TRY(VKPI_RESERVE(plan->members->host, plan->dispatches, count + 1));
            VKPI_TRY(VKPI_RESERVE(plan->members->host, plan->commands, count + 1));
            plan->dispatches.items[count] = (vkpi_dispatch){i, 0};
            plan->commands.items[count++] = (vkpi_command){.waits = waits};
        }
        placement->dispatch = (uint32_t)count - 1;
        placement->position = plan->dispatches.items[count - 1].stage_count++;
        plan->commands.items[count - 1].push.groups += groups;
        previous = placement;
    }
    plan->dispatches.count = plan->commands.count = count;
    return VKP_OK;
}

vkp_result vkpi_plan_make(vkpi_plan *plan) {
    const vkpi_members *members = plan->members;
    plan->edition++;
    plan->patches.count = plan->placements.count = 0;
    plan->hazard_searches_left = VKPI_HAZARD_SEARCHES_PER_BUILD;
    plan->scratch_size = 0;
    plan->fault_blocks = 1;
    plan->may_fault = plan->profile->loops_are_capped;
    form_programs(plan);
    VKPI_TRY(VKPI_RESERVE(members->host, plan->starts, members->list.count));
    VKPI_TRY(VKPI_RESERVE(members->host, plan->berths, members->list.count));
    VKPI_TRY(vkpi_schedule(members, plan->starts.items));
    for (uint32_t i = 0; i < members->list.count; i++)
        VKPI_TRY(place_member(plan, i));
    VKPI_TRY(sort_placements(plan));
    VKPI_TRY(form_dispatches(plan));
    return vkpi_plan_write_table(plan);
}

void vkpi_plan_destroy(vkpi_plan *plan) {
    void *arrays[] = {plan->starts.items, plan->berths.items,     plan->placements.items,
                      plan->order.items,  plan->dispatches.items, plan->commands.items,
                      plan->patches.items};
    for (size_t i = 0; i < VKPI_LENGTH(arrays); i++)
        vkpi_free(plan->members->host, arrays[i]);
    vkpi_text_free(&plan->table);
}
