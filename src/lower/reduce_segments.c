/* The stages that reduce segments: any along a path, short rows, and columns. */
#include "lower/folding.h"
#include "lower/operator.h"

enum {
    SEGMENT_COST = 32,  /* what starting a segment costs, in elements */
    ALWAYS_SHORT = 128, /* no piece up to this length gets a whole workgroup */
    MAX_WINDOW = 1 << 15,
    MOST_LONG_PIECES = MAX_WINDOW / ALWAYS_SHORT + 2,
    SHORT_RUN = 4, /* of a short row's elements, that a lane takes */
    MANY_ROWS = 1024,
    LONGEST_SHORT_PITCH = 1 << 16, /* so that positions within a tile have 32 bits */
    MOST_COLUMN_WORDS = 16,        /* that a thread has in flight */
    SHORTEST_SHARE = 32,           /* of a column */
    LONGEST_SHARE = 256,
    ENOUGH_SHARES = 1 << 18 /* to fill a large GPU */
};

typedef struct reduction {
    const vkpi_values *values;
    vkpi_segmentation segments;
    vkpi_batch batch;
    uint32_t state_words;
} reduction;

static void begin(vkpi_lowering *l, const reduction *r, const char *stage) {
    vkpi_begin_folding(l, stage, r->values, r->batch);
    vkpi_pass_word(l, "k_local_positions", r->segments.shape.local_positions);
}

static vkp_result lower_path(vkpi_lowering *l, const reduction *r, bool runs) {
    const vkpi_segments *shape = &r->segments.shape;
    bool has_offsets = vkpi_is_given(r->segments.offsets);
    uint64_t path = l->node->length + shape->count * SEGMENT_COST;
    /* With a count on the device, most of the segments may not exist. */
    uint64_t work = vkpi_is_given(r->segments.count) && has_offsets ? l->node->length : path;
    uint32_t tile = (uint32_t)vkpi_clamp(vkpi_choose_fold_tile(l, r->batch, work, 4 * MAX_WINDOW),
                                         ALWAYS_SHORT, MAX_WINDOW);
    uint64_t groups = runs && shape->count > 0 ? vkpi_divide_up(path, tile) : 0;
    begin(l, r, "reduce_segments");
    vkpi_use_shared_words(l, 1 + MOST_LONG_PIECES);
    vkpi_set_number(&l->inputs, "segment_cost", SEGMENT_COST);
    vkpi_set_number(&l->inputs, "always_short", ALWAYS_SHORT);
    vkpi_set_number(&l->inputs, "most_long_pieces", MOST_LONG_PIECES);
    vkpi_set_segments(l, &r->segments);
    if (has_offsets) {
        vkpi_pass_word(l, "k_groups", (uint32_t)groups);
    } else {
        uint64_t rows = ((uint64_t)tile << 32) / (shape->pitch + SEGMENT_COST);
        vkpi_pass_word(l, "k_whole_rows", (uint32_t)(rows >> 32));
        vkpi_pass_word(l, "k_row_fraction", (uint32_t)rows);
    }
    bool joins_pieces = has_offsets || shape->width > tile;
    vkpi_pass_partials(l, joins_pieces ? 2 * groups * r->state_words : 0);
    vkpi_set_phases(l, vkpi_phases_to_join(
                           l, vkpi_divide_up(has_offsets ? l->node->length : shape->width, tile)));
    return vkpi_end_tiled_stage(l, tile, groups, joins_pieces ? 2 * groups + 2 : 0,
                                vkpi_is_given(r->segments.count) ? l->policy->counted_groups : 0);
}

static uint32_t largest_team(const vkpi_lowering *l) {
    return vkpi_subgroup_size(l->profile, l->policy->workgroup_size);
}

/* Along the path, rows are fast only if they are long, or fill their teams' batches. */
static bool has_short_rows(const vkpi_lowering *l, const reduction *r) {
    const vkpi_segments *shape = &r->segments.shape;
    bool has_whole_batches = shape->pitch == shape->width && shape->width >= SEGMENT_COST &&
                             shape->width == vkpi_floor_power(shape->width);
    uint32_t steps =
        shape->count >= MANY_ROWS ? vkpi_affordable_steps(l, l->policy->short_row_steps) : 1;
    return !has_whole_batches && shape->pitch <= LONGEST_SHORT_PITCH &&
           shape->width <= steps * SHORT_RUN * largest_team(l);
}

/* How many rows a thread can have SHORT_RUN elements in flight of. */
static uint32_t rows_in_flight(const vkpi_lowering *l, const reduction *r) {
    return (uint32_t)vkpi_clamp(r->batch.batch * r->batch.pack / SHORT_RUN, 1,
                                l->policy->short_rows_at_once);
}

