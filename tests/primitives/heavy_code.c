/* Nothing that a user writes takes the host down: it runs, or is refused at a stated limit. */
#include "platform/platform.h"
#include "support/program.h"
#include "support/samples.h"

#include <stdio.h>
#include <stdlib.h>

/* Returns head, then the format with k and k - 1 for each k from 1 to count, then tail. */
static char *repeated(const char *head, const char *format, int count, const char *tail) {
    size_t capacity = strlen(head) + (strlen(format) + 40) * (size_t)count + strlen(tail) + 1;
    char *text = test_allocate(capacity, 1);
    char *end = text + sprintf(text, "%s", head);
    for (int k = 1; k <= count; k++)
        end += sprintf(end, format, k, k - 1, k - 1);
    memcpy(end, tail, strlen(tail) + 1);
    return text;
}

typedef struct attempt {
    member m;
    vkp_result result;
    char error[256];
} attempt;

static void run_attempt(void *argument) {
    attempt *a = argument;
    a->result = member_run(test_context(), a->m);
    (void)snprintf(a->error, sizeof a->error, "%s", vkp_last_error());
}

/* Maps a 1 on a thread with a small stack, and frees both texts. */
static void assert_map(char *map, char *helpers, vkp_result expected, const char *words,
                       double value) {
    vkp_view output = array_new(VKP_I32, 1);
    attempt a = {.m = MAP(.input = ARRAY(VKP_I32, 1), .fusion = {.map = map, .helpers = helpers},
                          .output = output)};
    arrays_upload();
    vkpi_thread thread = {.work = run_attempt, .argument = &a};
    assert_true(vkpi_start_thread(&thread, 256 << 10));
    vkpi_join_thread(&thread);
    free(map);
    free(helpers);
    if (a.result != expected)
        test_fail("expected %s, got %s (%s)", vkp_result_text(expected), vkp_result_text(a.result),
                  a.error);
    if (expected != VKP_OK) {
        assert_contains(a.error, words);
        return;
    }
    array_download(output);
    assert_array(output, value);
}

TEST(a_long_expression_runs_on_a_small_stack) {
    assert_map(repeated("x", "+x", 1999, ""), NULL, VKP_OK, "", 2000);
}

TEST(a_longer_one_is_refused) {
    assert_map(repeated("x", "+x", 14999, ""), NULL, VKP_ERROR_LIMIT, "tokens", 0);
}

TEST(a_helper_may_be_as_deep_as_it_is_long) {
    assert_map(test_copy_text("f(x)"), repeated("int f(int v) { return v", "+v", 400000, "; }"),
               VKP_ERROR_LIMIT, "instructions", 0);
}

TEST(deep_brackets_are_refused) {
    assert_map(repeated("", "(", 100000, "x"), NULL, VKP_ERROR_LIMIT, "nest", 0);
}

TEST(macros_that_double_are_refused) {
    assert_map(test_copy_text("M60"),
               repeated("#define M0 x\n", "#define M%d (M%d + M%d)\n", 60, ""), VKP_ERROR_LIMIT,
               "macros expand", 0);
    char *calls = repeated("", "TWICE(", 60, "x");
    assert_map(repeated(calls, ")", 60, ""), test_copy_text("#define TWICE(v) (v + v)"),
               VKP_ERROR_LIMIT, "macros expand", 0);
    free(calls);
    assert_map(test_copy_text("M10"),
               repeated("#define M0 x\n", "#define M%d (M%d + M%d)\n", 10, ""), VKP_OK, "", 1024);
}

TEST(helpers_that_double_or_nest_too_deeply_are_refused) {
    const char *first = "int f0(int v) { return v; }\n";
    assert_map(test_copy_text("f60(x)"),
               repeated(first, "int f%d(int v) { return f%d(v) + f%d(v + 1); }\n", 60, ""),
               VKP_ERROR_LIMIT, "instructions", 0);
    assert_map(test_copy_text("f5000(x)"),
               repeated(first, "int f%d(int v) { return f%d(v); }\n", 5000, ""), VKP_ERROR_LIMIT,
               "nest", 0);
}

TEST(huge_local_arrays_are_refused) {
    const char *body = "for (int k = 0; k < 100; k++) t[k * 16] = k + v; return t[v * 32]; }";
    assert_map(test_copy_text("f(x)"), repeated("int f(int v) { int t[2048];", body, 1, ""), VKP_OK,
               "", 3);
    assert_map(test_copy_text("f(x)"), repeated("int f(int v) { int t[100000000];", body, 1, ""),
               VKP_ERROR_LIMIT, "arrays", 0);
}

static void assert_bad_index(member m) {
    arrays_upload();
    assert_error(member_run(test_context(), m), VKP_ERROR_INDEX, "index");
    arrays_verify("after a wild index");
}

TEST(a_wild_index_into_shared_memory_is_reported) {
    member m = KERNEL(.per_workgroup = true, .size = 3, .shared_words = 8,
                      .body = "vkp_shared[lane - 1u] = 1;");
    assert_bad_index(m);
    m.kernel.body = "for (uint w = lane; w < 256; w += VKP_WORKGROUP_SIZE) vkp_shared[w] = w;";
    assert_bad_index(m);
}

TEST(a_wild_index_into_a_local_array_or_vector_is_reported) {
    member m = KERNEL(.size = 100, .views = {{"unused", array_new(VKP_F32, 1), VKP_WRITE}},
                      .body = "float t[4]; t[int(i) * 1000000] = 1; if (t[0] == 7) unused[0] = 1;");
    assert_bad_index(m);
    assert_bad_index(SELECT(.input = ARRAY(VKP_I32, 1, -5), .where = "ivec2(7, 8)[x] == 0",
                            .positions = array_new(VKP_U32, 2)));
}

RUN_TESTS(CASE(a_long_expression_runs_on_a_small_stack), CASE(a_longer_one_is_refused),
          CASE(a_helper_may_be_as_deep_as_it_is_long), CASE(deep_brackets_are_refused),
          CASE(macros_that_double_are_refused),
          CASE(helpers_that_double_or_nest_too_deeply_are_refused),
          CASE(huge_local_arrays_are_refused), CASE(a_wild_index_into_shared_memory_is_reported),
          CASE(a_wild_index_into_a_local_array_or_vector_is_reported))
