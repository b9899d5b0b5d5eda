/* Saving and loading shaders, and running without compiling. */
#include "fixtures/application.h"
#include "fixtures/workload.h"
#include "support/cache_format.h"
#include "support/random.h"
#include "support/vulkan_spy.h"

#include <stdlib.h>
#include <string.h>

typedef struct blob {
    uint8_t *data;
    size_t size;
} blob;

static unsigned notices;

static void count_notices(void *user, vkp_log_level level, const char *message) {
    notices += level == VKP_LOG_INFO;
    test_log(user, level, message);
}

static vkp_context_stats stats(void) {
    return vkp_context_get_stats(test_context());
}

static member random_maximum(void) {
    member maximum = random_sum(1000);
    maximum.reduce.op = VKP_OP_MAX;
    return maximum;
}

/* The block is exactly capacity bytes, so that a sanitizer sees a write past it. */
static blob save_within(size_t capacity) {
    blob saved = {test_allocate(capacity, 1), SIZE_MAX};
    assert_ok(vkp_cache_save(test_context(), saved.data, capacity, &saved.size));
    assert_true(saved.size <= capacity);
    return saved;
}

static blob save(void) {
    return save_within(vkp_cache_size(test_context()));
}

static size_t load(blob saved) {
    size_t loaded = SIZE_MAX;
    assert_ok(vkp_cache_load(test_context(), saved.data, saved.size, &loaded));
    return loaded;
}

/* Leaves test_context empty and unable to compile. */
static void start_shipped(vkp_adopt_desc desc) {
    desc.options.never_compile = true;
    desc.options.log = count_notices;
    application_adopt(&desc);
}

static blob cache_of_a_sum(const vkp_adopt_desc *desc) {
    application_adopt(desc);
    check(random_sum(1000));
    return save();
}

static void assert_not_cached(member m) {
    assert_error(member_run(test_context(), m), VKP_ERROR_NOT_CACHED, "cache");
}

TEST(a_context_compiles_each_shader_once) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    assert_false(vkp_context_get_stats(application_adopt(&desc)).compiler_started);
    check(random_sum(1000));
    check(random_sum(777));
    assert_true(stats().compiler_started);
    assert_int_equal(stats().shaders_compiled, 1);
    assert_int_equal(stats().pipelines_created, 1);
    assert_int_equal(spy_calls("vkCreateComputePipelines"), 1);
}

/* Runs only a sum, since a CPU driver spends seconds on each large shader's first dispatch. */
static void build_every_primitive(uint64_t size) {
    vkp_merger *merger = test_merger(NULL);
    workload_add(workload_create((workload_desc){.size = size}), merger);
    assert_ok(vkp_merger_build(merger));
    check(random_sum(size));
}

TEST(a_warm_cache_never_starts_the_compiler) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    application_adopt(&desc);
    build_every_primitive(20011);
    uint64_t shaders = stats().shaders_compiled;
    blob saved = save();
    assert_int_equal(saved.size, vkp_cache_size(test_context()));

    application_adopt(&desc);
    assert_int_equal(load(saved), shaders);
    load(saved);
    assert_int_equal(vkp_cache_size(test_context()), saved.size); /* nothing is held twice */
    memset(saved.data, 0, saved.size);                            /* it was copied */
    build_every_primitive(19001);
    assert_false(stats().compiler_started);
    assert_int_equal(stats().shaders_compiled, 0);
    free(saved.data);
}

TEST(never_compile_fails_until_the_cache_has_the_shader) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    blob saved = cache_of_a_sum(&desc);
    start_shipped(desc);
    vkp_merger *merger = test_merger(NULL);
    assert_ok(member_add(merger, random_sum(1000)));
    assert_error(vkp_merger_build(merger), VKP_ERROR_NOT_CACHED, "cache");
    assert_int_equal(load(saved), 1);
    assert_ok(vkp_merger_build(merger));
    assert_not_cached(random_maximum());
    check(random_sum(5));
    check(random_sum(1000000));
    assert_false(stats().compiler_started);
    free(saved.data);
}

static void assert_ignored(blob bad) {
    size_t size_before = vkp_cache_size(test_context());
    unsigned notices_before = notices;
    assert_int_equal(load(bad), 0);
    assert_true(notices > notices_before);
    assert_int_equal(vkp_cache_size(test_context()), size_before);
}

/* Every position near the two ends, where the framing is, and a sample of those between. */
static size_t next_position(size_t position, size_t size) {
    return position + (position < 128 || position + 256 > size ? 1 : 97);
}

