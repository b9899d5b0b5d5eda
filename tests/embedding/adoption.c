/* Running on the application's device, and refusing handles and features that cannot work. */
#include "fixtures/application.h"
#include "fixtures/workload.h"
#include "support/commands.h"
#include "support/vulkan_spy.h"

#include <string.h>

#define assert_not_adopted(desc, code, words)                                                      \
    do {                                                                                           \
        vkp_context *context = NULL;                                                               \
        assert_error(vkp_context_adopt(desc, &context), code, words);                              \
        assert_null(context);                                                                      \
    } while (0)

static bool runs_type(vkp_type scalar) {
    return vkp_context_device(test_context())->types >> scalar & 1;
}

TEST(every_primitive_runs_on_the_baseline_features) {
    vkp_adopt_desc desc = application_start(BASELINE_FEATURES);
    application_adopt(&desc);
    const workload *work = workload_create((workload_desc){.size = 20011});
    arrays_upload();
    for (uint32_t k = 0; k < work->length; k++)
        assert_ok(member_run(test_context(), work->members[k]));
    workload_expect(work);
    arrays_verify("on the baseline");
}

TEST(other_types_are_refused_with_the_missing_feature) {
    static const struct {
        vkp_type type;
        const char *feature;
    } cases[] = {{VKP_U8, "storageBuffer8BitAccess"},   {VKP_I8, "storageBuffer8BitAccess"},
                 {VKP_U16, "storageBuffer16BitAccess"}, {VKP_I16, "storageBuffer16BitAccess"},
                 {VKP_F16, "storageBuffer16BitAccess"}, {VKP_F64, "shaderFloat64"}};
    vkp_adopt_desc desc = application_start(BASELINE_FEATURES);
    application_adopt(&desc);
    for (size_t k = 0; k < LENGTH(cases); k++) {
        vkp_view in = array_new(cases[k].type, 8);
        vkp_view out = array_new(cases[k].type, 8);
        const char *feature = cases[k].feature;
        assert_false(runs_type(cases[k].type));
        assert_refused(REDUCE(.input = in, .output = out), VKP_ERROR_FEATURE, feature);
        assert_refused(SCAN(.input = in, .output = out), VKP_ERROR_FEATURE, feature);
        assert_refused(MAP(.input = in, .output = array_new(VKP_F32, 8)), VKP_ERROR_FEATURE,
                       feature);
        assert_refused(KERNEL(.body = "v[i] = v[i];", .views = {{"v", in, VKP_READ_WRITE}}),
                       VKP_ERROR_FEATURE, feature);
    }
    assert_refused(GATHER(.input = array_new(VKP_BYTES(3), 2), .indices = ARRAY(VKP_U32, 1, 0),
                          .output = array_new(VKP_BYTES(3), 2)),
                   VKP_ERROR_FEATURE, "storageBuffer8BitAccess");
    assert_refused(SCATTER(.input = array_new(VKP_U64, 2), .indices = ARRAY(VKP_U32, 0, 0),
                           .op = VKP_OP_MAX, .output = array_new(VKP_U64, 1)),
                   VKP_ERROR_FEATURE, "shaderBufferInt64Atomics");
    assert_true(runs_type(VKP_U32) && runs_type(VKP_F32) && runs_type(VKP_I64));
    check(random_sum(100));
}

TEST(glsl_that_needs_a_missing_feature_never_reaches_the_driver) {
    vkp_adopt_desc desc = application_start(BASELINE_FEATURES);
    vkp_context *context = application_adopt(&desc);
    vkp_view floats = ARRAY(VKP_F32, 1, 2);
    vkp_map_desc in_doubles = {
        .input = floats, .fusion.map = "sqrt(double(x) + 0.1lf)", .output = floats};
    assert_error(vkp_map(context, &in_doubles), VKP_ERROR_FEATURE, "shaderFloat64");
    assert_int_equal(spy_calls("vkCreateShaderModule"), 0);
}

