#include "merger/recipes.h"

#include "support/expressions.h"
#include "support/harness.h"
#include "support/random.h"
#include "support/reference/segments.h"
#include "support/samples.h"

enum {
    POOL_WORDS = 1000000,
    COUNTERS = 4,
    MAX_VIEWS = 12,
    TABLE = 256
};

static vkp_view pool;
static vkp_view counters; /* small numbers, which some members write and others take as counts */

/* These stay valid whichever members write them: the segments that runs were last found to have,
 * and keys in order. */
static vkp_segments latest_runs;
static vkp_view sorted_keys;

static bool is_varied;

/* The byte ranges of the member being drawn, which must not overlap each other. */
static struct extent {
    uint64_t first;
    uint64_t end;
} taken[MAX_VIEWS];
static size_t taken_count;

static bool is_free(struct extent r) {
    for (size_t k = 0; k < taken_count; k++)
        if (r.first < taken[k].end && taken[k].first < r.end)
            return false;
    return true;
}

static vkp_view draw_view(vkp_type type, uint64_t count) {
    uint32_t scalar = vkp_type_size(vkp_type_scalar(type));
    if (!scalar)
        test_fail("a view needs a type");
    uint32_t stride = vkp_type_size(type) + (random_one_in(3) ? scalar : 0);
    uint64_t span = count * stride;
    struct extent r;
    do {
        /* Crowded towards the pool's start, so that short views meet too. */
        r.first = random_size(pool.size - span) / scalar * scalar;
        r.end = r.first + span;
    } while (!is_free(r));
    taken[taken_count++] = r;
    return (vkp_view){pool.base, pool.size, r.first, count, stride, type};
}

static vkp_view words(uint64_t count) {
    return draw_view(VKP_U32, count);
}

static vkp_view itself_or_other(vkp_view input) {
    return random_one_in(2) ? input : words(input.count);
}

static vkp_view any_counter(void) {
    return vkp_view_slice(counters, random_below(COUNTERS), 1);
}

static vkp_view maybe_count(void) {
    return random_one_in(3) ? any_counter() : (vkp_view){0};
}

static vkp_value any_value(void) {
    return random_one_in(2) ? vkp_value_from(words(1)) : vkp_u32((uint32_t)random_bits());
}

static member draw_sum(uint64_t n) {
    return REDUCE(.input = words(n), .output = words(1), .count = maybe_count());
}

static member draw_composition(uint64_t n) {
    return REDUCE(.input = draw_view(AFFINE_MAP, n / 2), .custom = affine_composition(),
                  .output = draw_view(AFFINE_MAP, 1), .count = maybe_count());
}

static member draw_segment_bits(uint64_t n) {
    uint64_t segments = 1 + random_size(200);
    return BIT_COUNT(.input = words(n),
                     .segments = {.offsets = array_of_offsets(VKP_U32, segments, n)},
                     .total = draw_view(or_32_bits(VKP_U64), segments), .count = maybe_count());
}

static member draw_ordered_sum(uint64_t n) {
    return ACCUMULATE(.input = words(n), .init = vkp_f32(1), .output = draw_view(VKP_F32, 1),
                      .count = maybe_count());
}

/* Any byte of the pool is an index. Hardly any word is, so those come from outside it. */
static vkp_view indices_below_256(uint64_t count) {
    return device_has(VKP_U8) ? draw_view(VKP_U8, count) : array_of_indices(VKP_U32, count, 256);
}

/* A short input makes some of the indices bad. */
static member draw_gather(uint64_t n) {
    return GATHER(.input = words(random_one_in(8) ? 250 : 256), .indices = indices_below_256(n),
                  .output = words(n), .count = maybe_count());
}

static member draw_map(uint64_t n) {
    vkp_view input = words(n);
    return MAP(.input = input, .output = itself_or_other(input), .fusion = {.map = x_plus_one()},
               .count = maybe_count());
}

static member draw_kernel(uint64_t n) {
    vkp_view source = words(n);
    member m = blend_kernel(source, itself_or_other(source), any_value());
    m.kernel.count = maybe_count();
    return m;
}

static member draw_scan(uint64_t n) {
    vkp_view input = words(n);
    return SCAN(.input = input, .output = itself_or_other(input), .init = any_value(),
                .total = words(1), .count = maybe_count());
}

static vkp_view maybe_count_beside(vkp_view written) {
    vkp_view count = maybe_count();
    return count.offset == written.offset ? (vkp_view){0} : count;
}

static uint64_t mostly_enough(uint64_t n) {
    return random_one_in(8) ? n / 3 : n;
}

