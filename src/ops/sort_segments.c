#include "ops/sort_segments.h"

enum {
    MERGE_DEPTH = 4,    /* searches that a thread has in flight */
    MERGE_SPREAD = 2048 /* a merge's tiles grow once there are this many */
};

/* A segment's last pass ends on side 0, and the passes before alternate. */
typedef struct plan {
    const vkpi_sort *sort;
    uint32_t piece;
    vkpi_pairs sides[2];
} plan;

static void set_sides(vkpi_lowering *l, const plan *p) {
    const vkpi_sort *s = p->sort;
    vkpi_pass_count(l, s->source.length, s->source.count);
    vkpi_set_locating(l, s->source.segments);
    vkpi_set_sorted(l, s, s->values, &p->sides[0]);
    vkpi_pass_view(l, "k_other_keys", &p->sides[1].keys);
    if (vkpi_is_given(&s->output.values))
        vkpi_pass_view(l, "k_other_values", &p->sides[1].values);
    vkpi_pass_word(l, "k_piece", p->piece);
    vkpi_pass_word(l, "k_first_bit", s->order.first_bit);
    vkpi_pass_word(l, "k_end_bit", s->order.end_bit);
}

static vkp_result lower_pieces(vkpi_lowering *l, const plan *p, const vkpi_sort_shape *shape,
                               uint32_t window) {
    const vkpi_sort *s = p->sort;
    vkpi_begin_sort_stage(l, s, "sort_pieces", shape);
    set_sides(l, p);
    l->head.needs.workgroup.collective_words = vkpi_type_words(s->order.key);
    vkpi_pass_view(l, "k_keys", s->source.input);
    vkpi_pass_word(l, "k_local_positions",
                   s->source.segments->shape.local_positions && !vkpi_is_given(s->values));
    /* A loop over tiles would keep all these arguments in registers to the end. */
    vkpi_pass_word(l, "k_tile", window);
    return vkpi_end_stage(l, vkpi_divide_up(s->source.length, window), 0);
}

/* It merges stretches of 2^pass pieces. */
static vkp_result lower_merge(vkpi_lowering *l, const plan *p, uint32_t pass, bool runs) {
    const vkpi_sort *s = p->sort;
    uint32_t least = l->policy->workgroup_size * MERGE_DEPTH;
    uint32_t most_steps = vkpi_max32(l->policy->batches_per_tile, 8);
    uint64_t value_units = vkpi_divide_up(vkp_type_size(s->output.values.type), 16);
    if (l->policy->record_units != 0 && value_units != 0)
        most_steps = (uint32_t)vkpi_floor_power(most_steps / value_units);
    uint64_t tile =
        vkpi_clamp(vkpi_floor_power(s->source.length / MERGE_SPREAD),
                   least * vkpi_min32(l->policy->batches_per_tile, most_steps), least * most_steps);
    tile = vkpi_min(tile, (uint64_t)p->piece << pass);
    vkpi_begin_sort_stage(
        l, s, "sort_merge",
        &(vkpi_sort_shape){.size = l->policy->workgroup_size, .items = MERGE_DEPTH});
    set_sides(l, p);
    vkpi_pass_word(l, "k_pass", pass);
    return vkpi_end_tiled_stage(l, (uint32_t)tile,
                                runs ? vkpi_divide_up(s->source.length, tile) : 0, 0,
                                l->policy->counted_groups);
}

vkp_result vkpi_lower_segmented_sort(vkpi_lowering *l, const vkpi_sort *s) {
    vkpi_sort_shape shape = vkpi_choose_sort_shape(l, s, VKPI_SMALL_SORTS);
    uint32_t tile = shape.size * shape.items;
    uint64_t width = s->source.segments->shape.width;
    /* A workgroup takes the pieces that start in its window. Unless they also end there, the last
     * may be as long again. */
    bool fills_tiles = width != 0 && (width <= tile || width % tile == 0);
    plan p = {.sort = s, .piece = fills_tiles ? tile : tile / 2, .sides = {s->output}};
    uint32_t window = fills_tiles && width < tile ? tile - tile % (uint32_t)width : p.piece;
    uint64_t longest = width != 0 ? vkpi_min(width, s->source.length) : s->source.length;
    uint32_t passes = vkpi_tree_height(vkpi_divide_up(longest, p.piece), 2);
    if (passes > 0) {
        p.sides[1].keys = vkpi_take_scratch(l, s->order.key, s->source.length);
        if (vkpi_is_given(&s->output.values))
            p.sides[1].values = vkpi_take_scratch(l, s->output.values.type, s->source.length);
    }
    if (passes > 1 && !vkpi_is_given(&s->output.keys))
        p.sides[0].keys = vkpi_take_scratch(l, s->order.key, s->source.length);
    VKPI_TRY(lower_pieces(l, &p, &shape, window));
    for (uint32_t pass = 0; pass < vkpi_max32(passes, 1); pass++)
        VKPI_TRY(lower_merge(l, &p, pass, passes > 0));
    return VKP_OK;
}
