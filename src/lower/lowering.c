#include "lower/lowering.h"

#include <inttypes.h>

enum {
    MAX_STAGES = 1 << 20,
    MAX_COUNTER_WORDS = 1 << 28
};

void vkpi_lowering_init(vkpi_lowering *l, const vkpi_profile *profile, vkpi_registry *kinds) {
    l->profile = profile;
    l->policy = &profile->policy;
    l->kinds = kinds;
    l->inputs.host = l->arguments.host = kinds->host;
}

void vkpi_lowering_destroy(vkpi_lowering *l) {
    vkpi_text_free(&l->arguments);
    vkpi_free(l->kinds->host, l->inputs.items);
    vkpi_free(l->kinds->host, l->stages.items);
}

vkp_result vkpi_lower(vkpi_lowering *l, const vkpi_node *node) {
    l->node = node;
    l->stages.count = 0;
    l->scratch_size = 0;
    return node->primitive->lower(l, node);
}

vkpi_port vkpi_take_scratch(vkpi_lowering *l, vkp_type type, uint64_t count) {
    vkpi_port view = {.address = vkpi_align(l->scratch_size, VKPI_SCRATCH_ALIGNMENT),
                      .count = count,
                      .stride = vkp_type_size(type),
                      .type = type,
                      .in_scratch = true};
    l->scratch_size = view.address + count * view.stride;
    return view;
}

void vkpi_begin_stage(vkpi_lowering *l, const char *name, uint32_t workgroup_size) {
    l->head.stage = name;
    l->head.code = NULL;
    l->head.needs = (vkpi_kind_needs){.workgroup = {.size = workgroup_size, .collective_words = 1}};
    l->inputs.count = 0;
    l->inputs.failed = false;
    l->stage_arguments_at = l->arguments.count;
}

vkp_result vkpi_end_stage(vkpi_lowering *l, uint64_t groups, uint64_t counter_words) {
    VKPI_REQUIRE(groups <= VKPI_MAX_GROUPS && counter_words <= MAX_COUNTER_WORDS, VKP_ERROR_LIMIT,
                 "it needs %" PRIu64 " workgroups, past the limit of a dispatch", groups);
    VKPI_REQUIRE(l->stages.count < MAX_STAGES, VKP_ERROR_LIMIT, "it needs more than %d dispatches",
                 MAX_STAGES);
    VKPI_REQUIRE(l->arguments.count <= INT32_MAX, VKP_ERROR_LIMIT,
                 "the members' arguments pass the limit of 2 GiB");
    VKPI_TRY(vkpi_text_result(&l->arguments));
    if (groups == 0)
        l->arguments.count = l->stage_arguments_at;
    vkpi_stage stage = {NULL, (uint32_t)groups, (uint32_t)counter_words,
                        (uint32_t)l->stage_arguments_at,
                        (uint32_t)(l->arguments.count - l->stage_arguments_at)};
    VKPI_TRY(vkpi_get_kind(l->kinds, &l->head, &l->inputs, &stage.kind));
    return VKPI_PUSH(l->kinds->host, l->stages, stage);
}
