/* Search: both bounds, both orders, few and many needles, and keys that are not sorted. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <math.h>

/* Half of the needles are among the keys. */
static member search_among(vkp_view keys, bool descending, uint64_t needles) {
    vkp_view input = array_of_keys(keys.type, needles);
    for (uint64_t i = 0; keys.count && i < needles; i += 2)
        view_set(input, i, view_get(keys, random_below(keys.count)));
    return SEARCH(.keys = keys, .descending = descending, .input = input,
                  .lower = array_anywhere(VKP_U32, needles),
                  .upper = array_anywhere(VKP_U32, needles + 1));
}

static member search_of(uint64_t keys, uint64_t needles) {
    bool descending = random_one_in(2);
    return search_among(sort_on_host(array_of_keys(VKP_F32, keys), descending), descending,
                        needles);
}

TEST(known_results) {
    member m = search_among(ARRAY(VKP_F32, -INFINITY, 0.0, -0.0, 2, 2, INFINITY, -NAN), false, 6);
    m.search.input = ARRAY(VKP_F32, -INFINITY, -0.0, 1, 2, INFINITY, NAN);
    check(m);
    assert_array(m.search.lower, 0, 1, 3, 3, 5, 6);
    assert_array(m.search.upper, 1, 3, 3, 5, 6, 7);
    m.search.keys = ARRAY(VKP_F32, NAN, 2, 2, 0);
    m.search.descending = true;
    check(m);
    assert_array(m.search.lower, 4, 3, 3, 1, 1, 0);
    assert_array(m.search.upper, 4, 4, 3, 3, 1, 1);
}

TEST(boundary_numbers_of_keys_and_of_needles) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE) {
        program_add(search_of(n, n % 2 ? 3 : 2000));
        program_add(search_of(random_size(3000), n / 2));
    }
    program_check_merged();
}

TEST(many_needles_in_many_keys) {
    vkp_view keys = array_new(VKP_F32, 1100001);
    host_view host = host_view_of(keys);
    for (uint64_t i = 0, key = 0; i < keys.count; i++, key += random_below(3))
        host_set(&host, i, 0, unsigned_number(key));
    program_add(search_among(keys, false, 300001));
    program_add(search_among(fill_constant(array_new(VKP_F32, 70001), 3), true, 70001));
    program_check_merged();
}

TEST(counts_of_keys_and_of_needles) {
    static const int64_t counts[] = {-1, 0, 1, 4096, 29999, 30001, 30002};
    for (size_t k = 0; k < 2 * LENGTH(counts); k++) {
        member m = search_of(30001, k % 2 ? 40001 : 50);
        m.search.key_count = array_holding(VKP_I32, counts[k / 2]);
        m.search.count = array_holding(VKP_I32, counts[random_below(LENGTH(counts))]);
        /* The other keys are out of order. */
        uint64_t used = clamped_count(m.search.key_count, 30001);
        fill_fractions(vkp_view_slice(m.search.keys, used, 30001 - used));
        program_add(m);
    }
    program_check_merged();
}

TWIN(own_position, "i", whole_number(s->i))

TEST(one_bound_of_fused_needles) {
    vkp_view keys = sort_on_host(fill_between(array_new(VKP_I32, 9001), -5, 3000), false);
    for (uint64_t n = 1; n < LARGEST_TILE; n = 9 * n + 1) {
        program_add(
            SEARCH(.keys = keys, .input = fill_between(array_new(VKP_U32, 500), 0, 3100),
                   .upper = array_anywhere(or_32_bits(VKP_I64), n),
                   .fusion = {.indices = array_of_indices(VKP_U32, n, 501), .map = x_plus_one()}));
        program_add(SEARCH(.keys = keys, .input = array_new(VKP_F32, n),
                           .lower = array_anywhere(VKP_I32, n), .fusion = {.map = own_position()}));
    }
    program_check_merged();
}

static void assert_at_most(vkp_view results, uint64_t count, uint64_t limit) {
    array_download(vkp_view_slice(results, 0, count));
    for (uint64_t i = 0; i < count; i++)
        assert_in_range(view_get(results, i).bits, 0, limit);
}

TEST(unsorted_keys_give_positions_among_them) {
    for (uint64_t n = 2; n < 300000; n = 7 * n + 1) {
        member m = search_among(array_of_keys(VKP_F32, n), n % 2, n % 3 ? 40001 : 50);
        arrays_upload();
        assert_ok(member_run(test_context(), m));
        assert_at_most(m.search.lower, m.search.input.count, n);
        assert_at_most(m.search.upper, m.search.input.count, n);
        arrays_verify("unsorted");
    }
}

RUN_TESTS(CASE(known_results), CASE(boundary_numbers_of_keys_and_of_needles),
          CASE(many_needles_in_many_keys), CASE(counts_of_keys_and_of_needles),
          CASE(one_bound_of_fused_needles), CASE(unsorted_keys_give_positions_among_them))
