#include "ops/gather_passes.h"
#include "ops/primitives.h"

enum {
    SINGLE_PASS = VKPI_FIRST_VARIANT
};

static void choose_units(const vkpi_profile *profile, vkpi_gather *g) {
    uint64_t address_bits = vkpi_address_bits(g->input) | vkpi_address_bits(g->output) |
                            g->fill->address | vkpi_pattern_size(g->fill);
    g->units =
        vkpi_choose_units(profile, g->input->type, address_bits, 4 * profile->policy.chunk_words);
}

static vkp_result bind_fill(vkpi_draft *draft, const vkp_value *value, vkpi_gather *g) {
    VKPI_TRY(vkpi_bind_value(draft, VKPI_INIT, value, "fill", VKPI_OPTIONAL | VKPI_RECORDS, 0,
                             &g->fill));
    if (!vkpi_is_given(g->fill)) {
        vkpi_may_fault_below(draft, draft->length);
        return VKP_OK;
    }
    vkp_type type = g->input->type;
    vkp_type fill = g->fill->type;
    VKPI_REQUIRE(fill == type || fill == vkp_type_scalar(type) ||
                     (vkpi_type_is_record(type) &&
                      vkp_type_size(type) % vkpi_max32(vkp_type_size(fill), 1) == 0),
                 VKP_ERROR_TYPE, "fill is %s, which does not suit an input of %s (%u bytes)",
                 vkp_type_name(fill), vkp_type_name(type), vkp_type_size(type));
    return VKP_OK;
}

static vkp_result describe(vkpi_draft *draft, const vkp_gather_desc *desc) {
    vkpi_gather g;
    VKPI_TRY(
        vkpi_bind(draft, VKPI_INPUT, &desc->input, "input", VKPI_RECORDS, VKPI_WHOLE, &g.input));
    VKPI_TRY(vkpi_bind(draft, VKPI_INDICES, &desc->indices, "indices",
                       VKPI_INDEX_TYPE | VKPI_BY_ELEMENT, VKPI_WHOLE, &g.indices));
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output",
                       VKPI_WRITES | VKPI_RECORDS | VKPI_BY_ELEMENT, g.indices->count, &g.output));
    VKPI_TRY(vkpi_require_same_type(g.output->type, "output", g.input->type, "input"));
    VKPI_TRY(vkpi_bind_count(draft, &desc->count, g.indices->count));
    VKPI_TRY(bind_fill(draft, &desc->fill, &g));
    draft->variant |= desc->single_pass ? SINGLE_PASS : 0;
    choose_units(draft->profile, &g);
    VKPI_TRY(vkpi_require_countable(draft, draft->length, g.units.record_size / g.units.chosen,
                                    "output", "records of this size"));
    return vkpi_require_units(draft, g.units);
}

void vkpi_begin_gather_stage(vkpi_lowering *l, const vkpi_gather *g, const char *name,
                             uint32_t workgroup_size) {
    vkpi_begin_stage(l, name, workgroup_size);
    vkpi_pass_count(l, l->node->length, vkpi_port_of(l->node, VKPI_COUNT));
    vkpi_pass_view(l, "k_input", g->input);
    vkpi_pass_view(l, "k_indices", g->indices);
    vkpi_pass_view(l, "k_output", g->output);
    vkpi_pass_value_address(l, "k_fill", g->fill);
    vkpi_pass_word(l, "k_fill_size", vkpi_pattern_size(g->fill));
    vkpi_pass_word(l, "k_reports", !vkpi_is_given(g->fill));
    vkpi_set_type(&l->inputs, "index", g->indices->type);
}

static vkp_result lower_single_pass(vkpi_lowering *l, const vkpi_gather *g, bool runs) {
    const vkpi_policy *policy = l->policy;
    /* Fewer wide units keep as many bytes in flight, and a short tile leaves more of the cache. */
    uint32_t depth = g->units.wide == 16 ? policy->gather_depth / 2 : policy->gather_depth;
    if (g->units.wide == 4 && g->units.record_size > 4)
        depth *= 2;
    uint32_t tile = policy->workgroup_size * depth * policy->batches_per_tile;
    vkpi_begin_gather_stage(l, g, "gather", policy->workgroup_size);
    vkpi_set_units(l, &g->units);
    vkpi_set_number(&l->inputs, "depth", depth);
    if (runs && !vkpi_type_is_record(g->input->type))
        l->traits.role = VKPI_PRODUCES;
    vkpi_set_type(&l->inputs, "gathered",
                  vkpi_type_is_record(g->input->type) ? 0 : vkpi_type_bits(g->input->type));
    uint64_t units = l->node->length * (g->units.record_size / g->units.chosen);
    return vkpi_end_light_stage(l, tile, runs ? units : 0);
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    vkpi_gather g = {.input = vkpi_port_of(node, VKPI_INPUT),
                     .indices = vkpi_port_of(node, VKPI_INDICES),
                     .output = vkpi_port_of(node, VKPI_OUTPUT),
                     .fill = vkpi_port_of(node, VKPI_INIT)};
    choose_units(l->profile, &g);
    if ((node->variant & SINGLE_PASS) || !vkpi_gather_has_windows(l, &g))
        return lower_single_pass(l, &g, true);
    bool windowed = vkpi_windows_pay(l, &g);
    VKPI_TRY(lower_single_pass(l, &g, !windowed));
    return vkpi_lower_windows(l, &g, windowed);
}

VKPI_DEFINE_PRIMITIVE(gather, describe, lower)
