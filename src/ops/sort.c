/* An input that fits one workgroup is sorted there. A larger one takes, for each 8 bits, a stage
 * that counts digits and one that moves keys: no workgroup ever needs another's progress. */
#include "base/views.h"
#include "merge/entry.h"
#include "ops/mapping.h"
#include "ops/operator.h"
#include "ops/records.h"

#include <inttypes.h>
#include <vkprim/sort.h>

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
    MAX_ITEMS = 16,
    FAN_IN = 16,
    MAX_LEVELS = 8 /* of the tree of counts */
};

/* Keys and their values or positions. */
typedef struct pairs {
    vkpi_span keys, values;
} pairs;

/* Of a workgroup that ranks keys. */
typedef struct workgroup {
    uint32_t family, size, team, items, shared_words;
} workgroup;

typedef struct sort {
    vkpi_source source;
    vkp_type key;
    vkpi_span values; /* not given for positions */
    pairs output;
    bool descending;
    uint32_t first_bit, end_bit;
    vkpi_units units;
} sort;

static vkp_result bind_keys(vkpi_lowering *l, const vkp_sort_desc *desc, sort *s) {
    uint32_t scalar = desc->fusion.map ? 0 : VKPI_SCALAR;
    VKPI_TRY(vkpi_bind_source(l,
                              &(vkpi_source_desc){.input = &desc->keys,
                                                  .role = "keys",
                                                  .flags = scalar | VKPI_IN_PLACE,
                                                  .fusion = &desc->fusion,
                                                  .count = &desc->count,
                                                  .length_of = &desc->output},
                              &s->source));
    uint64_t length = s->source.count.most;
    VKPI_REQUIRE(length <= VKP_MAX_SORT_COUNT, VKP_ERROR_LIMIT,
                 "%" PRIu64 " keys pass the limit of 2^31", length);
    VKPI_TRY(vkpi_bind(l, &desc->output, "output",
                       VKPI_WRITES | VKPI_OPTIONAL | VKPI_SCALAR | VKPI_IN_PLACE, length,
                       &s->output.keys));
    s->key = desc->fusion.map ? s->output.keys.type : s->source.input.type;
    VKPI_REQUIRE(s->key != 0 || desc->key_type != 0, VKP_ERROR_TYPE,
                 "a map needs output or key_type to give the type to sort by");
    VKPI_REQUIRE(s->key == 0 || desc->key_type == 0 || s->key == desc->key_type, VKP_ERROR_TYPE,
                 "key_type is %s, but the keys are %s", vkp_type_name(desc->key_type),
                 vkp_type_name(s->key));
    s->key = s->key != 0 ? s->key : desc->key_type;
    VKPI_TRY(vkpi_require_type(l, s->key, "key_type", VKPI_SCALAR));
    if (s->output.keys.type != 0)
        VKPI_TRY(vkpi_require_same_type(&s->output.keys, "output", s->key, "keys"));

    uint32_t bits = 8 * vkp_type_size(s->key);
    VKPI_REQUIRE(desc->first_bit < bits && desc->bit_count <= bits - desc->first_bit,
                 VKP_ERROR_ARGUMENT, "the bit range of %u from bit %u is outside keys of %u bits",
                 desc->bit_count, desc->first_bit, bits);
    s->descending = desc->descending;
    s->first_bit = desc->first_bit;
    s->end_bit = desc->bit_count != 0 ? desc->first_bit + desc->bit_count : bits;
    return VKP_OK;
}

static vkp_result bind_values(vkpi_lowering *l, const vkp_sort_desc *desc, sort *s) {
    uint64_t length = s->source.count.most;
    vkpi_span *output = &s->output.values;
    s->values = (vkpi_span){0};
    if (vkpi_view_is_given(&desc->values) || vkpi_view_is_given(&desc->output_values)) {
        VKPI_REQUIRE(!vkpi_view_is_given(&desc->positions), VKP_ERROR_ARGUMENT,
                     "give values or positions, not both");
        VKPI_TRY(vkpi_bind(l, &desc->values, "values",
                           VKPI_RECORDS | VKPI_EXACT | VKPI_IN_SECOND_PLACE, length, &s->values));
        VKPI_TRY(vkpi_bind(l, &desc->output_values, "output_values",
                           VKPI_WRITES | VKPI_RECORDS | VKPI_IN_SECOND_PLACE, length, output));
        VKPI_TRY(vkpi_require_same_type(output, "output_values", s->values.type, "values"));
    } else {
        VKPI_TRY(vkpi_bind(l, &desc->positions, "positions",
                           VKPI_WRITES | VKPI_OPTIONAL | VKPI_SCALAR | VKPI_WIDE, length, output));
    }
    VKPI_REQUIRE(output->type != 0 || s->output.keys.type != 0, VKP_ERROR_VIEW,
                 "output is a null view, and there are neither values nor positions");
    return output->type != 0
               ? vkpi_choose_copying_units(l, output->type,
                                           vkpi_span_bits(&s->values) | vkpi_span_bits(output), 4,
                                           &s->units)
               : VKP_OK;
}

