/* The best keys lie in the blocks with the best keys. So stages find the best key of each block,
 * and of each block of those. A workgroup then descends that tree for each segment, and keeps k
 * blocks at each level. Its choice is sorted at the end. Only the first stage reads all keys,
 * whatever their order.
 *
 * For a large k, and for short segments, the segments are sorted instead. */
#include "base/views.h"
#include "graph/keys.h"
#include "graph/segments.h"
#include "ops/primitives.h"
#include "ops/sort_segments.h"

#include <inttypes.h>

enum {
    LEAST_BLOCK = 32, /* keys, if a subgroup's packs can cover that many */
    LARGEST_BLOCK = 128,
    WANTED_CANDIDATES = 4096, /* at a level; a small k gets larger blocks, and so a smaller tree */
    LEVEL_ALIGNMENT = 64,     /* keys */
    EDGE_BLOCKS = 2,          /* that a segment shares with others, and so must always keep */
    MOST_CHOSEN = 4096,       /* one workgroup would be slow to choose more */
    MOST_CHOSEN_WITH_CAPS = 1024,
    FEW_CANDIDATES = 10000, /* that need no level above them */
    SHORT_SEGMENT = 128,
    LONGEST_WORKGROUP = 32 /* subgroups, since a scan walks their totals */
};

typedef struct settings {
    uint64_t k;
    vkp_type key;
    bool smallest;
} settings;

static vkp_result describe(vkpi_draft *draft, const vkp_top_k_desc *desc) {
    settings s = {.k = desc->k, .smallest = desc->smallest};
    const vkpi_port *output;
    VKPI_REQUIRE(vkpi_view_is_given(&desc->output) || vkpi_view_is_given(&desc->positions),
                 VKP_ERROR_ARGUMENT, "give output, positions or both");
    VKPI_TRY(vkpi_bind_keys(
        draft,
        (vkpi_fused_input){.input = &desc->keys, .fusion = &desc->fusion, .count = &desc->count},
        &desc->output, desc->key_type, &s.key));
    VKPI_TRY(vkpi_require_32_bit_count(draft->length, "keys"));
    VKPI_TRY(vkpi_bind_segments(draft, &desc->segments, VKPI_LOCATES_SEGMENTS));
    uint64_t longest = draft->segments.width != 0 ? draft->segments.width : draft->length;
    VKPI_REQUIRE(s.k > 0, VKP_ERROR_ARGUMENT, "k is 0, but must be at least 1");
    VKPI_REQUIRE(s.k <= longest && s.k <= draft->length, VKP_ERROR_ARGUMENT,
                 "k is %" PRIu64 ", but %s only %" PRIu64 " keys", s.k,
                 longest < draft->length ? "a segment has" : "there are",
                 vkpi_min(longest, draft->length));
    uint64_t results = s.k * draft->segments.count;
    VKPI_TRY(vkpi_require_32_bit_count(results, "results"));
    VKPI_KEEP_SETTINGS(draft, s);
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output", VKPI_WRITES | VKPI_OPTIONAL,
                       results, &output));
    return vkpi_bind_positions(draft, VKPI_POSITIONS, &desc->positions, "positions", results,
                               longest);
}

typedef struct top {
    settings wanted;
    vkpi_segmentation segments;
    vkpi_source source;
    vkpi_pairs output;
} top;

static void begin(vkpi_lowering *l, const top *t, const char *stage, uint32_t workgroup_size) {
    vkpi_begin_stage(l, stage, workgroup_size);
    l->head.needs.workgroup.collective_words = vkpi_type_words(t->wanted.key);
    vkpi_set_type(&l->inputs, "ranked", t->wanted.key);
    vkpi_pass_word(l, "k_inversion", t->wanted.smallest ? 0 : UINT32_MAX);
}

/* The inputs of parts/top_k_results.glsl, and the segments. */
static void set_results(vkpi_lowering *l, const top *t, const vkpi_pairs *results) {
    vkpi_pass_count(l, t->source.length, t->source.count);
    vkpi_set_locating(l, &t->segments);
    vkpi_pass_word(l, "k_k", (uint32_t)t->wanted.k);
    vkpi_pass_view(l, "k_output", &results->keys);
    vkpi_set_optional_view(l, "positions", "k_positions", &results->values);
}

