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

/* The value of an expression, as an i64. */
static void assert_yields(const char *helpers, const char *expression, double expected) {
    vkp_view result = array_new(VKP_I64, 1);
    test_note("%s", expression);
    run_and_download(MAP(.input = ARRAY(VKP_I64, 1),
                         .fusion = {.map = expression, .helpers = helpers}, .output = result),
                     result);
    assert_array(result, expected);
}

TEST(a_condition_expands_later_macros) {
    assert_yields("#define FAST (LEVEL > 1)\n#define LEVEL 2\n#if FAST\nconst int way = 1;\n#else\n"
                  "const int way = 2;\n#endif",
                  "way", 1);
}

TEST(a_macros_parameter_may_name_a_component) {
    assert_yields("#define GET(v, x) v.x", "GET(vec2(1, 2), y)", 2);
}

TEST(a_macro_may_use_a_later_one) {
    assert_yields("#define TAU (2 * PI)\n#define PI 3", "TAU", 6);
}

TEST(a_large_literal_in_a_macro_is_widened) {
    assert_yields("#define BIG 3000000000", "x * BIG", 3000000000);
    assert_yields("#define HUGE 30000000000", "x * HUGE", 30000000000);
}

TEST(a_large_literal_in_a_kernel_needs_a_suffix) {
    vkp_view target = array_new(VKP_I64, 1);
    member m = KERNEL(.views = {{"v", target, VKP_WRITE}}, .body = "v[i] = 3000000000;");
    assert_does_not_compile(m, "end it with u");
    m.kernel.body = "v[i] = 3000000000l + -2147483648 + int(0xFFFFFFFF);";
    run_and_download(m, target);
    assert_array(target, 3000000000.0 - 2147483648.0 - 1);
}

TEST(a_helper_may_overload_a_built_in_function) {
    assert_yields("int max(int a, int b, int c) { return max(max(a, b), c); }", "max(1, 5, 3)", 5);
}

TEST(a_field_may_be_called_length) {
    assert_yields("struct Run { int length; }; int twice(Run r) { return 2 * r.length; }",
                  "twice(Run(4)) + int(length(vec2(3, 4)) + 0.5)", 13);
}

static void assert_kernel_writes(const char *view, const char *helpers, const char *body,
                                 double expected) {
    vkp_view target = array_new(VKP_I32, 1);
    test_note("%s", body);
    run_and_download(KERNEL(.views = {{view, target, VKP_WRITE}}, .helpers = helpers, .body = body),
                     target);
    assert_array(target, expected);
}

TEST(a_macros_parameter_may_have_a_views_name) {
    assert_kernel_writes("x", "#define SQ(x) ((x) * (x))", "x[i] = SQ(3);", 9);
}

TEST(a_view_is_hidden_only_as_long_as_in_glsl) {
    assert_kernel_writes("a", NULL, "int s = 0;\nfor (int a = 0; a < 4; a++) s += a;\na[i] = s;",
                         6);
    assert_kernel_writes("a", NULL,
                         "int s;\n{ int a[2] = {7, 8}; s = a[1] + a.length(); }\n"
                         "{ ivec2 a = ivec2(30, 40); s += a[0]; }\na[i] = s + int(a.length());",
                         41);
}

TEST(a_view_may_be_called_like_a_keyword) {
    assert_kernel_writes("out", "void set(out int v) { v = 5; }", "int v; set(v); out[i] = v;", 5);
}

TEST(an_error_after_macros_names_the_users_line) {
    assert_does_not_compile(
        KERNEL(.size = 1, .helpers = "#define ONE \\\n 1",
               .body = "/* two\nlines */\n#if ONE\nint a = ONE;\n#endif\nb = a;"),
        "body, line 6: 'b'");
}

/* Lanes leave this loop at different times, and what it loads last is used after it. */
TEST(a_loops_last_values_reach_the_code_after_it) {
    vkp_view found = array_new(VKP_F32, 8);
    run_and_download(KERNEL(.views = {{"found", found, VKP_WRITE},
                                      {"steps", ARRAY(VKP_F32, 1, 2, 3, 4, 5, 6, 7, 8), VKP_READ}},
                            .body = "float v; int j = 0;\n"
                                    "do v = steps[j++]; while (v <= float(i));\n"
                                    "found[i] = v;"),
                     found);
    assert_array(found, 1, 2, 3, 4, 5, 6, 7, 8);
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

RUN_TESTS(CASE(a_condition_expands_later_macros), CASE(a_macros_parameter_may_name_a_component),
          CASE(a_macro_may_use_a_later_one), CASE(a_large_literal_in_a_macro_is_widened),
          CASE(a_large_literal_in_a_kernel_needs_a_suffix),
          CASE(a_helper_may_overload_a_built_in_function), CASE(a_field_may_be_called_length),
          CASE(a_macros_parameter_may_have_a_views_name),
          CASE(a_view_is_hidden_only_as_long_as_in_glsl), CASE(a_view_may_be_called_like_a_keyword),
          CASE(an_error_after_macros_names_the_users_line),
          CASE(a_loops_last_values_reach_the_code_after_it),
          CASE(parameters_hide_a_helpers_globals), CASE(operands_may_be_called_a_and_b),
          CASE(a_view_may_follow_a_directive), CASE(fractions_are_doubles_beside_64_bit_elements),
          CASE(sort_by_a_map_of_another_type), CASE(what_would_be_silently_wrong_is_refused))
