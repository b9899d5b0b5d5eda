#include "device.h"

#include "transfer.h"

#include <stdio.h>

failure library_failure(vkp_result result) {
    return result == VKP_OK ? NULL : vkp_last_error();
}

failure vulkan_failure(VkResult result) {
    static char message[48];
    if (result == VK_SUCCESS)
        return NULL;
    snprintf(message, sizeof message, "a Vulkan call returned %d", (int)result);
    return message;
}

static void load_functions(device *self, const vkp_physical_device *physical) {
    const PFN_vkGetDeviceProcAddr find = (PFN_vkGetDeviceProcAddr)physical->get_instance_proc_addr(
        physical->instance, "vkGetDeviceProcAddr");
#define LOAD_FUNCTION(name) self->vk.name = (PFN_vk##name)find(self->handle, "vk" #name);
    DEVICE_FUNCTIONS(LOAD_FUNCTION)
#undef LOAD_FUNCTION
}

static double tick_microseconds(const vkp_physical_device *physical) {
    VkPhysicalDeviceProperties properties;
    ((PFN_vkGetPhysicalDeviceProperties)physical->get_instance_proc_addr(
        physical->instance, "vkGetPhysicalDeviceProperties"))(physical->handle, &properties);
    return properties.limits.timestampPeriod / 1000.0;
}

failure device_open(device *self, const char *name) {
    *self = (device){0};
    TRY(library_failure(vkp_context_create(&(vkp_context_desc){.device = name}, &self->context)));
    const vkp_adopt_desc *handles = vkp_context_handles(self->context);
    self->handle = handles->device;
    self->queue = handles->queue;
    self->tick_microseconds = tick_microseconds(&handles->physical_device);
    load_functions(self, &handles->physical_device);
    const vkp_buffer_desc staging = {.size = STAGING_SIZE, .host_visible = true};
    TRY(library_failure(vkp_buffer_create(self->context, &staging, &self->staging)));

    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          .queueFamilyIndex = handles->queue_family};
    TRY(vulkan_failure(self->vk.CreateCommandPool(self->handle, &pool, NULL, &self->pool)));
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = self->pool,
        .commandBufferCount = 1};
    TRY(vulkan_failure(self->vk.AllocateCommandBuffers(self->handle, &commands, &self->commands)));
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    TRY(vulkan_failure(self->vk.CreateFence(self->handle, &fence, NULL, &self->fence)));
    const VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, PUSH_CONSTANT_SIZE};
    const VkPipelineLayoutCreateInfo layout = {.sType =
                                                   VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &range};
    return vulkan_failure(
        self->vk.CreatePipelineLayout(self->handle, &layout, NULL, &self->layout));
}

void device_close(device *self) {
    if (!self->context)
        return;
    self->vk.DestroyPipelineLayout(self->handle, self->layout, NULL);
    self->vk.DestroyFence(self->handle, self->fence, NULL);
    self->vk.DestroyCommandPool(self->handle, self->pool, NULL);
    for (int from = 0; from < SOURCE_COUNT; from++)
        vkp_buffer_destroy(self->copies[from]);
    vkp_buffer_destroy(self->staging);
    vkp_context_destroy(self->context);
}

static failure refresh_copy(device *self, int from, const host_array *array) {
    if (self->versions[from] == array->version)
        return NULL;
    vkp_buffer_destroy(self->copies[from]);
    self->copies[from] = NULL;
    const vkp_buffer_desc desc = {.size = array->size};
    TRY(library_failure(vkp_buffer_create(self->context, &desc, &self->copies[from])));
    TRY(transfer_upload(self, self->copies[from], array->bytes, array->size));
    self->versions[from] = array->version;
    return NULL;
}

failure device_load(device *self, const workload *work, vkp_buffer **outputs) {
    for (int from = 0; from < SOURCE_COUNT; from++)
        TRY(refresh_copy(self, from, &work->data->arrays[from]));
    const vkp_buffer_desc desc = {.size = work->output_size};
    TRY(library_failure(vkp_buffer_create(self->context, &desc, outputs)));
    TRY(device_begin(self));
    self->vk.CmdFillBuffer(self->commands, vkp_buffer_handle(*outputs), 0, work->output_size,
                           POISON_BYTE * 0x01010101U);
    device_barrier(self);
    TRY(device_end(self));
    return device_submit(self);
}

vkp_view view_of(const vkp_buffer *buffer, const span *elements) {
    if (!elements->type)
        return (vkp_view){0};
    vkp_view view = vkp_buffer_view(buffer, elements->type);
    view.offset = elements->offset;
    view.count = elements->count;
    view.stride = elements->stride == vkp_type_size(elements->type) ? 0 : elements->stride;
    return view;
}

failure device_create_pipeline(const device *self, const uint32_t *code, size_t size,
                               VkPipeline *pipeline) {
    const VkShaderModuleCreateInfo spirv = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .pName = "main"},
        .layout = self->layout};
    TRY(vulkan_failure(
        self->vk.CreateShaderModule(self->handle, &spirv, NULL, &info.stage.module)));
    const VkResult result =
        self->vk.CreateComputePipelines(self->handle, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
    self->vk.DestroyShaderModule(self->handle, info.stage.module, NULL);
    return vulkan_failure(result);
}

failure device_begin(const device *self) {
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    return vulkan_failure(self->vk.BeginCommandBuffer(self->commands, &info));
}

void device_barrier(const device *self) {
    const VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask =
                                         VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    self->vk.CmdPipelineBarrier(self->commands, stages, stages, 0, 1, &barrier, 0, NULL, 0, NULL);
}

failure device_end(const device *self) {
    return vulkan_failure(self->vk.EndCommandBuffer(self->commands));
}

failure device_submit(const device *self) {
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &self->commands};
    TRY(vulkan_failure(self->vk.QueueSubmit(self->queue, 1, &info, self->fence)));
    TRY(vulkan_failure(self->vk.WaitForFences(self->handle, 1, &self->fence, VK_TRUE, UINT64_MAX)));
    return vulkan_failure(self->vk.ResetFences(self->handle, 1, &self->fence));
}
