#include "vulkan/submitter.h"

static VkResult wait_for(const vkpi_device *device, const vkpi_submitter *submitter,
                         uint64_t timeout) {
    return device->vk.WaitForFences(device->handle, 1, &submitter->fence, VK_TRUE,
                                    timeout != 0 ? timeout : UINT64_MAX);
}

static VkResult wait_for_overdue(vkpi_device *device, uint64_t timeout) {
    VkResult result = VK_SUCCESS;
    vkpi_lock(&device->overdue_mutex);
    while (device->overdue && result == VK_SUCCESS) {
        vkpi_submitter *submitter = device->overdue;
        result = wait_for(device, submitter, timeout);
        if (result == VK_SUCCESS || result == VK_ERROR_DEVICE_LOST)
            device->overdue = submitter->next_overdue;
    }
    vkpi_unlock(&device->overdue_mutex);
    return result;
}

vkp_result vkpi_await_overdue(vkpi_device *device) {
    return device->overdue
               ? vkpi_check(wait_for_overdue(device, device->handles.options.timeout_ns),
                            "vkWaitForFences")
               : VKP_OK;
}

void vkpi_outlast_overdue(vkpi_device *device) {
    enum {
        ATTEMPTS = 1000
    }; /* a wait itself can run out of memory */
    for (int attempt = 0; device->overdue && attempt < ATTEMPTS; attempt++)
        (void)wait_for_overdue(device, 0);
}

void vkpi_record_barrier(const vkpi_device *device, VkCommandBuffer commands,
                         VkPipelineStageFlags from, VkAccessFlags written, VkPipelineStageFlags to,
                         VkAccessFlags accessed) {
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = written,
                               .dstAccessMask = accessed};
    device->vk.CmdPipelineBarrier(commands, from, to, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static vkp_result create(const vkpi_device *device, vkpi_submitter *submitter) {
    VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                         .queueFamilyIndex = device->handles.queue_family};
    VkCommandPool pool;
    VKPI_TRY(
        VKPI_CALL(device->vk, CreateCommandPool, device->handle, &pool_info, device->host, &pool));
    submitter->pool = pool;
    VkFenceCreateInfo fence_info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence;
    VKPI_TRY(VKPI_CALL(device->vk, CreateFence, device->handle, &fence_info, device->host, &fence));
    submitter->fence = fence;
    return VKP_OK;
}

static vkp_result begin_next_buffer(const vkpi_device *device, vkpi_submitter *submitter) {
    if (submitter->used == submitter->buffers.count) {
        VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = submitter->pool,
                                            .commandBufferCount = 1};
        VKPI_TRY(VKPI_RESERVE(device->host, submitter->buffers, submitter->used + 1));
        VKPI_TRY(VKPI_CALL(device->vk, AllocateCommandBuffers, device->handle, &info,
                           &submitter->buffers.items[submitter->used]));
        submitter->buffers.count++;
    }
    submitter->commands = submitter->buffers.items[submitter->used++];
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    return VKPI_CALL(device->vk, BeginCommandBuffer, submitter->commands, &info);
}

vkp_result vkpi_submitter_continue(const vkpi_device *device, vkpi_submitter *submitter) {
    VKPI_TRY(VKPI_CALL(device->vk, EndCommandBuffer, submitter->commands));
    return begin_next_buffer(device, submitter);
}

vkp_result vkpi_submitter_begin(vkpi_device *device, vkpi_submitter *submitter) {
    VKPI_REQUIRE(device->handles.queue, VKP_ERROR_ARGUMENT,
                 "the context was adopted without a queue, so it cannot submit");
    VKPI_TRY(vkpi_await_overdue(device));
    if (!submitter->fence) {
        vkpi_submitter_destroy(device, submitter);
        VKPI_TRY(create(device, submitter));
    }
    VKPI_TRY(VKPI_CALL(device->vk, ResetCommandPool, device->handle, submitter->pool, 0));
    submitter->used = 0;
    VKPI_TRY(begin_next_buffer(device, submitter));
    /* MEMORY_READ would also drop caches that nothing here uses, which takes microseconds. */
    vkpi_record_barrier(device, submitter->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                        VK_ACCESS_MEMORY_WRITE_BIT,
                        VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
                        VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT |
                            VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT);
    return VKP_OK;
}

vkp_result vkpi_submitter_end(const vkpi_device *device, const vkpi_submitter *submitter) {
    vkpi_record_barrier(device, submitter->commands,
                        VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
                        VK_ACCESS_MEMORY_WRITE_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                        VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT);
    return VKPI_CALL(device->vk, EndCommandBuffer, submitter->commands);
}

/* Each buffer is a call of its own, since a driver may join those of one call. If a later one
 * fails, the fence still follows the earlier ones. */
static VkResult submit(vkpi_device *device, const vkpi_submitter *submitter, bool *is_fenced) {
    const vkp_context_options *options = &device->handles.options;
    VkQueue queue = device->handles.queue;
    VkResult result = VK_SUCCESS;
    size_t tried = 0;
    vkpi_lock(&device->queue_mutex);
    if (options->lock_queue)
        options->lock_queue(options->user);
    while (tried < submitter->used && result == VK_SUCCESS) {
        VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                             .commandBufferCount = 1,
                             .pCommandBuffers = &submitter->buffers.items[tried++]};
        result = device->vk.QueueSubmit(
            queue, 1, &info, tried == submitter->used ? submitter->fence : VK_NULL_HANDLE);
    }
    *is_fenced =
        result == VK_SUCCESS ||
        (tried > 1 && device->vk.QueueSubmit(queue, 0, NULL, submitter->fence) == VK_SUCCESS);
    if (options->unlock_queue)
        options->unlock_queue(options->user);
    vkpi_unlock(&device->queue_mutex);
    return result;
}

vkp_result vkpi_submit_and_wait(vkpi_device *device, vkpi_submitter *submitter) {
    VKPI_TRY(vkpi_await_overdue(device));
    VKPI_TRY(VKPI_CALL(device->vk, ResetFences, device->handle, 1, &submitter->fence));
    bool is_fenced;
    VkResult submitted = submit(device, submitter, &is_fenced);
    VkResult waited =
        is_fenced ? wait_for(device, submitter, device->handles.options.timeout_ns) : VK_SUCCESS;
    if (waited != VK_SUCCESS) {
        vkpi_lock(&device->overdue_mutex);
        submitter->next_overdue = device->overdue;
        device->overdue = submitter;
        vkpi_unlock(&device->overdue_mutex);
    }
    VKPI_TRY(vkpi_check(submitted, "vkQueueSubmit"));
    return vkpi_check(waited, "vkWaitForFences");
}

void vkpi_submitter_destroy(vkpi_device *device, vkpi_submitter *submitter) {
    if (submitter->fence) {
        vkpi_outlast_overdue(device);
        /* If even that failed, nothing can be waited for any more. */
        vkpi_lock(&device->overdue_mutex);
        for (vkpi_submitter *other = device->overdue; other; other = other->next_overdue) {
            if (other == submitter)
                device->overdue = NULL;
        }
        vkpi_unlock(&device->overdue_mutex);
        device->vk.DestroyFence(device->handle, submitter->fence, device->host);
    }
    if (submitter->pool)
        device->vk.DestroyCommandPool(device->handle, submitter->pool, device->host);
    vkpi_free(device->host, (void *)submitter->buffers.items);
    *submitter = (vkpi_submitter){0};
}