TEST(the_queried_features_enable_all_that_an_own_device_has) {
    uint32_t types = vkp_context_device(test_context())->types;
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    vkp_context *context = application_adopt(&desc);
    assert_int_equal(vkp_context_device(context)->types, types);
    const vkp_adopt_desc *handles = vkp_context_handles(context);
    assert_ptr_equal(handles->device, desc.device);
    assert_ptr_equal(handles->queue, desc.queue);
    assert_null(handles->device_create_info);
    check(REDUCE(.input = array_new(VKP_U8, 999), .output = array_new(VKP_U16, 1)));
    application_drop_context();
    assert_int_equal(spy_calls("vkDestroyDevice") + spy_calls("vkDestroyInstance"), 0);
}

TEST(features_are_found_in_their_older_structures) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    VkPhysicalDevice8BitStorageFeatures bytes = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_8BIT_STORAGE_FEATURES,
        .storageBuffer8BitAccess = VK_TRUE};
    VkPhysicalDeviceShaderFloat16Int8Features arithmetic = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES, &bytes,
        .shaderInt8 = VK_TRUE};
    VkPhysicalDeviceBufferDeviceAddressFeatures addresses = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES, &arithmetic,
        .bufferDeviceAddress = VK_TRUE};
    VkDeviceCreateInfo info = *desc.device_create_info;
    info.pNext = &addresses;
    info.pEnabledFeatures = &(VkPhysicalDeviceFeatures){.shaderInt64 = VK_TRUE};
    desc.device_create_info = &info;
    application_adopt(&desc);
    memset(&info, 0xFF, sizeof info); /* it need not outlive the call */
    assert_true(runs_type(VKP_U8));
    assert_false(runs_type(VKP_U16));
    check(REDUCE(.input = array_new(VKP_U8, 999), .output = array_new(VKP_U32, 1)));
}

TEST(device_addresses_alone_are_enough) {
    vkp_adopt_desc desc = application_start(BASELINE_FEATURES);
    VkDeviceCreateInfo info = *desc.device_create_info;
    info.pNext = &(VkPhysicalDeviceVulkan12Features){
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .bufferDeviceAddress = VK_TRUE};
    info.pEnabledFeatures = NULL;
    desc.device_create_info = &info;
    application_adopt(&desc);
    assert_false(runs_type(VKP_U64));
    check(REDUCE(.input = array_new(VKP_U32, 999), .output = array_new(VKP_U32, 1)));
}

