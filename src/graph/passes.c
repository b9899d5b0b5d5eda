#include "graph/passes.h"

#include "base/numbers.h"

enum {
    MAX_LOADS = 8,
    MAX_LOADS_OF_A_LEADER = 3, /* a thread of a scan holds 32 elements of each */
    MAX_STATE_WORDS = 16,
    LONG_INPUT = 1 << 18,
    FEW_MEMBERS = 256,
    /* Members that are looked past. Each member adds a few, so the search grows in step with them.
     */
    FIRST_BUDGET = 1 << 16,
    BUDGET_OF_A_MEMBER = 8
};

static bool has_same_length(const vkpi_node *a, const vkpi_node *b) {
    return a->length == b->length &&
           vkpi_same_elements(vkpi_port_of(a, VKPI_COUNT), vkpi_port_of(b, VKPI_COUNT));
}

/* With a leader, a member may run twice, so none may write what it or an earlier one touches. */
static vkpi_obstacle obstacle_between(const vkpi_node *earlier, const vkpi_node *later,
                                      bool has_leader) {
    VKPI_FOR_PORTS(a, earlier) {
        VKPI_FOR_PORTS(b, later) {
            if (!(a->writes || b->writes) || !vkpi_ports_overlap(a, b))
                continue;
            if (!a->by_element || !b->by_element || !vkpi_same_elements(a, b))
                return VKPI_OTHER_ELEMENTS;
            if (has_leader && b->writes)
                return VKPI_COMPUTED_TWICE;
        }
    }
    return VKPI_NO_OBSTACLE;
}

static bool changes_its_input(const vkpi_node *node) {
    VKPI_FOR_PORTS(port, node) {
        if (port->writes && vkpi_takes_element(port))
            return true;
    }
    return node->in_place;
}

static vkpi_obstacle obstacle_of_roles(const vkpi_passes *passes, const vkpi_node *const *nodes,
                                       const uint32_t *indices, uint32_t count, bool has_leader) {
    const vkpi_pass_traits *first_fold = NULL;
    bool commutes = false;
    uint32_t state_words = 0;
    for (uint32_t i = 0; i < count; i++) {
        const vkpi_pass_traits *traits = &passes->members.items[indices[i]].traits;
        if (traits->role == VKPI_RUNS_ALONE)
            return VKPI_NOT_FUSABLE;
        if (!has_same_length(nodes[i], nodes[0]))
            return VKPI_OTHER_LENGTH;
        if ((traits->role == VKPI_LEADS && i + 1 < count) ||
            (traits->role == VKPI_FOLDS && has_leader))
            return VKPI_PASS_HAS_ENDED;
        if (has_leader && changes_its_input(nodes[i]))
            return VKPI_COMPUTED_TWICE;
        if (traits->role != VKPI_FOLDS)
            continue;
        if (first_fold && (traits->pack != first_fold->pack || nodes[i]->op.commutes != commutes ||
                           traits->largest_batch != first_fold->largest_batch))
            return VKPI_OTHER_SHAPE;
        first_fold = traits;
        commutes = nodes[i]->op.commutes;
        state_words += traits->state_words;
    }
    return state_words > MAX_STATE_WORDS ? VKPI_PASS_IS_FULL : VKPI_NO_OBSTACLE;
}

vkpi_obstacle vkpi_obstacle_among(const vkpi_passes *passes, const vkpi_node_list *members,
                                  const uint32_t *indices, uint32_t count) {
    const vkpi_node *nodes[VKPI_MAX_STEPS];
    if (count > VKPI_MAX_STEPS)
        return VKPI_PASS_IS_FULL;
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = members->items[indices[i]];
    bool has_leader = passes->members.items[indices[count - 1]].traits.role == VKPI_LEADS;
    vkpi_obstacle obstacle = obstacle_of_roles(passes, nodes, indices, count, has_leader);
    for (uint32_t later = 1; later < count; later++) {
        for (uint32_t earlier = 0; earlier < later && obstacle == VKPI_NO_OBSTACLE; earlier++)
            obstacle = obstacle_between(nodes[earlier], nodes[later], has_leader);
    }
    vkpi_wiring wiring;
    if (obstacle == VKPI_NO_OBSTACLE &&
        (!vkpi_wire(&wiring, nodes, count) ||
         wiring.loads > (has_leader ? MAX_LOADS_OF_A_LEADER : MAX_LOADS)))
        return VKPI_PASS_IS_FULL;
    return obstacle;
}

bool vkpi_gain_by_fusion(const vkpi_node *a, const vkpi_node *b) {
    return a->length >= LONG_INPUT || vkpi_hazard_between(a, b) != VKPI_NO_HAZARD;
}

/* The latest member that walked a view which starts at an address. */
typedef struct walker {
    uint32_t member; /* 1 + its index, or 0 in a free slot */
    uint32_t check;  /* some more bits of the address's hash */
} walker;

typedef struct finder {
    vkpi_passes *passes;
    const vkpi_node_list *members;
    walker *walkers; /* a hash table */
    uint32_t slot_bits;
    uint64_t budget;
} finder;

/* Two addresses may be taken for one, which only suggests a pass that is then refused. */
static walker *walker_of(const finder *f, uint64_t address) {
    uint64_t hash = address * UINT64_C(0x9E3779B97F4A7C15);
    uint32_t check = (uint32_t)(hash >> 8);
    for (size_t slot = (size_t)(hash >> (64 - f->slot_bits));; slot++) {
        walker *found = &f->walkers[slot & (((size_t)1 << f->slot_bits) - 1)];
        if (found->member == 0 || found->check == check) {
            found->check = check;
            return found;
        }
    }
}

