/* A scan of the counts gives each element a segment of the output, and each output then finds its
 * segment. */
#include "base/views.h"
#include "graph/fused_input.h"
#include "graph/segments.h"
#include "lower/scan_stage.h"
#include "lower/units.h"
#include "ops/primitives.h"

enum {
    DEPTH = 8 /* outputs that a thread has in flight */
};

static vkp_result bind_outputs(vkpi_draft *draft, const vkp_expand_desc *desc,
                               const vkpi_port **output) {
    uint64_t capacity = vkpi_lower_capacity(VKPI_WHOLE, &desc->output, 0);
    capacity = vkpi_lower_capacity(capacity, &desc->sources, 0);
    capacity = vkpi_lower_capacity(capacity, &desc->ranks, 0);
    VKPI_REQUIRE(capacity != VKPI_WHOLE, VKP_ERROR_ARGUMENT,
                 "give at least one of output, sources and ranks");
    VKPI_TRY(vkpi_require_32_bit_count(capacity, "outputs"));
    VKPI_KEEP_SETTINGS(draft, capacity);
    vkpi_may_fault_below(draft, vkpi_max(capacity, draft->length));
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output",
                       VKPI_WRITES | VKPI_OPTIONAL | VKPI_RECORDS, capacity, output));
    VKPI_TRY(vkpi_bind_positions(draft, VKPI_POSITIONS, &desc->sources, "sources", capacity,
                                 draft->length));
    VKPI_TRY(
        vkpi_bind_positions(draft, VKPI_OUTPUT_PAYLOAD, &desc->ranks, "ranks", capacity, capacity));
    return vkpi_bind_positions(draft, VKPI_CHOSEN, &desc->written, "written", 1, capacity);
}

static vkp_result describe(vkpi_draft *draft, const vkp_expand_desc *desc) {
    const vkpi_port *input;
    const vkpi_port *counts;
    const vkpi_port *output;
    bool has_output = vkpi_view_is_given(&desc->output);
    VKPI_REQUIRE(has_output || !desc->fusion.map, VKP_ERROR_ARGUMENT, "a map needs output");
    VKPI_TRY(vkpi_view_check(&desc->counts, "counts"));
    VKPI_TRY(vkpi_bind_fused_input(
        draft,
        &(vkpi_fused_input){.input = &desc->input,
                            .flags = VKPI_RECORDS | (has_output ? 0 : VKPI_OPTIONAL),
                            .fusion = &desc->fusion,
                            .count = &desc->count,
                            .length_of = &desc->counts},
        &input));
    VKPI_TRY(vkpi_require_32_bit_count(draft->length, "counts"));
    VKPI_TRY(vkpi_require_countable(draft, draft->length, VKPI_POSITIONS_OF_A_SEGMENT, "counts",
                                    "elements"));
    VKPI_TRY(vkpi_bind(draft, VKPI_TABLE, &desc->counts, "counts", VKPI_INDEX_TYPE | VKPI_EXACT,
                       draft->length, &counts));
    VKPI_TRY(bind_outputs(draft, desc, &output));
    VKPI_TRY(vkpi_check_moved(draft, input, output));
    return vkpi_require_movable(draft, input, output);
}

static vkp_result lower_offsets(vkpi_lowering *l, vkpi_port *offsets) {
    vkpi_source counts = vkpi_source_of_view(vkpi_port_of(l->node, VKPI_TABLE), l->node->length);
    counts.count = vkpi_port_of(l->node, VKPI_COUNT);
    /* The sums are aligned for wide stores. The offset before them is never used. */
    vkpi_take_scratch(l, VKP_U32, 1);
    vkpi_port sums = vkpi_take_scratch(l, VKP_U32, counts.length);
    *offsets = sums;
    offsets->address -= sums.stride;
    offsets->count++;
    return vkpi_lower_scan_stage(l, &(vkpi_scan){.source = &counts,
                                                 .output = &sums,
                                                 .total = &vkpi_no_port,
                                                 .init = &vkpi_no_port,
                                                 .sums_counts = true});
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    const vkpi_port *output = vkpi_port_of(node, VKPI_OUTPUT);
    vkpi_port offsets;
    vkpi_segmentation segments = {.shape.count = node->length,
                                  .offsets = &offsets,
                                  .count = vkpi_port_of(node, VKPI_COUNT),
                                  .is_trusted = true};
    VKPI_READ_SETTINGS(node, segments.length);
    VKPI_TRY(lower_offsets(l, &offsets));
    l->is_counted = true;
    VKPI_TRY(vkpi_lower_directory(l, &segments, segments.length, &vkpi_no_port));

    vkpi_source source = vkpi_source_of_node(node);
    source.length = segments.length;
    source.count = &vkpi_no_port;
    source.segments = &segments;
    vkpi_begin_stage(l, "expand", l->policy->workgroup_size);
    uint32_t tile = l->policy->workgroup_size * DEPTH *
                    vkpi_set_moved(l, source, output, l->policy->batches_per_tile);
    l->head.needs.family = VKPI_LOOKUPS;
    vkpi_set_number(&l->inputs, "depth", DEPTH);
    vkpi_set_optional_view(l, "output", "k_output", output);
    vkpi_set_optional_view(l, "sources", "k_sources", vkpi_port_of(node, VKPI_POSITIONS));
    vkpi_set_optional_view(l, "ranks", "k_ranks", vkpi_port_of(node, VKPI_OUTPUT_PAYLOAD));
    vkpi_pass_count_output(l, "k_written", vkpi_port_of(node, VKPI_CHOSEN));
    return vkpi_end_tiled_stage(l, tile, vkpi_max(vkpi_divide_up(segments.length, tile), 1), 0,
                                l->policy->counted_groups);
}

VKPI_DEFINE_PRIMITIVE(expand, describe, lower)
