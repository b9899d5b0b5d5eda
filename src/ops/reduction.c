#include "ops/reduction.h"

#include "base/views.h"

enum {
    SEGMENT_COST = 32,  /* what starting a segment costs, in elements */
    ALWAYS_SHORT = 128, /* no piece up to this length gets a whole workgroup */
    MAX_WINDOW = 1 << 15,
    STRETCH = 32, /* batches */
    /* Elements a thread: an error grows with the stretches in a run, and old lavapipe caps its
     * loops. */
    MAX_RUN = 1 << 15,
    MAX_CAPPED_RUN = 1 << 13
};

vkp_result vkpi_bind_segments(vkpi_lowering *l, const vkp_segments *desc, uint64_t length,
                              vkpi_segments *segments) {
    *segments = (vkpi_segments){.count = 1};
    if (desc->width != 0) {
        VKPI_REQUIRE(!vkpi_view_is_given(&desc->offsets), VKP_ERROR_ARGUMENT,
                     "segments have both a width and offsets");
        segments->width = vkpi_min(desc->width, vkpi_max(length, 1));
        segments->count = vkpi_divide_up(length, segments->width);
    }
    VKPI_TRY(vkpi_bind(l, &desc->offsets, "offsets", VKPI_OPTIONAL | VKPI_INDICES, VKPI_WHOLE,
                       &segments->offsets));
    if (segments->offsets.type != 0) {
        VKPI_REQUIRE(segments->offsets.count > 0, VKP_ERROR_VIEW,
                     "offsets is empty, but needs one more element than there are segments");
        segments->count = segments->offsets.count - 1;
        vkpi_may_fault_below(l, segments->count);
    }
    return VKP_OK;
}

void vkpi_emit_reduction_source(vkpi_lowering *l, const vkpi_reduction *reduction,
                                const char *own_map) {
    vkpi_emit_combining(l, reduction->op, reduction->source, own_map,
                        vkpi_choose_batch(l, reduction->source, 0));
}

/* At least a batch for each thread, and larger once there are enough tiles to fill the device. */
static uint32_t choose_tile(const vkpi_lowering *l, const vkpi_source *source, uint64_t work,
                            uint32_t tile_bytes) {
    const vkpi_policy *policy = l->policy;
    vkpi_batch batch = vkpi_choose_batch(l, source, 0);
    uint32_t least = policy->workgroup_size * batch.pack * batch.batch;
    uint32_t steps = vkpi_min32(tile_bytes / (policy->workgroup_size * policy->batch_bytes),
                                (l->profile->loops_are_capped ? MAX_CAPPED_RUN : MAX_RUN) /
                                    (batch.pack * batch.batch));
    uint32_t most = least * vkpi_affordable_steps(l, source, steps);
    uint64_t wanted =
        vkpi_max(vkpi_floor_power(work / policy->reduce_spread),
                 vkpi_floor_power(2 * vkpi_min(work, policy->reduce_single_tile) - (work != 0)));
    return (uint32_t)vkpi_clamp(wanted, least, most);
}

static vkp_result end_whole(vkpi_lowering *l, const vkpi_reduction *reduction) {
    uint64_t length = reduction->source->count.most;
    /* A state with a position costs more to join, so it pays to have fewer. */
    uint32_t tile_bytes =
        l->policy->reduce_tile_bytes * (vkpi_op_finds_position(reduction->op->op) ? 4 : 1);
    uint32_t tile = choose_tile(l, reduction->source, length, tile_bytes);
    uint64_t groups = vkpi_max(vkpi_divide_up(length, tile), 1);
    vkpi_pass_u32(l, "k_tile", tile);
    vkpi_pass_u32(l, "k_groups", (uint32_t)groups);
    VKPI_INCLUDE(l, "stages/reduce.glsl");
    if (groups > 1)
        vkpi_take_scratch(l, VKP_U32, groups * vkpi_state_words(reduction->op));
    /* Each level of the tree of partials moves its counters on by one. */
    return vkpi_end_stage(l, groups, groups > 1 ? vkpi_min(groups + 32, 2 * groups) : 0);
}

