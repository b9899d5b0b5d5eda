#include "engine/demands.h"

#include "base/pool.h"
#include "engine/faults.h"

void demands_add(struct plan *plan, struct demand demand) {
    demand.step = plan->step;
    demand.member = plan_member_count(plan);
    struct demand *added = memcpy(pool_allocate(sizeof demand), &demand, sizeof demand);
    *(plan->demands ? &plan->last_demand->next : &plan->demands) = added;
    plan->last_demand = added;
}

bool demands_add_on_neighbours(struct plan *plan, struct demand demand, const char *is_bad,
                               const char *name) {
    const struct array *subject = demand.subject;
    struct array *first = NULL;
    if (subject->layout.count < 2)
        return true;
    if (!plan_create_count(plan, VKP_U32, &first))
        return false;
    uint64_t pairs = subject->layout.count - 1;
    vkp_value length = subject->row_count ? vkp_value_from(array_count_view(subject))
                                          : vkp_u32((uint32_t)subject->layout.count);
    vkp_reduce_desc find = {
        .input = vkp_view_slice(array_view(subject), 0, pairs),
        .op = VKP_OP_MIN,
        .output = array_view(first),
        .fusion = {.map = pool_format("i + 1 < live && (%s) ? uint(i) : ~0u", is_bad),
                   .operands = {{"y", vkp_view_slice(array_view(subject), 1, pairs)}},
                   .values = {{"live", length},
                              {"parameter", vkp_u32((uint32_t)demand.parameter)}}},
        .count = array_count_view(subject),
        .name = name};
    if (!succeeded(vkp_merger_add_reduce(plan->merger, &find)))
        return false;
    demand.evidence = first;
    demands_add(plan, demand);
    return true;
}

bool demands_check(struct plan *plan, uint32_t member) {
    for (; plan->demands && plan->demands->member <= member; plan->demands = plan->demands->next) {
        if (!plan->demands->judge(plan, plan->demands)) {
            faults_label(plan->demands->step->label);
            return false;
        }
    }
    return true;
}
