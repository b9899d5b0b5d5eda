#include "ops/gather.h"

#include "merge/entry.h"

#include <vkprim/gather.h>

static vkp_result bind_fill(vkpi_lowering *l, const vkp_value *value, vkpi_gather *g) {
    vkp_type type = g->input.type;
    VKPI_TRY(vkpi_bind_value(l, value, "fill", VKPI_OPTIONAL | VKPI_RECORDS, 0, &g->fill));
    g->reports = g->fill.type == 0;
    g->fill_size = vkpi_max32(vkp_type_size(g->fill.type), 1);
    bool suits = g->fill.type == type || g->fill.type == vkp_type_scalar(type) ||
                 (vkpi_type_is_record(type) && vkp_type_size(type) % g->fill_size == 0);
    VKPI_REQUIRE(g->reports || suits, VKP_ERROR_TYPE,
                 "fill is %s, which does not suit an input of %s (%u bytes)",
                 vkp_type_name(g->fill.type), vkp_type_name(type), vkp_type_size(type));
    /* A longer pattern allows wider units. */
    for (char *bytes = (char *)g->fill.bits;
         g->fill.address == 0 && g->fill_size <= sizeof g->fill.bits / 2; g->fill_size *= 2)
        memcpy(bytes + g->fill_size, bytes, g->fill_size);
    return VKP_OK;
}

void vkpi_begin_gather_stage(vkpi_lowering *l, const vkpi_gather *g, uint32_t workgroup_size) {
    vkpi_begin_stage(l, workgroup_size);
    vkpi_pass_count(l, &g->count);
    vkpi_pass_span(l, "k_input", &g->input);
    vkpi_pass_span(l, "k_indices", &g->indices);
    vkpi_pass_span(l, "k_output", &g->output);
    vkpi_pass_value_address(l, "k_fill", &g->fill);
    vkpi_pass_u32(l, "k_fill_size", g->fill_size);
    vkpi_pass_u32(l, "k_reports", g->reports);
    vkpi_define_type(l, "K_INDEX", g->indices.type);
}

static vkp_result lower_single_pass(vkpi_lowering *l, const vkpi_gather *g, bool runs) {
    const vkpi_policy *policy = l->policy;
    /* Wide units keep as many bytes in flight with fewer, and a short tile keeps more of the cache.
     */
    uint32_t depth = g->units.wide == 16 ? policy->gather_depth / 2 : policy->gather_depth;
    if (g->units.wide == 4 && g->units.record_size > 4)
        depth *= 2;
    uint32_t tile = policy->workgroup_size * depth * policy->batches_per_tile;
    vkpi_begin_gather_stage(l, g, policy->workgroup_size);
    vkpi_emit_units(l, &g->units);
    vkpi_pass_u32(l, "k_tile", tile);
    VKPI_LINE(l, "#define K_DEPTH $u0\n#include \"stages/gather.glsl\"\n", NULL, depth);
    uint64_t units = g->count.most * (g->units.record_size / g->units.chosen);
    return vkpi_end_stage(l, runs ? vkpi_divide_up(units, tile) : 0, 0);
}

static vkp_result lower_gather(vkpi_lowering *l, const vkp_gather_desc *desc) {
    vkpi_gather g;
    VKPI_TRY(vkpi_bind(l, &desc->input, "input", VKPI_RECORDS, VKPI_WHOLE, &g.input));
    VKPI_TRY(vkpi_bind(l, &desc->indices, "indices", VKPI_INDICES, VKPI_WHOLE, &g.indices));
    VKPI_TRY(vkpi_bind(l, &desc->output, "output", VKPI_WRITES | VKPI_RECORDS, g.indices.count,
                       &g.output));
    VKPI_TRY(vkpi_require_same_type(&g.output, "output", g.input.type, "input"));
    VKPI_TRY(vkpi_bind_count(l, &desc->count, g.indices.count, &g.count));
    VKPI_TRY(bind_fill(l, &desc->fill, &g));
    if (g.reports)
        vkpi_may_fault_below(l, g.count.most);
    uint64_t address_bits =
        vkpi_span_bits(&g.input) | vkpi_span_bits(&g.output) | g.fill.address | g.fill_size;
    VKPI_TRY(
        vkpi_choose_units(l, g.input.type, address_bits, 4 * l->policy->chunk_words, &g.units));
    if (desc->single_pass || !vkpi_gather_has_windows(l, &g))
        return lower_single_pass(l, &g, true);
    bool windowed = vkpi_windows_pay(l, &g);
    VKPI_TRY(lower_single_pass(l, &g, !windowed));
    return vkpi_lower_windows(l, &g, windowed);
}

VKPI_DEFINE_PRIMITIVE(gather, lower_gather)
