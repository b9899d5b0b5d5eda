#include "lower/reduce_stage.h"

#include "lower/folding.h"
#include "lower/operator.h"

enum {
    STRETCH = 64,   /* packs */
    MAX_LEVELS = 32 /* of the tree of partial results */
};

/* A tile has at least a batch for each thread, and more once there are enough tiles to fill the
 * device. */
uint32_t vkpi_choose_fold_tile(const vkpi_lowering *l, vkpi_batch batch, uint64_t work,
                               uint32_t tile_bytes) {
    const vkpi_policy *policy = l->policy;
    uint32_t least = policy->workgroup_size * batch.pack * batch.largest_batch;
    uint32_t steps = vkpi_min32(tile_bytes / (policy->workgroup_size * policy->batch_bytes),
                                policy->reduce_longest_run / (batch.pack * batch.largest_batch));
    uint32_t most = least * vkpi_affordable_steps(l, steps);
    uint64_t early = work <= policy->reduce_single_tile
                         ? 2 * work - (work != 0)
                         : vkpi_min(work / policy->reduce_early_spread, policy->reduce_single_tile);
    uint64_t wanted = vkpi_floor_power(vkpi_max(work / policy->reduce_spread, early));
    return (uint32_t)vkpi_clamp(wanted, least, most);
}

void vkpi_pass_partials(vkpi_lowering *l, uint64_t words) {
    vkpi_port partials = words > 0 ? vkpi_take_scratch(l, VKP_U32, words) : vkpi_no_port;
    vkpi_pass_address(l, "k_partials", &partials);
}

uint32_t vkpi_phases_to_join(const vkpi_lowering *l, uint64_t pieces) {
    return vkpi_isolates(l) ? 1 + vkpi_tree_height(pieces, vkpi_most_partials(l->policy)) : 1;
}

static vkp_result end_whole(vkpi_lowering *l, vkpi_batch batch, uint32_t state_words) {
    const vkpi_node *node = l->node;
    /* A state with a position costs more to join, so it pays to have fewer. */
    bool is_costly = !l->feed && vkpi_op_finds_position(node->op.op);
    uint32_t tile = vkpi_choose_fold_tile(l, batch, node->length,
                                          l->policy->reduce_tile_bytes * (is_costly ? 4 : 1));
    uint64_t groups = vkpi_max(vkpi_divide_up(node->length, tile), 1);
    vkpi_pass_partials(l, groups > 1 ? groups * state_words : 0);
    l->traits = (vkpi_pass_traits){VKPI_FOLDS, (uint8_t)batch.pack, (uint8_t)batch.largest_batch,
                                   (uint8_t)state_words};
    vkpi_set_phases(l, vkpi_phases_to_join(l, groups));
    l->stage.is_light = groups == 1;
    l->stage.has_result = true;
    /* Each level of the tree moves its counters on by one. */
    uint64_t counters = groups > 1 ? groups + vkpi_min(groups, MAX_LEVELS) : 0;
    return vkpi_end_tiled_stage(l, tile, groups, counters, l->policy->counted_groups);
}

/* The inputs of parts/fold.glsl. */
static void set_fold(vkpi_lowering *l, vkpi_batch batch, bool commutes, bool rounds) {
    const vkpi_policy *policy = l->policy;
    bool has_long_runs = policy->reduce_runs_from != 0;
    vkpi_set_number(&l->inputs, "takes_runs", has_long_runs || !commutes);
    vkpi_set_number(&l->inputs, "runs_from", commutes ? policy->reduce_runs_from : 0);
    vkpi_set_number(&l->inputs, "largest_batch", batch.largest_batch);
    vkpi_set_number(&l->inputs, "stretch", has_long_runs && rounds ? STRETCH : 0);
    vkpi_set_number(&l->inputs, "partials_per_thread", policy->partials_per_thread);
}

