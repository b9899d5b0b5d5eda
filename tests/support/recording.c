#include "support/recording.h"

#include "support/harness.h"

#define VULKAN(name)                                                                               \
    ((PFN_##name)handles->physical_device.get_instance_proc_addr(                                  \
        handles->physical_device.instance, #name))
#define assert_success(call) assert_int_equal(call, VK_SUCCESS)

static const vkp_adopt_desc *handles;
static VkCommandPool pool;
static VkCommandBuffer commands;

VkCommandBuffer recording_begin(void) {
    recording_release();
    handles = vkp_context_handles(test_context());
    VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                         .queueFamilyIndex = handles->queue_family};
    assert_success(VULKAN(vkCreateCommandPool)(handles->device, &pool_info, NULL, &pool));
    VkCommandBufferAllocateInfo allocation = {.sType =
                                                  VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = pool,
                                              .commandBufferCount = 1};
    assert_success(VULKAN(vkAllocateCommandBuffers)(handles->device, &allocation, &commands));
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    assert_success(VULKAN(vkBeginCommandBuffer)(commands, &begin));
    return commands;
}

void recording_end(void) {
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                               .dstAccessMask =
                                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    PFN_vkCmdPipelineBarrier record_barrier = VULKAN(vkCmdPipelineBarrier);
    record_barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                   VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier,
                   0, NULL, 0, NULL);
    assert_success(VULKAN(vkEndCommandBuffer)(commands));
}

void recording_submit(void) {
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &commands};
    assert_success(VULKAN(vkQueueSubmit)(handles->queue, 1, &submit, VK_NULL_HANDLE));
    assert_success(VULKAN(vkQueueWaitIdle)(handles->queue));
}

void recording_release(void) {
    if (pool)
        VULKAN(vkDestroyCommandPool)(handles->device, pool, NULL);
    pool = VK_NULL_HANDLE;
}
