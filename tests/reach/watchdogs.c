/* Long work is split into several dispatches and submissions. The tuning flag makes 200 kB long. */
#include "merger/plans.h"
#include "support/expressions.h"
#include "support/samples.h"
#include "support/vulkan_spy.h"

enum {
    LONG = 1500000
};

TEST(a_long_dispatch_is_recorded_and_submitted_in_parts) {
    test_use_tuning(VKP_TUNING_SHORT_DISPATCHES);
    const member list[] = {
        SCAN(.input = array_new(VKP_U32, LONG), .output = array_new(VKP_U32, LONG))};
    vkp_merger *merger = merger_of(list, 1);
    check_merger(merger, list, 1);
    assert_explains(merger, "so that no watchdog ends it");
    spy_reset();
    double microseconds;
    assert_ok(vkp_merger_time(merger, 1, 2, &microseconds));
    uint32_t parts = merger_info(merger).dispatches;
    assert_in_range(parts, 10, 1000);
    assert_int_equal(spy_calls("vkCmdDispatch"), 2 * parts);
    assert_in_range(spy_calls("vkQueueSubmit"), parts, 2 * parts);
    arrays_verify("timed");
}

TEST(an_update_that_makes_work_long_splits_it) {
    test_use_tuning(VKP_TUNING_SHORT_DISPATCHES);
    vkp_view input = array_new(VKP_U32, LONG);
    vkp_view output = array_new(VKP_U32, LONG);
    member list[] = {increment(vkp_view_slice(input, 0, FEW), output)};
    vkp_merger *merger = merger_of(list, 1);
    check_merger(merger, list, 1);
    assert_dispatches(merger, 1);
    list[0] = increment(input, output);
    assert_ok(member_set(merger, 0, list[0]));
    check_merger(merger, list, 1);
    assert_in_range(merger_info(merger).dispatches, 10, 1000);
}

TEST(an_ordered_fold_takes_a_submission_for_each_stretch) {
    test_use_tuning(VKP_TUNING_SHORT_DISPATCHES);
    const member list[] = {
        ACCUMULATE(.input = fill_fractions(array_new(VKP_F32, 2 * LONG + LONG / 2)),
                   .init = vkp_f32(1), .output = array_new(VKP_F32, 1))};
    vkp_merger *merger = merger_of(list, 1);
    check_merger(merger, list, 1);
    spy_reset();
    assert_ok(vkp_merger_run(merger));
    assert_in_range(merger_info(merger).dispatches, 4, 30);
    assert_int_equal(spy_calls("vkQueueSubmit"), merger_info(merger).dispatches);
}

TEST(a_run_that_fails_part_way_does_not_spoil_the_next) {
    test_use_tuning(VKP_TUNING_SHORT_DISPATCHES);
    vkp_view input = array_new(VKP_U32, LONG);
    const member list[] = {REDUCE(.input = input, .output = array_new(VKP_U32, 1)),
                           SCAN(.input = input, .output = array_new(VKP_U32, LONG))};
    vkp_merger *merger = merger_of(list, 2);
    check_merger(merger, list, 2);
    for (uint64_t submission = 2; submission < merger_info(merger).dispatches; submission *= 3) {
        spy_fail("vkQueueSubmit", submission, VK_ERROR_OUT_OF_DEVICE_MEMORY);
        assert_error(vkp_merger_run(merger), VKP_ERROR_DEVICE_MEMORY, "vkQueueSubmit");
        fill_between(input, 0, 1000);
        check_merger(merger, list, 2);
    }
}

RUN_TESTS(CASE(a_long_dispatch_is_recorded_and_submitted_in_parts),
          CASE(an_update_that_makes_work_long_splits_it),
          CASE(an_ordered_fold_takes_a_submission_for_each_stretch),
          CASE(a_run_that_fails_part_way_does_not_spoil_the_next))
