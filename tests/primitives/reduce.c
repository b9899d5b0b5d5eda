/* Reduce: alignments, trees of partial results, conversions, operators and positions. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

TEST(sum_at_boundary_sizes) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE) {
        program_add(REDUCE(.input = array_new(VKP_U32, n), .output = array_new(VKP_U32, 1)));
        program_add(REDUCE(.input = array_anywhere(VKP_U32, n), .output = array_new(VKP_U32, 1)));
    }
    program_check();
}

TEST(bytes_at_every_alignment_of_both_ends) {
    vkp_view bytes = array_new(or_32_bits(VKP_U8), 5000);
    for (uint64_t first = 0; first <= 33; first++) {
        for (uint64_t n = 0; n <= 33; n++)
            program_add(REDUCE(.input = vkp_view_slice(bytes, first, n % 2 ? n : n / 2 + 4096),
                               .output = array_new(or_32_bits(VKP_U64), 1)));
    }
    program_check_merged();
}

TEST(deep_trees_of_partial_results) {
    vkp_view input = array_new(VKP_U32, (1 << 22) + 4);
    for (uint64_t n = 2 * LARGEST_TILE - 1; n <= (1 << 22) + 1; n = next_boundary_size(n))
        program_add(
            REDUCE(.input = vkp_view_slice(input, n % 3, n), .output = array_new(VKP_U32, 1)));
    program_check();
}

static vkp_view input_summing_exactly(vkp_type type, vkp_type sum, uint64_t count) {
    vkp_view input = array_for(VKP_OP_SUM, type, count);
    return vkp_type_is_integer(type) && sum == VKP_F32 ? fill_between(input, -100, 100) : input;
}

TEST(accumulator_is_the_outputs_type) {
    static const vkp_type pairs[][2] = {{VKP_I8, VKP_I64}, {VKP_U16, VKP_U32}, {VKP_I32, VKP_U64},
                                        {VKP_U32, VKP_U8}, {VKP_I16, VKP_F64}, {VKP_F16, VKP_F32},
                                        {VKP_F32, VKP_F64}};
    for (size_t k = 0; k < LENGTH(pairs); k++) {
        vkp_type from = or_32_bits(pairs[k][0]);
        vkp_type to = or_32_bits(pairs[k][1]);
        for (uint64_t n = 1; n < 3 * LARGEST_TILE; n = 7 * n + 2)
            program_add(
                REDUCE(.input = input_summing_exactly(from, to, n), .output = array_new(to, 1)));
        program_check();
    }
}

TEST(accumulator_of_its_own_type_is_converted_at_the_end) {
    vkp_view whole = array_new(VKP_I32, 1);
    check(REDUCE(.input = fill_constant(array_new(VKP_F32, 10000), 0.25), .output = whole,
                 .accumulator = {.type = VKP_F32}));
    assert_array(whole, 2500);
}

TEST(halves_are_summed_in_a_wider_accumulator) {
    skip_without(VKP_F16);
    vkp_view mean = array_new(VKP_F16, 1);
    check(REDUCE(.input = fill_constant(array_new(VKP_F16, 10000), 1), .output = mean,
                 .accumulator = {.type = VKP_F32}));
    assert_array(mean, 10000);
}

TEST(further_outputs_are_left_alone) {
    check(REDUCE(.input = array_new(VKP_U32, 1000), .output = array_new(VKP_U32, 5)));
}

TEST(order_is_kept_for_an_operator_that_does_not_commute) {
    FOR_BOUNDARY_SIZES(n, 4 * LARGEST_TILE)
    program_add(REDUCE(.input = array_of_affine_maps(n), .custom = affine_composition(),
                       .output = array_new(AFFINE_MAP, 1)));
    program_check();
}

TWIN(saturating_sum, "min(a + b, limit)",
     unsigned_number(bits_at(s->a, 0) + bits_at(s->b, 0) < bits_at(&s->values[0], 0)
                         ? bits_at(s->a, 0) + bits_at(s->b, 0)
                         : bits_at(&s->values[0], 0)))
TWIN(zero, "0", whole_number(0))

TEST(commutative_operator_sees_values) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(REDUCE(.input = fill_between(array_anywhere(VKP_U32, n), 0, 9),
                       .custom = {saturating_sum(), zero(), .commutes = true},
                       .fusion = {.values = {{"limit", vkp_u32(400000)}}},
                       .output = array_new(VKP_U32, 1)));
    program_check();
}

TEST(ties_go_to_the_lowest_position) {
    FOR_BOUNDARY_SIZES(n, 2 * LARGEST_TILE) {
        vkp_view input = fill_constant(array_anywhere(VKP_I32, n), 5);
        uint64_t first = random_below(n);
        fill_constant(vkp_view_slice(input, first, n - first), 9);
        program_add(
            REDUCE(.input = input, .op = VKP_OP_ARGMAX, .positions = array_new(VKP_U32, 1)));
    }
    program_check();
}

TEST(elements_equal_to_the_identity_have_a_position) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(REDUCE(.input = fill_constant(array_anywhere(VKP_I32, n), INT32_MIN),
                       .op = VKP_OP_ARGMAX, .positions = array_new(VKP_U32, 1)));
    program_check();
}

RUN_TESTS(CASE(sum_at_boundary_sizes), CASE(bytes_at_every_alignment_of_both_ends),
          CASE(deep_trees_of_partial_results), CASE(accumulator_is_the_outputs_type),
          CASE(accumulator_of_its_own_type_is_converted_at_the_end),
          CASE(halves_are_summed_in_a_wider_accumulator), CASE(further_outputs_are_left_alone),
          CASE(order_is_kept_for_an_operator_that_does_not_commute),
          CASE(commutative_operator_sees_values), CASE(ties_go_to_the_lowest_position),
          CASE(elements_equal_to_the_identity_have_a_position))
