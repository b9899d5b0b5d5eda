/* Select: by flags or a condition, of values or positions, within a capacity. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/samples.h"

static member odd_words(uint64_t n, uint64_t capacity) {
    return SELECT(.input = array_anywhere(VKP_U32, n), .where = x_is_odd(),
                  .output = array_anywhere(VKP_U32, capacity),
                  .positions = array_anywhere(VKP_U32, capacity), .selected = array_new(VKP_U32, 1),
                  .chosen = array_new(VKP_U32, 1));
}

static void check_boundary_sizes(void) {
    FOR_BOUNDARY_SIZES(n, 2 * LARGEST_TILE)
    program_add(odd_words(n, n));
    /* A GPU's threads take 40 words each. */
    for (uint64_t tile = 5 << 8; tile < LARGEST_TILE; tile *= 2)
        for (uint64_t n = tile - 1; n <= tile + 1; n++)
            program_add(odd_words(n, n));
    program_check();
}

static void check_densities(void) {
    static const uint64_t chances[] = {1, 2, 100, 50000, UINT64_MAX};
    for (size_t k = 0; k < LENGTH(chances); k++)
        program_add(SELECT(.flags = array_of_flags(or_32_bits(VKP_U8), 600001, chances[k]),
                           .positions = array_anywhere(or_32_bits(VKP_U64), 600001),
                           .selected = array_new(or_32_bits(VKP_I64), 1),
                           .chosen = array_new(or_32_bits(VKP_U64), 1)));
    program_check();
}

TEST(boundary_sizes) {
    check_boundary_sizes();
}

TEST(from_all_kept_to_none) {
    check_densities();
}

TWIN(over_sixty, "x > 60", whole_number(bits_at(s->x, 0) > 60))

/* NVIDIA's driver 580 miscompiled subgroupAdd in this pair. */
TEST(values_and_positions_of_wide_elements_merge) {
    vkp_view input = fill_between(array_new(or_32_bits(VKP_I64), 5000), 0, 99);
    program_add(SELECT(.input = input, .where = over_sixty(),
                       .output = array_new(or_32_bits(VKP_I64), 5000),
                       .selected = array_new(or_32_bits(VKP_U64), 1)));
    program_add(SELECT(.input = input, .where = over_sixty(),
                       .positions = array_new(or_32_bits(VKP_I64), 5000),
                       .selected = array_new(or_32_bits(VKP_U64), 1)));
    bool is_isolated = test_context_desc().options.tuning & VKP_TUNING_ISOLATED_WORKGROUPS;
    uint32_t dispatches_of_one = is_isolated ? program_separate_info().dispatches / 2 : 1;
    assert_int_equal(program_check_merged().dispatches, dispatches_of_one);
}

TEST(fallback) {
    test_use_tuning(VKP_TUNING_FORCE_FALLBACK);
    check_boundary_sizes();
    arrays_release();
    check_densities();
}

TEST(fallback_over_many_small_tiles) {
    test_use_tuning(VKP_TUNING_FORCE_FALLBACK | VKP_TUNING_GPU_POLICY);
    vkp_merger_info info = check(odd_words(2000003, 2000003));
    assert_true(info.scratch_size + info.table_size < 2000003 * sizeof(uint32_t) / 100);
}

TEST(condition_sees_the_element_before_the_map) {
    check(
        SELECT(.input = array_new(VKP_U32, 700), .where = x_is_odd(),
               .output = array_anywhere(or_32_bits(VKP_U16), 200001),
               .positions = array_new(VKP_I32, 200001),
               .fusion = {.indices = array_of_indices(VKP_U32, 200001, 700), .map = x_plus_one()}));
}

TEST(overflow_keeps_the_first_ones_and_counts_all) {
    enum {
        KEPT = 300000
    };
    static const uint64_t capacities[] = {0, 1, 1000, LARGEST_TILE, KEPT - 1, KEPT};
    for (size_t k = 0; k < LENGTH(capacities); k++) {
        member m = odd_words(2 * (uint64_t)KEPT, capacities[k]);
        fill_sequence(m.select.input, 1, 1);
        check(m);
        assert_array(m.select.selected, (double)capacities[k]);
        assert_array(m.select.chosen, KEPT);
        assert_error(member_run(test_context(), m),
                     capacities[k] < KEPT ? VKP_ERROR_CAPACITY : VKP_OK, "");
        arrays_release();
    }
}

TEST(the_shorter_output_is_the_capacity) {
    member m = odd_words(5000, 5000);
    m.select.positions = array_new(VKP_U32, 100);
    check(m);
    m = odd_words(5000, 5000);
    m.select.output = array_new(VKP_U32, 100);
    check(m);
}

RUN_TESTS(CASE(boundary_sizes), CASE(from_all_kept_to_none),
          CASE(values_and_positions_of_wide_elements_merge), CASE(fallback),
          CASE(fallback_over_many_small_tiles), CASE(condition_sees_the_element_before_the_map),
          CASE(overflow_keeps_the_first_ones_and_counts_all),
          CASE(the_shorter_output_is_the_capacity))
