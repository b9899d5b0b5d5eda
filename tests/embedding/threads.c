/* Several threads on one context, and several contexts at once. Workers only collect results,
 * since CMocka's assertions belong to the main thread. */
#include "fixtures/application.h"
#include "fixtures/device_allocator.h"
#include "fixtures/host_allocator.h"
#include "fixtures/workload.h"
#include "platform/platform.h"
#include "support/commands.h"
#include "support/vulkan_spy.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    THREADS = 4,
    STACK_SIZE = 8 << 20,
    ROUNDS = 25,
    COUNT = 3000
};

/* ThreadSanitizer calls this. It cannot see the atomics in uninstrumented libraries, so it takes
 * what they hand over to their own queue threads for races. The layer also takes two of its own
 * locks in either order. */
const char *__tsan_default_suppressions(void) { /* NOLINT(bugprone-reserved-identifier) */
    return "race:libVkLayer_khronos_validation.so\n"
           "race:libvulkan_lvp.so\n"
           "deadlock:libVkLayer_khronos_validation.so";
}

typedef struct worker {
    uint32_t id;
    vkp_context *context;
    vkp_result (*work)(struct worker *);
    vkp_merger *merger;
    member task;
    commands commands;
    vkp_result result;
    char message[512];
    uint32_t sums[ROUNDS];
} worker;

static worker workers[THREADS];
static atomic_uint arrivals;

/* Relaxed, so that it hides no race from ThreadSanitizer. */
static void await_everyone(void) {
    unsigned round = atomic_fetch_add_explicit(&arrivals, 1, memory_order_relaxed) / THREADS;
    while (atomic_load_explicit(&arrivals, memory_order_relaxed) / THREADS == round)
        vkpi_yield();
}

static void run_worker(void *argument) {
    worker *self = argument;
    await_everyone();
    self->result = self->work(self);
    await_everyone(); /* all have failed before any reads its message */
    snprintf(self->message, sizeof self->message, "%s", vkp_last_error());
}

static void run_workers(vkp_result (*work)(worker *), vkp_context *context, vkp_result expected) {
    vkpi_thread threads[THREADS];
    for (uint32_t k = 0; k < THREADS; k++) {
        workers[k].id = k;
        workers[k].context = context;
        workers[k].work = work;
        memset(workers[k].sums, 0, sizeof workers[k].sums);
        threads[k] = (vkpi_thread){.work = run_worker, .argument = &workers[k]};
        assert_true(vkpi_start_thread(&threads[k], STACK_SIZE));
    }
    for (uint32_t k = 0; k < THREADS; k++)
        vkpi_join_thread(&threads[k]);
    for (uint32_t k = 0; k < THREADS; k++)
        if (workers[k].result != expected)
            test_fail("thread %u: %s: %s", k, vkp_result_text(workers[k].result),
                      workers[k].message);
}

/* Sums COUNT copies of a number that no other thread or round uses. */
static vkp_result sum_once(worker *self, uint32_t round) {
    uint32_t numbers[COUNT + 1] = {0};
    for (uint32_t i = 0; i < COUNT; i++)
        numbers[i] = self->id * ROUNDS + round + 1;
    vkp_buffer *buffer = NULL;
    vkp_buffer_desc desc = {.size = sizeof numbers, .data = numbers};
    vkp_result result = vkp_buffer_create(self->context, &desc, &buffer);
    if (result != VKP_OK)
        return result;
    vkp_view view = vkp_buffer_view(buffer, VKP_U32);
    /* Threads race in pairs to compile the same shader, while the pairs compile different ones. */
    result =
        vkp_reduce(self->context, &(vkp_reduce_desc){.input = vkp_view_slice(view, 0, COUNT),
                                                     .fusion.map = self->id % 2 ? "x" : NULL,
                                                     .output = vkp_view_slice(view, COUNT, 1)});
    if (result == VKP_OK)
        result = vkp_buffer_download(buffer, COUNT * sizeof *numbers, &self->sums[round],
                                     sizeof *numbers);
    vkp_buffer_destroy(buffer);
    return result;
}

static vkp_result cycle_cache(vkp_context *context) {
    size_t size = vkp_cache_size(context);
    void *data = malloc(size);
    vkp_result result = vkp_cache_save(context, data, size, &size);
    if (result == VKP_OK)
        result = vkp_cache_load(context, data, size, NULL);
    free(data);
    return vkp_context_get_stats(context).shaders_compiled ? result : VKP_ERROR_NOT_CACHED;
}

static vkp_result sum_repeatedly(worker *self) {
    vkp_result result = VKP_OK;
    for (uint32_t round = 0; round < ROUNDS && result == VKP_OK; round++) {
        result = sum_once(self, round);
        if (result == VKP_OK)
            result = cycle_cache(self->context);
    }
    return result;
}

static void assert_sums(void) {
    for (uint32_t k = 0; k < THREADS; k++)
        for (uint32_t round = 0; round < ROUNDS; round++)
            assert_int_equal(workers[k].sums[round], COUNT * (k * ROUNDS + round + 1));
}

TEST(threads_compile_run_and_save_on_one_context) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    device_allocator_install(&desc);
    desc.options.allocation_callbacks = host_allocator();
    run_workers(sum_repeatedly, application_adopt(&desc), VKP_OK);
    assert_sums();
    application_drop_context();
    assert_int_equal(host_bytes_live() + device_bytes_live(), 0);
}

/* The layer's locks order the threads, which could hide a race from ThreadSanitizer. */
TEST(threads_share_a_context_without_the_validation_layer) {
    vkp_context_desc desc = test_context_desc();
    desc.validate = false;
    vkp_context *context = NULL;
    assert_ok(vkp_context_create(&desc, &context));
    run_workers(sum_repeatedly, context, VKP_OK);
    assert_sums();
    vkp_context_destroy(context);
}

