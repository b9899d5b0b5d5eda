/* What a merger says about its plan. */
#include "merge/merger.h"

vkp_result vkp_merger_get_info(vkp_merger *merger, vkp_merger_info *info) {
    VKPI_REQUIRE_GIVEN(info);
    VKPI_TRY(vkpi_merger_plan(merger));
    const vkpi_plan *plan = &merger->plan;
    *info = (vkp_merger_info){.members = vkp_merger_member_count(merger),
                              .scratch_size = plan->scratch_size,
                              .table_size = plan->table.count};
    for (uint32_t i = 0; i < info->members; i++)
        info->total_size += merger->members.items[i]->length;
    for (size_t i = 0; i < plan->commands.count; i++) {
        bool is_own = vkpi_placement_in(plan, i, 0)->stage.kind != NULL;
        info->dispatches += is_own ? vkpi_count_slices(&plan->commands.items[i]) : 0;
        info->barriers += plan->commands.items[i].waits ? 1 : 0;
        info->workgroups += is_own ? plan->commands.items[i].push.groups : 0;
    }
    return VKP_OK;
}

static vkp_result start_report(vkp_merger *merger, const char **text) {
    VKPI_REQUIRE_GIVEN(text);
    VKPI_TRY(vkpi_merger_plan(merger));
    vkpi_text_clear(&merger->report);
    vkpi_text_add(&merger->report, "");
    return VKP_OK;
}

static vkp_result finish_report(const vkp_merger *merger, const char **text) {
    VKPI_TRY(vkpi_text_result(&merger->report));
    *text = merger->report.items;
    return VKP_OK;
}

vkp_result vkp_merger_source(vkp_merger *merger, const char **text) {
    VKPI_TRY(start_report(merger, text));
    const vkpi_plan *plan = &merger->plan;
    for (size_t i = 0; i < plan->repertoire.programs.count; i++)
        VKPI_TRY(vkpi_append_program_source(&merger->report,
                                            &merger->context->shaders.toolchain.compiler,
                                            plan->profile, &plan->repertoire.programs.items[i]));
    return finish_report(merger, text);
}

vkp_result vkp_merger_explain(vkp_merger *merger, const char **text) {
    VKPI_TRY(start_report(merger, text));
    vkpi_explain(&merger->report, &merger->plan);
    return finish_report(merger, text);
}