static vkpi_pairs take_pairs(vkpi_lowering *l, const top *t, uint64_t count) {
    vkpi_pairs pairs = {.keys = vkpi_take_scratch(l, t->wanted.key, count)};
    if (vkpi_is_given(&t->output.values))
        pairs.values = vkpi_take_scratch(l, t->output.values.type, count);
    return pairs;
}

static vkpi_sort sort_of(const top *t, vkpi_source source, const vkpi_port *values,
                         vkpi_pairs output) {
    return (vkpi_sort){source,
                       {.key = t->wanted.key,
                        .end_bit = 8 * vkp_type_size(t->wanted.key),
                        .descending = !t->wanted.smallest},
                       values,
                       output};
}

static vkp_result lower_by_sorting(vkpi_lowering *l, const top *t, bool runs) {
    vkpi_source source = t->source;
    source.length = runs ? source.length : 0;
    vkpi_sort sort = sort_of(t, source, &vkpi_no_port, take_pairs(l, t, source.length));
    VKPI_TRY(vkpi_lower_segmented_sort(l, &sort));
    begin(l, t, "top_k_take", l->policy->workgroup_size);
    set_results(l, t, &t->output);
    vkpi_pass_view(l, "k_sorted", &sort.output.keys);
    vkpi_pass_view(l, "k_origins", &sort.output.values);
    return vkpi_end_light_stage(l, l->policy->workgroup_size * l->policy->batches_per_tile,
                                runs ? t->wanted.k * t->segments.shape.count : 0);
}

typedef struct tree {
    vkpi_batch batch;
    uint32_t block_bits;
    uint32_t levels;
    uint32_t few;   /* candidates that a workgroup takes without the level above */
    vkpi_port keys; /* level after level */
} tree;

static uint64_t level_length(const top *t, const tree *blocks, uint32_t level) {
    return vkpi_divide_up(t->source.length, UINT64_C(1) << (blocks->block_bits * level));
}

static tree plan_tree(vkpi_lowering *l, const top *t, bool runs) {
    tree blocks = {.batch = vkpi_choose_batch(l, &t->source, 0)};
    uint32_t pack = blocks.batch.pack;
    uint64_t wanted =
        vkpi_clamp(WANTED_CANDIDATES / (t->wanted.k + EDGE_BLOCKS), LEAST_BLOCK, LARGEST_BLOCK);
    blocks.block_bits = vkpi_log2(vkpi_clamp(
        wanted, pack, (uint64_t)pack * vkpi_subgroup_size(l->profile, l->policy->workgroup_size)));
    blocks.few = runs ? vkpi_max32(((uint32_t)t->wanted.k + EDGE_BLOCKS) << blocks.block_bits,
                                   FEW_CANDIDATES)
                      : 0;
    uint64_t longest = t->segments.shape.width != 0 ? t->segments.shape.width : t->source.length;
    uint64_t keys = 0;
    while (runs && (longest >> (blocks.block_bits * blocks.levels)) + EDGE_BLOCKS > blocks.few)
        keys += vkpi_align(level_length(t, &blocks, ++blocks.levels), LEVEL_ALIGNMENT);
    blocks.keys = vkpi_take_scratch(l, t->wanted.key, keys);
    return blocks;
}

static vkp_result lower_tree(vkpi_lowering *l, const top *t, const tree *blocks) {
    vkpi_port below = *t->source.input;
    vkpi_port above = blocks->keys;
    vkpi_batch batch = blocks->batch;
    uint32_t tile =
        l->policy->workgroup_size * batch.pack * batch.batch * l->policy->batches_per_tile;
    for (uint32_t level = 0; level < vkpi_max32(blocks->levels, 1); level++) {
        vkpi_source source = vkpi_source_of_view(&below, t->source.length);
        source.count = t->source.count;
        above.count = level_length(t, blocks, level + 1);
        begin(l, t, "top_k_blocks", l->policy->workgroup_size);
        vkpi_set_source(l, &source,
                        &(vkpi_source_form){.value = vkpi_type_bits(t->wanted.key),
                                            .keeps_bits = true,
                                            .batch = batch});
        vkpi_pass_word(l, "k_block_bits", blocks->block_bits);
        vkpi_pass_word(l, "k_level", level);
        vkpi_pass_view(l, "k_blocks", &above);
        l->traffic = below.count * below.stride;
        VKPI_TRY(
            vkpi_end_light_stage(l, tile, blocks->levels > 0 ? level_length(t, blocks, level) : 0));
        below = above;
        above.address += vkpi_align(above.count, LEVEL_ALIGNMENT) * above.stride;
    }
    return VKP_OK;
}

