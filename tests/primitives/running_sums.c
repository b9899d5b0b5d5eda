/* A running sum of floats can be sampled from: it never falls at an element that is not negative,
 * and never changes at a zero. */
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <inttypes.h>
#include <math.h>

/* Returns the total. */
static double assert_monotonic(vkp_view input, double init, bool exclusive) {
    vkp_view start = fill_constant(array_new(input.type, 1), init);
    vkp_view output = array_anywhere(input.type, input.count);
    vkp_view total = array_new(input.type, 1);
    arrays_upload();
    assert_ok(
        member_run(test_context(), SCAN(.input = input, .output = output, .total = total,
                                        .init = vkp_value_from(start), .exclusive = exclusive)));
    array_download(output);
    array_download(total);
    host_view elements = host_view_of(input);
    host_view sums = host_view_of(output);
    host_view totals = host_view_of(total);
    for (uint32_t c = 0; c < elements.components; c++) {
        double before = init, exact = init, magnitudes = fabs(init);
        for (uint64_t i = 0; i < input.count; i++) {
            double x = host_get(&elements, i, c).real;
            uint64_t at = i + (exclusive ? 1 : 0);
            double after =
                at < input.count ? host_get(&sums, at, c).real : host_get(&totals, 0, c).real;
            exact += x;
            magnitudes += fabs(x);
            if ((x >= 0 && after < before) || (x <= 0 && after > before) ||
                !(fabs(after - exact) <= 1e-5 * magnitudes))
                test_fail("element %" PRIu64 " of %" PRIu64
                          " is %a, and takes the sum from %a to %a",
                          i, input.count, x, before, after);
            before = after;
        }
        assert_true(before == host_get(&totals, 0, c).real);
    }
    return host_get(&totals, 0, 0).real;
}

TEST(a_masked_last_weight_changes_nothing) {
    skip_without(VKP_F64);
    double total = assert_monotonic(ARRAY(VKP_F64, .7, .2, .2, .7, .7, .7, .2, .3, 0), 0, false);
    assert_true(fabs(total - 3.7) < 1e-15);
}

/* Weights of many sizes, with zeros alone and in runs that cover whole tiles. */
static vkp_view random_weights(vkp_type type, uint64_t count, bool with_negatives) {
    vkp_view view = array_anywhere(type, count);
    host_view weights = host_view_of(view);
    for (uint64_t i = 0, masked_until = 0; i < count; i++) {
        if (random_one_in(20000))
            masked_until = i + random_size(40000);
        for (uint32_t c = 0; c < weights.components; c++) {
            double weight = ldexp(random_fraction(), -(int)random_below(30));
            weight = with_negatives && random_one_in(3) ? -weight : weight;
            host_set(&weights, i, c,
                     real_number(i < masked_until || random_one_in(3) ? 0 : weight));
        }
    }
    return view;
}

static void check_sizes(vkp_type type, uint64_t limit) {
    for (uint64_t count = 1, turn = 0; count < limit; count = 3 * count + 1, turn++) {
        assert_monotonic(random_weights(type, count, turn % 3 == 2), turn % 2 ? 0.375 : 0,
                         turn % 4 == 1);
        arrays_release();
    }
}

TEST(across_lanes_tiles_and_groups_of_tiles) {
    check_sizes(VKP_F32, 1 << 23);
    check_sizes(VKP_VECTOR(or_32_bits(VKP_F64), 2), 1 << 17);
}

TEST(also_where_tiles_stand_in_for_each_other) {
    test_use_tuning(VKP_TUNING_FORCE_FALLBACK);
    check_sizes(VKP_F32, 1 << 20);
}

RUN_TESTS(CASE(a_masked_last_weight_changes_nothing), CASE(across_lanes_tiles_and_groups_of_tiles),
          CASE(also_where_tiles_stand_in_for_each_other))
