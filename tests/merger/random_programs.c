/* Seeded random programs must give what the reference gives, member by member in order.
 * All views lie in one pool, so members overlap in every way. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

enum {
    POOL_WORDS = 600000,
    LONGEST = 40000,
    COUNTERS = 4,
    MAX_VIEWS = 8,
    MAX_MEMBERS = 48
};

static vkp_view pool;
static vkp_view counters; /* small numbers, which some members write and others take as counts */

/* The byte ranges of the member being drawn, which must not overlap each other. */
static struct range {
    uint64_t first;
    uint64_t end;
} taken[MAX_VIEWS];
static size_t taken_count;

static bool is_free(struct range r) {
    for (size_t k = 0; k < taken_count; k++)
        if (r.first < taken[k].end && taken[k].first < r.end)
            return false;
    return true;
}

static vkp_view draw_view(vkp_type type, uint64_t count) {
    uint32_t scalar = vkp_type_size(vkp_type_scalar(type));
    uint32_t stride = vkp_type_size(type) + (random_one_in(3) ? scalar : 0);
    uint64_t span = count * stride;
    struct range r;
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

static member draw_select(uint64_t n) {
    member m = SELECT(.input = words(n), .where = x_is_odd(),
                      .output = words(random_one_in(8) ? n / 3 : n), .selected = any_counter(),
                      .count = maybe_count());
    if (m.select.count.offset == m.select.selected.offset)
        m.select.count = (vkp_view){0};
    return m;
}

static member draw_scatter(uint64_t n) {
    return SCATTER(.input = words(n), .indices = indices_below_256(n), .output = words(256),
                   .count = maybe_count());
}

static member draw_sort(uint64_t n) {
    vkp_view keys = words(n);
    return SORT(.keys = keys, .output = itself_or_other(keys), .count = maybe_count());
}

static member (*const recipes[])(uint64_t n) = {
    draw_sum,    draw_composition, draw_segment_bits, draw_ordered_sum, draw_gather, draw_map,
    draw_kernel, draw_scan,        draw_select,       draw_scatter,     draw_sort};

static member draw(size_t recipe, uint64_t n) {
    taken_count = 0;
    return recipes[recipe](n);
}

static member draw_any(void) {
    return draw(random_below(LENGTH(recipes)), random_one_in(10) ? 0 : random_size(LONGEST));
}

/* Every program holds each kind of member, long and short, so that all share their shaders. */
enum {
    FIXED_MEMBERS = 2 * LENGTH(recipes)
};

static uint32_t draw_program(member *list, bool *is_fixed) {
    uint32_t count = (uint32_t)random_between(FIXED_MEMBERS + 1, MAX_MEMBERS);
    for (uint32_t k = 0; k < count; k++) {
        uint64_t place = random_below(k + 1);
        if (place < k) {
            list[k] = list[place];
            is_fixed[k] = is_fixed[place];
        }
        is_fixed[place] = k < FIXED_MEMBERS;
        uint64_t n = k % 2 ? LONGEST - random_below(LONGEST / 4) : 2 + random_size(500);
        list[place] = is_fixed[place] ? draw(k / 2, n) : draw_any();
    }
    return count;
}

/* Runs of members go through one or two inner mergers on their way. */
static void add_with_nesting(vkp_merger *const levels[3], const member *list, uint32_t count) {
    vkp_merger_clear(levels[0]);
    for (uint32_t k = 0; k < count;) {
        uint32_t run = (uint32_t)random_below(count - k < 6 ? count - k + 1 : 6);
        uint64_t depth = 1 + random_below(2);
        refill(levels[depth], &list[k], run);
        if (depth == 2) {
            vkp_merger_clear(levels[1]);
            assert_ok(vkp_merger_add_merger(levels[1], levels[2]));
        }
        assert_ok(vkp_merger_add_merger(levels[0], levels[1]));
        k += run;
        if (k < count)
            assert_ok(member_add(levels[0], list[k++]));
    }
}

TEST(programs_equal_the_reference) {
    vkp_merger *const levels[] = {test_merger(NULL), test_merger(NULL), test_merger(NULL)};
    static member list[MAX_MEMBERS];
    bool is_fixed[MAX_MEMBERS];
    for (uint64_t seed = 1; seed <= (test_is_exhaustive() ? 400 : 12); seed++) {
        test_note("with seed %zu", (size_t)seed);
        random_seed(seed);
        pool = array_new(VKP_U32, POOL_WORDS);
        counters = array_new(VKP_U32, COUNTERS);
        for (uint64_t k = 0; k < COUNTERS; k++)
            view_set(counters, k, unsigned_number(random_size(2 * (uint64_t)LONGEST)));
        uint32_t count = draw_program(list, is_fixed);
        add_with_nesting(levels, list, count);
        check_merger(levels[0], list, count);

        test_note("with seed %zu, after updates", (size_t)seed);
        for (uint32_t k = 0; k < count; k++) {
            if (!is_fixed[k] && random_one_in(3)) {
                list[k] = draw_any();
                assert_ok(member_set(levels[0], k, list[k]));
            }
        }
        check_merger(levels[0], list, count);
        arrays_release();
    }
}

RUN_TESTS(CASE(programs_equal_the_reference))
