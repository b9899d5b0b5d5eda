#include "base/views.h"
#include "graph/fused_input.h"
#include "lower/source.h"
#include "ops/primitives.h"

enum {
    SAMPLE_BITS = 4,      /* each level of samples has every 16th key of the one below */
    FEW_KEYS = 1 << 12,   /* that stay in any cache without samples */
    KEYS_OF_A_SEARCH = 64 /* that cost as much to sample as one search saves */
};

static vkp_result describe(vkpi_draft *draft, const vkp_search_desc *desc) {
    const vkpi_port *input;
    const vkpi_port *keys;
    const vkpi_port *key_count;
    bool has_lower = vkpi_view_is_given(&desc->lower);
    VKPI_REQUIRE(has_lower || vkpi_view_is_given(&desc->upper), VKP_ERROR_ARGUMENT,
                 "give lower, upper or both");
    VKPI_TRY(vkpi_bind_fused_input(
        draft,
        &(vkpi_fused_input){.input = &desc->input,
                            .fusion = &desc->fusion,
                            .count = &desc->count,
                            .length_of = has_lower ? &desc->lower : &desc->upper},
        &input));
    VKPI_TRY(vkpi_bind(draft, VKPI_TABLE, &desc->keys, "keys", VKPI_SCALAR, VKPI_WHOLE, &keys));
    VKPI_TRY(vkpi_require_32_bit_count(keys->count, "keys"));
    if (!desc->fusion.map)
        VKPI_TRY(vkpi_require_same_type(input->type, "input", keys->type, "keys"));
    draft->code.form.mapped = keys->type;
    VKPI_TRY(vkpi_bind(draft, VKPI_SEGMENT_COUNT, &desc->key_count, "key_count",
                       VKPI_OPTIONAL | VKPI_SCALAR | VKPI_WIDE, 1, &key_count));
    VKPI_KEEP_SETTINGS(draft, desc->descending);
    VKPI_TRY(
        vkpi_bind_positions(draft, VKPI_OUTPUT, &desc->lower, "lower", draft->length, keys->count));
    return vkpi_bind_positions(draft, VKPI_OUTPUT_PAYLOAD, &desc->upper, "upper", draft->length,
                               keys->count);
}

typedef struct samples {
    uint32_t levels;
    vkpi_port keys;
} samples;

/* As parts/search_samples.glsl lays them out. */
static samples choose_samples(vkpi_lowering *l, const vkpi_port *keys) {
    samples s = {0};
    while (keys->count >> (SAMPLE_BITS * s.levels) > FEW_KEYS &&
           keys->count / KEYS_OF_A_SEARCH <= l->node->length)
        s.levels++;
    uint64_t upper_levels = vkpi_ceiling_power(keys->count) >> (2 * SAMPLE_BITS - 1);
    if (s.levels > 0)
        s.keys = vkpi_take_scratch(l, keys->type, upper_levels + (keys->count >> SAMPLE_BITS));
    return s;
}

static void begin(vkpi_lowering *l, const char *stage, const vkpi_port *keys, const samples *s) {
    bool descending;
    VKPI_READ_SETTINGS(l->node, descending);
    vkpi_begin_stage(l, stage, l->policy->workgroup_size);
    vkpi_set_type(&l->inputs, "ranked", keys->type);
    vkpi_set_number(&l->inputs, "sample_bits", SAMPLE_BITS);
    vkpi_pass_word(l, "k_inversion", descending ? UINT32_MAX : 0);
    vkpi_pass_view(l, "k_keys", keys);
    vkpi_pass_named_count(l, "k_key_count", keys->count, vkpi_port_of(l->node, VKPI_SEGMENT_COUNT));
    vkpi_pass_address(l, "k_samples", &s->keys);
    vkpi_pass_word(l, "k_levels", s->levels);
    vkpi_pass_word(l, "k_span", (uint32_t)vkpi_ceiling_power(keys->count));
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    const vkpi_port *keys = vkpi_port_of(node, VKPI_TABLE);
    const vkpi_policy *policy = l->policy;
    samples s = choose_samples(l, keys);
    begin(l, "search_samples", keys, &s);
    l->traffic = keys->count * vkp_type_size(keys->type);
    VKPI_TRY(vkpi_end_light_stage(l, policy->workgroup_size * policy->batches_per_tile,
                                  s.levels > 0 ? keys->count >> SAMPLE_BITS : 0));

    vkpi_source source = vkpi_source_of_node(node);
    begin(l, "search", keys, &s);
    vkpi_set_source(l, &source,
                    &(vkpi_source_form){.value = vkpi_has_map(&source) ? keys->type
                                                                       : vkpi_type_bits(keys->type),
                                        .keeps_bits = true});
    vkpi_set_optional_view(l, "lower", "k_lower", vkpi_port_of(node, VKPI_OUTPUT));
    vkpi_set_optional_view(l, "upper", "k_upper", vkpi_port_of(node, VKPI_OUTPUT_PAYLOAD));
    l->traffic =
        node->length * VKPI_RANDOM_ACCESS_SIZE * (1 + vkpi_log2(keys->count / FEW_KEYS) / 2);
    uint32_t tile = policy->workgroup_size * vkpi_affordable_steps(l, policy->batches_per_tile);
    return vkpi_end_tiled_stage(l, tile, vkpi_divide_up(node->length, tile), 0,
                                policy->counted_groups);
}

VKPI_DEFINE_PRIMITIVE(search, describe, lower)
