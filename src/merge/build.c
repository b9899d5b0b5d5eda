/* From a plan to pipelines and device memory. */
#include "base/views.h"
#include "merge/merger.h"

#include <inttypes.h>

static void blame_kind(const vkpi_members *members, const vkpi_kind *kind) {
    for (uint32_t i = 0; i < members->list.count; i++) {
        const vkpi_member *member = members->list.items[i];
        for (uint32_t stage = 0; stage < member->stage_count; stage++) {
            if (member->stages[stage].kind == kind) {
                vkpi_prefix_error("%s: ", vkpi_member_title_of(i, member).text);
                return;
            }
        }
    }
}

static vkp_result attach_pipelines(vkp_merger *merger) {
    vkpi_plan *plan = &merger->plan;
    VkPipeline pipelines[VKP_MAX_KINDS];
    for (uint32_t i = 0; i < plan->program_count; i++) {
        const vkpi_kind *const *kinds = plan->kinds + plan->programs[i].first_kind;
        int culprit;
        vkp_result result = vkpi_get_pipeline(merger->context, kinds, plan->programs[i].kind_count,
                                              &pipelines[i], &culprit);
        if (culprit >= 0 && (uint32_t)culprit < plan->programs[i].kind_count)
            blame_kind(&merger->members, kinds[culprit]);
        VKPI_TRY(result);
    }
    for (size_t i = 0; i < plan->commands.count; i++)
        plan->commands.items[i].pipeline = pipelines[vkpi_placement_in(plan, i, 0)->program];
    merger->edition_with_pipelines = plan->edition;
    return VKP_OK;
}

static vkp_result check_given_scratch(const vkp_merger *merger) {
    const vkp_view *scratch = &merger->given_scratch;
    uint64_t needed = merger->plan.scratch_size;
    uint64_t size = scratch->count * vkp_type_size(scratch->type);
    VKPI_REQUIRE(needed <= size, VKP_ERROR_VIEW,
                 "the scratch has %" PRIu64 " bytes, and the members need %" PRIu64, size, needed);
    vkpi_footprint used = vkpi_footprint_of(vkpi_view_address(scratch), needed, 1, 1);
    for (uint32_t i = 0; needed > 0 && i < merger->members.list.count; i++) {
        const vkpi_member *member = merger->members.list.items[i];
        for (uint32_t a = 0; a < member->access_count; a++) {
            VKPI_REQUIRE(
                !vkpi_footprints_overlap(&used, &vkpi_member_accesses(member)[a].footprint),
                VKP_ERROR_OVERLAP, "the scratch overlaps a view of %s",
                vkpi_member_title_of(i, member).text);
        }
    }
    return VKP_OK;
}

vkp_result vkp_merger_set_scratch(vkp_merger *merger, vkp_view scratch) {
    VKPI_REQUIRE_GIVEN(merger);
    if (vkpi_view_is_given(&scratch)) {
        VKPI_TRY(vkpi_view_check(&scratch, "the scratch"));
        VKPI_REQUIRE(vkpi_view_address(&scratch) % VKPI_SCRATCH_ALIGNMENT == 0 &&
                         vkpi_view_stride(&scratch) == vkp_type_size(scratch.type),
                     VKP_ERROR_VIEW, "the scratch must be packed, and aligned to %d bytes",
                     VKPI_SCRATCH_ALIGNMENT);
    }
    merger->given_scratch = scratch;
    merger->is_built = false;
    return VKP_OK;
}

vkp_result vkp_merger_build(vkp_merger *merger) {
    VKPI_TRY(vkpi_merger_plan(merger));
    /* A build of no edition has spoilt counters. */
    if (merger->is_built && merger->builds.list.items[merger->builds.current].edition != 0)
        return VKP_OK;
    merger->is_built = false;
    if (merger->edition_with_pipelines != merger->plan.edition)
        VKPI_TRY(attach_pipelines(merger));
    VKPI_TRY(vkpi_await_overdue(&merger->context->device));
    if (vkpi_view_is_given(&merger->given_scratch))
        VKPI_TRY(check_given_scratch(merger));
    else
        VKPI_TRY(vkpi_builds_reserve_scratch(&merger->builds, merger->plan.scratch_size));
    VKPI_TRY(vkpi_builds_write(&merger->builds, &merger->plan));
    merger->plan.hazard_searches_left = VKPI_HAZARD_SEARCHES_PER_BUILD;
    merger->is_built = true;
    return VKP_OK;
}
