/* The one rule for arithmetic in expressions, and the slips that are refused. */
#include "support/program.h"
#include "support/samples.h"

#include <math.h>

static vkp_view mapped(vkp_view input, const char *map, vkp_type type) {
    vkp_view output = array_new(type, input.count);
    test_note("%s", map);
    run_and_download(MAP(.input = input, .fusion.map = map, .output = output), output);
    return output;
}

static vkp_view reduced(vkp_view input, vkp_op op, const char *map, vkp_type type) {
    vkp_view output = array_new(type, 1);
    test_note("%s", map);
    run_and_download(REDUCE(.input = input, .op = op, .fusion.map = map, .output = output), output);
    return output;
}

static vkp_view count_where(vkp_view input, const char *where) {
    vkp_view count = array_new(VKP_U32, 1);
    test_note("%s", where);
    arrays_upload();
    assert_ok(member_run(test_context(), SELECT(.input = input, .where = where, .selected = count,
                                                .positions = array_new(VKP_U32, input.count))));
    array_download(count);
    return count;
}

TEST(narrow_integers_do_not_wrap_in_a_condition) {
    assert_array(count_where(ARRAY(VKP_U8, 200, 100), "x + x > 300"), 1);
}

TEST(narrow_integers_do_not_wrap_in_a_map) {
    vkp_view pixel = fill_constant(array_new(VKP_VECTOR(VKP_U8, 4), 1), 200);
    assert_array(mapped(pixel, "(x.r + x.g + x.b) / 3", VKP_U32), 200);
    assert_array(mapped(ARRAY(VKP_U16, 0x3f80), "uintBitsToFloat(x << 16)", VKP_F32), 1);
    assert_array(mapped(ARRAY(VKP_I8, -128), "abs(x)", VKP_I32), 128);
}

TEST(narrow_integers_can_go_below_zero_beside_an_unsigned_accumulator) {
    assert_array(reduced(ARRAY(VKP_U8, 1, 200), VKP_OP_SUM, "x - 100 < 0", VKP_U64), 1);
    assert_array(
        reduced(ARRAY(VKP_U16, 1, 65535), VKP_OP_SUM, "x - 2 < 0 ? 0 : x * x / 3", VKP_U32),
        65535.0 * 65535 / 3);
}

TEST(narrow_accumulators_and_fields_are_promoted_too) {
    vkp_view span = array_new(VKP_I32, 1);
    run_and_download(REDUCE(.input = ARRAY(VKP_I8, -100, 100), .fusion.map = "Acc(x, x)",
                            .accumulator = {.fields = {{"low", VKP_I8}, {"high", VKP_I8}},
                                            .finish = "a.high - a.low"},
                            .custom = {.combine = "Acc(min(a.low, b.low), max(a.high, b.high))",
                                       .identity = "Acc(127, -128)"},
                            .output = span),
                     span);
    assert_array(span, 200);
    vkp_view sum = array_new(VKP_U8, 1);
    run_and_download(REDUCE(.input = ARRAY(VKP_U8, 200, 100),
                            .custom = {.combine = "min(a + b, 255)", .identity = "0"},
                            .output = sum),
                     sum);
    assert_array(sum, 255);
}

TEST(a_narrow_name_keeps_its_type_as_a_whole_argument) {
    vkp_view output = array_new(VKP_U32, 1);
    member m =
        MAP(.input = ARRAY(VKP_U8, 200), .output = output,
            .fusion = {.map = "same(x)", .helpers = "uint8_t same(uint8_t v) { return v; }"});
    run_and_download(m, output);
    assert_array(output, 200);
    assert_array(mapped(ARRAY(VKP_U16, 0x3C00), "uint16BitsToFloat16(x)", VKP_F32), 1);
    m.map.fusion.map = "same(x + x)";
    assert_does_not_compile(m, "uint8_t(");
    m.map.fusion.map = "same(x) + same(x)";
    assert_does_not_compile(m, "would wrap");
}

TEST(whole_literals_mix_with_halves) {
    vkp_view halves = ARRAY(VKP_F16, -1, 2, 3);
    assert_array(count_where(halves, "x > 0"), 2);
    assert_array(reduced(halves, VKP_OP_MAX, "x * 2", VKP_F16), 6);
    assert_array(mapped(halves, "7 / 2 * x + (x < 0 ? 1 : x)", VKP_F16), -2, 8, 12);
    assert_array(mapped(halves, "max(x, 0) - -1 * x", VKP_F32), -1, 4, 6);
}

TEST(halves_alone_still_round_at_each_step) {
    assert_array(mapped(ARRAY(VKP_F16, 2048), "x + float16_t(1) - x", VKP_F32), 0);
}