/* The inputs of parts/result.glsl. */
static void set_result(vkpi_lowering *l) {
    const vkpi_node *node = l->node;
    const vkpi_port *init = vkpi_port_of(node, VKPI_INIT);
    const vkpi_port *output = vkpi_port_of(node, VKPI_OUTPUT);

    vkpi_set_number(&l->inputs, "has_init", vkpi_is_given(init));
    vkpi_set_number(&l->inputs, "has_output", vkpi_is_given(output));

    if (vkpi_is_given(init))
        vkpi_pass_value(l, "k_init", init);
    if (vkpi_is_given(output))
        vkpi_set_sink(l, output, node->code, 0);
    vkpi_set_optional_view(l, "positions", "k_positions", vkpi_port_of(node, VKPI_POSITIONS));
}

void vkpi_begin_folding(vkpi_lowering *l, const char *stage, const vkpi_values *values,
                        vkpi_batch batch) {
    const vkpi_operator *op = &l->node->op;
    vkpi_source source = vkpi_source_of_node(l->node);
    vkpi_begin_stage(l, stage, l->policy->workgroup_size);
    if (values->set)
        values->set(l);
    vkpi_set_source(
        l, &source,
        &(vkpi_source_form){.value = op->type, .value_from = values->file, .batch = batch});
    vkpi_set_operator(l, op, false);
    vkpi_set_collectives(l, vkpi_state_words(l, op), 1);
    set_fold(l, batch, op->commutes, !vkp_type_is_integer(op->type));
    set_result(l);
}

vkp_result vkpi_lower_reduction(vkpi_lowering *l, const vkpi_values *values) {
    vkpi_source source = vkpi_source_of_node(l->node);
    vkpi_batch batch = vkpi_choose_batch(l, &source, 0);
    if (l->node->variant & VKPI_HAS_SEGMENTS)
        return vkpi_lower_segmented_reduction(l, values, batch);
    vkpi_begin_folding(l, "reduce", values, batch);
    return end_whole(l, batch, vkpi_state_words(l, &l->node->op));
}

/* The batch may be smaller than any fold's own, since the order of additions does not depend on it.
 */
vkp_result vkpi_lower_fed_reduce_stage(vkpi_lowering *l) {
    const vkpi_step *fold = l->feed->steps;
    uint32_t state_words = 0;
    uint32_t folds = 0;
    bool rounds = false;
    for (const vkpi_step *step = fold; step < l->feed->steps + l->feed->step_count; step++) {
        if (step->traits.role != VKPI_FOLDS)
            continue;
        fold = step;
        folds++;
        state_words += step->traits.state_words;
        rounds = rounds || !vkp_type_is_integer(step->node->op.type);
    }
    vkpi_source source = vkpi_bare_source(l->node);
    vkpi_batch batch = vkpi_choose_fed_batch(l, fold->traits.pack);
    batch.largest_batch = fold->traits.largest_batch;
    batch.batch = vkpi_min32(batch.batch, batch.largest_batch);
    vkpi_begin_stage(l, "reduce", l->policy->workgroup_size);
    vkpi_set_source(l, &source, &(vkpi_source_form){.value_from = "shares", .batch = batch});
    vkpi_set_text(&l->inputs, "operator", "shares");
    /* On an H100 these shuffles save a pass of four folds up to a tenth, and slow most else. */
    l->head.needs.workgroup.shuffles_by_gap = folds > 2;
    vkpi_set_collectives(l, state_words, 1);
    set_fold(l, batch, fold->node->op.commutes, rounds);
    return end_whole(l, batch, state_words);
}

vkp_result vkpi_lower_ending(vkpi_lowering *l, const vkpi_step *folds, uint32_t count,
                             uint32_t member, uint32_t partials) {
    vkpi_begin_node(l, folds->node, member);
    vkpi_begin_stage(l, "ending", l->policy->workgroup_size);
    uint32_t state_words = vkpi_set_steps(l, folds, count, NULL);
    vkpi_set_collectives(l, state_words, 1);
    vkpi_set_number(&l->inputs, "partials_per_thread", l->policy->partials_per_thread);
    vkpi_pass_partials(l, (uint64_t)partials * state_words);
    vkpi_pass_word(l, "k_tiles", partials);
    return vkpi_end_stage(l, 1, 0);
}
