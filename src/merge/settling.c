/* Decides which additions a merger's programs get; see merge/repertoire.h. */
#include "merge/merger.h"

/* What a context last built for a set of kinds. It is guarded by its registry's mutex. */
typedef struct precedent {
    vkpi_hash kinds;
    vkpi_additions additions;
} precedent;

static vkpi_hash hash_of_kinds(const vkpi_repertoire *r) {
    return vkpi_hash_of((const void *)r->kinds.items, r->kinds.count * sizeof(const vkpi_kind *));
}

static bool find_precedent(vkp_merger *merger, vkpi_additions *additions) {
    vkpi_registry *precedents = &merger->context->precedents;
    const precedent *found =
        vkpi_registry_find(precedents, hash_of_kinds(&merger->plan.repertoire));
    vkpi_lock(&precedents->mutex);
    *additions = found ? found->additions : (vkpi_additions){0};
    vkpi_unlock(&precedents->mutex);
    return found != NULL;
}

vkp_result vkpi_merger_settle(vkp_merger *merger) {
    vkpi_repertoire *r = &merger->plan.repertoire;
    vkpi_registry *precedents = &merger->context->precedents;
    if (r->is_settled)
        return VKP_OK;
    precedent *found = vkpi_registry_find(precedents, hash_of_kinds(r));
    if (!found) {
        found = vkpi_allocate(precedents->host, sizeof *found);
        if (!found)
            return VKPI_OUT_OF_MEMORY;
        found->kinds = hash_of_kinds(r);
        found = vkpi_registry_adopt(precedents, &found->kinds);
    }
    if (!found)
        return VKPI_OUT_OF_MEMORY;
    vkpi_lock(&precedents->mutex);
    /* A merger with fewer additions, such as a one-call form's, leaves the richer precedent. */
    if (!vkpi_additions_include(&found->additions, &r->additions))
        found->additions = r->additions;
    vkpi_unlock(&precedents->mutex);
    r->is_closed = r->is_settled = true;
    return VKP_OK;
}

static bool has_pipelines(vkp_merger *merger) {
    const vkpi_repertoire *r = &merger->plan.repertoire;
    bool has = true;
    for (size_t i = 0; i < r->programs.count; i++)
        has = has &&
              vkpi_registry_find(&merger->context->pipelines,
                                 vkpi_program_hash(merger->plan.profile, &r->programs.items[i]));
    return has;
}

/* Where nothing can be compiled, a cache has the plain programs but perhaps no others. */
static bool can_have_shaders(vkp_merger *merger) {
    const vkpi_repertoire *r = &merger->plan.repertoire;
    bool can = true;
    for (size_t i = 0; i < r->programs.count; i++)
        can = can && (!r->programs.items[i].chains ||
                      vkpi_can_have_shader(&merger->context->shaders, &r->programs.items[i]));
    return can;
}

/* The first plan takes every addition that it wants. It gives them up for the ones that the context
 * has, unless it would lose something worthwhile and can compile. */
vkp_result vkpi_merger_plan(vkp_merger *merger) {
    VKPI_REQUIRE_GIVEN(merger);
    vkpi_repertoire *r = &merger->plan.repertoire;
    if (merger->is_planned)
        return VKP_OK;
    r->is_closed = r->is_settled;
    VKPI_TRY(vkpi_plan_make(&merger->plan));
    if (!r->is_closed && !has_pipelines(merger)) {
        vkpi_additions known;
        bool suffices =
            find_precedent(merger, &known) && vkpi_additions_include(&known, &r->worthwhile);
        if (suffices || !can_have_shaders(merger)) {
            vkpi_close_repertoire(r, &known);
            VKPI_TRY(vkpi_plan_make(&merger->plan));
        }
    }
    merger->is_planned = true;
    return VKP_OK;
}
