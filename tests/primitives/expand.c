/* Expand: even, skewed, zero and negative counts, within a capacity. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

static uint64_t copies_in(vkp_view counts) {
    uint64_t total = 0;
    for (uint64_t i = 0; i < counts.count; i++)
        total += number_real(view_get(counts, i)) > 0 ? view_get(counts, i).bits : 0;
    return total;
}

static member expansion_into(vkp_view counts, uint64_t capacity) {
    return EXPAND(.input = array_anywhere(VKP_F32, counts.count), .counts = counts,
                  .output = array_anywhere(VKP_F32, capacity),
                  .sources = array_anywhere(VKP_U32, capacity),
                  .ranks = array_anywhere(VKP_U32, capacity), .written = array_new(VKP_U32, 1));
}

static member expansion(vkp_view counts) {
    return expansion_into(counts, copies_in(counts) + random_below(2) * random_size(20000));
}

static vkp_view counts_up_to(uint64_t n, int64_t most) {
    return fill_between(array_anywhere(VKP_I32, n), 0, most);
}

static void check_merged(member m) {
    program_add(m);
    program_check_merged();
}

TEST(known_results) {
    member m = expansion_into(ARRAY(VKP_I32, 2, 0, 3, 1), 7);
    m.expand.input = ARRAY(VKP_F32, 10, 20, 30, 40);
    check(m);
    assert_array(m.expand.output, 10, 10, 30, 30, 30, 40);
    assert_array(m.expand.sources, 0, 0, 2, 2, 2, 3);
    assert_array(m.expand.ranks, 0, 1, 0, 1, 2, 0);
    assert_array(m.expand.written, 6);
}

TEST(boundary_sizes_of_the_input_and_the_output) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE / 2) {
        program_add(expansion(counts_up_to(n, 2)));
        program_add(expansion(fill_constant(array_new(VKP_I32, n), 1)));
        program_add(expansion(array_holding(VKP_I32, (int64_t)n)));
    }
    program_check_merged();
}

TEST(skewed_counts) {
    enum {
        ZEROS = 200000
    };
    /* One long stretch: first, amid and after more zeros than a capped loop can pass. */
    for (uint64_t at = 0; at <= ZEROS; at += ZEROS / 2) {
        vkp_view counts = fill_constant(array_new(VKP_I32, ZEROS + 1), 0);
        view_set(counts, at, whole_number(100001));
        view_set(counts, ZEROS - 7, whole_number(1));
        program_add(expansion(counts));
    }
    program_add(expansion(fill_constant(array_new(VKP_I32, ZEROS), 0)));
    vkp_view counts = array_new(VKP_I32, 30001);
    for (uint64_t i = 0; i < counts.count; i++)
        view_set(counts, i, unsigned_number(random_one_in(100) ? random_size(20000) : i % 2));
    program_add(expansion(counts));
    program_check_merged();
}

TEST(the_shortest_output_is_the_capacity) {
    vkp_view counts = counts_up_to(20001, 4);
    const uint64_t total = copies_in(counts);
    const uint64_t capacities[] = {0, 1, 1000, 8192, total - 1, total};
    for (size_t k = 0; k < LENGTH(capacities); k++) {
        member m = expansion_into(counts, total);
        vkp_view *const outputs[] = {&m.expand.output, &m.expand.sources, &m.expand.ranks};
        outputs[k % 3]->count = capacities[k];
        check_merged(m);
        assert_array(m.expand.written, (double)capacities[k]);
    }
}

TEST(totals_that_would_wrap_around_overflow) {
    check_merged(expansion_into(ARRAY(VKP_I32, 3, INT32_MAX, INT32_MAX, 2), 9001));
    check_merged(expansion_into(fill_constant(array_new(VKP_I32, 65536), 65536), 9001));
    check_merged(expansion_into(fill_constant(array_new(VKP_I32, 65536), 1 << 30), 9001));
    skip_without(VKP_U64);
    check_merged(expansion_into(ARRAY(VKP_U64, 3, 0x1p32, 1), 9001));
    check_merged(expansion_into(ARRAY(VKP_U64, 3, 0x1p63, 0x1p63, 1), 9001));
}

TEST(negative_counts_are_zero_and_reported_last) {
    vkp_view counts = counts_up_to(70001, 3);
    view_set(counts, 70000, whole_number(-1));
    check_merged(expansion(counts));
    view_set(counts, 30000, whole_number(INT32_MIN));
    member m = expansion(counts);
    check_merged(m);
    assert_error(member_run(test_context(), m), VKP_ERROR_NEGATIVE_COUNT, "30000");
    check_merged(expansion_into(counts, 100));
    check_merged(expansion_into(ARRAY(VKP_I32, 0, -1), 0));
}

TEST(counts_past_the_count_are_not_read) {
    static const int64_t used[] = {-1, 0, 1, 8192, 30000};
    vkp_view counts = counts_up_to(30001, 3);
    view_set(counts, 30000, whole_number(-1));
    for (size_t k = 0; k < LENGTH(used); k++) {
        member m = expansion(counts);
        m.expand.count = array_holding(VKP_I32, used[k]);
        program_add(m);
    }
    program_check_merged();
}

TEST(records_and_ranks_alone) {
    for (uint64_t n = 1; n < 30000; n = 9 * n + 1) {
        vkp_view counts = fill_between(array_anywhere(or_32_bits(VKP_U8), n), 0, n < 99 ? 255 : 5);
        program_add(EXPAND(.input = array_anywhere(VKP_BYTES(20), n), .counts = counts,
                           .output = array_anywhere(VKP_BYTES(20), copies_in(counts))));
        program_add(EXPAND(.counts = counts,
                           .ranks = array_anywhere(or_32_bits(VKP_I64), copies_in(counts)),
                           .written = array_new(or_32_bits(VKP_U64), 1)));
    }
    program_check_merged();
}

TWIN(with_position, "uvec2(x, i)", s->x->at[0], whole_number(s->i))

TEST(a_fused_input_and_its_bad_index) {
    vkp_view counts = counts_up_to(9001, 5);
    vkp_view indices = array_of_indices(VKP_U32, counts.count, 500);
    view_set(counts, 8000, whole_number(2));
    member m = EXPAND(.input = array_new(VKP_U32, 500), .counts = counts,
                      .output = array_anywhere(VKP_VECTOR(VKP_U32, 2), copies_in(counts)),
                      .fusion = {.indices = indices, .map = with_position()});
    check_merged(m);
    view_set(indices, 8000, whole_number(500));
    m.expand.output.count--;
    check_merged(m);
}

RUN_TESTS(CASE(known_results), CASE(boundary_sizes_of_the_input_and_the_output),
          CASE(skewed_counts), CASE(the_shortest_output_is_the_capacity),
          CASE(totals_that_would_wrap_around_overflow),
          CASE(negative_counts_are_zero_and_reported_last),
          CASE(counts_past_the_count_are_not_read), CASE(records_and_ranks_alone),
          SLOW_CASE(a_fused_input_and_its_bad_index))