/* The wanted shape, halved until the teams' counters and the keys fit shared memory. */
static workgroup choose_shape(const vkpi_lowering *l, const sort *s, uint32_t family) {
    const vkpi_profile *profile = l->profile;
    uint32_t key_words = vkpi_type_words(s->key);
    workgroup shape = {.family = family,
                       .size =
                           vkpi_min32(l->policy->sort_workgroup_size, profile->max_workgroup_size),
                       .team = profile->uses_subgroups && profile->subgroup_size >= 32 ? 32 : 16};
    while (2 * DIGITS + shape.size / shape.team * DIGITS > vkpi_shared_words_limit(l, shape.size))
        shape.size /= 2;
    shape.items = l->policy->sort_tile / shape.size / (l->profile->is_cpu ? 1 : key_words);
    shape.items = vkpi_min32(shape.items, MAX_ITEMS);
    while (2 * DIGITS + shape.size * shape.items * key_words >
           vkpi_shared_words_limit(l, shape.size))
        shape.items /= 2;
    shape.shared_words = 2 * DIGITS + vkpi_max32(shape.size / shape.team * DIGITS,
                                                 shape.size * shape.items * key_words);
    return shape;
}

static void begin_sort_stage(vkpi_lowering *l, const sort *s, const workgroup *shape) {
    vkpi_begin_stage(l, shape->size);
    l->recipe.needs.arithmetic = true;
    l->recipe.needs.family = shape->family;
    l->recipe.needs.shared_words = shape->shared_words;
    vkpi_emit_rank(l, s->key);
    VKPI_LINE(l, "#define K_KEY $t0\n#define K_KEY_WORDS $u1\n#define K_FAN_IN $u2\n", NULL,
              vkpi_type_bits(s->key), vkpi_type_words(s->key), FAN_IN);
    VKPI_LINE(l, "#define K_TEAM $u0\n#define K_ITEMS $u1\n", NULL, shape->team, shape->items);
    vkpi_pass_u32(l, "k_inversion", s->descending ? UINT32_MAX : 0);
}

static void emit_outputs(vkpi_lowering *l, const sort *s, const vkpi_span *values,
                         const pairs *to) {
    vkpi_pass_span(l, "k_output", &to->keys);
    if (to->values.type != 0) {
        vkpi_pass_span(l, "k_values", values);
        vkpi_pass_span(l, "k_output_values", &to->values);
        vkpi_emit_units(l, &s->units);
    }
}

static vkp_result lower_small(vkpi_lowering *l, const sort *s, const workgroup *shape, bool runs) {
    begin_sort_stage(l, s, shape);
    vkpi_emit_source(
        l, &s->source,
        &(vkpi_source_form){.value = s->source.fusion->map ? s->key : vkpi_type_bits(s->key),
                            .keeps_bits = true});
    emit_outputs(l, s, &s->values, &s->output);
    vkpi_pass_u32(l, "k_items", (uint32_t)vkpi_divide_up(s->source.count.most, shape->size));
    vkpi_pass_u32(l, "k_first_bit", s->first_bit);
    vkpi_pass_u32(l, "k_end_bit", s->end_bit);
    VKPI_INCLUDE(l, "stages/sort_small.glsl");
    return vkpi_end_stage(l, runs ? 1 : 0, 0);
}

typedef struct tiling {
    workgroup shape;
    uint32_t tile;
    uint64_t groups; /* 0 where the stages only keep their kinds in the shader */
    uint64_t rows;   /* of the tree of counts */
    vkpi_span counts;
} tiling;

static tiling choose_tiling(vkpi_lowering *l, const sort *s, uint64_t length) {
    tiling t = {.shape = choose_shape(l, s, VKPI_SORT_MOVES)};
    t.tile = t.shape.size * t.shape.items;
    t.groups = vkpi_divide_up(length, t.tile);
    for (uint64_t nodes = t.groups; nodes > 0;
         nodes = nodes > 1 ? vkpi_divide_up(nodes, FAN_IN) : 0)
        t.rows += nodes;
    t.counts = vkpi_take_scratch(l, VKP_U32, t.rows * DIGITS);
    return t;
}

