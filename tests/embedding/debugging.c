/* Object names, command labels, the log and device timing. */
#include "fixtures/application.h"
#include "fixtures/workload.h"
#include "support/commands.h"
#include "support/vulkan_spy.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static char heard[8192];

static void hear(const char *kind, const char *text) {
    size_t used = strlen(heard);
    snprintf(heard + used, sizeof heard - used, "%s: %s\n", kind, text);
}

static VKAPI_ATTR VkResult VKAPI_CALL hear_name(VkDevice device,
                                                const VkDebugUtilsObjectNameInfoEXT *info) {
    (void)device;
    if (info->objectType == VK_OBJECT_TYPE_BUFFER)
        hear("buffer", info->pObjectName);
    if (info->objectType == VK_OBJECT_TYPE_PIPELINE)
        hear("pipeline", info->pObjectName);
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL hear_label(VkCommandBuffer buffer,
                                             const VkDebugUtilsLabelEXT *label) {
    (void)buffer;
    hear("label", label->pLabelName);
}

static void hear_log(void *user, vkp_log_level level, const char *message) {
    hear(level == VKP_LOG_INFO ? user : "problem", message);
}

static void run_named_work(bool debug_utils) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    desc.debug_utils = debug_utils;
    vkp_context *context = application_adopt(&desc);
    heard[0] = '\0';
    spy_observe("vkSetDebugUtilsObjectNameEXT", (PFN_vkVoidFunction)hear_name);
    spy_observe("vkCmdBeginDebugUtilsLabelEXT", (PFN_vkVoidFunction)hear_label);

    vkp_buffer *buffer = NULL;
    assert_ok(vkp_buffer_create(context, &(vkp_buffer_desc){.size = 4, .name = "100%s"}, &buffer));
    vkp_buffer_destroy(buffer);
    char name[] = "shadow pass";
    vkp_merger *merger = test_merger(&(vkp_merger_desc){.name = name});
    name[0] = '\0'; /* it was copied */
    assert_ok(member_add(merger, random_sum(100)));
    assert_ok(vkp_merger_run(merger));
}

TEST(objects_are_named_and_commands_labelled) {
    run_named_work(true);
    assert_contains(heard, "buffer: 100%s\n");
    assert_contains(heard, "pipeline: vkprim");
    assert_contains(heard, "label: shadow pass\n");
    assert_int_equal(spy_calls("vkCmdEndDebugUtilsLabelEXT"),
                     spy_calls("vkCmdBeginDebugUtilsLabelEXT"));
}

TEST(debug_utils_are_left_alone_unless_offered) {
    run_named_work(false);
    assert_string_equal(heard, "");
    assert_int_equal(spy_calls("vkCmdEndDebugUtilsLabelEXT"), 0);
}

TEST(the_log_hears_compilations_and_the_validation_layer) {
    vkp_context_desc desc = test_context_desc();
    desc.options.log = hear_log;
    desc.options.user = "notice";
    vkp_context *context = NULL;
    assert_ok(vkp_context_create(&desc, &context));
    test_use_context(context);
    heard[0] = '\0';
    check(random_sum(100));
    assert_contains(heard, "notice: compil");
    assert_null(strstr(heard, "problem"));

    /* A harmless mistake, which also shows that the other tests' validation is really on. */
    VkDevice device = vkp_context_handles(context)->device;
    VkFenceCreateInfo wrong_type = {.sType = VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    VkFence fence = VK_NULL_HANDLE;
    if (vkCreateFence(device, &wrong_type, NULL, &fence) == VK_SUCCESS)
        vkDestroyFence(device, fence, NULL);
    assert_contains(heard, "problem: ");
    assert_contains(heard, "VkFenceCreateInfo-sType");
    test_use_context(NULL);
    vkp_context_destroy(context);
}

TEST(timing_runs_the_work_as_often_as_asked) {
    enum {
        SAMPLES = 4,
        RUNS_PER_SAMPLE = 3
    };
    vkp_view runs = ARRAY(VKP_U32, 0);
    vkp_merger *merger = test_merger(NULL);
    assert_ok(member_add(merger, MAP(.input = runs, .fusion.map = "x + 1u", .output = runs)));
    assert_ok(member_add(merger, random_sum(100000)));
    arrays_upload();
    double microseconds[SAMPLES + 1] = {NAN, NAN, NAN, NAN, -1};
    assert_ok(vkp_merger_time(merger, SAMPLES, RUNS_PER_SAMPLE, microseconds));
    for (size_t k = 0; k < SAMPLES; k++)
        assert_true(isfinite(microseconds[k]) && microseconds[k] > 0);
    assert_true(microseconds[SAMPLES] == -1);
    array_download(runs);
    assert_array(runs, SAMPLES * RUNS_PER_SAMPLE);
    assert_int_equal(spy_calls("vkCreateQueryPool"), 1);

    assert_error(vkp_merger_time(merger, 0, 1, microseconds), VKP_ERROR_ARGUMENT, "");
    assert_error(vkp_merger_time(merger, 1, 0, microseconds), VKP_ERROR_ARGUMENT, "");
    assert_error(vkp_merger_time(merger, 1, 1, NULL), VKP_ERROR_ARGUMENT, "");
}

TEST(timing_reports_faults_under_the_members_name) {
    vkp_merger *merger = test_merger(NULL);
    assert_ok(member_add(merger, GATHER(.input = ARRAY(VKP_U32, 1), .indices = ARRAY(VKP_U32, 0, 1),
                                        .output = array_new(VKP_U32, 2), .name = "fetch bones")));
    arrays_upload();
    double microseconds = 0;
    assert_error(vkp_merger_time(merger, 1, 2, &microseconds), VKP_ERROR_INDEX, "fetch bones");
    assert_int_equal(vkp_merger_fault(merger).position, 1);
}

RUN_TESTS(APPLICATION_CASE(objects_are_named_and_commands_labelled),
          APPLICATION_CASE(debug_utils_are_left_alone_unless_offered),
          CASE(the_log_hears_compilations_and_the_validation_layer),
          CASE(timing_runs_the_work_as_often_as_asked),
          CASE(timing_reports_faults_under_the_members_name))
