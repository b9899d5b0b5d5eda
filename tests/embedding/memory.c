/* The application's buffers, allocators and scratch. */
#include "fixtures/application.h"
#include "fixtures/device_allocator.h"
#include "fixtures/host_allocator.h"
#include "fixtures/workload.h"
#include "support/commands.h"
#include "support/vulkan_spy.h"

TEST(views_reach_the_applications_buffer_by_handle_and_by_address) {
    enum {
        COUNT = 1000,
        SIZE = (COUNT + 2) * sizeof(uint32_t)
    };
    vkp_adopt_desc desc = application_start(BASELINE_FEATURES);
    vkp_context *context = application_adopt(&desc);
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = SIZE,
                               .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    VkBuffer buffer = VK_NULL_HANDLE;
    assert_vk(vkCreateBuffer(desc.device, &info, NULL, &buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(desc.device, buffer, &needs);
    needs.size += needs.alignment;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    void *mapped = NULL;
    assert_vk(application_allocate(needs, &memory, &mapped));
    assert_vk(vkBindBufferMemory(desc.device, buffer, memory, needs.alignment));
    uint32_t *words = (uint32_t *)mapped + needs.alignment / sizeof *words;
    for (uint32_t i = 0; i < COUNT; i++)
        words[i] = i + 1;

    vkp_view whole = vkp_view_of_vk_buffer(context, buffer, SIZE, VKP_U32);
    assert_int_equal(whole.count, COUNT + 2);
    vkp_reduce_desc sum = {.input = vkp_view_slice(whole, 0, COUNT),
                           .output = vkp_view_slice(whole, COUNT, 1)};
    assert_ok(vkp_reduce(context, &sum));
    assert_int_equal(words[COUNT], COUNT * (COUNT + 1) / 2);

    VkBufferDeviceAddressInfo query = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                       .buffer = buffer};
    VkDeviceAddress address = vkGetBufferDeviceAddress(desc.device, &query);
    sum.input = vkp_view_at(address + sizeof *words, VKP_U32, 3);
    sum.output = vkp_view_at(address + SIZE - sizeof *words, VKP_U32, 1);
    assert_ok(vkp_reduce(context, &sum));
    assert_int_equal(words[COUNT + 1], 2 + 3 + 4);

    sum.input = vkp_view_of_vk_buffer(context, VK_NULL_HANDLE, SIZE, VKP_U32);
    assert_error(vkp_reduce(context, &sum), VKP_ERROR_VIEW, "input");
    vkDestroyBuffer(desc.device, buffer, NULL);
    vkFreeMemory(desc.device, memory, NULL);
}

TEST(the_application_can_use_a_vkprim_buffer_in_its_own_commands) {
    enum {
        COUNT = 5000
    };
    vkp_buffer *buffer = NULL;
    vkp_buffer_desc desc = {.size = COUNT * sizeof(uint32_t)};
    assert_ok(vkp_buffer_create(test_context(), &desc, &buffer));
    vkp_view sum = array_new(VKP_U32, 1);
    vkp_merger *merger = test_merger(NULL);
    assert_ok(member_add(merger, REDUCE(.input = vkp_buffer_view(buffer, VKP_U32), .output = sum)));
    assert_ok(vkp_merger_build(merger));

    commands c = commands_create(vkp_context_handles(test_context()));
    commands_begin(&c);
    vkCmdFillBuffer(c.buffer, vkp_buffer_handle(buffer), 0, VK_WHOLE_SIZE, 3);
    VkMemoryBarrier filled = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                              VK_ACCESS_SHADER_READ_BIT};
    vkCmdPipelineBarrier(c.buffer, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1, &filled, 0, NULL, 0, NULL);
    assert_ok(vkp_merger_record(merger, c.buffer, NULL));
    commands_end(&c);
    commands_run(&c);
    array_download(sum);
    assert_array(sum, 3 * COUNT);
    commands_destroy(&c);
    vkp_buffer_destroy(buffer);
}