TEST(a_missing_essential_feature_is_named) {
    vkp_adopt_desc desc = application_start(BASELINE_FEATURES);
    VkDeviceCreateInfo info = *desc.device_create_info;
    desc.device_create_info = &info;

    info.pNext = NULL;
    info.pEnabledFeatures = &(VkPhysicalDeviceFeatures){.shaderInt64 = VK_TRUE};
    assert_not_adopted(&desc, VKP_ERROR_FEATURE, "bufferDeviceAddress");

    info.pNext = &(VkPhysicalDeviceVulkan12Features){
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .bufferDeviceAddress = VK_TRUE,
        .vulkanMemoryModel = VK_TRUE};
    info.pEnabledFeatures = &(VkPhysicalDeviceFeatures){.shaderInt64 = VK_TRUE};
    assert_not_adopted(&desc, VKP_ERROR_FEATURE, "vulkanMemoryModelDeviceScope");
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_nothing(VkInstance instance,
                                                             const char *name) {
    (void)instance;
    (void)name;
    return NULL;
}

static void do_nothing(void *user) {
    (void)user;
}

static void free_nothing(void *user, const vkp_allocation *allocation) {
    (void)user;
    (void)allocation;
}

/* Adoption fails once this one field of a good descriptor is changed. */
#define assert_unusable(field, value, code, words)                                                 \
    do {                                                                                           \
        vkp_adopt_desc changed = good;                                                             \
        changed.field = (value);                                                                   \
        assert_not_adopted(&changed, code, words);                                                 \
    } while (0)

TEST(unusable_handles_are_named) {
    const vkp_adopt_desc good = application_start(BASELINE_FEATURES);
    const vkp_result argument = VKP_ERROR_ARGUMENT;
    assert_not_adopted(NULL, argument, "");
    assert_error(vkp_context_adopt(&good, NULL), argument, "");
    assert_unusable(physical_device.get_instance_proc_addr, NULL, argument, "proc");
    assert_unusable(physical_device.get_instance_proc_addr, find_nothing, VKP_ERROR_FEATURE,
                    "no vk");
    assert_unusable(physical_device.instance, VK_NULL_HANDLE, argument, "instance");
    assert_unusable(physical_device.handle, VK_NULL_HANDLE, argument, "physical");
    assert_unusable(physical_device.api_version, VK_API_VERSION_1_1, VKP_ERROR_FEATURE, "1.2");
    assert_unusable(device, VK_NULL_HANDLE, argument, "device");
    assert_unusable(device_create_info, NULL, argument, "device_create_info");
    assert_unusable(queue_family, 1000, argument, "family");
    assert_unusable(options.lock_queue, do_nothing, argument, "unlock_queue");
    assert_unusable(options.free_memory, free_nothing, argument, "allocate_memory");
    assert_unusable(options.allocation_callbacks, &(VkAllocationCallbacks){0}, argument,
                    "allocation_callbacks");

    VkDeviceCreateInfo no_queues = *good.device_create_info;
    no_queues.queueCreateInfoCount = 0;
    assert_unusable(device_create_info, &no_queues, argument, "family");

    vkp_requirements requirements;
    assert_error(vkp_query_requirements(NULL, &requirements), argument, "");
    assert_error(vkp_query_requirements(&(vkp_physical_device){0}, &requirements), argument, "");
    assert_error(vkp_query_requirements(&good.physical_device, NULL), argument, "");
}

TEST(without_a_queue_recording_works_and_submitting_is_refused) {
    const vkp_adopt_desc handles = application_start(BASELINE_FEATURES);
    vkp_adopt_desc desc = handles;
    desc.queue = VK_NULL_HANDLE;
    vkp_context *context = application_adopt(&desc);
    uint32_t numbers[] = {1, 2, 3, 0};
    vkp_buffer_desc mapped = {.size = sizeof numbers, .data = numbers, .host_visible = true};
    vkp_buffer *buffer = NULL;
    assert_ok(vkp_buffer_create(context, &mapped, &buffer));
    vkp_view view = vkp_buffer_view(buffer, VKP_U32);
    vkp_reduce_desc sum = {.input = vkp_view_slice(view, 0, 3),
                           .output = vkp_view_slice(view, 3, 1)};
    vkp_merger *merger = test_merger(NULL);
    assert_ok(vkp_merger_add_reduce(merger, &sum));

    double microseconds = 0;
    assert_error(vkp_reduce(context, &sum), VKP_ERROR_ARGUMENT, "queue");
    assert_error(vkp_merger_run(merger), VKP_ERROR_ARGUMENT, "queue");
    assert_error(vkp_merger_time(merger, 1, 1, &microseconds), VKP_ERROR_ARGUMENT, "queue");

    assert_ok(vkp_merger_build(merger));
    commands c = commands_create(&handles);
    vkp_ticket ticket = commands_record(&c, merger);
    commands_run(&c);
    assert_ok(vkp_merger_status(merger, ticket));
    assert_int_equal(((uint32_t *)vkp_buffer_mapping(buffer))[3], 6);
    assert_int_equal(spy_calls("vkQueueSubmit"), 0);
    commands_destroy(&c);
    vkp_buffer_destroy(buffer);
}

RUN_TESTS(APPLICATION_CASE(every_primitive_runs_on_the_baseline_features),
          APPLICATION_CASE(other_types_are_refused_with_the_missing_feature),
          APPLICATION_CASE(glsl_that_needs_a_missing_feature_never_reaches_the_driver),
          APPLICATION_CASE(the_queried_features_enable_all_that_an_own_device_has),
          APPLICATION_CASE(features_are_found_in_their_older_structures),
          APPLICATION_CASE(device_addresses_alone_are_enough),
          APPLICATION_CASE(a_missing_essential_feature_is_named),
          APPLICATION_CASE(unusable_handles_are_named),
          APPLICATION_CASE(without_a_queue_recording_works_and_submitting_is_refused))
