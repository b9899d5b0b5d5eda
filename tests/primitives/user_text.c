/* Users' GLSL means in a member what it would mean in a shader of its own, or is refused. */
#include "support/program.h"
#include "support/samples.h"

TEST(parameters_hide_a_helpers_globals) {
    vkp_view total = array_new(VKP_I32, 1);
    run_and_download(REDUCE(.input = ARRAY(VKP_I32, 1, 2, 3), .output = total,
                            .fusion = {.map = "a * x", .helpers = "const int a = 2;"},
                            .custom = {.combine = "a + b", .identity = "0"},
                            .accumulator.finish = "a + 100"),
                     total);
    assert_array(total, 112);
}

TEST(operands_may_be_called_a_and_b) {
    vkp_view total = array_new(VKP_I32, 1);
    run_and_download(
        REDUCE(.output = total, .accumulator.finish = "-a",
               .fusion = {.map = "a * b",
                          .operands = {{"a", ARRAY(VKP_I32, 1, 2)}, {"b", ARRAY(VKP_I32, 3, 4)}}}),
        total);
    assert_array(total, -11);
}

TEST(a_view_may_follow_a_directive) {
    vkp_view target = array_new(VKP_I32, 2);
    run_and_download(KERNEL(.views = {{"a", target, VKP_WRITE}},
                            .helpers = "int twice(int a) { return 2 * a; }",
                            .body = "#ifdef NOTHING\nreturn;\n#endif\na[i] = twice(int(i) + 1);"),
                     target);
    assert_array(target, 2, 4);
}

TEST(fractions_are_doubles_beside_64_bit_elements) {
    vkp_view total = array_new(VKP_U32, 1);
    run_and_download(
        REDUCE(.input = ARRAY(VKP_F64, 0.1, 0.1F), .fusion = {.map = "x == 0.1"}, .output = total),
        total);
    assert_array(total, 1);
    run_and_download(
        REDUCE(.input = ARRAY(VKP_I64, 1, 2, 3), .fusion = {.map = "x > 1.5"}, .output = total),
        total);
    assert_array(total, 2);
}

TEST(sort_by_a_map_of_another_type) {
    vkp_view order = array_new(VKP_U32, 3);
    member m =
        SORT(.keys = array_new(VKP_U32, 3), .positions = order,
             .fusion = {.map = "depth", .operands = {{"depth", ARRAY(VKP_F32, 0.5, 0.75, 0.25)}}});
    assert_refused(m, VKP_ERROR_TYPE, "key_type");
    m.sort.key_type = VKP_F32;
    run_and_download(m, order);
    assert_array(order, 2, 0, 1);
}

static void assert_does_not_compile(member m, const char *words) {
    assert_error(member_run(test_context(), m), VKP_ERROR_COMPILE, words);
}

TEST(what_would_be_silently_wrong_is_refused) {
    vkp_view integers = array_new(VKP_I32, 3);
    vkp_view total = array_new(VKP_I32, 1);
    assert_does_not_compile(KERNEL(.views = {{"v", integers, VKP_WRITE}},
                                   .values = {{"g", vkp_i32(2)}}, .helpers = "int h = g * g;",
                                   .body = "v[i] = h;"),
                            "const");
    assert_does_not_compile(
        REDUCE(.input = integers, .fusion = {.map = "x * 0.5"}, .output = total), "fraction");
    assert_does_not_compile(
        REDUCE(.fusion = {.map = "y * 0.5", .operands = {{"y", integers}}}, .output = total),
        "fraction");
    assert_does_not_compile(
        REDUCE(.input = integers, .fusion = {.map = "ivec2(x, 1)"}, .output = total), "components");
    assert_refused(REDUCE(.input = integers, .op = VKP_OP_ARGMAX, .fusion = {.map = "x * x"},
                          .positions = total),
                   VKP_ERROR_TYPE, "accumulator.type");
    assert_refused(
        REDUCE(.input = integers, .fusion = {.operands = {{"y", integers}}}, .output = total),
        VKP_ERROR_ARGUMENT, "need a map");
}

RUN_TESTS(CASE(parameters_hide_a_helpers_globals), CASE(operands_may_be_called_a_and_b),
          CASE(a_view_may_follow_a_directive), CASE(fractions_are_doubles_beside_64_bit_elements),
          CASE(sort_by_a_map_of_another_type), CASE(what_would_be_silently_wrong_is_refused))
