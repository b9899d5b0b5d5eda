#include "ops/sort_passes.h"

#include "lower/map_stage.h"

enum {
    DIGIT_BITS = 8,
    MAX_LEVELS = 8 /* of the tree of counts */
};

static vkp_result lower_small(vkpi_lowering *l, const vkpi_sort *s, const vkpi_sort_shape *shape,
                              bool runs) {
    vkp_type value = vkpi_has_map(&s->source) ? s->order.key : vkpi_type_bits(s->order.key);
    vkpi_begin_sort_stage(l, s, "sort_small", shape);
    vkpi_set_source(l, &s->source, &(vkpi_source_form){.value = value, .keeps_bits = true});
    vkpi_set_sorted(l, s, s->values, &s->output);
    vkpi_pass_word(l, "k_items", (uint32_t)vkpi_divide_up(s->source.length, shape->size));
    vkpi_pass_word(l, "k_first_bit", s->order.first_bit);
    vkpi_pass_word(l, "k_end_bit", s->order.end_bit);
    return vkpi_end_stage(l, runs ? 1 : 0, 0);
}

typedef struct tiling {
    vkpi_sort_shape shape;
    uint32_t tile;
    uint64_t groups; /* 0 where the stages only keep their kinds in the shader */
    uint64_t rows;   /* of the tree of counts */
    vkpi_port counts;
} tiling;

static tiling choose_tiling(vkpi_lowering *l, const vkpi_sort *s, uint64_t length) {
    tiling t = {.shape = vkpi_choose_sort_shape(l, s, VKPI_SORT_MOVES)};
    t.tile = t.shape.size * t.shape.items;
    t.groups = vkpi_divide_up(length, t.tile);
    for (uint64_t nodes = t.groups; nodes > 0;
         nodes = nodes > 1 ? vkpi_divide_up(nodes, VKPI_SORT_FAN_IN) : 0)
        t.rows += nodes;
    t.counts = vkpi_take_scratch(l, VKP_U32, t.rows * VKPI_DIGITS);
    return t;
}

static void pass_digit(vkpi_lowering *l, const vkpi_sort *s, const tiling *t, const vkpi_port *keys,
                       uint32_t shift) {
    uint32_t bits = shift < s->order.end_bit ? vkpi_min32(s->order.end_bit - shift, DIGIT_BITS) : 0;
    vkpi_pass_word(l, "k_shift", bits > 0 ? shift : 0);
    vkpi_pass_word(l, "k_mask", (1U << bits) - 1);
    vkpi_pass_count(l, s->source.length, s->source.count);
    vkpi_pass_view(l, "k_keys", keys);
    vkpi_pass_view(l, "k_counts", &t->counts);
}

static vkp_result lower_pass(vkpi_lowering *l, const vkpi_sort *s, const tiling *t, uint32_t shift,
                             const vkpi_pairs *from, const vkpi_pairs *to) {
    vkpi_sort_shape counting = {.size = l->policy->workgroup_size,
                                .items = VKPI_MAX_SORT_ITEMS,
                                .shared_words = VKPI_DIGITS};
    vkpi_begin_sort_stage(l, s, "sort_count", &counting);
    pass_digit(l, s, t, &from->keys, shift);
    vkpi_set_phases(l, 1 + vkpi_tree_height(t->groups, VKPI_SORT_FAN_IN));
    VKPI_TRY(vkpi_end_tiled_stage(l, t->tile, t->groups, t->rows - t->groups,
                                  l->policy->counted_groups / 2));
    vkpi_begin_sort_stage(l, s, "sort_move", &t->shape);
    pass_digit(l, s, t, &from->keys, shift);
    vkpi_set_sorted(l, s, &from->values, to);
    vkpi_set_number(&l->inputs, "most_levels", MAX_LEVELS);
    return vkpi_end_tiled_stage(l, t->tile, t->groups, 0, l->policy->counted_groups / 4);
}

/* The passes alternate between the output and scratch, so that the last one ends in the output. */
static vkp_result lower_large(vkpi_lowering *l, const vkpi_sort *s, bool runs) {
    const vkpi_sort_order *order = &s->order;
    uint64_t length = runs ? s->source.length : 0;
    bool is_fused = vkpi_is_fused(&s->source);
    uint32_t passes =
        runs ? (uint32_t)vkpi_divide_up(order->end_bit - order->first_bit, DIGIT_BITS) : 1;
    /* In place, the first pass must go to scratch. An extra pass over no bits evens the number. */
    passes += l->node->in_place && passes % 2 == 1 ? 1 : 0;
    tiling t = choose_tiling(l, s, length);
    vkpi_pairs sides[2] = {
        s->output, {.keys = vkpi_take_scratch(l, order->key, passes > 1 || is_fused ? length : 0)}};
    if (vkpi_is_given(&s->output.values))
        sides[1].values = vkpi_take_scratch(l, s->output.values.type, passes > 1 ? length : 0);
    if (!vkpi_is_given(&s->output.keys))
        sides[0].keys =
            vkpi_take_scratch(l, order->key, passes > 2 || (is_fused && passes == 2) ? length : 0);

    vkpi_pairs from = {*s->source.input, *s->values};
    if (is_fused) {
        /* Counting and moving must see the very same keys, so the map runs once, before both. */
        vkpi_source source = s->source;
        source.length = length;
        from.keys = sides[passes % 2].keys;
        VKPI_TRY(vkpi_lower_map_stage(l, &source, &from.keys));
    }
    for (uint32_t pass = 0; pass < passes; pass++) {
        const vkpi_pairs *to = pass + 1 == passes ? &s->output : &sides[(passes - 1 - pass) % 2];
        VKPI_TRY(lower_pass(l, s, &t, order->first_bit + pass * DIGIT_BITS, &from, to));
        from = *to;
    }
    return VKP_OK;
}

vkp_result vkpi_lower_sort(vkpi_lowering *l, const vkpi_sort *s) {
    vkpi_sort_shape small = vkpi_choose_sort_shape(l, s, VKPI_SMALL_SORTS);
    bool is_large = s->source.length > (uint64_t)small.size * small.items;
    VKPI_TRY(lower_small(l, s, &small, !is_large && s->source.length > 0));
    return lower_large(l, s, is_large);
}