static vkpi_pass group_of(const finder *f, uint32_t member) {
    const vkpi_pass *pass = vkpi_pass_of(f->passes, member);
    return pass ? *pass : vkpi_members_at(f->passes, member);
}

/* Whether the group depends on nothing that runs between two places, and nothing there on it. */
static bool can_cross(finder *f, const vkpi_pass *group, uint32_t from, uint32_t to) {
    for (uint32_t place = from + 1; place < to; place++) {
        if (f->budget == 0)
            return false;
        f->budget--;
        vkpi_pass others = vkpi_members_at(f->passes, place);
        for (uint32_t i = 0; i < others.count * group->count; i++) {
            if (vkpi_hazard_between(f->members->items[others.members[i % others.count]],
                                    f->members->items[group->members[i / others.count]]) !=
                VKPI_NO_HAZARD)
                return false;
        }
    }
    return true;
}

static vkpi_obstacle plan_union(finder *f, const vkpi_pass *first, const vkpi_pass *second,
                                vkpi_pass *both) {
    *both = (vkpi_pass){.count = first->count + second->count};
    if (both->count > VKPI_MAX_STEPS)
        return VKPI_PASS_IS_FULL;
    for (uint32_t a = 0, b = 0; a + b < both->count;) {
        bool takes_first =
            b == second->count || (a < first->count && first->members[a] < second->members[b]);
        both->members[a + b] = takes_first ? first->members[a] : second->members[b];
        a += takes_first ? 1 : 0;
        b += takes_first ? 0 : 1;
    }
    vkpi_obstacle obstacle = vkpi_obstacle_among(f->passes, f->members, both->members, both->count);
    if (obstacle != VKPI_NO_OBSTACLE)
        return obstacle;
    bool rises = can_cross(f, second, first->place, second->place);
    both->place = rises ? first->place : second->place;
    return rises || can_cross(f, first, first->place, second->place) ? VKPI_NO_OBSTACLE
                                                                     : VKPI_MEMBER_BETWEEN;
}

static vkp_result try_to_join(finder *f, uint32_t member, uint32_t other) {
    vkpi_passes *passes = f->passes;
    vkpi_pass own = group_of(f, member);
    vkpi_pass theirs = group_of(f, other);
    vkpi_pass both;
    if (own.place == theirs.place)
        return VKP_OK;
    vkpi_obstacle obstacle = theirs.place < own.place ? plan_union(f, &theirs, &own, &both)
                                                      : plan_union(f, &own, &theirs, &both);
    vkpi_fusing *fusing = &passes->members.items[member];
    if (obstacle != VKPI_NO_OBSTACLE) {
        fusing->rival = fusing->obstacle != VKPI_NO_OBSTACLE ? fusing->rival : other;
        fusing->obstacle =
            fusing->obstacle != VKPI_NO_OBSTACLE ? fusing->obstacle : (uint8_t)obstacle;
        return VKP_OK;
    }
    if (fusing->pass != 0)
        vkpi_pass_of(passes, member)->count = 0;
    uint32_t pass = passes->members.items[other].pass;
    if (pass == 0) {
        VKPI_TRY(VKPI_PUSH(f->members->host, passes->list, both));
        pass = (uint32_t)passes->list.count;
    }
    passes->list.items[pass - 1] = both;
    for (uint32_t i = 0; i < both.count; i++)
        passes->members.items[both.members[i]].pass = pass;
    return VKP_OK;
}

/* The latest of the earlier members is tried first, since it has the fewest between. */
static vkp_result visit(finder *f, uint32_t member) {
    uint32_t others[VKP_MAX_KERNEL_VIEWS];
    uint32_t count = 0;
    VKPI_FOR_PORTS(port, f->members->items[member]) {
        walker *last = port->by_element ? walker_of(f, port->address) : NULL;
        if (last && last->member != 0) {
            uint32_t place = count++;
            for (; place > 0 && others[place - 1] < last->member - 1; place--)
                others[place] = others[place - 1];
            others[place] = last->member - 1;
        }
        if (last)
            last->member = member + 1;
    }
    f->budget += BUDGET_OF_A_MEMBER;
    for (uint32_t i = 0; i < count; i++) {
        /* A few members are fused even without a gain, since an update may make them long. */
        if ((i == 0 || others[i] != others[i - 1]) &&
            (f->members->count <= FEW_MEMBERS ||
             vkpi_gain_by_fusion(f->members->items[others[i]], f->members->items[member])))
            VKPI_TRY(try_to_join(f, member, others[i]));
    }
    return VKP_OK;
}

vkp_result vkpi_find_passes(vkpi_passes *passes, const vkpi_node_list *members) {
    size_t views = 0;
    for (uint32_t i = 0; i < members->count; i++) {
        VKPI_FOR_PORTS(port, members->items[i]) {
            views += port->by_element ? 1 : 0;
        }
    }
    finder f = {passes, members, NULL, vkpi_log2(views + views / 2) + 1, FIRST_BUDGET};
    f.walkers = vkpi_allocate(members->host, sizeof *f.walkers << f.slot_bits);
    vkp_result result = f.walkers ? VKP_OK : VKPI_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < members->count && result == VKP_OK; i++) {
        if (passes->members.items[i].traits.role != VKPI_RUNS_ALONE)
            result = visit(&f, i);
    }
    vkpi_free(members->host, f.walkers);
    return result;
}
