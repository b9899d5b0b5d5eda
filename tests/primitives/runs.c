/* Runs of equal neighbours, and reduce and scan by key. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <math.h>

static member runs_of(vkp_view keys, uint64_t capacity) {
    return RUNS(.keys = keys, .output = array_anywhere(keys.type, capacity),
                .lengths = array_anywhere(VKP_U32, capacity),
                .offsets = array_anywhere(VKP_U32, capacity + 1), .found = array_new(VKP_U32, 1));
}

TEST(known_results) {
    member m = runs_of(ARRAY(VKP_F32, -0.0, 0.0, 3, NAN, -NAN, NAN, 3, 3), 8);
    check(m);
    assert_array(m.runs.output, -0.0, 3, NAN, 3);
    assert_array(m.runs.lengths, 2, 1, 3, 2);
    assert_array(m.runs.offsets, 0, 2, 3, 6, 8);
    assert_array(m.runs.found, 4);
}

static void add_boundary_sizes(void) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(runs_of(array_of_runs(VKP_F32, n, random_size(n)), n));
}

TEST(boundary_sizes) {
    add_boundary_sizes();
    program_check_merged();
}

static void add_lengths(void) {
    static const uint64_t longest[] = {1, 3, 100, 30000, 3000000};
    for (size_t k = 0; k < LENGTH(longest); k++)
        program_add(runs_of(array_of_runs(VKP_F32, 300001, longest[k]), 300001));
    program_add(runs_of(fill_constant(array_new(VKP_F32, 2100001), 1), 1));
    /* Runs that start on and beside every tile's edge. */
    vkp_view keys = array_new(VKP_F32, LARGEST_TILE + 2);
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    fill_constant(vkp_view_slice(keys, n, keys.count - n), (double)n);
    program_add(runs_of(keys, 100));
}

TEST(from_single_keys_to_one_run) {
    add_lengths();
    program_check_merged();
}

TEST(where_tiles_stand_in_for_each_other) {
    test_use_tuning(VKP_TUNING_FORCE_FALLBACK | VKP_TUNING_GPU_POLICY);
    add_lengths();
    program_check_merged();
}

TEST(the_shortest_output_is_the_capacity) {
    enum {
        FOUND = 20000
    };
    static const uint64_t capacities[] = {0, 1, 1024, 8192, FOUND - 1, FOUND};
    vkp_view keys = array_new(VKP_F32, 3 * FOUND);
    for (uint64_t k = 0; k < FOUND; k++)
        fill_constant(vkp_view_slice(keys, 3 * k, 3), (double)k);
    for (size_t k = 0; k < 3 * LENGTH(capacities); k++) {
        member m = runs_of(keys, FOUND);
        vkp_view *const outputs[] = {&m.runs.output, &m.runs.lengths, &m.runs.offsets};
        outputs[k % 3]->count -= FOUND - capacities[k / 3];
        program_add(m);
        program_check_merged();
        assert_int_equal(view_get(m.runs.found, 0).bits, capacities[k / 3]);
    }
}

TEST(a_count_ends_the_last_run) {
    static const int64_t counts[] = {-1, 0, 1, 8192, 8193, 70000, 70002};
    vkp_view keys = array_of_runs(VKP_F32, 70001, 3000);
    for (size_t k = 0; k < LENGTH(counts); k++) {
        member m = runs_of(keys, 1000);
        m.runs.count = array_holding(VKP_I32, counts[k]);
        program_add(m);
    }
    program_check_merged();
}

TEST(one_output_of_fused_keys) {
    for (uint64_t n = 0; n < LARGEST_TILE; n = 9 * n + 1) {
        member m =
            RUNS(.keys = array_new(VKP_U32, 500), .key_type = VKP_U32,
                 .fusion = {.indices = array_of_indices(VKP_U32, n, 500), .map = x_modulo_four()});
        member lengths = m;
        lengths.runs.lengths = array_anywhere(or_32_bits(VKP_I64), n);
        program_add(lengths);
        m.runs.found = array_new(or_32_bits(VKP_U64), 1);
        program_add(m);
    }
    program_check_merged();
}

TEST(reduce_and_scan_by_key) {
    static const uint64_t shapes[][2] = {{0, 1},     {1, 1},       {700, 5},
                                         {70001, 1}, {70001, 300}, {200001, 500000}};
    for (size_t k = 0; k < LENGTH(shapes); k++) {
        uint64_t n = shapes[k][0];
        member runs = runs_of(array_of_runs(VKP_F32, n, shapes[k][1]), n);
        vkp_segments by_key = {.offsets = runs.runs.offsets, .count = runs.runs.found};
        program_add(runs);
        program_add(REDUCE(.input = array_of_affine_maps(n), .custom = affine_composition(),
                           .segments = by_key, .output = array_anywhere(AFFINE_MAP, n)));
        program_add(SCAN(.input = array_anywhere(VKP_U32, n), .segments = by_key,
                         .output = array_anywhere(VKP_U32, n)));
    }
    program_check_merged();
}

RUN_TESTS(CASE(known_results), CASE(boundary_sizes), CASE(from_single_keys_to_one_run),
          SLOW_CASE(where_tiles_stand_in_for_each_other), CASE(the_shortest_output_is_the_capacity),
          CASE(a_count_ends_the_last_run), SLOW_CASE(one_output_of_fused_keys),
          CASE(reduce_and_scan_by_key))
