/* Conversions give the same bits on every driver: those of the reference. */
#include "support/program.h"
#include "support/samples.h"

#include <math.h>

TEST(floats_saturate_as_bytes) {
    vkp_view bytes = array_new(VKP_U8, 3);
    run_and_download(MAP(.input = ARRAY(VKP_F32, 300, -1, NAN), .output = bytes), bytes);
    assert_array(bytes, 255, 0, 0);
}

TEST(floats_saturate_as_any_integer) {
    for (vkp_type from = VKP_F16; from <= VKP_F64; from++) {
        vkp_view input = array_of_hard_floats(from);
        view_set(input, input.count - 1, real_number(NAN));
        for (vkp_type to = VKP_I8; to <= VKP_U64; to++)
            program_add(MAP(.input = input, .output = array_new(to, input.count)));
        program_check_merged();
    }
}

TEST(floats_round_once_and_keep_their_subnormals) {
    for (vkp_type from = VKP_F16; from <= VKP_F64; from++) {
        for (vkp_type to = VKP_F16; to <= VKP_F64; to++)
            program_add(MAP(.input = array_of_hard_floats(from), .output = array_new(to, 20000)));
    }
    program_check_merged();
}

TEST(integers_round_once_as_floats) {
    vkp_view input = array_new(VKP_I64, 3);
    /* Each is just above a tie, by less than a double can hold or a float can. */
    view_set(input, 0, whole_number((INT64_C(1) << 60) + (INT64_C(1) << 36) + 1));
    view_set(input, 1, whole_number(-(INT64_C(1) << 60) - (INT64_C(1) << 36) - 1));
    view_set(input, 2, whole_number(2049));
    vkp_view output = array_new(VKP_F32, 3);
    run_and_download(MAP(.input = input, .output = output), output);
    assert_array(output, 0x1p60 + 0x1p37, -0x1p60 - 0x1p37, 2049);
}

TEST(conversions_in_users_code_do_the_same) {
    vkp_view input = ARRAY(VKP_F64, 1e30, -1e30, NAN, 1 + 0x1p-11 + 0x1p-40);
    vkp_view whole = array_new(VKP_VECTOR(VKP_I32, 2), 4);
    run_and_download(KERNEL(.views = {{"x", input, VKP_READ}, {"y", whole, VKP_WRITE}},
                            .body = "y[i] = ivec2(vec2(x[i], 1024 * float(float16_t(x[i]))));"),
                     whole);
    assert_array(whole, INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN, 0, 0, 1, 1025);
}

RUN_TESTS(CASE(floats_saturate_as_bytes), CASE(floats_saturate_as_any_integer),
          CASE(floats_round_once_and_keep_their_subnormals), CASE(integers_round_once_as_floats),
          CASE(conversions_in_users_code_do_the_same))
