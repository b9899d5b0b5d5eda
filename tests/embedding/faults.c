/* Fails every host allocation, every device allocation and every Vulkan call in turn.
 *
 * A scenario runs once for each, from a new context. The call that meets the failure must give the
 * matching error and leave the merger as it was. It is then repeated, and the scenario must reach
 * its usual result, unless the device is lost. Afterwards nothing may be left allocated. */
#include "fixtures/device_allocator.h"
#include "fixtures/host_allocator.h"
#include "fixtures/workload.h"
#include "support/vulkan_spy.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef enum failure {
    HOST_ALLOCATION,
    DEVICE_ALLOCATION,
    VULKAN_CALL,
    DEVICE_LOSS
} failure;

static const vkp_result ERROR_OF[] = {[HOST_ALLOCATION] = VKP_ERROR_HOST_MEMORY,
                                      [DEVICE_ALLOCATION] = VKP_ERROR_DEVICE_MEMORY,
                                      [VULKAN_CALL] = VKP_ERROR_HOST_MEMORY,
                                      [DEVICE_LOSS] = VKP_ERROR_DEVICE_LOST};

static vkp_adopt_desc adoption;

/* One run of a scenario. */
static struct trial {
    failure failure;
    bool handled;
    bool is_updating;
    vkp_context *context;
    vkp_buffer *buffer;
    vkp_merger *merger;
    vkp_merger *other;
    uint32_t members; /* before the latest step */
} trial;

static void arm(failure kind, uint64_t nth) {
    host_allocator_fail(kind == HOST_ALLOCATION ? nth : 0);
    device_allocator_fail(kind == DEVICE_ALLOCATION ? nth : 0);
    spy_fail(NULL, kind >= VULKAN_CALL ? nth : 0,
             kind == DEVICE_LOSS ? VK_ERROR_DEVICE_LOST : VK_ERROR_OUT_OF_HOST_MEMORY);
}

static bool has_struck(void) {
    return host_allocator_has_failed() || device_allocator_has_failed() || spy_failed_function();
}

static uint32_t added_members(void) {
    return trial.merger ? vkp_merger_member_count(trial.merger) : 0;
}

/* A debug name is not worth failing for, and an update can do without its shortcut. */
static bool may_be_ignored(void) {
    if (trial.is_updating && trial.failure == HOST_ALLOCATION)
        return true;
    const char *function = spy_failed_function();
    return function && strcmp(function, "vkSetDebugUtilsObjectNameEXT") == 0;
}

static bool must_repeat(vkp_result result, int line) {
    if (trial.handled || !has_struck() || (result == VKP_OK && may_be_ignored())) {
        assert_result_at(result, VKP_OK, "", __FILE__, line);
        trial.handled = has_struck();
        return false;
    }
    const char *function = spy_failed_function();
    assert_result_at(result, ERROR_OF[trial.failure], function ? function : "memory", __FILE__,
                     line);
    assert_int_equal(added_members(), trial.members);
    trial.handled = true;
    return true;
}

#define STEP(call)                                                                                 \
    do {                                                                                           \
        trial.members = added_members();                                                           \
        while (must_repeat(call, __LINE__))                                                        \
            if (trial.failure == DEVICE_LOSS)                                                      \
                return;                                                                            \
    } while (0)

#define UPDATE(call)                                                                               \
    do {                                                                                           \
        trial.is_updating = true;                                                                  \
        STEP(call);                                                                                \
        trial.is_updating = false;                                                                 \
    } while (0)

static void assert_nothing_is_left(void) {
    static const char *const pairs[][2] = {
        {"vkCreateInstance", "vkDestroyInstance"},
        {"vkCreateDebugUtilsMessengerEXT", "vkDestroyDebugUtilsMessengerEXT"},
        {"vkCreateDevice", "vkDestroyDevice"},
        {"vkAllocateMemory", "vkFreeMemory"},
        {"vkCreateBuffer", "vkDestroyBuffer"}};
    /* At least, since destroying a null handle is allowed. The validation layer reports exactly
     * what a device still holds when it is destroyed. */
    for (size_t k = 0; k < LENGTH(pairs); k++)
        if (spy_calls(pairs[k][1]) < spy_calls(pairs[k][0]))
            test_fail("an object from %s is left", pairs[k][0]);
    assert_int_equal(host_bytes_live(), 0);
    assert_int_equal(device_bytes_live(), 0);
}

