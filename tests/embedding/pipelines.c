/* What an application may rely on when members fuse and chain: its saved cache, its memory, and
 * recording. */
#include "fixtures/application.h"
#include "fixtures/device_allocator.h"
#include "fixtures/host_allocator.h"
#include "merger/plans.h"
#include "support/commands.h"
#include "support/expressions.h"

#include <stdio.h>
#include <stdlib.h>

static vkp_view words(uint64_t count) {
    return array_new(VKP_U32, count);
}

static member sum(vkp_view input, vkp_view output) {
    return REDUCE(.input = input, .output = output);
}

/* All of these are made of one kind of map and one kind of sum. */
typedef enum shape {
    MAP_INTO_SUM,
    TWO_MAPS_INTO_SUM,
    SUM_INTO_MAP,
    INDEPENDENT,
    SHAPES
} shape;

typedef struct pipeline {
    member members[3];
    size_t length;
} pipeline;

static pipeline draw(vkp_merger *merger, shape which, uint64_t n) {
    vkp_view t = temporary_of(merger, VKP_U32, n);
    vkp_view x = words(n);
    vkp_view total = words(1);
    vkp_value k = vkp_u32(7);
    switch (which) {
    case MAP_INTO_SUM:
        return (pipeline){{shift(x, k, t), sum(t, total)}, 2};
    case TWO_MAPS_INTO_SUM:
        return (pipeline){{shift(x, k, t), shift(t, k, x), sum(x, total)}, 3};
    case SUM_INTO_MAP:
        return (pipeline){{sum(x, total), shift(x, vkp_value_from(total), x)}, 2};
    default:
        return (pipeline){{shift(x, k, words(n)), sum(words(n), total)}, 2};
    }
}

static vkp_merger *check_pipeline(shape which, uint64_t n) {
    vkp_merger *merger = test_merger(NULL);
    test_note("shape %d, %zu elements", which, (size_t)n);
    pipeline p = draw(merger, which, n);
    add_and_check(merger, p.members, p.length);
    return merger;
}

/* Leaves test_context new, with the shaders of the old one, and unable to compile. */
static void ship(vkp_adopt_desc desc) {
    size_t size = vkp_cache_size(test_context());
    void *cache = test_allocate(size, 1);
    assert_ok(vkp_cache_save(test_context(), cache, size, &size));
    desc.options.never_compile = true;
    assert_ok(vkp_cache_load(application_adopt(&desc), cache, size, NULL));
    free(cache);
}

static void check_every_shape(void) {
    for (shape which = SHAPES; which-- > 0;) {
        check_pipeline(which, MANY);
        check_pipeline(which, FEW);
    }
    assert_false(vkp_context_get_stats(test_context()).compiler_started);
}

TEST(a_fused_mergers_cache_serves_every_merger_of_its_kinds) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    application_adopt(&desc);
    assert_dispatches(check_pipeline(MAP_INTO_SUM, MANY), 1);
    ship(desc);
    check_every_shape();
    assert_dispatches(check_pipeline(MAP_INTO_SUM, MANY), 1);
    assert_explains(check_pipeline(TWO_MAPS_INTO_SUM, MANY), "may not compile");
}

TEST(an_unfused_mergers_cache_serves_them_too) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    application_adopt(&desc);
    check_pipeline(INDEPENDENT, MANY);
    ship(desc);
    check_every_shape();
    assert_dispatches(check_pipeline(MAP_INTO_SUM, MANY), 2);
}

/* The release wrote the file after running workgroup_numbering_kernel on lavapipe 22.3. */
static size_t load_released_cache(void) {
    static uint8_t data[1 << 16];
    FILE *file = fopen(RELEASED_CACHE, "rb");
    if (!file)
        test_fail("cannot open %s", RELEASED_CACHE);
    size_t size = fread(data, 1, sizeof data, file);
    assert_int_equal(fclose(file), 0);
    size_t loaded = 0;
    assert_ok(vkp_cache_load(test_context(), data, size, &loaded));
    return loaded;
}