TEST(a_damaged_truncated_or_foreign_cache_is_ignored) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    blob saved = cache_of_a_sum(&desc);
    start_shipped(desc);
    for (size_t at = 0; at < saved.size; at = next_position(at, saved.size)) {
        test_note("at byte %zu of %zu", at, saved.size);
        uint8_t bit = (uint8_t)(1U << at % 8);
        saved.data[at] ^= bit;
        assert_ignored(saved);
        saved.data[at] ^= bit;

        blob truncated = {test_allocate(at + 1, 1), at + 1};
        memcpy(truncated.data, saved.data, truncated.size);
        if (truncated.size < saved.size)
            assert_ignored(truncated);
        free(truncated.data);
    }
    uint8_t noise[4096];
    random_bytes(noise, sizeof noise);
    assert_ignored((blob){noise, sizeof noise});
    assert_int_equal(load((blob){NULL, 0}), 0);

    assert_not_cached(random_sum(1000));
    assert_int_equal(load(saved), 1);
    check(random_sum(1000));
    free(saved.data);
}

TEST(another_compilers_cache_serves_only_where_nothing_can_be_compiled) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    desc.options.log = count_notices;
    blob saved = cache_of_a_sum(&desc);
    saved.data[CACHE_COMPILER_AT] ^= 1;
    cache_renew_checksum(saved.data, saved.size);
    application_adopt(&desc);
    assert_ignored(saved);

    start_shipped(desc);
    assert_int_equal(load(saved), 1);
    check(random_sum(1000));
    free(saved.data);
}

TEST(shaders_for_another_kind_of_device_are_not_used) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    desc.options.tuning = VKP_TUNING_GPU_POLICY;
    blob saved = cache_of_a_sum(&desc);
    desc.options.tuning |= VKP_TUNING_SHARED_MEMORY_PATH;
    start_shipped(desc);
    load(saved);
    assert_not_cached(random_sum(1000));
    free(saved.data);
}

TEST(a_small_capacity_keeps_the_most_recently_used) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    application_adopt(&desc);
    check(random_sum(1000));
    check(random_maximum());
    check(random_sum(1000));
    blob part = save_within(vkp_cache_size(test_context()) - 1);
    size_t size = 0;
    assert_error(vkp_cache_save(test_context(), part.data, 1, &size), VKP_ERROR_ARGUMENT,
                 "capacity");
    blob nothing = save_within(100);

    start_shipped(desc);
    assert_int_equal(load(nothing), 0);
    assert_int_equal(load(part), 1);
    check(random_sum(1000));
    assert_not_cached(random_maximum());
    free(part.data);
    free(nothing.data);
}

static VkPipelineCache cache_given;

static VKAPI_ATTR VkResult VKAPI_CALL note_cache(VkDevice device, VkPipelineCache cache,
                                                 uint32_t count,
                                                 const VkComputePipelineCreateInfo *infos,
                                                 const VkAllocationCallbacks *callbacks,
                                                 VkPipeline *pipelines) {
    (void)device, (void)count, (void)infos, (void)callbacks, (void)pipelines;
    cache_given = cache;
    return VK_SUCCESS;
}

TEST(pipelines_go_through_the_applications_cache) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    assert_vk(vkCreatePipelineCache(desc.device, &info, NULL, &desc.options.pipeline_cache));
    application_adopt(&desc);
    spy_observe("vkCreateComputePipelines", (PFN_vkVoidFunction)note_cache);
    check(random_sum(1000));
    assert_ptr_equal(cache_given, desc.options.pipeline_cache);
    application_drop_context();
    vkDestroyPipelineCache(desc.device, desc.options.pipeline_cache, NULL);
}

RUN_TESTS(APPLICATION_CASE(a_context_compiles_each_shader_once),
          APPLICATION_CASE(a_warm_cache_never_starts_the_compiler),
          APPLICATION_CASE(never_compile_fails_until_the_cache_has_the_shader),
          APPLICATION_CASE(a_damaged_truncated_or_foreign_cache_is_ignored),
          APPLICATION_CASE(another_compilers_cache_serves_only_where_nothing_can_be_compiled),
          APPLICATION_CASE(shaders_for_another_kind_of_device_are_not_used),
          APPLICATION_CASE(a_small_capacity_keeps_the_most_recently_used),
          APPLICATION_CASE(pipelines_go_through_the_applications_cache))
