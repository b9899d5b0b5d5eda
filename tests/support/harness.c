#include "support/harness.h"

#include "support/arrays.h"
#include "support/program.h"
#include "support/random.h"
#include "support/vulkan_spy.h"

#include <ctype.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TUNING_COMBINATIONS = VKP_TUNING_SHORT_DISPATCHES * 2,
    MAX_MERGERS = 64
};

static vkp_context *contexts[TUNING_COMBINATIONS];
static vkp_context *callers_context;
static uint32_t extra_tuning;
static vkp_merger *mergers[MAX_MERGERS];
static size_t merger_count;
static atomic_uint validation_messages;
static unsigned tests_started;
static char note[256];

void test_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
}

void test_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "\n%s%s", note, note[0] ? "\n" : "");
    fail();
    abort();
}

void *test_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        test_fail("the test cannot allocate %zu times %zu bytes", count, size);
    return memory;
}

char *test_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(test_allocate(size, 1), text, size);
}

static bool contains_in_any_case(const char *text, const char *words) {
    for (;; text++) {
        size_t same = 0;
        while (words[same] &&
               tolower((unsigned char)text[same]) == tolower((unsigned char)words[same]))
            same++;
        if (!words[same] || !*text)
            return !words[same];
    }
}

void assert_contains(const char *text, const char *words) {
    if (!contains_in_any_case(text, words))
        test_fail("expected \"%s\" in: %s", words, text);
}

void assert_result_at(vkp_result got, vkp_result expected, const char *words, const char *file,
                      int line) {
    if (got == expected && (got == VKP_OK || contains_in_any_case(vkp_last_error(), words)))
        return;
    test_fail("%s:%d: expected %s (\"%s\"), got %s (\"%s\")", file, line, vkp_result_text(expected),
              words, vkp_result_text(got), got == VKP_OK ? "" : vkp_last_error());
}

void test_log(void *user, vkp_log_level level, const char *message) {
    (void)user;
    if (level == VKP_LOG_INFO)
        return;
    validation_messages++;
    (void)fprintf(stderr, "validation: %s\n", message);
}

bool test_is_exhaustive(void) {
    const char *value = getenv("VKPRIM_TEST_EXHAUSTIVE");
    return value && strcmp(value, "1") == 0;
}

static uint32_t tuning_flag(const char *name, size_t length) {
    static const struct {
        const char *name;
        vkp_tuning_flag flag;
    } knobs[] = {{"gpu", VKP_TUNING_GPU_POLICY},
                 {"shared", VKP_TUNING_SHARED_MEMORY_PATH},
                 {"minimum", VKP_TUNING_MINIMUM_LIMITS},
                 {"fallback", VKP_TUNING_FORCE_FALLBACK},
                 {"isolated", VKP_TUNING_ISOLATED_WORKGROUPS},
                 {"no-int64", VKP_TUNING_NO_INT64},
                 {"short", VKP_TUNING_SHORT_DISPATCHES},
                 {"amd", VKP_TUNING_AMD_POLICY},
                 {"intel", VKP_TUNING_INTEL_POLICY},
                 {"adreno", VKP_TUNING_ADRENO_POLICY},
                 {"mali", VKP_TUNING_MALI_POLICY},
                 {"apple", VKP_TUNING_APPLE_POLICY}};
    for (size_t k = 0; k < LENGTH(knobs); k++)
        if (strlen(knobs[k].name) == length && strncmp(knobs[k].name, name, length) == 0)
            return knobs[k].flag;
    test_fail("VKPRIM_TEST_TUNING: \"%.*s\" is none of those in harness.h", (int)length, name);
}

static uint32_t environment_tuning(void) {
    uint32_t flags = 0;
    for (const char *list = getenv("VKPRIM_TEST_TUNING"); list && *list;) {
        size_t length = strcspn(list, ",");
        flags |= tuning_flag(list, length);
        list += length + strspn(list + length, ",");
    }
    return flags;
}

vkp_context_desc test_context_desc(void) {
    const char *device = getenv("VKPRIM_DEVICE");
    return (vkp_context_desc){
        .device = device && *device ? device : NULL,
        .validate = true,
        .get_instance_proc_addr = spy_get_instance_proc_addr,
        .options = {.log = test_log, .tuning = environment_tuning() | extra_tuning}};
}

vkp_context *test_context(void) {
    if (callers_context)
        return callers_context;
    vkp_context_desc desc = test_context_desc();
    vkp_context **context = &contexts[desc.options.tuning];
    if (!*context)
        assert_ok(vkp_context_create(&desc, context));
    return *context;
}

uint64_t test_compilations(void) {
    return vkp_context_get_stats(test_context()).shaders_compiled;
}

void test_use_tuning(uint32_t flags) {
    arrays_release();
    extra_tuning = flags;
}

void test_use_context(vkp_context *context) {
    while (merger_count)
        vkp_merger_destroy(mergers[--merger_count]);
    program_release();
    callers_context = context;
}

vkp_merger *test_merger(const vkp_merger_desc *desc) {
    assert_true(merger_count < MAX_MERGERS);
    assert_ok(vkp_merger_create(test_context(), desc, &mergers[merger_count]));
    return mergers[merger_count++];
}

int harness_set_up(void **state) {
    (void)state;
    tests_started++;
    note[0] = '\0';
    extra_tuning = 0;
    random_seed(1);
    spy_reset();
    return 0;
}

int harness_tear_down(void **state) {
    (void)state;
    spy_reset();
    spy_remove_observers();
    test_use_context(NULL);
    return atomic_exchange(&validation_messages, 0) ? -1 : 0;
}

void harness_start(int argc, char **argv) {
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    spy_start();
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    if (argc > 2)
        cmocka_set_skip_filter(argv[2]);
}

int harness_finish(int failures) {
    for (size_t k = 0; k < LENGTH(contexts); k++)
        vkp_context_destroy(contexts[k]);
    if (!tests_started)
        (void)fprintf(stderr, "no test matches the pattern\n");
    return !tests_started || failures || validation_messages ? EXIT_FAILURE : EXIT_SUCCESS;
}
