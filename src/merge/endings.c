/* Lets the workgroups that need a reduction's result fold its partials themselves.
 *
 * The reduction then ends as soon as its workgroups have stored their partials. In the next level,
 * each workgroup of a member that takes the result as a value first runs an ending, which stores
 * the result in a slot of its own. One more ending stores the real output. */
#include "lower/reduce_stage.h"
#include "merge/plan.h"

enum {
    MAX_PLACEMENTS = 8, /* a level with more has enough to do, and would be slow to search */
    MAX_ADMITTING = 256 /* placements of chains that are looked at */
};

/* A part of the plan's order. */
typedef struct level {
    uint32_t begin, end;
} level;

typedef struct reduction {
    uint32_t placement;
    vkpi_step folds[VKPI_MAX_STEPS];
    uint32_t fold_count;
} reduction;

static vkpi_placement *placement_at(const vkpi_plan *plan, uint32_t place) {
    return &plan->placements.items[plan->order.items[place]];
}

static bool is_free(const vkpi_plan *plan, const vkpi_placement *placement) {
    return placement->program == plan->repertoire.home && !placement->is_step &&
           !placement->is_head;
}

/* An ending runs a level late, so it must need nothing but the partials. */
static bool needs_only_partials(const vkpi_node *node) {
    return node->op.op != VKP_OP_DEFAULT && !vkpi_code_text(node->code, VKPI_FINISH) &&
           !vkpi_is_given(vkpi_port_of(node, VKPI_COUNT)) &&
           !vkpi_is_given(vkpi_port_of(node, VKPI_INIT)) &&
           !vkpi_is_given(vkpi_port_of(node, VKPI_POSITIONS));
}

static bool find_folds(const vkpi_plan *plan, reduction *r) {
    const vkpi_placement *placement = &plan->placements.items[r->placement];
    vkpi_pass fused = vkpi_fused_with(plan, placement->member);
    for (uint32_t i = 0; i < fused.count; i++) {
        vkpi_step step = vkpi_step_of(plan, fused.members[i]);
        if (step.traits.role == VKPI_FOLDS && !needs_only_partials(step.node))
            return false;
        if (step.traits.role == VKPI_FOLDS)
            r->folds[r->fold_count++] = step;
    }
    return r->fold_count > 0 && placement->program == plan->repertoire.home;
}

typedef enum use {
    NOT_USED,
    USED_AS_VALUE,
    USED_OTHERWISE
} use;

static use use_by_node(const vkpi_port *output, const vkpi_node *node) {
    use most = NOT_USED;
    VKPI_FOR_PORTS(port, node) {
        if (!vkpi_ports_overlap(port, output))
            continue;
        if ((port->role != VKPI_NAMED_VALUE && port->role != VKPI_INIT) ||
            port->address != output->address || port->type != output->type)
            return USED_OTHERWISE;
        most = USED_AS_VALUE;
    }
    return most;
}

static use use_by(const vkpi_plan *plan, const reduction *r, const vkpi_placement *placement) {
    vkpi_pass fused = vkpi_fused_with(plan, placement->member);
    use most = NOT_USED;
    for (uint32_t i = 0; i < fused.count * r->fold_count; i++) {
        use one = use_by_node(vkpi_port_of(r->folds[i % r->fold_count].node, VKPI_OUTPUT),
                              plan->members->items[fused.members[i / r->fold_count]]);
        most = one > most ? one : most;
    }
    return most;
}

static vkp_result lower_ending(vkpi_plan *plan, const reduction *r, vkpi_placement *ending) {
    const vkpi_placement *source = &plan->placements.items[r->placement];
    VKPI_TRY(vkpi_lower_ending(&plan->lowering, r->folds, r->fold_count, source->member,
                               source->stage.groups));
    *ending = (vkpi_placement){*plan->lowering.stages.items, source->member, source->level + 1,
                               .program = source->program, .is_ending = true};
    return VKP_OK;
}

/* The ending takes the place of whatever the reader's workgroups ran first. */
static vkp_result put_ending_before(vkpi_plan *plan, const reduction *r, uint32_t reader,
                                    uint32_t *first) {
    vkpi_placement ending;
    VKPI_TRY(lower_ending(plan, r, &ending));
    const vkpi_placement *placement = &plan->placements.items[reader];
    vkpi_allotment *allotment = &plan->allotments.items[placement->member];
    for (uint32_t i = 0; i < r->fold_count; i++) {
        const vkpi_port *output = vkpi_port_of(r->folds[i].node, VKPI_OUTPUT);
        uint32_t stride = vkp_type_size(output->type);
        uint64_t slots = vkpi_align(allotment->scratch_size, VKPI_SCRATCH_ALIGNMENT);
        allotment->scratch_size = slots + (uint64_t)stride * placement->stage.groups;
        vkpi_redirect(&plan->lowering, &ending.stage, output->address, placement->member, slots,
                      stride);
        vkpi_redirect(&plan->lowering, &placement->stage, output->address, placement->member, slots,
                      stride);
    }
    ending.stage.groups = placement->stage.groups;
    ending.next = *first + 1;
    plan->placements.items[*first].start = VKPI_AFTER_ANOTHER;
    *first = (uint32_t)plan->placements.count;
    return VKPI_PUSH(plan->members->host, plan->placements, ending);
}

