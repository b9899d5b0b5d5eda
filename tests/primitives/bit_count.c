/* Bit count: per element and in total, of one input or two. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

static void check_per_element(vkp_type type) {
    vkp_type counts = VKP_VECTOR(vkp_type_is_signed(type) ? or_32_bits(VKP_U8) : VKP_I32,
                                 vkp_type_components(type));
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(BIT_COUNT(.input = array_anywhere(type, n), .output = array_anywhere(counts, n)));
    program_check();
}

static void check_total(vkp_type type) {
    vkp_type total =
        VKP_VECTOR(or_32_bits(VKP_U64), vkp_type_is_signed(type) ? 1 : vkp_type_components(type));
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(BIT_COUNT(.input = array_anywhere(type, n), .total = array_anywhere(total, 1)));
    assert_int_equal(program_check().dispatches, 1);
}

TEST(per_element) {
    for_each_type(INTEGERS | SAMPLED, check_per_element);
}

TEST(total) {
    for_each_type(INTEGERS, check_total);
}

TEST(vectors_per_element) {
    for_each_type(INTEGERS | AS_VECTORS, check_per_element);
}

TEST(vectors_total) {
    for_each_type(INTEGERS | AS_VECTORS, check_total);
}

TEST(signed_types_count_at_their_own_width) {
    skip_without(VKP_I8);
    vkp_view counts = array_new(VKP_U8, 3);
    check(BIT_COUNT(.input = ARRAY(VKP_I8, -1, -128, 0), .output = counts));
    assert_array(counts, 8, 1, 0);
}

TEST(two_inputs_in_one_pass) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE) {
        vkp_view shorts = array_anywhere(or_32_bits(VKP_I16), n);
        vkp_view longs = array_anywhere(or_32_bits(VKP_U64), n);
        program_add(BIT_COUNT(.input = shorts, .xor_with = array_anywhere(or_32_bits(VKP_I16), n),
                              .total = array_new(or_32_bits(VKP_U64), 1)));
        program_add(BIT_COUNT(.input = longs, .and_with = array_anywhere(or_32_bits(VKP_U64), n),
                              .total = array_new(or_32_bits(VKP_I64), 1)));
        program_add(BIT_COUNT(.input = shorts, .and_with = array_anywhere(or_32_bits(VKP_I16), n),
                              .output = array_anywhere(or_32_bits(VKP_U8), n)));
        program_add(BIT_COUNT(.input = longs, .xor_with = array_anywhere(or_32_bits(VKP_U64), n),
                              .output = array_anywhere(or_32_bits(VKP_U16), n)));
    }
    assert_int_equal(program_check_merged().dispatches, 1);
}

/* NVIDIA's compiler would count a byte's sign extension too. */
TEST(bytes_of_two_strided_inputs) {
    skip_without(VKP_U8);
    vkp_view pairs = array_new(VKP_BYTES(2), 5001);
    vkp_view low = vkp_view_field(pairs, VKP_U8, 0);
    vkp_view high = vkp_view_field(pairs, VKP_U8, 1);
    program_add(
        BIT_COUNT(.input = low, .xor_with = high, .total = array_new(or_32_bits(VKP_U64), 1)));
    program_add(BIT_COUNT(.input = low, .and_with = high, .output = array_new(VKP_U8, 5001)));
    program_add(BIT_COUNT(.input = low, .total = array_new(or_32_bits(VKP_U64), 1)));
    program_check();
}

TEST(in_place) {
    vkp_view words = array_anywhere(VKP_I32, 70001);
    check(BIT_COUNT(.input = words, .output = words));
}

RUN_TESTS(CASE(per_element), CASE(total), CASE(vectors_per_element), CASE(vectors_total),
          CASE(signed_types_count_at_their_own_width), CASE(two_inputs_in_one_pass),
          CASE(bytes_of_two_strided_inputs), CASE(in_place))
