/* Blocking calls on a queue that makes no progress. The queue is paused, so nothing here depends
 * on how fast the device is. */
#include "fixtures/application.h"
#include "fixtures/workload.h"
#include "support/vulkan_spy.h"

#define TIMEOUT_NS 20000000

/* Runs before each of vkprim's waits once the queue is meant to move, so that the wait succeeds
 * however slow the device is. */
static VKAPI_ATTR VkResult VKAPI_CALL resume_and_finish(VkDevice device, uint32_t count,
                                                        const VkFence *fences, VkBool32 all,
                                                        uint64_t timeout) {
    (void)timeout;
    application_resume_queue();
    return vkWaitForFences(device, count, fences, all, UINT64_MAX);
}

static void let_waits_succeed(bool succeed) {
    spy_observe("vkWaitForFences", succeed ? (PFN_vkVoidFunction)resume_and_finish : NULL);
}

/* Returns an increment of a new counter, with the queue paused. */
static member start_paused(void) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    desc.options.timeout_ns = TIMEOUT_NS;
    application_adopt(&desc);
    vkp_view counter = ARRAY(VKP_U32, 0);
    let_waits_succeed(true);
    arrays_upload();
    let_waits_succeed(false);
    application_pause_queue();
    return MAP(.input = counter, .fusion.map = "x + 1u", .output = counter);
}

static void assert_count(member increment, double expected) {
    array_download(increment.map.output);
    assert_array(increment.map.output, expected);
}

TEST(a_merger_times_out_and_recovers) {
    member increment = start_paused();
    vkp_merger *merger = test_merger(NULL);
    assert_ok(member_add(merger, increment));
    assert_error(vkp_merger_run(merger), VKP_ERROR_TIMEOUT, "");

    spy_reset();
    double microseconds = 0;
    assert_error(vkp_merger_run(merger), VKP_ERROR_TIMEOUT, "");
    assert_error(vkp_merger_time(merger, 1, 1, &microseconds), VKP_ERROR_TIMEOUT, "");
    assert_ok(member_set(merger, 0, increment));
    assert_error(vkp_merger_build(merger), VKP_ERROR_TIMEOUT, "");
    assert_int_equal(spy_calls("vkQueueSubmit"), 0);

    let_waits_succeed(true);
    assert_ok(vkp_merger_run(merger));
    assert_count(increment, 2);
}

/* The one-call form has no merger left to own what the device still needs. */
TEST(a_lone_primitive_times_out_and_its_work_goes_on) {
    member increment = start_paused();
    assert_error(member_run(test_context(), increment), VKP_ERROR_TIMEOUT, "");
    let_waits_succeed(true);
    assert_count(increment, 1);
    assert_ok(member_run(test_context(), increment));
    assert_count(increment, 2);
}

TEST(destructors_wait_for_work_that_timed_out) {
    member increment = start_paused();
    vkp_merger *merger = NULL;
    assert_ok(vkp_merger_create(test_context(), NULL, &merger));
    assert_ok(member_add(merger, increment));
    assert_error(vkp_merger_run(merger), VKP_ERROR_TIMEOUT, "");
    spy_reset();
    let_waits_succeed(true);
    vkp_merger_destroy(merger);
    assert_true(spy_calls("vkWaitForFences") > 0);
    assert_count(increment, 1);
}

RUN_TESTS(APPLICATION_CASE(a_merger_times_out_and_recovers),
          APPLICATION_CASE(a_lone_primitive_times_out_and_its_work_goes_on),
          APPLICATION_CASE(destructors_wait_for_work_that_timed_out))