/* firsts holds what the workgroups of each placement of the next level run first. */
static vkp_result end_reduction(vkpi_plan *plan, uint32_t placement, level next, uint32_t *firsts) {
    reduction r = {.placement = placement};
    const vkpi_placement *source = &plan->placements.items[placement];
    if (!find_folds(plan, &r))
        return VKP_OK;
    bool can_leave = is_free(plan, source) && source->stage.groups > 1 &&
                     source->stage.groups <= vkpi_most_partials(&plan->profile->policy);
    use uses[MAX_PLACEMENTS];
    use most = NOT_USED;
    for (uint32_t i = 0; i < next.end - next.begin; i++) {
        const vkpi_placement *reader = placement_at(plan, next.begin + i);
        uses[i] = use_by(plan, &r, reader);
        can_leave = can_leave && (uses[i] == NOT_USED ||
                                  (is_free(plan, reader) &&
                                   reader->stage.groups <= plan->profile->policy.ending_groups));
        most = uses[i] > most ? uses[i] : most;
    }
    if (most != USED_AS_VALUE)
        return VKP_OK;
    vkpi_placement ending;
    VKPI_TRY(lower_ending(plan, &r, &ending));
    if (!vkpi_admit_kind(&plan->repertoire, ending.stage.kind, false) || !can_leave)
        return VKP_OK;
    plan->placements.items[placement].leaves_partials = plan->has_endings = true;
    for (uint32_t i = 0; i < next.end - next.begin; i++) {
        if (uses[i] == USED_AS_VALUE)
            VKPI_TRY(put_ending_before(plan, &r, plan->order.items[next.begin + i], &firsts[i]));
    }
    return VKPI_PUSH(plan->members->host, plan->placements, ending);
}

/* A chain needs no endings. But they must be in the shader if its members are to grow. */
static vkp_result admit_for_chain(vkpi_plan *plan, uint32_t placement) {
    reduction r = {.placement = placement};
    uint32_t next = plan->placements.items[placement].next;
    if (next == 0 || !find_folds(plan, &r))
        return VKP_OK;
    for (uint32_t looks = 0; next != 0 && looks < MAX_PLACEMENTS; looks++) {
        if (use_by(plan, &r, &plan->placements.items[next - 1]) == USED_AS_VALUE) {
            vkpi_placement ending;
            VKPI_TRY(lower_ending(plan, &r, &ending));
            vkpi_admit_kind(&plan->repertoire, ending.stage.kind, false);
            break;
        }
        next = plan->placements.items[next - 1].next;
    }
    return VKP_OK;
}

/* It goes backwards, so that an ending copies its folds' arguments before those are redirected. */
vkp_result vkpi_plan_endings(vkpi_plan *plan) {
    if (!vkpi_may_fuse(&plan->repertoire) || plan->profile->policy.ending_groups == 0 ||
        vkpi_isolates(&plan->lowering))
        return VKP_OK;
    for (uint32_t i = 0;
         !plan->repertoire.is_closed && i < vkpi_min(plan->order.count, MAX_ADMITTING); i++)
        VKPI_TRY(admit_for_chain(plan, plan->order.items[i]));
    level here = {(uint32_t)plan->order.count, (uint32_t)plan->order.count};
    while (here.begin > 0) {
        level next = here;
        for (here.end = here.begin--; here.begin > 0 && placement_at(plan, here.begin - 1)->level ==
                                                            placement_at(plan, here.begin)->level;)
            here.begin--;
        if (here.end - here.begin > MAX_PLACEMENTS || next.end - next.begin > MAX_PLACEMENTS)
            continue;
        uint32_t firsts[MAX_PLACEMENTS];
        memcpy(firsts, plan->order.items + next.begin, (next.end - next.begin) * sizeof *firsts);
        for (uint32_t place = here.begin; place < here.end; place++)
            VKPI_TRY(end_reduction(plan, plan->order.items[place], next, firsts));
    }
    return plan->has_endings ? vkpi_plan_order(plan) : VKP_OK;
}