TEST(hooks_and_callbacks_supply_all_memory_and_get_it_back) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    device_allocator_install(&desc);
    VkAllocationCallbacks callbacks = *host_allocator();
    desc.options.allocation_callbacks = &callbacks;
    application_adopt(&desc);
    callbacks = (VkAllocationCallbacks){0}; /* they were copied */

    vkp_merger *merger = test_merger(NULL);
    const workload *work = workload_create((workload_desc){.size = 20011});
    workload_add(work, merger);
    arrays_upload();
    assert_ok(vkp_merger_run(merger));
    workload_expect(work);
    arrays_verify("in the application's memory");
    assert_true(host_allocations() > 0 && host_bytes_live() > 0 && device_bytes_live() > 0);

    application_drop_context();
    assert_int_equal(host_bytes_live(), 0);
    assert_int_equal(device_bytes_live(), 0);
    assert_int_equal(spy_calls("vkAllocateMemory"), 0);
    assert_int_equal(spy_calls("vkMapMemory"), 0);
    assert_int_equal(spy_calls("vkFreeMemory"), 0);
}

TEST(supplied_scratch_may_be_dirty_before_every_run) {
    vkp_merger *merger = test_merger(NULL);
    const workload *work = workload_create((workload_desc){.size = 20011});
    workload_add(work, merger);
    vkp_view scratch = use_dirty_scratch(merger);
    assert_true(scratch.count > 0);
    arrays_upload();
    workload_expect(work);

    /* Zeros and ones are what a counter or a ready flag would mistake for its own state. */
    const char *garbage[] = {"0xFFFFFFFFu", "0u", "1u", "uint(i) * 2654435761u"};
    for (size_t k = 0; k < LENGTH(garbage); k++) {
        arrays_rewind();
        assert_ok(member_run(test_context(), MAP(.fusion.map = garbage[k], .output = scratch)));
        assert_ok(vkp_merger_run(merger));
        array_download(scratch);
        arrays_verify(garbage[k]);
    }
}

static member large_sort(void) {
    enum {
        COUNT = 100000
    };
    return SORT(.keys = array_new(VKP_U32, COUNT), .output = array_new(VKP_U32, COUNT));
}

TEST(supplied_scratch_replaces_the_allocation) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    device_allocator_install(&desc);
    application_adopt(&desc);
    vkp_merger *merger = test_merger(NULL);
    assert_ok(member_add(merger, large_sort()));
    uint64_t scratch_size = use_dirty_scratch(merger).size;

    uint64_t before = device_bytes_live();
    assert_ok(vkp_merger_build(merger));
    assert_true(device_bytes_live() - before < scratch_size);
    assert_ok(vkp_merger_set_scratch(merger, (vkp_view){0}));
    assert_ok(vkp_merger_build(merger));
    assert_true(device_bytes_live() - before >= scratch_size);
}

static vkp_result build_with_scratch(vkp_merger *merger, vkp_view scratch) {
    vkp_result result = vkp_merger_set_scratch(merger, scratch);
    return result != VKP_OK ? result : vkp_merger_build(merger);
}

TEST(unusable_scratch_is_refused) {
    vkp_merger *merger = test_merger(NULL);
    member sort = large_sort();
    assert_ok(member_add(merger, sort));
    uint64_t words = use_dirty_scratch(merger).count;
    vkp_view unaligned = array_laid_out(VKP_U32, words, (layout){.misalignment = 1});
    vkp_view strided = array_laid_out(VKP_U32, words, (layout){.gap = 1});
    assert_error(build_with_scratch(merger, array_new(VKP_U32, words - 1)), VKP_ERROR_VIEW,
                 "scratch");
    assert_error(build_with_scratch(merger, unaligned), VKP_ERROR_VIEW, "scratch");
    assert_error(build_with_scratch(merger, strided), VKP_ERROR_VIEW, "scratch");

    vkp_view shared = array_new(VKP_U32, 2 * words);
    assert_ok(member_add(
        merger, REDUCE(.input = vkp_view_slice(shared, 0, 8), .output = array_new(VKP_U32, 1))));
    assert_error(build_with_scratch(merger, shared), VKP_ERROR_OVERLAP, "scratch");
}

RUN_TESTS(APPLICATION_CASE(views_reach_the_applications_buffer_by_handle_and_by_address),
          CASE(the_application_can_use_a_vkprim_buffer_in_its_own_commands),
          APPLICATION_CASE(hooks_and_callbacks_supply_all_memory_and_get_it_back),
          CASE(supplied_scratch_may_be_dirty_before_every_run),
          APPLICATION_CASE(supplied_scratch_replaces_the_allocation),
          CASE(unusable_scratch_is_refused))