static member draw_select(uint64_t n) {
    vkp_view selected = any_counter();
    return SELECT(.input = words(n), .where = x_is_odd(), .output = words(mostly_enough(n)),
                  .selected = selected, .chosen = words(1), .count = maybe_count_beside(selected));
}

static member draw_scatter(uint64_t n) {
    return SCATTER(.input = words(n), .indices = indices_below_256(n), .output = words(256),
                   .count = maybe_count());
}

static member draw_sort(uint64_t n) {
    vkp_view keys = words(n);
    return SORT(.keys = keys, .output = itself_or_other(keys), .count = maybe_count());
}

/* An option that makes another kind of member, and so another shader. */
static bool varies(void) {
    return is_varied && random_one_in(2);
}

static vkp_view optional_words(uint64_t count) {
    return varies() ? (vkp_view){0} : words(count);
}

static vkp_view positions_of(uint64_t count) {
    return draw_view(varies() ? or_32_bits(VKP_I64) : VKP_U32, count);
}

/* n words, which may come through indices and a map. */
static vkp_view fused_words(uint64_t n, vkp_fusion *fusion) {
    *fusion = (vkp_fusion){.map = varies() ? x_plus_one() : NULL};
    if (!varies())
        return words(n);
    fusion->indices = indices_below_256(n);
    return words(TABLE);
}

static vkp_view maybe_in_place(vkp_view input, const vkp_fusion *fusion, uint64_t n) {
    return fusion->indices.type ? words(n) : itself_or_other(input);
}

typedef enum division {
    BY_WIDTH,
    BY_OFFSETS,
    BY_RUNS
} division;

/* By runs, it raises n to cover any of them. */
static vkp_segments draw_segments(division usual, uint64_t *n) {
    division by = is_varied ? (division)random_below(3) : usual;
    if (by == BY_RUNS) {
        *n = LONGEST;
        return latest_runs;
    }
    vkp_segments segments = {.count = maybe_count()};
    if (by == BY_WIDTH)
        segments.width = 1 + random_size(*n);
    else
        segments.offsets = array_of_offsets(VKP_U32, 1 + random_size(2000), *n);
    return segments;
}

static member draw_reduce_by_key(uint64_t n) {
    vkp_segments segments = draw_segments(BY_RUNS, &n);
    vkp_fusion fusion;
    vkp_view input = fused_words(n, &fusion);
    return REDUCE(.input = input, .fusion = fusion, .segments = segments,
                  .output = words(most_segments(&segments, n)), .count = maybe_count());
}

static member draw_matrix_argmax(uint64_t n) {
    vkp_segments segments = {.width = 1 + random_size(300),
                             .columns = !varies(),
                             .local_positions = !varies(),
                             .count = maybe_count()};
    segments.pitch = segments.width + random_below(3);
    segments.height = segments.columns ? random_size(n / segments.pitch) : 0;
    uint64_t outputs = most_segments(&segments, n);
    return REDUCE(.input = words(n), .op = VKP_OP_ARGMAX, .segments = segments,
                  .output = optional_words(outputs), .positions = positions_of(outputs),
                  .count = maybe_count());
}

static member draw_segmented_map(uint64_t n) {
    vkp_segments segments = draw_segments(BY_OFFSETS, &n);
    vkp_view input = words(n);
    member m =
        segment_mix(input, segments, words(most_segments(&segments, n)), itself_or_other(input));
    m.map.count = maybe_count();
    return m;
}

static member draw_segmented_scan(uint64_t n) {
    vkp_segments segments = draw_segments(BY_WIDTH, &n);
    vkp_fusion fusion;
    vkp_view input = fused_words(n, &fusion);
    return SCAN(.input = input, .fusion = fusion, .segments = segments, .exclusive = varies(),
                .op = varies() ? VKP_OP_MAX : VKP_OP_SUM, .init = any_value(),
                .output = maybe_in_place(input, &fusion, n), .count = maybe_count());
}

static member draw_segmented_sort(uint64_t n) {
    vkp_segments segments = draw_segments(BY_OFFSETS, &n);
    segments.local_positions = varies();
    vkp_fusion fusion;
    vkp_view keys = fused_words(n, &fusion);
    return SORT(.keys = keys, .fusion = fusion, .segments = segments, .descending = varies(),
                .output = maybe_in_place(keys, &fusion, n), .count = maybe_count(),
                .positions =
                    segments.local_positions || varies() ? positions_of(n) : (vkp_view){0});
}