static vkp_result end_segmented(vkpi_lowering *l, const vkpi_reduction *reduction) {
    const vkpi_segments *segments = &reduction->segments;
    bool has_offsets = segments->offsets.type != 0;
    uint64_t length = reduction->source->count.most;
    uint64_t path = length + segments->count * SEGMENT_COST;
    uint32_t tile = (uint32_t)vkpi_clamp(choose_tile(l, reduction->source, path, 4 * MAX_WINDOW),
                                         ALWAYS_SHORT, MAX_WINDOW);
    uint64_t groups = segments->count > 0 ? vkpi_divide_up(path, tile) : 0;
    uint32_t most_long_pieces = MAX_WINDOW / ALWAYS_SHORT + 2;
    l->recipe.needs.shared_words = 1 + most_long_pieces;
    l->recipe.needs.arithmetic |= has_offsets;
    VKPI_LINE(
        l,
        "#define K_SEGMENT_COST $u0\n#define K_ALWAYS_SHORT $u1\n#define K_MAX_LONG_PIECES $u2\n",
        NULL, SEGMENT_COST, ALWAYS_SHORT, most_long_pieces);
    vkpi_pass_u32(l, "k_tile", tile);
    vkpi_pass_u64(l, "k_capacity", length);
    vkpi_pass_u64(l, "k_segments", segments->count);
    if (has_offsets) {
        vkpi_define_type(l, "K_OFFSET", segments->offsets.type);
        vkpi_pass_span(l, "k_offsets", &segments->offsets);
        vkpi_pass_u32(l, "k_groups", (uint32_t)groups);
    } else {
        vkpi_pass_u64(l, "k_width", segments->width);
    }
    VKPI_INCLUDE(l, "stages/reduce_segments.glsl");
    bool joins_pieces = has_offsets || segments->width > tile;
    if (joins_pieces)
        vkpi_take_scratch(l, VKP_U32, 2 * groups * vkpi_state_words(reduction->op));
    return vkpi_end_stage(l, groups, joins_pieces ? 2 * groups + 2 : 0);
}

vkp_result vkpi_end_reduction(vkpi_lowering *l, const vkpi_reduction *reduction) {
    const vkp_operator *custom = reduction->op->custom;
    if (l->policy->reduce_runs_from != 0 && !vkp_type_is_integer(reduction->op->type))
        vkpi_define(l, "K_STRETCH", STRETCH);
    bool keeps_order = custom->combine && !custom->commutes;
    if (keeps_order || l->policy->reduce_runs_from != 0)
        vkpi_define(l, "K_RUNS_FROM", keeps_order ? 0 : l->policy->reduce_runs_from);
    VKPI_LINE(
        l, "#define K_PARTIALS_PER_THREAD $u0\n#define K_HAS_INIT $u1\n#define K_HAS_OUTPUT $u2\n",
        NULL, l->policy->partials_per_thread, reduction->init.type != 0,
        reduction->output.type != 0);
    if (reduction->init.type != 0)
        vkpi_pass_value(l, "k_init", &reduction->init);
    if (reduction->output.type != 0)
        vkpi_emit_sink(l, reduction->op, &reduction->output, 0);
    if (reduction->positions.type != 0) {
        vkpi_define_type(l, "K_POSITION_OUTPUT", reduction->positions.type);
        vkpi_pass_span(l, "k_positions", &reduction->positions);
    }
    bool segmented = reduction->segments.width != 0 || reduction->segments.offsets.type != 0;
    return segmented ? end_segmented(l, reduction) : end_whole(l, reduction);
}

vkp_result vkpi_lower_reduction(vkpi_lowering *l, const vkpi_reduction *reduction) {
    vkpi_begin_stage(l, l->policy->workgroup_size);
    vkpi_emit_reduction_source(l, reduction, NULL);
    return vkpi_end_reduction(l, reduction);
}