TEST(integers_of_any_width_mix_with_floats) {
    assert_array(mapped(ARRAY(VKP_F32, 0.5, 0.5), "x * 6000000000 + x * i * 512", VKP_F32), 3e9,
                 3e9 + 256);
    assert_array(mapped(ARRAY(VKP_U8, 16), "round(sqrt(x))", VKP_F32), 4);
}

TEST(dividing_integers_means_the_same_for_each_width_or_is_refused) {
    assert_array(reduced(ARRAY(VKP_I32, 3, 1, 4, 1, 5), VKP_OP_SUM, "x / 2", VKP_F64), 7);
    vkp_view wide = ARRAY(VKP_I64, 3, 1, 4, 1, 5);
    assert_does_not_compile(
        REDUCE(.input = wide, .fusion.map = "x / 2", .output = array_new(VKP_F64, 1)), "x / 2.0");
    assert_array(reduced(wide, VKP_OP_SUM, "x / 2.0", VKP_F64), 7);
    assert_array(reduced(wide, VKP_OP_SUM, "int64_t(x) / 2", VKP_F64), 5);
    assert_array(reduced(wide, VKP_OP_SUM, "x + i / 2", VKP_F64), 18);
}

TEST(positions_are_not_sought_in_a_type_that_rounds) {
    member m = REDUCE(.input = ARRAY(VKP_I32, 16777216, 16777217), .op = VKP_OP_ARGMAX,
                      .accumulator.type = VKP_F32, .positions = array_new(VKP_U32, 1));
    assert_refused(m, VKP_ERROR_TYPE, "do not fit");
    m.reduce.fusion.map = "x + 1";
    assert_does_not_compile(m, "could compare equal");
}

static member select_by(const char *where) {
    return SELECT(.input = array_new(VKP_I32, 3), .where = where, .output = array_new(VKP_I32, 3));
}

TEST(an_assignment_is_refused) {
    assert_does_not_compile(select_by("x = 3"), "compare with ==");
    assert_does_not_compile(select_by("x++ > 3"), "assigns");
}

TEST(a_decimal_comma_is_refused) {
    assert_does_not_compile(select_by("x * (1,5) > 2"), "decimal mark");
}

TEST(pythons_division_is_refused_but_a_comment_is_not) {
    assert_does_not_compile(select_by("x // 2"), "divide with /");
    assert_does_not_compile(select_by("7 // x"), "divide with /");
    assert_array(mapped(ARRAY(VKP_I32, 3), "x * 2 // x is doubled\n + 1", VKP_I32), 7);
}

TEST(a_fraction_in_an_integer_operator_is_refused) {
    assert_does_not_compile(SCAN(.input = array_new(VKP_I32, 3),
                                 .custom = {.combine = "a * 0.5 + b", .identity = "0"},
                                 .output = array_new(VKP_I32, 3)),
                            "fraction");
}

TEST(pow_takes_a_negative_base_with_a_whole_exponent) {
    vkp_view sum = array_new(VKP_F32, 1);
    run_and_download(REDUCE(.input = ARRAY(VKP_F32, -2, 3), .output = sum,
                            .fusion = {.map = "pow(x, k)", .values = {{"k", vkp_i32(2)}}}),
                     sum);
    assert_array(sum, 13);
    vkp_view exponents = ARRAY(VKP_F32, 3, 0, -1, 0.5, 21, 22);
    assert_array(mapped(exponents, "round(pow(-2.0, x) / 64) * 64", VKP_F32), -0.0, 0, -0.0, NAN,
                 -2097152, 4194304);
    assert_array(mapped(ARRAY(VKP_F32, 3, 0, -1), "pow(-2.0, x)", VKP_F32), -8, 1, -0.5);
}

TEST(infinity_minus_itself_is_not_zero) {
    for (vkp_type type = VKP_F16; type <= VKP_F64; type++)
        assert_array(count_where(ARRAY(type, NAN, INFINITY, 1), "x - x == 0.0"), 1);
}

RUN_TESTS(CASE(narrow_integers_do_not_wrap_in_a_condition),
          CASE(narrow_integers_do_not_wrap_in_a_map),
          CASE(narrow_integers_can_go_below_zero_beside_an_unsigned_accumulator),
          CASE(narrow_accumulators_and_fields_are_promoted_too),
          CASE(a_narrow_name_keeps_its_type_as_a_whole_argument),
          CASE(whole_literals_mix_with_halves), CASE(halves_alone_still_round_at_each_step),
          CASE(integers_of_any_width_mix_with_floats),
          CASE(dividing_integers_means_the_same_for_each_width_or_is_refused),
          CASE(positions_are_not_sought_in_a_type_that_rounds), CASE(an_assignment_is_refused),
          CASE(a_decimal_comma_is_refused), CASE(pythons_division_is_refused_but_a_comment_is_not),
          CASE(a_fraction_in_an_integer_operator_is_refused),
          CASE(pow_takes_a_negative_base_with_a_whole_exponent),
          CASE(infinity_minus_itself_is_not_zero))
