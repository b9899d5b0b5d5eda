/* From a plan to pipelines and device memory. */
#include "base/views.h"
#include "merge/merger.h"

#include <inttypes.h>

static void blame_code(const vkpi_node_list *members, const vkpi_code *code) {
    uint32_t i = 0;
    while (members->items[i]->code != code)
        i++;
    vkpi_prefix_error("%s: ", vkpi_node_title(i, members->items[i]).text);
}

static vkp_result attach_pipelines(vkp_merger *merger) {
    vkpi_plan *plan = &merger->plan;
    vkpi_repertoire *repertoire = &plan->repertoire;
    size_t count = repertoire->programs.count;
    VKPI_TRY(VKPI_RESERVE(merger->members.host, merger->pipelines, count));
    const vkpi_code *culprit;
    vkp_result result = vkpi_get_pipelines(merger->context, repertoire->programs.items,
                                           repertoire->plain_programs.items, count,
                                           merger->pipelines.items, &culprit);
    if (culprit)
        blame_code(&merger->members, culprit);
    VKPI_TRY(result);
    VKPI_TRY(vkpi_merger_settle(merger));
    for (size_t i = 0; i < plan->commands.count; i++) {
        size_t program = vkpi_placement_in(plan, i, 0)->program;
        plan->commands.items[i].pipeline =
            program < count ? merger->pipelines.items[program]->handle : VK_NULL_HANDLE;
    }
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
    for (uint32_t i = 0; needed > 0 && i < merger->members.count; i++) {
        const vkpi_node *member = merger->members.items[i];
        VKPI_FOR_PORTS(port, member) {
            vkpi_footprint footprint = vkpi_port_footprint(port);
            VKPI_REQUIRE(!vkpi_footprints_overlap(&used, &footprint), VKP_ERROR_OVERLAP,
                         "the scratch overlaps a view of %s", vkpi_node_title(i, member).text);
        }
    }
    return VKP_OK;
}

vkp_result vkp_merger_set_scratch(vkp_merger *merger, vkp_view scratch) {
    VKPI_REQUIRE_GIVEN(merger);
    if (vkpi_view_is_given(&scratch)) {
        VKPI_TRY(vkpi_view_check(&scratch, "the scratch"));
        VKPI_REQUIRE(!vkpi_is_in_space(scratch.base, VKPI_TEMPORARY_SPACE), VKP_ERROR_VIEW,
                     "the scratch is a temporary");
        VKPI_REQUIRE(vkpi_view_address(&scratch) % VKPI_SCRATCH_ALIGNMENT == 0 &&
                         vkpi_view_stride(&scratch) == vkp_type_size(scratch.type),
                     VKP_ERROR_VIEW, "the scratch must be packed, and aligned to %d bytes",
                     VKPI_SCRATCH_ALIGNMENT);
    }
    merger->is_planned = merger->is_planned &&
                         (!merger->plan.has_records ||
                          vkpi_view_address(&scratch) == vkpi_view_address(&merger->given_scratch));
    merger->given_scratch = scratch;
    merger->is_built = false;
    return VKP_OK;
}

vkp_result vkp_merger_build(vkp_merger *merger) {
    VKPI_TRY(vkpi_merger_plan(merger));
    /* After a fault, the table may have to be written anew although nothing has changed. */
    if (merger->is_built && merger->tables.list.items[merger->tables.current].edition != 0)
        return VKP_OK;
    merger->is_built = false;
    if (merger->edition_with_pipelines != merger->plan.edition)
        VKPI_TRY(attach_pipelines(merger));
    VKPI_TRY(vkpi_await_overdue(&merger->context->device));
    if (vkpi_view_is_given(&merger->given_scratch))
        VKPI_TRY(check_given_scratch(merger));
    else
        VKPI_TRY(vkpi_reserve_scratch(&merger->tables, merger->plan.scratch_size));
    if (!merger->plan.has_records)
        vkpi_plan_write_records(&merger->plan, vkpi_view_is_given(&merger->given_scratch)
                                                   ? vkpi_view_address(&merger->given_scratch)
                                                   : merger->tables.scratch.address);
    VKPI_TRY(vkpi_write_device_table(&merger->tables, &merger->plan));
    merger->plan.hazard_searches_left = VKPI_HAZARD_SEARCHES_PER_BUILD;
    merger->is_built = true;
    return VKP_OK;
}