/* Its shader expects the table of its time, so it must not be taken for today's. */
TEST(a_cache_of_the_first_release_loads_and_is_not_used) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    application_adopt(&desc);
    load_released_cache();
    check(workgroup_numbering_kernel(words(1000)));
    assert_int_equal(test_compilations(), 1);

    desc.options.never_compile = true;
    application_adopt(&desc);
    assert_int_equal(load_released_cache(), 1);
    assert_error(member_run(test_context(), workgroup_numbering_kernel(words(1000))),
                 VKP_ERROR_NOT_CACHED, "cache");
}

static void count_call(void *calls, VkCommandBuffer buffer, const vkp_external_place *places) {
    (void)buffer, (void)places;
    ++*(uint32_t *)calls;
}

static void adopt_with_counted_memory(void) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    device_allocator_install(&desc);
    desc.options.allocation_callbacks = host_allocator();
    application_adopt(&desc);
}

/* A pass, a step that follows its result, and the application's commands. */
static pipeline add_mixed_pipeline(vkp_merger *merger, uint32_t *calls) {
    pipeline p = draw(merger, MAP_INTO_SUM, MANY);
    vkp_view total = p.members[1].reduce.output = temporary_of(merger, VKP_U32, 1);
    vkp_view result = words(1);
    p.members[p.length++] = shift(total, vkp_u32(1), result);
    add_all(merger, p.members, p.length);
    assert_ok(vkp_merger_add_external(
        merger, &(vkp_external_desc){count_call, calls, .views = {{result, VKP_READ}}}));
    return p;
}

TEST(recording_a_pipeline_allocates_nothing_and_can_be_replayed) {
    adopt_with_counted_memory();
    vkp_merger *merger = test_merger(NULL);
    uint32_t calls = 0;
    pipeline p = add_mixed_pipeline(merger, &calls);
    assert_ok(vkp_merger_build(merger));
    assert_dispatches(merger, 1);
    commands c = commands_create(vkp_context_handles(test_context()));
    uint64_t allocations = host_allocations() + device_allocations();
    commands_record(&c, merger);
    assert_int_equal(host_allocations() + device_allocations(), allocations);
    assert_int_equal(calls, 1);
    for (int replay = 0; replay < 3; replay++) {
        fill_between(p.members[0].map.input, 0, 1000);
        arrays_upload();
        commands_run(&c);
        for (size_t k = 0; k < p.length; k++)
            member_reference(p.members[k]);
        arrays_verify("replayed");
    }
    commands_destroy(&c);
}

TEST(planning_a_pipeline_survives_each_failed_allocation) {
    adopt_with_counted_memory();
    vkp_merger *part = test_merger(NULL);
    uint32_t calls = 0;
    add_mixed_pipeline(part, &calls);
    vkp_merger_info expected = merger_info(part);
    uint64_t nth = 1;
    for (bool has_failed = true; has_failed; nth++) {
        test_note("with allocation %zu refused", (size_t)nth);
        uint64_t live = vkprim_bytes_live();
        vkp_merger *merger;
        vkp_merger_info info;
        assert_ok(vkp_merger_create(test_context(), NULL, &merger));
        host_allocator_fail(nth);
        vkp_result added = vkp_merger_add_merger(merger, part);
        vkp_result result = added == VKP_OK ? vkp_merger_get_info(merger, &info) : added;
        has_failed = host_allocator_has_failed();
        host_allocator_fail(0);
        assert_int_equal(result, has_failed ? VKP_ERROR_HOST_MEMORY : VKP_OK);
        if (added != VKP_OK)
            assert_ok(vkp_merger_add_merger(merger, part));
        info = merger_info(merger);
        assert_int_equal(info.members, expected.members);
        assert_int_equal(info.dispatches, expected.dispatches);
        assert_int_equal(info.scratch_size, expected.scratch_size);
        vkp_merger_destroy(merger);
        assert_int_equal(vkprim_bytes_live(), live);
    }
    assert_true(nth > 10);
}

RUN_TESTS(APPLICATION_CASE(a_fused_mergers_cache_serves_every_merger_of_its_kinds),
          APPLICATION_CASE(an_unfused_mergers_cache_serves_them_too),
          APPLICATION_CASE(a_cache_of_the_first_release_loads_and_is_not_used),
          APPLICATION_CASE(recording_a_pipeline_allocates_nothing_and_can_be_replayed),
          APPLICATION_CASE(planning_a_pipeline_survives_each_failed_allocation))