static void begin_pass_stage(vkpi_lowering *l, const sort *s, const tiling *t,
                             const vkpi_span *keys, uint32_t shift, const workgroup *shape) {
    begin_sort_stage(l, s, shape);
    vkpi_pass_count(l, &s->source.count);
    vkpi_pass_span(l, "k_keys", keys);
    vkpi_pass_span(l, "k_counts", &t->counts);
    vkpi_pass_u32(l, "k_tile", t->tile);
    vkpi_pass_u32(l, "k_groups", (uint32_t)t->groups);
    vkpi_pass_u32(l, "k_shift", shift < s->end_bit ? shift : 0);
    vkpi_pass_u32(l, "k_mask",
                  shift < s->end_bit ? (1U << vkpi_min32(s->end_bit - shift, DIGIT_BITS)) - 1 : 0);
}

static vkp_result lower_pass(vkpi_lowering *l, const sort *s, const tiling *t, uint32_t shift,
                             const pairs *from, const pairs *to) {
    workgroup counting = {
        .size = l->policy->workgroup_size, .items = MAX_ITEMS, .shared_words = DIGITS};
    begin_pass_stage(l, s, t, &from->keys, shift, &counting);
    VKPI_INCLUDE(l, "stages/sort_count.glsl");
    VKPI_TRY(vkpi_end_stage(l, t->groups, t->rows - t->groups));
    begin_pass_stage(l, s, t, &from->keys, shift, &t->shape);
    emit_outputs(l, s, &from->values, to);
    VKPI_LINE(l, "#define K_MAX_LEVELS $u0\n#include \"stages/sort_move.glsl\"\n", NULL,
              MAX_LEVELS);
    return vkpi_end_stage(l, t->groups, 0);
}

/* Passes alternate between the output and scratch, so that the last one ends in the output. */
static vkp_result lower_large(vkpi_lowering *l, const sort *s, bool runs) {
    uint64_t length = runs ? s->source.count.most : 0;
    bool is_fused = s->source.fusion->map || s->source.indices.type != 0;
    uint32_t passes = runs ? (uint32_t)vkpi_divide_up(s->end_bit - s->first_bit, DIGIT_BITS) : 1;
    /* In place, the first pass must go to scratch: an extra pass over no bits evens the number. */
    passes += l->in_place && passes % 2 == 1 ? 1 : 0;
    tiling t = choose_tiling(l, s, length);
    pairs sides[2] = {s->output,
                      {.keys = vkpi_take_scratch(l, s->key, passes > 1 || is_fused ? length : 0)}};
    if (s->output.values.type != 0)
        sides[1].values = vkpi_take_scratch(l, s->output.values.type, passes > 1 ? length : 0);
    if (s->output.keys.type == 0)
        sides[0].keys =
            vkpi_take_scratch(l, s->key, passes > 2 || (is_fused && passes == 2) ? length : 0);

    pairs from = {s->source.input, s->values};
    if (is_fused) {
        /* Counting and moving must see the very same keys, so the map runs once, before both. */
        vkpi_source source = s->source;
        source.count.most = length;
        from.keys = sides[passes % 2].keys;
        VKPI_TRY(vkpi_lower_mapping(l, &source, &from.keys));
    }
    for (uint32_t pass = 0; pass < passes; pass++) {
        const pairs *to = pass + 1 == passes ? &s->output : &sides[(passes - 1 - pass) % 2];
        VKPI_TRY(lower_pass(l, s, &t, s->first_bit + pass * DIGIT_BITS, &from, to));
        from = *to;
    }
    return VKP_OK;
}

static vkp_result lower_sort(vkpi_lowering *l, const vkp_sort_desc *desc) {
    sort s;
    VKPI_TRY(bind_keys(l, desc, &s));
    VKPI_TRY(bind_values(l, desc, &s));
    workgroup small = choose_shape(l, &s, VKPI_SMALL_SORTS);
    bool is_large = s.source.count.most > (uint64_t)small.size * small.items;
    VKPI_TRY(lower_small(l, &s, &small, !is_large && s.source.count.most > 0));
    return lower_large(l, &s, is_large);
}

VKPI_DEFINE_PRIMITIVE(sort, lower_sort)
