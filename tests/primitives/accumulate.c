/* Accumulate: the order of the fold, and the conversion at each step. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

TEST(float_sum_rounds_as_a_c_loop) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(ACCUMULATE(.input = fill_fractions(array_anywhere(VKP_F32, n)),
                           .init = vkp_f32(0.3F), .output = array_new(VKP_F32, 1)));
    program_check();
}

TEST(float_product_rounds_as_a_c_loop) {
    vkp_view factors = array_anywhere(VKP_F32, 100003);
    for (uint64_t i = 0; i < factors.count; i++)
        view_set(factors, i, real_number(0.99 + random_fraction() / 50));
    check(ACCUMULATE(.input = factors, .op = VKP_OP_PRODUCT, .init = vkp_f32(3),
                     .output = array_new(VKP_F32, 1)));
}

TEST(half_sum_rounds_at_every_step) {
    skip_without(VKP_F16);
    vkp_view sum = array_new(VKP_F16, 1);
    vkp_value zero = vkp_value_of(VKP_F16, &(uint16_t){0});
    check(ACCUMULATE(.input = fill_constant(array_new(VKP_F16, 5000), 1), .init = zero,
                     .output = sum));
    assert_array(sum, 2048);
}

TEST(negative_zero_survives) {
    FOR_BOUNDARY_SIZES(n, 1024)
    program_add(ACCUMULATE(.input = fill_constant(array_anywhere(VKP_F32, n), -0.0),
                           .init = vkp_f32(-0.0F), .output = array_new(VKP_F32, 1)));
    program_check();
}

TEST(integer_init_over_floats_truncates_at_every_step) {
    vkp_view sum = array_new(VKP_I32, 1);
    program_add(ACCUMULATE(.input = ARRAY(VKP_F32, 0.75, 0.75, 1.5, -0.25), .init = vkp_i32(1),
                           .output = sum));
    program_add(ACCUMULATE(.input = fill_fractions(array_new(VKP_F32, 70001)),
                           .init = vkp_i32(50000), .output = array_new(VKP_I32, 1)));
    program_check();
    assert_array(sum, 1);
}

TEST(steps_compute_in_the_common_type) {
    if (device_has(VKP_F64))
        check(ACCUMULATE(.input = fill_fractions(array_new(VKP_F64, 9001)), .init = vkp_f32(1),
                         .output = array_new(VKP_F32, 1)));
    check(ACCUMULATE(.input = array_new(VKP_I32, 9001), .init = vkp_f32(1),
                     .output = array_new(VKP_F32, 1)));
    vkp_type widest = or_32_bits(VKP_U64);
    check(ACCUMULATE(.input = array_new(or_32_bits(VKP_I8), 9001),
                     .init = widest == VKP_U64 ? vkp_u64(1) : vkp_u32(1),
                     .output = array_new(widest, 1)));
}

/* With these types the steps are not associative, so a parallel reduction would differ. */
TEST(narrowing_minimum_is_folded_in_order) {
    vkp_value init = vkp_value_of(VKP_U8, &(uint8_t){200});
    if (device_has(VKP_U8))
        check(ACCUMULATE(.input = fill_between(array_new(VKP_I32, 9001), -1000, 1000),
                         .op = VKP_OP_MIN, .init = init, .output = array_new(VKP_U8, 1)));
    check(ACCUMULATE(.input = array_new(VKP_I32, 9001), .op = VKP_OP_MAX, .init = vkp_u32(5),
                     .output = array_new(VKP_U32, 1)));
}

TWIN(hash_step, "(a ^ (a >> 7)) * 31u + b",
     unsigned_number((bits_at(s->a, 0) ^ bits_at(s->a, 0) >> 7) * 31 + bits_at(s->b, 0)))

TEST(step_need_not_be_associative) {
    FOR_BOUNDARY_SIZES(n, 2 * LARGEST_TILE)
    program_add(ACCUMULATE(.input = array_anywhere(VKP_U32, n), .step = hash_step(),
                           .init = vkp_u32(17), .output = array_new(VKP_U32, 1)));
    program_check();
}

TWIN(decay_step, "a * 0.9375 + b",
     real_number((float)real_at(s->a, 0) * 0.9375F + (float)real_at(s->b, 0)))

TEST(multiply_and_add_are_not_fused) {
    for (uint64_t n = 100; n < 200; n++)
        program_add(ACCUMULATE(.input = fill_fractions(array_new(VKP_F32, n)), .step = decay_step(),
                               .init = vkp_f32(1), .output = array_new(VKP_F32, 1)));
    program_check_merged();
}

TEST(mapped_product_is_not_fused_into_the_sum) {
    for (uint64_t n = 1; n < 100; n++)
        program_add(ACCUMULATE(.input = fill_fractions(array_new(VKP_F32, n)),
                               .fusion = {.map = x_squared()}, .init = vkp_f32(0.1F),
                               .output = array_new(VKP_F32, 1)));
    program_check_merged();
}

TEST(reads_through_indices) {
    check(ACCUMULATE(.input = fill_fractions(array_new(VKP_F32, 100)),
                     .fusion = {.indices = array_of_indices(or_32_bits(VKP_U16), 70001, 100)},
                     .init = vkp_f32(0), .output = array_new(VKP_F32, 1)));
}

TEST(output_may_be_the_source_of_init) {
    vkp_view ordered = ARRAY(VKP_F32, 0.5);
    vkp_view parallel = ARRAY(VKP_U32, 5);
    for (int k = 0; k < 3; k++) {
        program_add(ACCUMULATE(.input = fill_fractions(array_new(VKP_F32, 150000)),
                               .init = vkp_value_from(ordered), .output = ordered));
        program_add(ACCUMULATE(.input = array_new(VKP_U32, 300000),
                               .init = vkp_value_from(parallel), .output = parallel));
    }
    program_check();
}

TEST(integer_sum_takes_the_parallel_path) {
    vkp_merger_info info = check(ACCUMULATE(.input = array_new(VKP_U32, 1 << 21),
                                            .init = vkp_u32(5), .output = array_new(VKP_U32, 1)));
    assert_int_equal(info.dispatches, 1);
    assert_true(info.workgroups > 1);
}

RUN_TESTS(CASE(float_sum_rounds_as_a_c_loop), CASE(float_product_rounds_as_a_c_loop),
          CASE(half_sum_rounds_at_every_step), CASE(negative_zero_survives),
          CASE(integer_init_over_floats_truncates_at_every_step),
          CASE(steps_compute_in_the_common_type), CASE(narrowing_minimum_is_folded_in_order),
          CASE(step_need_not_be_associative), CASE(multiply_and_add_are_not_fused),
          CASE(mapped_product_is_not_fused_into_the_sum), CASE(reads_through_indices),
          CASE(output_may_be_the_source_of_init), CASE(integer_sum_takes_the_parallel_path))
