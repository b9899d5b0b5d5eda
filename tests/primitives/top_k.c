/* Top-k: any k, the orders that defeat a threshold, ties, and segments. */
#include "segmentings.h"
#include "support/expressions.h"
#include "support/random.h"
#include "support/samples.h"

#include <math.h>

static member best_of(vkp_view keys, uint64_t k, vkp_segments segments, uint64_t rows) {
    member m = TOP_K(.keys = keys, .k = k, .smallest = random_one_in(2), .segments = segments,
                     .output = array_anywhere(keys.type, k * rows),
                     .positions = array_anywhere(VKP_U32, k * rows));
    /* The NaN that stands for a missing key may be any. */
    if (m.top_k.smallest && (segments.width || segments.offsets.type))
        with_any_nan(m.top_k.output);
    return m;
}

static member best(vkp_view keys, uint64_t k) {
    return best_of(keys, k, (vkp_segments){0}, 1);
}

TEST(known_results) {
    vkp_view keys = ARRAY(VKP_F32, 0.0, 7, NAN, -0.0, 7, -INFINITY, INFINITY);
    member m = best(keys, 6);
    m.top_k.smallest = false;
    check(m);
    assert_array(m.top_k.output, NAN, INFINITY, 7, 7, 0.0, -0.0);
    assert_array(m.top_k.positions, 2, 6, 1, 4, 0, 3);
    m.top_k.smallest = true;
    m.top_k.count = array_holding(VKP_U32, 4);
    with_any_nan(m.top_k.output);
    check(m);
    assert_array(m.top_k.output, 0.0, -0.0, 7, NAN, NAN, NAN);
    assert_array(m.top_k.positions, 0, 3, 1, 2, UINT32_MAX, UINT32_MAX);
}

TEST(boundary_sizes) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE) {
        if (n)
            program_add(best(array_of_keys(VKP_F32, n), n % 3 ? 1 + random_size(n - 1) : n));
    }
    program_check_merged();
}

TEST(any_k) {
    vkp_view keys = fill_fractions(array_new(VKP_F32, 40001));
    FOR_BOUNDARY_SIZES(k, 16384) {
        if (k)
            program_add(best(keys, k));
    }
    program_check_merged();
}

TEST(sorted_constant_and_crowded_keys) {
    static const uint64_t ks[] = {1, 40, 1024, 5001};
    for (unsigned pattern = 0; pattern < KEY_PATTERNS; pattern++) {
        vkp_view keys = array_in_pattern(pattern, 150001);
        for (size_t k = 0; k < LENGTH(ks); k++) {
            member m = best(keys, ks[k]);
            m.top_k.smallest = (k + pattern) % 2;
            program_add(m);
        }
    }
    program_check_merged();
}

TEST(millions_of_keys) {
    program_add(best(fill_fractions(array_new(VKP_F32, 2100001)), 1000));
    program_check_merged();
}

TEST(a_count_may_leave_fewer_than_k) {
    static const int64_t counts[] = {-1, 0, 1, 99, 100, 101, 9000, 70002};
    vkp_view keys = array_of_keys(VKP_F32, 70001);
    for (size_t k = 0; k < 2 * LENGTH(counts); k++) {
        member m = best(keys, k % 2 ? 100 : 9001);
        m.top_k.count = array_holding(VKP_I32, counts[k / 2]);
        with_any_nan(m.top_k.output);
        program_add(m);
    }
    program_check_merged();
}

static member best_of_each(uint64_t count, vkp_segments segments, uint64_t outputs) {
    /* There must be at least k keys. */
    count += !count;
    uint64_t most = segments.width && segments.width < count ? segments.width : count;
    uint64_t affordable = 200000 / (outputs + 1);
    uint64_t k = 1 + random_size(most - 1 < affordable ? most - 1 : affordable);
    return best_of(array_of_keys(VKP_F32, count), k, segments, outputs);
}

TEST(by_width_and_by_offsets) {
    check_some_segmentings(best_of_each);
}

TEST(every_segmenting) {
    check_every_segmenting(best_of_each);
}

TEST(rows_of_logits) {
    static const uint64_t ks[] = {1, 40, 1025, 5001};
    vkp_view keys = fill_fractions(array_new(VKP_F32, 4 * 50257 + 20));
    for (size_t k = 0; k < LENGTH(ks); k++)
        program_add(best_of(keys, ks[k], (vkp_segments){.width = 50257}, 5));
    program_check_merged();
}

TEST(fused_keys_and_positions_alone) {
    for (uint64_t n = 1; n < LARGEST_TILE; n = 7 * n + 3) {
        uint64_t k = 1 + random_size(n - 1);
        program_add(
            TOP_K(.keys = array_new(VKP_U32, 500), .k = k, .smallest = random_one_in(2),
                  .key_type = or_32_bits(VKP_I8),
                  .positions = array_anywhere(or_32_bits(VKP_I64), k),
                  .fusion = {.indices = array_of_indices(VKP_U32, n, 500), .map = x_plus_one()}));
    }
    program_check_merged();
}

RUN_TESTS(CASE(known_results), CASE(boundary_sizes), CASE(any_k),
          CASE(sorted_constant_and_crowded_keys), SLOW_CASE(millions_of_keys),
          CASE(a_count_may_leave_fewer_than_k), CASE(by_width_and_by_offsets),
          SLOW_CASE(every_segmenting), CASE(rows_of_logits),
          SLOW_CASE(fused_keys_and_positions_alone))
