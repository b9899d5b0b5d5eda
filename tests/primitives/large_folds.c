/* Reduce, accumulate, bit count and scan past 128 MiB, the least that a binding may reach. */
#include "primitives/generated.h"
#include "support/expressions.h"
#include "support/samples.h"

#include <math.h>

#define PAST_128_MIB ((UINT64_C(1) << 25) + 1)

TEST(sum_of_ones) {
    vkp_view sum = array_new(VKP_U32, 1);
    assert_int_equal(
        result_of(REDUCE(.input = generate(VKP_U32, PAST_128_MIB, "1"), .output = sum), sum).bits,
        33554433);
    generated_release();
}

TEST(bit_count_total_passes_32_bits) {
    vkp_view bytes = generate(VKP_U64, UINT64_C(1) << 26, "-1");
    vkp_view total = array_new(VKP_U64, 1);
    bytes = vkp_view_at(bytes.base + bytes.offset, VKP_U8, UINT64_C(1) << 29);
    assert_int_equal(result_of(BIT_COUNT(.input = bytes, .total = total), total).bits,
                     UINT64_C(4294967296));
    generated_release();
}

TEST(constant_float_sum_stays_accurate) {
    const uint64_t n = 2 * PAST_128_MIB;
    vkp_view sum = array_new(VKP_F32, 1);
    double got = result_of(REDUCE(.input = generate(VKP_F32, n, "0.1"), .output = sum), sum).real;
    assert_true(fabs(got / ((double)n * 0.1F) - 1) <= 1e-5);
    generated_release();
}

TEST(folds_equal_the_reference) {
    vkp_view words = array_laid_out(VKP_U32, PAST_128_MIB + 2, (layout){.misalignment = 1});
    vkp_view maps = vkp_view_at(words.base, AFFINE_MAP, words.count / 2);
    uint32_t *data = (uint32_t *)host_view_of(words).data;
    for (uint64_t i = 0; i < words.count; i++)
        data[i] = (data[i] | 1) & INT32_MAX;
    data[words.count - 1] = UINT32_MAX;
    program_add(REDUCE(.input = words, .op = VKP_OP_ARGMAX, .positions = array_new(VKP_U64, 1)));
    program_add(
        REDUCE(.input = maps, .custom = affine_composition(), .output = array_new(AFFINE_MAP, 1)));
    program_add(REDUCE(.input = words,
                       .segments = {.offsets = array_of_offsets(VKP_U64, 1000, words.count)},
                       .output = array_new(VKP_U64, 1000)));
    program_add(BIT_COUNT(.input = words, .segments = {.width = 300},
                          .total = array_new(VKP_U64, words.count / 300 + 1)));
    program_check_merged();
}

TEST(scan_in_place) {
    vkp_view words = array_laid_out(VKP_U32, PAST_128_MIB + 2, (layout){.misalignment = 3});
    program_add(SCAN(.input = words, .output = words, .total = array_new(VKP_U32, 1)));
    program_check_merged();
}

TEST(ordered_sum_of_ten_million_equals_the_c_loop) {
    vkp_view input = fill_fractions(array_new(VKP_F32, 10000000));
    const float *data = (const float *)host_view_of(input).data;
    float expected = 0.5F;
    for (uint64_t i = 0; i < input.count; i++)
        expected += data[i];
    vkp_view sum = array_new(VKP_F32, 1);
    run_and_download(ACCUMULATE(.input = input, .init = vkp_f32(0.5F), .output = sum), sum);
    assert_array(sum, expected);
}

RUN_TESTS(CASE(sum_of_ones), CASE(bit_count_total_passes_32_bits),
          CASE(constant_float_sum_stays_accurate), CASE(folds_equal_the_reference),
          CASE(scan_in_place), CASE(ordered_sum_of_ten_million_equals_the_c_loop))
