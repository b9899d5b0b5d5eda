/* The one-call forms: a merge of one, in a merger that the context keeps for the next call. */
#include "merge/members.h"
#include "merge/merger.h"

enum {
    MAX_IDLE_SCRATCH = 16 << 20
};

static vkp_merger *take_idle(vkp_context *context) {
    vkpi_lock(&context->idle_mutex);
    vkp_merger *merger = context->idle_mergers;
    if (merger)
        context->idle_mergers = merger->next_idle;
    vkpi_unlock(&context->idle_mutex);
    return merger;
}

vkp_result vkpi_run_alone(vkp_context *context, vkpi_request request) {
    VKPI_REQUIRE_GIVEN(context);
    vkp_merger *merger = take_idle(context);
    if (!merger)
        VKPI_TRY(vkp_merger_create(context, NULL, &merger));
    vkp_result result = vkpi_add_member(merger, request);
    if (result == VKP_OK)
        result = vkp_merger_run(merger);
    vkp_merger_clear(merger);
    if (merger->tables.scratch.size > MAX_IDLE_SCRATCH && result != VKP_ERROR_TIMEOUT)
        vkpi_memory_destroy(&context->device, &merger->tables.scratch);
    vkpi_lock(&context->idle_mutex);
    merger->next_idle = context->idle_mergers;
    context->idle_mergers = merger;
    vkpi_unlock(&context->idle_mutex);
    return result;
}

void vkpi_destroy_idle_mergers(vkp_context *context) {
    for (vkp_merger *merger; (merger = take_idle(context));)
        vkp_merger_destroy(merger);
}
