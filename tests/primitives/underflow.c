/* Floats near the ends of their range: ordered folds match C, and products do not get lost. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <math.h>

TEST(an_ordered_product_passes_through_a_subnormal) {
    vkp_view product = array_new(VKP_F32, 1);
    check(ACCUMULATE(.input = ARRAY(VKP_F32, 1e-20, 1e-20, 1e20), .op = VKP_OP_PRODUCT,
                     .init = vkp_f32(1), .output = product));
    assert_array(product, 9.999946e-21F);
}

static int least_exponent(vkp_type type) {
    return type == VKP_F16 ? -24 : type == VKP_F32 ? -149 : -1074;
}

static double random_float(int exponent) {
    return ldexp((1 + random_fraction()) * (random_one_in(2) ? 1 : -1), exponent);
}

TWIN(step_sum, "a - -b", number_combine(VKP_OP_SUM, s->a->at[0], s->b->at[0]))
TWIN(step_product, "a * b", number_combine(VKP_OP_PRODUCT, s->a->at[0], s->b->at[0]))

/* The sums hover around the smallest normal float. The products sink below it and rise again. */
static void add_fold(vkp_type type, vkp_op op, bool as_step) {
    int least = least_exponent(type);
    vkp_view input = array_anywhere(type, 2 + random_size(op == VKP_OP_SUM ? 5000 : 20));
    vkp_view init = array_new(type, 1);
    for (uint64_t i = 0; i < input.count; i++) {
        int exponent = op == VKP_OP_SUM ? least + (int)random_below(random_one_in(9) ? 30 : 22)
                                        : (int)random_between(-4, 3);
        view_set(input, i, real_number(random_float(exponent)));
    }
    view_set(init, 0, real_number(random_float(least + (int)random_between(3, 28))));
    if (op == VKP_OP_PRODUCT && random_one_in(2))
        view_set(input, input.count - 1, real_number(random_float(14)));
    member m =
        ACCUMULATE(.input = input, .init = vkp_value_from(init), .output = array_new(type, 1));
    if (as_step)
        m.accumulate.step = op == VKP_OP_SUM ? step_sum() : step_product();
    else
        m.accumulate.op = op;
    program_add(m);
}

TEST(ordered_folds_match_c_among_subnormals) {
    for (vkp_type type = VKP_F16; type <= VKP_F64; type++) {
        for (int k = 0; k < 400; k++)
            add_fold(type, k % 2 ? VKP_OP_SUM : VKP_OP_PRODUCT, k % 4 < 2 && type != VKP_F16);
        test_note("%s", vkp_type_name(type));
        program_check_merged();
        arrays_release();
    }
}

TEST(a_product_that_overflows_before_its_zero_is_zero) {
    for (vkp_type type = VKP_F16; type <= VKP_F64; type++) {
        vkp_view input = fill_sequence(array_new(type, type == VKP_F64 ? 2000 : 100), 0, 1);
        vkp_view product = array_new(type, 1);
        vkp_view running = array_new(type, input.count);
        program_add(REDUCE(.input = input, .op = VKP_OP_PRODUCT, .output = product));
        program_add(SCAN(.input = input, .op = VKP_OP_PRODUCT, .output = running));
        program_check_merged();
        assert_array(product, 0);
        assert_array(vkp_view_slice(running, input.count - 1, 1), 0);
    }
}

static void assert_product(vkp_view input, double expected) {
    vkp_view product = array_new(input.type, 1);
    run_and_download(REDUCE(.input = input, .op = VKP_OP_PRODUCT, .output = product), product);
    assert_array(product, expected);
}

TEST(a_product_is_out_of_range_only_if_the_whole_is) {
    vkp_view input = fill_constant(array_new(VKP_F32, 60000), 0x1p100);
    fill_constant(vkp_view_slice(input, 30000, 30000), 0x1p-100);
    view_set(input, 77, real_number(-0x1.8p101));
    assert_product(input, -3);
    assert_product(ARRAY(VKP_F32, 0x1p100, -0x1p100), -INFINITY);
    assert_product(ARRAY(VKP_F32, 0x1p-100, 0x1p-100), 0);
    assert_product(ARRAY(VKP_F32, 0x1p-100, 0x1.8p-40), 0x1.8p-140);
    assert_product(ARRAY(VKP_F32, 0x1p-149, 0x1p100), 0x1p-49);
    assert_product(ARRAY(VKP_F32, INFINITY, 0), NAN);
}

RUN_TESTS(CASE(an_ordered_product_passes_through_a_subnormal),
          CASE(ordered_folds_match_c_among_subnormals),
          CASE(a_product_that_overflows_before_its_zero_is_zero),
          CASE(a_product_is_out_of_range_only_if_the_whole_is))
