/* Describes the plan to the scheduler, and gives each placement its level and its place in a chain.
 */
#include "merge/plan.h"

enum {
    WORK_OF_A_STEP = 512, /* whatever its size */
    MOST_WORK = 1 << 26
};

typedef struct sequence {
    VKPI_ARRAY(vkpi_access) accesses;
    VKPI_ARRAY(uint32_t) tasks; /* in the order in which they run */
} sequence;

bool vkpi_is_result(const vkpi_plan *plan, uint32_t member, const vkpi_port *port) {
    bool is_folded = plan->passes.members.items[member].traits.role == VKPI_FOLDS && port->writes;
    return (is_folded || port->role == VKPI_TOTAL) &&
           (port->address | vkp_type_size(port->type)) % 4 == 0;
}

/* About the words that the member moves. It errs on the high side. */
static uint64_t words_of(const vkpi_node *node) {
    uint32_t widest = 4;
    VKPI_FOR_PORTS(port, node) {
        widest = vkpi_max32(widest, vkp_type_size(port->type));
    }
    return vkpi_min(node->length + vkpi_port_of(node, VKPI_OUTPUT)->count, MOST_WORK) *
           (widest / 4);
}

static void choose_link(vkpi_plan *plan, uint32_t index, const vkpi_stage *stage) {
    const vkpi_policy *policy = &plan->profile->policy;
    vkpi_task *task = &plan->tasks.items[index];
    vkpi_pass fused = vkpi_fused_with(plan, index);
    bool has_loops = false;
    uint64_t words = 0;
    for (uint32_t i = 0; i < fused.count; i++) {
        const vkpi_node *node = plan->members->items[fused.members[i]];
        has_loops = has_loops || (node->code && node->code->has_loops);
        words += words_of(node);
    }
    bool is_light = stage->is_light && !has_loops;
    if (has_loops && policy->looping_steps != 0)
        return;
    if (stage->groups == 1 || (is_light && stage->groups <= policy->chain_groups)) {
        task->link = is_light ? VKPI_LIGHT_STEP : VKPI_HEAVY_STEP;
        task->work =
            (uint32_t)vkpi_min(WORK_OF_A_STEP + (is_light ? words / 4 : 3 * words), MOST_WORK);
    } else if (stage->has_result) {
        task->link = VKPI_HEAD;
    }
}

static void add_task(vkpi_plan *plan, sequence *s, uint32_t index) {
    vkpi_task *task = &plan->tasks.items[index];
    vkpi_placement *placement = vkpi_first_placement(plan, index);
    for (uint32_t level = 0, number; level < task->levels; level++)
        placement[level].program =
            (uint16_t)(placement->stage.kind
                           ? vkpi_locate_kind(&plan->repertoire, placement[level].stage.kind,
                                              &number)
                           : plan->repertoire.programs.count);
    task->program = placement->program;
    if (task->levels == 1 && placement->stage.kind &&
        vkpi_may_chain(&plan->repertoire, task->program))
        choose_link(plan, index, &placement->stage);
    s->tasks.items[s->tasks.count++] = index;
}

static void add_member(vkpi_plan *plan, sequence *s, uint32_t member) {
    uint32_t task = vkpi_task_of(plan, member);
    if (plan->tasks.items[task].levels == 0)
        return;
    if (task == member)
        add_task(plan, s, task);
    VKPI_FOR_PORTS(port, plan->members->items[member]) {
        if (port->count > 0)
            s->accesses.items[s->accesses.count++] = (vkpi_access){
                vkpi_port_footprint(port), task, port->writes, vkpi_is_result(plan, member, port)};
    }
}

/* Goes backwards, so that each step finds the one after it, and then the heads find the first. */
static vkp_result link_chains(vkpi_plan *plan, const sequence *s) {
    uint32_t *first_step =
        vkpi_allocate(plan->members->host, plan->members->count * sizeof *first_step);
    if (!first_step)
        return VKPI_OUT_OF_MEMORY;
    for (int heads = 0; heads < 2; heads++) {
        for (size_t i = s->tasks.count; i-- > 0;) {
            const vkpi_task *task = &plan->tasks.items[s->tasks.items[i]];
            if (!task->is_chained || (task->link == VKPI_HEAD) != heads)
                continue;
            vkpi_placement *placement = vkpi_first_placement(plan, s->tasks.items[i]);
            placement->is_head = heads;
            placement->is_step = !heads;
            placement->next = first_step[task->chain];
            if (placement->next != 0)
                plan->placements.items[placement->next - 1].start = VKPI_AFTER_ANOTHER;
            if (!heads) {
                placement->stage.groups = 1;
                first_step[task->chain] = (uint32_t)(placement - plan->placements.items) + 1;
            }
        }
    }
    vkpi_free(plan->members->host, first_step);
    return VKP_OK;
}

/* At other sizes, a task that waits for another in its program may form a chain with it. */
static void admit_chains(vkpi_plan *plan, const vkpi_task *task) {
    const vkpi_task *blocker = &plan->tasks.items[task->blocker];
    bool could_chain = task->start > 0 && task->levels == 1 && blocker->levels == 1 &&
                       task->program == blocker->program &&
                       task->program < plan->repertoire.programs.count &&
                       vkpi_may_chain(&plan->repertoire, task->program);
    if (task->is_chained || could_chain)
        vkpi_admit_chains(&plan->repertoire, task->program, task->is_chained);
}

static vkp_result schedule(vkpi_plan *plan, sequence *s) {
    const vkpi_node_list *members = plan->members;
    size_t ports = 0;
    for (uint32_t i = 0; i < members->count; i++)
        ports += members->items[i]->port_count;
    VKPI_TRY(VKPI_RESERVE(members->host, s->accesses, ports));
    VKPI_TRY(VKPI_RESERVE(members->host, s->tasks, members->count));
    for (uint32_t place = 0; place < members->count; place++) {
        vkpi_pass here = vkpi_members_at(&plan->passes, place);
        for (uint32_t i = 0; i < here.count; i++)
            add_member(plan, s, here.members[i]);
    }
    VKPI_TRY(vkpi_schedule(members->host,
                           &(vkpi_workload){s->accesses.items, s->accesses.count, plan->tasks.items,
                                            members->count, plan->profile->policy.chain_work}));
    bool has_chains = false;
    for (size_t i = 0; i < s->tasks.count; i++) {
        const vkpi_task *task = &plan->tasks.items[s->tasks.items[i]];
        for (uint32_t level = 0; level < task->levels; level++)
            vkpi_first_placement(plan, s->tasks.items[i])[level].level = task->start + level;
        admit_chains(plan, task);
        has_chains = has_chains || task->is_chained;
    }
    return has_chains ? link_chains(plan, s) : VKP_OK;
}

vkp_result vkpi_plan_levels(vkpi_plan *plan) {
    sequence s = {0};
    vkp_result result = schedule(plan, &s);
    vkpi_free(plan->members->host, s.accesses.items);
    vkpi_free(plan->members->host, s.tasks.items);
    return result;
}
