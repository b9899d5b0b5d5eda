#include "lower/lowering.h"

#include "lower/pass.h"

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
    vkpi_free(l->kinds->host, l->addresses.items);
    vkpi_free(l->kinds->host, l->inputs.items);
    vkpi_free(l->kinds->host, l->stages.items);
}

void vkpi_clear_arguments(vkpi_lowering *l) {
    vkpi_text_clear(&l->arguments);
    l->addresses.count = 0;
}

void vkpi_begin_node(vkpi_lowering *l, const vkpi_node *node, uint32_t member) {
    l->node = node;
    l->member = member;
    l->stages.count = 0;
    l->scratch_size = 0;
    l->is_counted = false;
    VKPI_FOR_PORTS(port, node) {
        l->is_counted =
            l->is_counted || port->role == VKPI_COUNT || port->role == VKPI_SEGMENT_COUNT;
    }
    l->traits = (vkpi_pass_traits){0};
    l->feed = NULL;
}

vkp_result vkpi_lower(vkpi_lowering *l, const vkpi_node *node, uint32_t member) {
    vkpi_begin_node(l, node, member);
    return node->primitive->lower(l, node);
}

vkpi_port vkpi_take_scratch(vkpi_lowering *l, vkp_type type, uint64_t count) {
    uint64_t offset = vkpi_align(l->scratch_size, VKPI_SCRATCH_ALIGNMENT);
    l->scratch_size = offset + count * vkp_type_size(type);
    return (vkpi_port){VKPI_SCRATCH_SPACE + offset, count, vkp_type_size(type), .type = type};
}

void vkpi_begin_stage(vkpi_lowering *l, const char *name, uint32_t workgroup_size) {
    l->head.stage = name;
    l->head.code = NULL;
    l->head.step_count = 0;
    l->head.needs = (vkpi_kind_needs){.workgroup = {.size = workgroup_size, .collective_words = 1}};
    l->inputs.count = 0;
    l->inputs.failed = false;
    l->phases = 1;
    l->traffic = 0;
    l->stage = (vkpi_stage){.arguments_at = (uint32_t)l->arguments.count,
                            .addresses_at = (uint32_t)l->addresses.count};
}

vkp_result vkpi_end_tiled_stage(vkpi_lowering *l, uint32_t tile, uint64_t groups,
                                uint64_t counter_words, uint32_t counted_groups) {
    bool is_capped = counted_groups != 0 && groups <= VKPI_MAX_GROUPS && l->is_counted;
    uint64_t launched = is_capped ? vkpi_min(groups, counted_groups) : groups;
    vkpi_pass_word(l, "k_tile", tile);
    l->stage.launched_at = (uint16_t)(l->arguments.count - l->stage.arguments_at);
    vkpi_pass_word(l, "k_launched", (uint32_t)launched);
    return vkpi_end_stage(l, launched, counter_words);
}

static uint32_t estimate_microseconds(const vkpi_lowering *l) {
    uint64_t bytes = l->traffic;
    for (uint32_t i = 0; l->feed && i < l->feed->step_count; i++)
        bytes += vkpi_traffic_of(l->feed->steps[i].node);
    if (l->traffic == 0 && (!l->feed || l->feed->has_leader))
        bytes += vkpi_traffic_of(l->node);
    return vkpi_microseconds_for(l->profile->pace, bytes);
}

vkp_result vkpi_end_stage(vkpi_lowering *l, uint64_t groups, uint64_t counter_words) {
    VKPI_REQUIRE(groups <= VKPI_MAX_GROUPS && counter_words <= MAX_COUNTER_WORDS, VKP_ERROR_LIMIT,
                 "it needs %" PRIu64 " workgroups, past the limit of a dispatch", groups);
    VKPI_REQUIRE(l->stages.count < MAX_STAGES, VKP_ERROR_LIMIT, "it needs more than %d dispatches",
                 MAX_STAGES);
    VKPI_REQUIRE(l->arguments.count <= INT32_MAX, VKP_ERROR_LIMIT,
                 "the members' arguments pass the limit of 2 GiB");
    VKPI_TRY(vkpi_text_result(&l->arguments));
    if (groups == 0) {
        l->arguments.count = l->stage.arguments_at;
        l->addresses.count = l->stage.addresses_at;
    }
    vkpi_stage *stage = &l->stage;
    stage->groups = (uint32_t)groups;
    stage->counter_words = (uint32_t)counter_words;
    stage->arguments_size = (uint16_t)(l->arguments.count - stage->arguments_at);
    stage->address_count = (uint16_t)(l->addresses.count - stage->addresses_at);
    /* A loop around a stage's barriers halves old lavapipe's speed, so it must have a use. */
    l->head.needs.is_tiled =
        stage->launched_at != 0 && (l->policy->counted_groups != 0 || l->policy->chain_groups > 1);
    VKPI_TRY(vkpi_get_kind(l->kinds, &l->head, &l->inputs, &stage->kind));
    stage->microseconds = estimate_microseconds(l);
    VKPI_TRY(VKPI_PUSH(l->kinds->host, l->stages, *stage));
    return vkpi_add_later_phases(l);
}