static vkp_result lower_choice(vkpi_lowering *l, const top *t, const tree *blocks,
                               const vkpi_pairs *chosen, uint64_t segments) {
    vkpi_port lists = vkpi_take_scratch(
        l, VKP_U32, blocks->levels > 0 ? 2 * (t->wanted.k + EDGE_BLOCKS) * segments : 0);
    uint32_t size = vkpi_min32(2 * l->policy->sort_workgroup_size, l->profile->max_workgroup_size);
    begin(l, t, "top_k_choose", vkpi_min32(size, LONGEST_WORKGROUP * l->profile->subgroup_size));
    l->head.needs.family = VKPI_TOP_K_CHOICES;
    vkpi_use_shared_words(l, VKPI_DIGITS);
    set_results(l, t, chosen);
    vkpi_pass_word(l, "k_block_bits", blocks->block_bits);
    vkpi_set_number(&l->inputs, "level_alignment", LEVEL_ALIGNMENT);
    vkpi_set_number(&l->inputs, "edge_blocks", EDGE_BLOCKS);
    vkpi_pass_view(l, "k_keys", t->source.input);
    vkpi_pass_address(l, "k_tree", &blocks->keys);
    vkpi_pass_address(l, "k_lists", &lists);
    vkpi_pass_word(l, "k_levels", blocks->levels);
    vkpi_pass_word(l, "k_few", blocks->few);
    return vkpi_end_stage(l, segments, 0);
}

static vkp_result lower_by_choosing(vkpi_lowering *l, const top *t, bool runs) {
    uint64_t segments = runs ? t->segments.shape.count : 0;
    tree blocks = plan_tree(l, t, runs);
    vkpi_pairs chosen = take_pairs(l, t, t->wanted.k * segments);
    VKPI_TRY(lower_tree(l, t, &blocks));
    VKPI_TRY(lower_choice(l, t, &blocks, &chosen, segments));
    vkpi_segmentation rows = {
        .shape = {.count = segments, .width = t->wanted.k, .pitch = t->wanted.k},
        .length = chosen.keys.count,
        .offsets = &vkpi_no_port,
        .count = t->segments.count};
    vkpi_source source = vkpi_source_of_view(&chosen.keys, rows.length);
    source.segments = &rows;
    vkpi_sort sort = sort_of(t, source, &chosen.values, t->output);
    return vkpi_lower_segmented_sort(l, &sort);
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    top t = {.segments = vkpi_segmentation_of(node),
             .source = vkpi_source_of_node(node),
             .output = {*vkpi_port_of(node, VKPI_OUTPUT), *vkpi_port_of(node, VKPI_POSITIONS)}};
    VKPI_READ_SETTINGS(node, t.wanted);
    t.segments.shape.local_positions = true;
    t.source.segments = &t.segments;
    bool sorts = t.wanted.k > (vkpi_has_quirk(l->profile, VKPI_CAPS_LOOPS) ? MOST_CHOSEN_WITH_CAPS
                                                                           : MOST_CHOSEN) ||
                 node->length <= SHORT_SEGMENT * t.segments.shape.count;
    bool locates = sorts || vkpi_is_fused(&t.source);
    VKPI_TRY(vkpi_lower_directory(l, &t.segments, locates ? node->length : 0, t.source.count));
    vkpi_port mapped;
    VKPI_TRY(vkpi_lower_plain_keys(l, &t.source, t.wanted.key, &mapped));
    VKPI_TRY(lower_by_sorting(l, &t, sorts));
    return lower_by_choosing(l, &t, !sorts);
}

VKPI_DEFINE_PRIMITIVE(top_k, describe, lower)
