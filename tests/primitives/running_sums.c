/* A running sum of floats can be sampled from: it never falls at an element that is not negative,
 * and never changes at a zero. */
#include "support/program.h"
#include "support/random.h"
#include "support/reference/segments.h"
#include "support/samples.h"

#include <inttypes.h>
#include <math.h>

/* sums holds the result after each element, and the last of them may lie in total instead. */
static double assert_follows(vkp_view input, double init, vkp_view sums, vkp_view total) {
    host_view elements = host_view_of(input);
    host_view results = host_view_of(sums);
    host_view totals = host_view_of(total);
    double before = init;
    for (uint32_t c = elements.components; c-- > 0;) {
        double exact = init, magnitudes = fabs(init);
        before = init;
        for (uint64_t i = 0; i < input.count; i++) {
            double x = host_get(&elements, i, c).real;
            double after =
                (i < sums.count ? host_get(&results, i, c) : host_get(&totals, 0, c)).real;
            exact += x;
            magnitudes += fabs(x);
            if ((x >= 0 && after < before) || (x <= 0 && after > before) ||
                !(fabs(after - exact) <= 1e-5 * magnitudes))
                test_fail("element %" PRIu64 " of %" PRIu64
                          " is %a, and takes the sum from %a to %a",
                          i, input.count, x, before, after);
            before = after;
        }
        assert_true(!total.type || before == host_get(&totals, 0, c).real);
    }
    return before;
}

static vkp_view scanned(vkp_scan_desc desc, double init) {
    desc.init = vkp_value_from(fill_constant(array_new(desc.input.type, 1), init));
    desc.output = array_anywhere(desc.input.type, desc.input.count);
    arrays_upload();
    assert_ok(vkp_scan(test_context(), &desc));
    array_download(desc.output);
    array_download(desc.total);
    return desc.output;
}

/* Returns the total. */
static double assert_monotonic(vkp_view input, double init, bool exclusive) {
    vkp_view total = array_new(input.type, 1);
    vkp_view sums =
        scanned((vkp_scan_desc){.input = input, .total = total, .exclusive = exclusive}, init);
    return assert_follows(input, init, vkp_view_slice(sums, exclusive, sums.count - exclusive),
                          total);
}

static void assert_monotonic_within(vkp_view input, vkp_segments segments, double init,
                                    bool exclusive) {
    vkp_view sums = scanned(
        (vkp_scan_desc){.input = input, .segments = segments, .exclusive = exclusive}, init);
    fused_input in = {.capacity = input.count, .count = input.count};
    for (uint64_t s = 0; s < segment_count(&segments, input.count); s++) {
        range r = segment_range(&segments, s, &in);
        if (r.first == r.end)
            continue;
        test_note("in the segment from %" PRIu64, r.first);
        uint64_t length = r.end - r.first - exclusive;
        assert_true(!exclusive || view_get(sums, r.first).real == init);
        assert_follows(vkp_view_slice(input, r.first, length), init,
                       vkp_view_slice(sums, r.first + exclusive, length), (vkp_view){0});
    }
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

TEST(within_segments_of_any_length) {
    enum {
        COUNT = 700001
    };
    static const uint64_t widths[] = {37, 5003, 50257, COUNT - 9};
    for (size_t k = 0; k < LENGTH(widths); k++) {
        vkp_view weights = random_weights(VKP_F32, COUNT, k == 1);
        vkp_view offsets = array_of_offsets(VKP_U32, 1 + COUNT / widths[k], COUNT);
        assert_monotonic_within(weights, (vkp_segments){.width = widths[k]}, k % 2 ? 0.375 : 0,
                                k == 0);
        assert_monotonic_within(weights, (vkp_segments){.offsets = offsets}, k % 2 ? 0 : 0.375,
                                k == 2);
        arrays_release();
    }
}

RUN_TESTS(CASE(a_masked_last_weight_changes_nothing), CASE(across_lanes_tiles_and_groups_of_tiles),
          CASE(within_segments_of_any_length), CASE(also_where_tiles_stand_in_for_each_other))