static void fail_each(failure kind, void (*scenario)(void)) {
    uint64_t nth = 0;
    for (bool struck = true; struck;) {
        test_note("failing number %" PRIu64, ++nth);
        trial = (struct trial){.failure = kind};
        spy_reset();
        arm(kind, nth);
        scenario();
        struck = has_struck();
        arm(kind, 0);
        vkp_merger_destroy(trial.other);
        vkp_merger_destroy(trial.merger);
        vkp_buffer_destroy(trial.buffer);
        vkp_context_destroy(trial.context);
        assert_nothing_is_left();
    }
    assert_true(nth > 1);
    print_message("failed each of %" PRIu64 "\n", nth - 1);
}

static void create_context(void) {
    vkp_context_desc desc = test_context_desc();
    desc.options.allocation_callbacks = host_allocator();
    vkp_device_info device;
    uint32_t count = 0;
    STEP(vkp_list_devices(&desc, &device, 1, &count));
    assert_true(count > 0);
    STEP(vkp_context_create(&desc, &trial.context));
}

static const workload *work;
static char *usual_source;
static char *usual_plan;

static void assert_as_first_time(char **first, const char *text) {
    if (!*first)
        *first = test_copy_text(text);
    assert_true(*first && strcmp(text, *first) == 0);
}

/* All that a merger does short of compiling. Ending with the usual plan and shaders shows that the
 * failed call left no trace. */
static void plan_every_primitive(void) {
    STEP(vkp_context_adopt(&adoption, &trial.context));
    STEP(vkp_merger_create(trial.context, &(vkp_merger_desc){.name = "all"}, &trial.merger));
    STEP(vkp_merger_create(trial.context, NULL, &trial.other));
    for (uint32_t k = 0; k < work->length; k++)
        STEP(member_add(trial.merger, work->members[k]));
    STEP(member_add(trial.other, work->members[0]));
    STEP(member_add(trial.other, work->members[work->length - 1]));
    STEP(vkp_merger_add_merger(trial.merger, trial.other));
    vkp_merger_info info;
    STEP(vkp_merger_get_info(trial.merger, &info));
    UPDATE(member_set(trial.merger, 1, work->members[work->length - 1]));

    const char *text = NULL;
    STEP(vkp_merger_source(trial.merger, &text));
    assert_as_first_time(&usual_source, text);
    STEP(vkp_merger_explain(trial.merger, &text));
    assert_as_first_time(&usual_plan, text);
}

/* Every call that reaches the device, on the cheapest shader. */
static void run_a_copy(void) {
    enum {
        WORDS = 4
    };
    uint32_t words[WORDS] = {7};
    vkp_buffer_desc desc = {.size = sizeof words, .data = words, .name = "words"};
    STEP(vkp_context_adopt(&adoption, &trial.context));
    STEP(vkp_buffer_create(trial.context, &desc, &trial.buffer));
    vkp_view view = vkp_buffer_view(trial.buffer, VKP_U32);
    member copies[WORDS];
    for (uint64_t k = 1; k < WORDS; k++)
        copies[k] =
            MAP(.input = vkp_view_slice(view, k - 1, 1), .output = vkp_view_slice(view, k, 1));

    STEP(vkp_merger_create(trial.context, NULL, &trial.merger));
    STEP(member_add(trial.merger, copies[1]));
    STEP(vkp_merger_build(trial.merger));
    STEP(vkp_merger_run(trial.merger));
    UPDATE(member_set(trial.merger, 0, copies[2]));
    double microseconds = 0;
    STEP(vkp_merger_time(trial.merger, 1, 1, &microseconds));
    STEP(member_run(trial.context, copies[3]));
    STEP(vkp_buffer_upload(trial.buffer, 0, &(uint32_t){1}, sizeof *words));
    STEP(vkp_buffer_download(trial.buffer, 0, words, sizeof words));
    assert_memory_equal(words, ((uint32_t[]){1, 7, 7, 7}), sizeof words);
}

