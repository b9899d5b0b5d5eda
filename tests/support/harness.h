/* The frame of every test program: CMocka, a validated context, and assertions on results.
 *
 * A program's first argument, a pattern with * and ?, picks the tests to run, and a second one
 * those to leave out. The environment:
 *   VKPRIM_DEVICE            the device, as in vkp_context_desc
 *   VKPRIM_TEST_TUNING       a comma list of gpu, shared, minimum, fallback, isolated, no-int64,
 *                            short, and one of amd, intel, adreno, mali and apple
 *   VKPRIM_TEST_EXHAUSTIVE   1 runs every type with every operator, not a covering subset
 *   VKPRIM_TEST_OUTER_LAYER  if set, the validation layer is not asked for: under Wine, only
 *                            the host's loader can add it */
#ifndef SUPPORT_HARNESS_H
#define SUPPORT_HARNESS_H

#include "platform/language.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <vkprim/vkprim.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

#define TEST(name) static void name(void **state VKPI_MAYBE_UNUSED)

/* An entry of the list for RUN_TESTS. Any validation message during the test fails it. */
#define CASE(name) cmocka_unit_test_setup_teardown(name, harness_set_up, harness_tear_down)

/* The same under the name slow_NAME, which CTest runs apart: see SLOW_CASES in CMakeLists.txt. */
#define SLOW_CASE(name)                                                                            \
    { "slow_" #name, name, harness_set_up, harness_tear_down, NULL }

/* Defines main. */
#define RUN_TESTS(...)                                                                             \
    int main(int argc, char **argv) {                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        harness_start(argc, argv);                                                                 \
        return harness_finish(cmocka_run_group_tests(tests, NULL, NULL));                          \
    }

void harness_start(int argc, char **argv);
int harness_finish(int failures);
int harness_set_up(void **state);
int harness_tear_down(void **state);

/* The program's shared context. Having no device fails the test. */
vkp_context *test_context(void);

/* Gives the rest of this test a context with more vkp_tuning_flag bits. Releases all arrays. */
void test_use_tuning(uint32_t flags);

/* Makes test_context return the caller's own, until null is given or the test ends. First releases
 * all arrays and mergers, so the caller may destroy its context after giving null. */
void test_use_context(vkp_context *context);

/* What test_context is made from: validation, the environment's knobs and the Vulkan spy. */
vkp_context_desc test_context_desc(void);

/* A merger of test_context that is destroyed when the test ends. desc may be null. */
vkp_merger *test_merger(const vkp_merger_desc *desc);

/* To be passed to free. */
char *test_copy_text(const char *text);

/* A vkp_context_options.log that fails the test on a warning or an error. Thread-safe. */
void test_log(void *user, vkp_log_level level, const char *message);

/* How many shaders test_context has compiled. */
uint64_t test_compilations(void);

bool test_is_exhaustive(void);

/* Says what the test is doing; printed with a failure. */
VKPI_PRINTF(1) void test_note(const char *format, ...);

VKPI_PRINTF(1) VKPI_NO_RETURN void test_fail(const char *format, ...);

/* Zeroed memory, to be passed to free. Never null. */
void *test_allocate(size_t count, size_t size);

#define assert_ok(call) assert_result_at(call, VKP_OK, "", __FILE__, __LINE__)
#define assert_vk(call) assert_int_equal(call, VK_SUCCESS)

/* The call gives this code, and vkp_last_error contains words, in any case. */
#define assert_error(call, code, words) assert_result_at(call, code, words, __FILE__, __LINE__)

void assert_result_at(vkp_result got, vkp_result expected, const char *words, const char *file,
                      int line);

/* text contains words, in any case. */
void assert_contains(const char *text, const char *words);

#endif
