#include "ops/lowering.h"

#include "glsl/program.h"

#include <inttypes.h>

enum {
    MAX_NAME_LENGTH = 256,
    MAX_STAGES = 1 << 20,
    MAX_COUNTER_WORDS = 1 << 28
};

void vkpi_lowering_init(vkpi_lowering *l, const vkpi_profile *profile, vkpi_registry *kinds) {
    l->profile = profile;
    l->policy = &profile->policy;
    l->kinds = kinds;
    l->recipe.lines.host = l->recipe.strings.host = l->arguments.host = kinds->host;
}

void vkpi_lowering_destroy(vkpi_lowering *l) {
    vkpi_text_free(&l->recipe.lines);
    vkpi_text_free(&l->recipe.strings);
    vkpi_text_free(&l->arguments);
    vkpi_free(l->kinds->host, l->stages.items);
}

void vkpi_lowering_start(vkpi_lowering *l) {
    vkpi_text_clear(&l->arguments);
    vkpi_text_add(&l->arguments, ""); /* never null */
    l->stages.count = 0;
    l->use_count = 0;
    l->in_place = false;
    l->size = l->scratch_size = l->fault_positions = 0;
}

vkpi_span vkpi_take_scratch(vkpi_lowering *l, vkp_type type, uint64_t count) {
    vkpi_span span = {vkpi_align(l->scratch_size, VKPI_SCRATCH_ALIGNMENT), count,
                      vkp_type_size(type), type, true};
    l->scratch_size = span.address + count * span.stride;
    return span;
}

void vkpi_begin_stage(vkpi_lowering *l, uint32_t workgroup_size) {
    vkpi_text_clear(&l->recipe.lines);
    vkpi_text_clear(&l->recipe.strings);
    l->recipe.needs = (vkpi_kind_needs){.workgroup_size = workgroup_size, .collective_words = 1};
    l->stage_arguments_at = l->arguments.count;
}

uint32_t vkpi_shared_words_limit(const vkpi_lowering *l, uint32_t workgroup_size) {
    vkpi_kind_needs others = {
        .workgroup_size = workgroup_size,
        .collective_words = workgroup_size == l->policy->workgroup_size ? VKPI_MAX_STATE_WORDS : 1};
    return l->profile->max_shared_words - vkpi_program_shared_words(l->profile, &others);
}

vkp_result vkpi_end_stage(vkpi_lowering *l, uint64_t groups, uint64_t counter_words) {
    VKPI_REQUIRE(groups <= VKPI_MAX_GROUPS && counter_words <= MAX_COUNTER_WORDS, VKP_ERROR_LIMIT,
                 "it needs %" PRIu64 " workgroups, past the limit of a dispatch", groups);
    VKPI_REQUIRE(l->stages.count < MAX_STAGES, VKP_ERROR_LIMIT, "it needs more than %d dispatches",
                 MAX_STAGES);
    VKPI_TRY(VKPI_RESERVE(l->kinds->host, l->stages, l->stages.count + 1));
    VKPI_TRY(vkpi_text_result(&l->arguments));
    if (groups == 0)
        l->arguments.count = l->stage_arguments_at;
    vkpi_stage stage = {NULL, (uint32_t)groups, (uint32_t)counter_words,
                        (uint32_t)l->stage_arguments_at,
                        (uint32_t)(l->arguments.count - l->stage_arguments_at)};
    VKPI_TRY(vkpi_recipe_finish(&l->recipe, l->kinds, &stage.kind));
    l->stages.items[l->stages.count++] = stage;
    return VKP_OK;
}

vkp_result vkpi_lowering_finish(vkpi_lowering *l, const char *primitive, const char *name,
                                vkpi_member **member) {
    vkpi_member head = {.primitive = primitive,
                        .size = l->size,
                        .scratch_size = l->scratch_size,
                        .fault_positions = l->fault_positions,
                        .stage_count = (uint32_t)l->stages.count};
    for (size_t i = 0; i < l->stages.count; i++)
        head.running_stages += l->stages.items[i].groups > 0 ? 1 : 0;
    vkpi_access accesses[VKPI_MAX_USES];
    for (uint32_t i = 0; head.running_stages > 0 && i < l->use_count; i++)
        accesses[head.access_count++] =
            (vkpi_access){l->uses[i].footprint, (l->uses[i].flags & VKPI_WRITES) != 0};

    size_t stages_size = l->stages.count * sizeof(vkpi_stage);
    size_t accesses_size = head.access_count * sizeof(vkpi_access);
    size_t name_length = name ? strnlen(name, MAX_NAME_LENGTH) : 0;
    head.name_at = (uint32_t)(sizeof head + stages_size + accesses_size + l->arguments.count);
    char *bytes = vkpi_allocate(l->kinds->host, head.name_at + name_length + 1);
    if (!bytes)
        return VKPI_OUT_OF_MEMORY;
    memcpy(bytes, &head, sizeof head);
    memcpy(bytes + sizeof head, l->stages.items, stages_size);
    memcpy(bytes + sizeof head + stages_size, accesses, accesses_size);
    memcpy(bytes + sizeof head + stages_size + accesses_size, l->arguments.items,
           l->arguments.count);
    memcpy(bytes + head.name_at, name ? name : "", name_length);
    *member = (vkpi_member *)bytes;
    return VKP_OK;
}