static uint8_t cache[1 << 18];
static size_t cache_size;

static void load_and_save_a_cache(void) {
    size_t loaded = 0;
    size_t size = 0;
    STEP(vkp_context_adopt(&adoption, &trial.context));
    STEP(vkp_cache_load(trial.context, cache, cache_size, &loaded));
    assert_int_equal(loaded, 1);
    STEP(vkp_cache_save(trial.context, cache, sizeof cache, &size));
    assert_int_equal(size, cache_size);
}

/* The spy's failures never reach the driver, which goes on with the work. A real one that reports
 * a lost device has stopped, so let the work end first. */
static VKAPI_ATTR VkResult VKAPI_CALL finish_work(VkDevice device, uint32_t count,
                                                  const VkFence *fences, VkBool32 all,
                                                  uint64_t timeout) {
    return vkWaitForFences(device, count, fences, all, timeout);
}

static void start_application(void) {
    /* While one context has a compiler, glslang keeps its tables, and each trial is much quicker.
     */
    check(random_sum(10));
    adoption = application_start(ALL_FEATURES);
    adoption.debug_utils = true;
    adoption.options.allocation_callbacks = host_allocator();
}

/* The loader unloads a driver with its last instance, and NVIDIA's cannot be loaded again and
 * again. */
static void fail_each_creation(failure kind) {
    vkp_context *anchor = NULL;
    assert_ok(
        vkp_context_create(&(vkp_context_desc){.device = test_context_desc().device}, &anchor));
    fail_each(kind, create_context);
    vkp_context_destroy(anchor);
}

TEST(host_allocations_fail_while_creating_a_context) {
    fail_each_creation(HOST_ALLOCATION);
}

TEST(vulkan_calls_fail_while_creating_a_context) {
    fail_each_creation(VULKAN_CALL);
}

TEST(host_allocations_fail_while_planning) {
    start_application();
    work = workload_create((workload_desc){.size = 20011});
    fail_each(HOST_ALLOCATION, plan_every_primitive);
    free(usual_source);
    free(usual_plan);
}

TEST(host_allocations_fail_while_running) {
    start_application();
    fail_each(HOST_ALLOCATION, run_a_copy);
}

TEST(host_allocations_fail_while_loading_a_cache) {
    start_application();
    application_adopt(&adoption);
    check(random_sum(10));
    assert_ok(vkp_cache_save(test_context(), cache, sizeof cache, &cache_size));
    application_drop_context();
    fail_each(HOST_ALLOCATION, load_and_save_a_cache);
}

TEST(the_applications_device_allocator_fails) {
    start_application();
    device_allocator_install(&adoption);
    fail_each(DEVICE_ALLOCATION, run_a_copy);
}

TEST(vulkan_calls_fail_while_running) {
    start_application();
    fail_each(VULKAN_CALL, run_a_copy);
}

TEST(the_device_is_lost_at_each_call) {
    start_application();
    spy_observe("vkWaitForFences", (PFN_vkVoidFunction)finish_work);
    fail_each(DEVICE_LOSS, run_a_copy);
}

RUN_TESTS(CASE(host_allocations_fail_while_creating_a_context),
          CASE(vulkan_calls_fail_while_creating_a_context),
          APPLICATION_CASE(host_allocations_fail_while_planning),
          APPLICATION_CASE(host_allocations_fail_while_running),
          APPLICATION_CASE(host_allocations_fail_while_loading_a_cache),
          APPLICATION_CASE(the_applications_device_allocator_fails),
          APPLICATION_CASE(vulkan_calls_fail_while_running),
          APPLICATION_CASE(the_device_is_lost_at_each_call))
