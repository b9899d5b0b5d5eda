#include "merge/plan.h"

#include <stdlib.h>

size_t vkpi_find_kind(const vkpi_plan *plan, const vkpi_kind *kind) {
    size_t i = 0;
    while (i < plan->kinds.count && plan->kinds.items[i] != kind)
        i++;
    return i;
}

static vkp_result lower_member(vkpi_plan *plan, uint32_t index) {
    const vkpi_host *host = plan->members->host;
    const vkpi_node *node = plan->members->items[index];
    const vkpi_lowering *l = &plan->lowering;
    size_t first = plan->placements.count;
    VKPI_TRY(vkpi_lower(&plan->lowering, node));
    for (const vkpi_stage *stage = l->stages.items; stage < l->stages.items + l->stages.count;
         stage++) {
        if (vkpi_find_kind(plan, stage->kind) == plan->kinds.count)
            VKPI_TRY(VKPI_PUSH(host, plan->kinds, stage->kind));
        if (stage->groups > 0)
            VKPI_TRY(VKPI_PUSH(host, plan->placements,
                               ((vkpi_placement){.stage = *stage, .member = index})));
    }
    uint64_t scratch_size = vkpi_align(l->scratch_size, VKPI_SCRATCH_ALIGNMENT);
    VKPI_REQUIRE(scratch_size <= UINT64_MAX - plan->scratch_size, VKP_ERROR_LIMIT,
                 "the members' scratch passes 2^64 bytes");
    plan->tasks.items[index] = (vkpi_task){.levels = (uint32_t)(plan->placements.count - first)};
    plan->allotments.items[index] =
        (vkpi_allotment){plan->scratch_size, scratch_size, (uint32_t)first};
    plan->scratch_size += scratch_size;
    plan->fault_blocks = vkpi_max32(plan->fault_blocks, vkpi_fault_blocks(node));
    plan->may_fault = plan->may_fault || node->fault_positions != 0;
    return VKP_OK;
}

static vkp_result lower_members(vkpi_plan *plan) {
    const vkpi_node_list *members = plan->members;
    VKPI_TRY(VKPI_RESERVE(members->host, plan->tasks, members->count));
    VKPI_TRY(VKPI_RESERVE(members->host, plan->allotments, members->count));
    VKPI_TRY(VKPI_RESERVE(members->host, plan->placements, members->count));
    vkpi_text_clear(&plan->lowering.arguments);
    for (uint32_t i = 0; i < members->count; i++) {
        vkp_result result = lower_member(plan, i);
        if (result != VKP_OK) {
            vkpi_prefix_error("%s: ", vkpi_node_title(i, members->items[i]).text);
            return result;
        }
    }
    return VKP_OK;
}

static vkp_result schedule_members(vkpi_plan *plan) {
    const vkpi_node_list *members = plan->members;
    VKPI_ARRAY(vkpi_access) accesses = {0};
    size_t ports = 0;
    for (uint32_t i = 0; i < members->count; i++)
        ports += members->items[i]->port_count;
    VKPI_TRY(VKPI_RESERVE(members->host, accesses, ports));
    for (uint32_t i = 0; i < members->count; i++) {
        VKPI_FOR_PORTS(port, members->items[i]) {
            if (port->count > 0 && plan->tasks.items[i].levels > 0)
                accesses.items[accesses.count++] =
                    (vkpi_access){vkpi_port_footprint(port), i, port->writes};
        }
    }
    vkp_result result =
        vkpi_schedule(members->host, accesses.items, accesses.count, plan->tasks.items);
    vkpi_free(members->host, accesses.items);
    return result;
}

/* The order depends only on the kinds themselves, so equal sets of kinds give equal shaders. */
static int compare_kinds(const void *a, const void *b) {
    const vkpi_kind *x = *(const vkpi_kind *const *)a;
    const vkpi_kind *y = *(const vkpi_kind *const *)b;
    if (vkpi_program_key(&x->head.needs) != vkpi_program_key(&y->head.needs))
        return vkpi_program_key(&x->head.needs) < vkpi_program_key(&y->head.needs) ? -1 : 1;
    return vkpi_hash_compare(x->hash, y->hash);
}

static vkp_result form_programs(vkpi_plan *plan) {
    const vkpi_kind **kinds = plan->kinds.items;
    uint32_t most = plan->separate ? 1 : plan->profile->policy.kinds_in_a_program;
    if (plan->kinds.count > 0)
        qsort((void *)kinds, plan->kinds.count, sizeof(const vkpi_kind *), compare_kinds);
    for (size_t i = 0; i < plan->kinds.count; i++) {
        if (i == 0 || plan->programs.items[plan->programs.count - 1].kind_count == most ||
            vkpi_program_key(&kinds[i]->head.needs) != vkpi_program_key(&kinds[i - 1]->head.needs))
            VKPI_TRY(
                VKPI_PUSH(plan->members->host, plan->programs, ((vkpi_program){&kinds[i], 0})));
        plan->programs.items[plan->programs.count - 1].kind_count++;
    }
    return VKP_OK;
}

static void assign_levels_and_programs(vkpi_plan *plan) {
    for (uint32_t i = 0; i < plan->placements.count; i++) {
        vkpi_placement *placement = &plan->placements.items[i];
        uint32_t pass = i - plan->allotments.items[placement->member].first_placement;
        size_t kind = vkpi_find_kind(plan, placement->stage.kind);
        placement->level = plan->tasks.items[placement->member].start + pass;
        while (kind >= plan->programs.items[placement->program].kind_count)
            kind -= plan->programs.items[placement->program++].kind_count;
        placement->kind = (uint16_t)kind;
    }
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
    size_t keys = plan->programs.count;
    for (size_t i = 0; i < count; i++)
        keys = (size_t)vkpi_max(keys, plan->placements.items[i].level + 1);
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
        uint32_t groups = placement->stage.groups;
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
    plan->edition++;
    plan->kinds.count = plan->programs.count = plan->patches.count = plan->placements.count = 0;
    plan->hazard_searches_left = VKPI_HAZARD_SEARCHES_PER_BUILD;
    plan->scratch_size = 0;
    plan->fault_blocks = 1;
    plan->may_fault = vkpi_has_quirk(plan->profile, VKPI_CAPS_LOOPS);
    VKPI_TRY(lower_members(plan));
    VKPI_TRY(schedule_members(plan));
    VKPI_TRY(form_programs(plan));
    assign_levels_and_programs(plan);
    VKPI_TRY(sort_placements(plan));
    VKPI_TRY(form_dispatches(plan));
    return vkpi_plan_write_table(plan);
}

void vkpi_plan_destroy(vkpi_plan *plan) {
    void *arrays[] = {(void *)plan->kinds.items, plan->programs.items,   plan->tasks.items,
                      plan->allotments.items,    plan->placements.items, plan->order.items,
                      plan->dispatches.items,    plan->commands.items,   plan->patches.items};
    for (size_t i = 0; i < VKPI_LENGTH(arrays); i++)
        vkpi_free(plan->members->host, arrays[i]);
    vkpi_lowering_destroy(&plan->lowering);
    vkpi_text_free(&plan->table);
}