static vkp_result lower_short_rows(vkpi_lowering *l, const reduction *r, uint32_t run, bool runs) {
    uint32_t team = (uint32_t)vkpi_min(
        vkpi_ceiling_power(vkpi_divide_up(r->segments.shape.width, run)), largest_team(l));
    uint32_t depth = rows_in_flight(l, r) * SHORT_RUN / run;
    begin(l, r, "reduce_short_rows");
    vkpi_set_number(&l->inputs, "run", run);
    vkpi_set_number(&l->inputs, "depth", depth);
    vkpi_set_segments(l, &r->segments);
    vkpi_pass_word(l, "k_team", team);
    uint32_t tile = l->policy->workgroup_size / team * depth *
                    vkpi_affordable_steps(l, l->policy->batches_per_tile);
    return vkpi_end_tiled_stage(l, tile, runs ? vkpi_divide_up(r->segments.shape.count, tile) : 0,
                                0, l->policy->counted_groups);
}

/* Turns the matrices into those of the next level. */
static vkp_result lower_column_level(vkpi_lowering *l, const reduction *r, vkpi_segments *matrix,
                                     vkpi_port *shares) {
    const vkpi_policy *policy = l->policy;
    uint32_t depth = (uint32_t)vkpi_clamp(vkpi_floor_power(MOST_COLUMN_WORDS / r->state_words), 2,
                                          SHORT_RUN * rows_in_flight(l, r));
    uint64_t wanted = vkpi_floor_power(matrix->count * matrix->height / ENOUGH_SHARES);
    uint64_t longest = matrix->height <= 2 * SHORTEST_SHARE
                           ? 2 * SHORTEST_SHARE
                           : vkpi_clamp(wanted, SHORTEST_SHARE, LONGEST_SHARE);
    uint32_t length = depth * vkpi_affordable_steps(l, (uint32_t)longest / depth);
    uint64_t least_shares = vkpi_max(vkpi_divide_up(matrix->height, length), 1);
    uint64_t interleaved =
        l->node->op.commutes
            ? vkpi_floor_power(vkpi_min(policy->workgroup_size / matrix->width, least_shares))
            : 1;
    uint64_t share_count = vkpi_align(least_shares, interleaved);
    uint64_t threads = matrix->count * share_count;
    vkpi_port later =
        share_count > 1 ? vkpi_take_scratch(l, VKP_U32, threads * r->state_words) : vkpi_no_port;
    begin(l, r, "reduce_columns");
    vkpi_set_number(&l->inputs, "depth", depth);
    vkpi_pass_position(l, "k_width", matrix->width);
    vkpi_pass_position(l, "k_pitch", matrix->pitch);
    vkpi_pass_position(l, "k_height", matrix->height);
    vkpi_pass_named_count(l, "k_segments", matrix->count, r->segments.count);
    vkpi_pass_position(l, "k_shares", share_count);
    vkpi_pass_word(l, "k_share_length", length);
    vkpi_pass_word(l, "k_interleaved", (uint32_t)interleaved);
    vkpi_pass_position(l, "k_threads", threads);
    vkpi_pass_address(l, "k_earlier", shares);
    vkpi_pass_address(l, "k_later", &later);
    if (vkpi_is_given(shares))
        l->traffic = 4 * shares->count;
    *shares = later;
    matrix->pitch = matrix->width;
    matrix->height = share_count;
    uint32_t tile = policy->workgroup_size * vkpi_affordable_steps(l, policy->batches_per_tile);
    return vkpi_end_tiled_stage(l, tile, vkpi_divide_up(threads, tile), 0, 0);
}

static vkp_result lower_columns(vkpi_lowering *l, const reduction *r) {
    vkpi_segments matrix = r->segments.shape;
    vkpi_port shares = vkpi_no_port;
    do
        VKPI_TRY(lower_column_level(l, r, &matrix, &shares));
    while (matrix.height > 1);
    return VKP_OK;
}

vkp_result vkpi_lower_segmented_reduction(vkpi_lowering *l, const vkpi_values *values,
                                          vkpi_batch batch) {
    reduction r = {values, vkpi_segmentation_of(l->node), batch, vkpi_state_words(l, &l->node->op)};
    if (l->node->variant & VKPI_HAS_COLUMNS)
        return lower_columns(l, &r);
    if (vkpi_is_given(r.segments.offsets))
        return lower_path(l, &r, true);
    bool is_short = has_short_rows(l, &r);
    VKPI_TRY(lower_path(l, &r, !is_short));
    if (rows_in_flight(l, &r) < 4)
        return lower_short_rows(l, &r, SHORT_RUN, is_short);
    /* Half as many rows with runs twice as long take fewer instructions, if they fill those runs.
     */
    uint64_t width = r.segments.shape.width;
    bool fills = width > SHORT_RUN && width <= 2 * SHORT_RUN * largest_team(l);
    VKPI_TRY(lower_short_rows(l, &r, SHORT_RUN, is_short && !fills));
    return lower_short_rows(l, &r, 2 * SHORT_RUN, is_short && fills);
}