static vkp_result build_and_record(worker *self) {
    vkp_result result = VKP_OK;
    for (uint32_t round = 0; round < ROUNDS && result == VKP_OK; round++) {
        member sum = self->task;
        sum.reduce.input = vkp_view_slice(sum.reduce.input, round, COUNT);
        sum.reduce.output = vkp_view_slice(sum.reduce.output, round, 1);
        member_reference(sum); /* writes only this thread's part of the mirror */
        vkp_merger_clear(self->merger);
        result = member_add(self->merger, sum);
        if (result == VKP_OK)
            result = vkp_merger_build(self->merger);
        if (result == VKP_OK)
            result = vkp_merger_record(self->merger, self->commands.buffer, NULL);
    }
    return result;
}

TEST(mergers_build_and_record_on_several_threads) {
    for (uint32_t k = 0; k < THREADS; k++) {
        workers[k].merger = test_merger(NULL);
        workers[k].task =
            REDUCE(.input = array_new(VKP_U32, COUNT + ROUNDS),
                   .op = k % 2 ? VKP_OP_SUM : VKP_OP_XOR, .output = array_new(VKP_U32, ROUNDS));
        workers[k].commands = commands_create(vkp_context_handles(test_context()));
        commands_begin(&workers[k].commands);
    }
    arrays_upload();
    run_workers(build_and_record, test_context(), VKP_OK);
    for (uint32_t k = 0; k < THREADS; k++) {
        commands_end(&workers[k].commands);
        commands_run(&workers[k].commands);
        commands_destroy(&workers[k].commands);
    }
    arrays_verify("recorded on threads");
}

static VKPI_THREAD_LOCAL bool holds_queue;
static atomic_uint locked_submissions;

static void lock_queue(void *mutex) {
    vkpi_lock(mutex);
    holds_queue = true;
}

static void unlock_queue(void *mutex) {
    holds_queue = false;
    vkpi_unlock(mutex);
}

static VKAPI_ATTR VkResult VKAPI_CALL count_if_locked(VkQueue queue, uint32_t count,
                                                      const VkSubmitInfo *submits, VkFence fence) {
    (void)queue, (void)count, (void)submits, (void)fence;
    locked_submissions += holds_queue;
    return VK_SUCCESS;
}

static vkp_adopt_desc shared_device;

static vkp_result adopt_and_sum(worker *self) {
    vkp_result result = vkp_context_adopt(&shared_device, &self->context);
    if (result == VKP_OK)
        result = sum_repeatedly(self);
    vkp_context_destroy(self->context);
    return result;
}

TEST(contexts_share_a_queue_through_the_lock_callbacks) {
    static vkpi_mutex mutex = VKPI_UNLOCKED_MUTEX;
    shared_device = application_start(ALL_FEATURES);
    shared_device.options.user = &mutex;
    shared_device.options.lock_queue = lock_queue;
    shared_device.options.unlock_queue = unlock_queue;
    spy_observe("vkQueueSubmit", (PFN_vkVoidFunction)count_if_locked);
    run_workers(adopt_and_sum, NULL, VKP_OK);
    assert_sums();
    assert_true(locked_submissions >= THREADS * ROUNDS);
    assert_int_equal(locked_submissions, spy_calls("vkQueueSubmit"));
    /* These would need the lock too, and would stall the application's own work. */
    assert_int_equal(spy_calls("vkQueueWaitIdle") + spy_calls("vkDeviceWaitIdle"), 0);
}

static vkp_context *own_devices[THREADS];

static vkp_result sum_on_own_device(worker *self) {
    self->context = own_devices[self->id];
    return sum_repeatedly(self);
}

TEST(contexts_on_their_own_devices_are_independent) {
    vkp_context_desc desc = test_context_desc();
    for (uint32_t k = 0; k < THREADS; k++)
        assert_ok(vkp_context_create(&desc, &own_devices[k]));
    run_workers(sum_on_own_device, NULL, VKP_OK);
    assert_sums();

    vkp_merger *foreign = NULL;
    assert_ok(vkp_merger_create(own_devices[0], NULL, &foreign));
    assert_error(vkp_merger_add_merger(test_merger(NULL), foreign), VKP_ERROR_ARGUMENT, "context");
    vkp_merger_destroy(foreign);
    for (uint32_t k = 0; k < THREADS; k++) {
        assert_ok(sum_once(&workers[k], 0)); /* after the ones before it are gone */
        assert_int_equal(vkp_context_get_stats(own_devices[k]).shaders_compiled, 1);
        vkp_context_destroy(own_devices[k]);
    }
    assert_sums();
}

static const char *const NAMES[THREADS] = {"north", "east", "south", "west"};

static vkp_result fail_by_name(worker *self) {
    return vkp_reduce(self->context, &(vkp_reduce_desc){.name = NAMES[self->id]});
}

TEST(each_thread_has_its_own_last_error) {
    run_workers(fail_by_name, test_context(), VKP_ERROR_VIEW);
    for (uint32_t k = 0; k < THREADS; k++)
        assert_contains(workers[k].message, NAMES[k]);
}

RUN_TESTS(APPLICATION_CASE(threads_compile_run_and_save_on_one_context),
          CASE(threads_share_a_context_without_the_validation_layer),
          CASE(mergers_build_and_record_on_several_threads),
          APPLICATION_CASE(contexts_share_a_queue_through_the_lock_callbacks),
          CASE(contexts_on_their_own_devices_are_independent),
          CASE(each_thread_has_its_own_last_error))