static member draw_top_k(uint64_t n) {
    n += !n;
    vkp_segments segments = varies() ? (vkp_segments){0} : draw_segments(BY_WIDTH, &n);
    uint64_t rows = most_segments(&segments, n);
    uint64_t most = segments.width && segments.width < n ? segments.width : n;
    uint64_t k = 1 + random_size(most - 1 < LONGEST / rows ? most - 1 : LONGEST / rows - 1);
    vkp_fusion fusion;
    vkp_view keys = fused_words(n, &fusion);
    return TOP_K(.keys = keys, .fusion = fusion, .k = k, .smallest = varies(), .segments = segments,
                 .output = words(k * rows), .positions = optional_words(k * rows),
                 .count = maybe_count());
}

static member draw_sort_of_table(uint64_t n) {
    (void)n;
    return SORT(.keys = words(sorted_keys.count), .output = sorted_keys);
}

static member draw_search(uint64_t n) {
    vkp_fusion fusion;
    vkp_view input = fused_words(n, &fusion);
    return SEARCH(.keys = sorted_keys, .key_count = maybe_count(), .input = input, .fusion = fusion,
                  .lower = positions_of(n), .upper = optional_words(n), .count = maybe_count());
}

static member draw_runs(uint64_t n) {
    vkp_fusion fusion;
    vkp_view keys = fused_words(n, &fusion);
    fusion.map = x_modulo_four();
    return RUNS(.keys = keys, .fusion = fusion, .key_type = VKP_U32,
                .output = optional_words(mostly_enough(n)), .lengths = optional_words(n),
                .offsets = latest_runs.offsets, .found = latest_runs.count, .count = maybe_count());
}

/* Bytes of the pool as counts, of which half are negative if they are signed. */
static member draw_expand(uint64_t n) {
    uint64_t elements = n / 140;
    vkp_view counts = indices_below_256(elements);
    if (counts.type == VKP_U8 && varies())
        counts.type = VKP_I8;
    vkp_fusion fusion;
    vkp_view input = fused_words(elements, &fusion);
    vkp_view written = any_counter();
    return EXPAND(.input = input, .fusion = fusion, .counts = counts,
                  .output = words(mostly_enough(n)), .sources = optional_words(n),
                  .ranks = optional_words(n), .written = written,
                  .count = maybe_count_beside(written));
}

TWIN(small_float, "float(x & 0xFFFFFu)", real_number((double)(bits_at(s->x, 0) & 0xFFFFF)))
TWIN(lowest_byte, "x & 255u", unsigned_number(bits_at(s->x, 0) & 255))

static member draw_float_scatter(uint64_t n) {
    vkp_type type = varies() ? or_32_bits(VKP_F64) : VKP_F32;
    return SCATTER(.input = words(n), .index = lowest_byte(), .fusion = {.map = small_float()},
                   .op = varies() ? VKP_OP_MIN : VKP_OP_SUM, .ignore_outside = varies(),
                   .output = draw_view(type, random_one_in(8) ? 250 : TABLE),
                   .count = maybe_count());
}

static member draw_row_scatter(uint64_t n) {
    uint64_t width = 1 + random_size(100);
    return SCATTER(.input = words(n / width * width), .indices = indices_below_256(n / width),
                   .width = width, .op = varies() ? VKP_OP_XOR : VKP_OP_DEFAULT,
                   .output = words(TABLE * width), .count = maybe_count());
}

static member draw_rounding(uint64_t n) {
    return MAP(.input = words(n), .output = draw_view(or_32_bits(VKP_BF16), n),
               .count = maybe_count());
}

static member (*const recipes[RECIPES])(uint64_t n) = {
    draw_sum,           draw_composition,   draw_segment_bits,   draw_ordered_sum,
    draw_gather,        draw_map,           draw_kernel,         draw_scan,
    draw_select,        draw_scatter,       draw_sort,           draw_reduce_by_key,
    draw_matrix_argmax, draw_segmented_map, draw_segmented_scan, draw_sort_of_table,
    draw_search,        draw_runs,          draw_expand,         draw_float_scatter,
    draw_row_scatter,   draw_rounding,      draw_top_k,          draw_segmented_sort};

void recipes_start(bool varied) {
    is_varied = varied;
    pool = array_new(VKP_U32, POOL_WORDS);
    counters = array_new(VKP_U32, COUNTERS);
    for (uint64_t k = 0; k < COUNTERS; k++)
        view_set(counters, k, unsigned_number(random_size(2 * (uint64_t)LONGEST)));
    latest_runs = (vkp_segments){.offsets = array_of_offsets(VKP_U32, LONGEST, LONGEST),
                                 .count = array_holding(VKP_U32, LONGEST)};
    sorted_keys = sort_on_host(array_new(VKP_U32, LONGEST / 2), false);
}

member draw_by_recipe(size_t recipe, uint64_t n) {
    taken_count = 0;
    return recipes[recipe](n);
}
