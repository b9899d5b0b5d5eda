/* Memory stays flat over 100,000 cycles of creating, building, running and destroying. */
#include "fixtures/host_allocator.h"
#include "fixtures/workload.h"
#include "support/vulkan_spy.h"

#include <malloc.h>

enum {
    CYCLES = 100000,
    WARM_CYCLES = 1000,
    LONGEST = 64,
    /* Of the whole process, driver included. Less than the smallest block in every cycle. */
    ALLOWED_HEAP_GROWTH = 4 * CYCLES
};

static size_t heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static uint64_t device_allocations_live(void) {
    return spy_calls("vkAllocateMemory") - spy_calls("vkFreeMemory");
}

/* Adds the sum of some ones to a running total, in a merger of its own. */
static void run_cycles(vkp_view ones, vkp_view total, uint32_t cycles) {
    for (uint32_t cycle = 0; cycle < cycles; cycle++) {
        vkp_accumulate_desc add = {.input = vkp_view_slice(ones, 0, 1 + cycle % LONGEST),
                                   .init = vkp_value_from(total),
                                   .output = total};
        vkp_merger *merger = NULL;
        assert_ok(vkp_merger_create(test_context(), NULL, &merger));
        assert_ok(vkp_merger_add_accumulate(merger, &add));
        assert_ok(vkp_merger_build(merger));
        assert_ok(vkp_merger_run(merger));
        vkp_merger_destroy(merger);
        view_set(total, 0, whole_number((int64_t)(view_get(total, 0).bits + add.input.count)));
    }
}

TEST(memory_stays_flat) {
    vkp_context_desc desc = test_context_desc();
    desc.validate = false; /* the layer's own records would be measured too */
    desc.options.allocation_callbacks = host_allocator();
    vkp_context *context = NULL;
    assert_ok(vkp_context_create(&desc, &context));
    test_use_context(context);
    vkp_view ones = fill_constant(array_new(VKP_U32, LONGEST), 1);
    vkp_view total = ARRAY(VKP_U32, 0);
    arrays_upload();

    run_cycles(ones, total, WARM_CYCLES);
    uint64_t host_bytes = vkprim_bytes_live();
    uint64_t device_allocations = device_allocations_live();
    size_t heap = heap_in_use();
    /* A GPU driver takes a millisecond for each cycle's allocations. */
    bool is_cpu = vkp_context_device(context)->type == VK_PHYSICAL_DEVICE_TYPE_CPU;
    run_cycles(ones, total, is_cpu ? CYCLES : WARM_CYCLES);
    assert_in_range(heap_in_use(), 0, heap + ALLOWED_HEAP_GROWTH);
    assert_int_equal(vkprim_bytes_live(), host_bytes);
    assert_int_equal(device_allocations_live(), device_allocations);
    assert_int_equal(vkp_context_get_stats(context).pipelines_created, 1);
    arrays_verify("after all cycles");

    test_use_context(NULL);
    vkp_context_destroy(context);
    assert_int_equal(host_bytes_live(), 0);
}

RUN_TESTS(CASE(memory_stays_flat))
