/* The examples of docs/embedding.md. Most follow examples/host_application, which is plain C. */
#include "page.h"
#include "support/commands.h"

#define check assert_ok
#define check_vk assert_vk

enum {
    SELECT_MEMBER = 0,
    CAMERA_VALUE = 0,
    MAX_FAMILIES = 16,
    SAMPLES = 3
};

typedef struct device {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice handle;
    uint32_t queue_family;
    vkp_context *vkprim;
} device;

typedef struct culling {
    vkp_merger *merger;
    vkp_select_desc keep_visible;
} culling;

typedef struct frame {
    VkFence finished;
    vkp_ticket ticket;
} frame;

static VkResult allocate_for_vkprim(void *user, const vkp_memory_request *request,
                                    vkp_allocation *allocation) {
    const device *gpu = (const device *)user;
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &memory);
    uint32_t type = 0;
    while (!(request->requirements.memoryTypeBits >> type & 1) ||
           (request->required_flags & ~memory.memoryTypes[type].propertyFlags))
        assert_true(++type < memory.memoryTypeCount);
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .pNext = &flags,
                                 .allocationSize = request->requirements.size,
                                 .memoryTypeIndex = type};
    allocation->offset = 0;
    check_vk(vkAllocateMemory(gpu->handle, &info, NULL, &allocation->memory));
    if (!(request->required_flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT))
        return VK_SUCCESS;
    return vkMapMemory(gpu->handle, allocation->memory, 0, VK_WHOLE_SIZE, 0, &allocation->mapped);
}

static void free_for_vkprim(void *user, const vkp_allocation *allocation) {
    vkFreeMemory(((const device *)user)->handle, allocation->memory, NULL);
}

static void adopt(device *gpu) {
    float priority = 1;
    VkDeviceQueueCreateInfo queue_info = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                          .queueFamilyIndex = gpu->queue_family,
                                          .queueCount = 1,
                                          .pQueuePriorities = &priority};

    vkp_physical_device physical = {.get_instance_proc_addr = vkGetInstanceProcAddr,
                                    .instance = gpu->instance,
                                    .api_version = VK_API_VERSION_1_2,
                                    .handle = gpu->physical};
    vkp_requirements requirements;
    check(vkp_query_requirements(&physical, &requirements));
    VkDeviceCreateInfo device_info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .pNext = &requirements.features,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue_info,
                                      .enabledExtensionCount = requirements.extension_count,
                                      .ppEnabledExtensionNames = requirements.extensions};
    check_vk(vkCreateDevice(gpu->physical, &device_info, NULL, &gpu->handle));

    vkp_adopt_desc adoption = {.physical_device = physical,
                               .device = gpu->handle,
                               .device_create_info = &device_info,
                               .queue_family = gpu->queue_family,
                               .debug_utils = true,
                               .options = {.user = gpu,
                                           .allocate_memory = allocate_for_vkprim,
                                           .free_memory = free_for_vkprim}};
    check(vkp_context_adopt(&adoption, &gpu->vkprim));
}

static uint32_t family_that_draws(VkPhysicalDevice physical) {
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    uint32_t family = 0;
    while ((families[family].queueFlags & needed) != needed)
        assert_true(++family < count);
    return family;
}

static vkp_value camera_value(int32_t eye) {
    return vkp_i32(eye);
}

static vkp_ticket record_frame(culling *pass, VkCommandBuffer cmd, int32_t eye) {
    /* Frames still in flight keep the camera that they were recorded with. */
    pass->keep_visible.fusion.values[CAMERA_VALUE].value = camera_value(eye);
    check(vkp_merger_set_select(pass->merger, SELECT_MEMBER, &pass->keep_visible));
    check(vkp_merger_build(pass->merger));

    /* The previous frame's draw must finish reading before its inputs are overwritten. */
    const VkPipelineStageFlags drawing =
        VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT;
    vkCmdPipelineBarrier(cmd, drawing, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 0, NULL, 0, NULL, 0,
                         NULL);

    vkp_ticket ticket = 0;
    check(vkp_merger_record(pass->merger, cmd, &ticket));

    VkMemoryBarrier results = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_INDIRECT_COMMAND_READ_BIT |
                                                VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT};
    vkCmdPipelineBarrier(cmd, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, drawing, 0, 1, &results, 0,
                         NULL, 0, NULL);
    return ticket;
}

static void finish_frame(const device *gpu, const frame *slot, vkp_merger *merger) {
    check_vk(vkWaitForFences(gpu->handle, 1, &slot->finished, VK_TRUE, UINT64_MAX));
    check(vkp_merger_status(merger, slot->ticket));
    vkp_merger_retire(merger, slot->ticket);
}

TEST(a_frame_on_an_adopted_device) {
    const vkp_physical_device *validated = &vkp_context_handles(test_context())->physical_device;
    device gpu = {.instance = validated->instance,
                  .physical = validated->handle,
                  .queue_family = family_that_draws(validated->handle)};
    adopt(&gpu);
    vkp_buffer_desc desc = {.size = 7 * sizeof(int32_t), .host_visible = true};
    vkp_buffer *buffer;
    check(vkp_buffer_create(gpu.vkprim, &desc, &buffer));
    int32_t *words = (int32_t *)vkp_buffer_mapping(buffer);
    const int32_t places[] = {4, 1, 7};
    memcpy(words, places, sizeof places);
    vkp_view all = vkp_buffer_view(buffer, VKP_I32);
    culling pass = {.keep_visible = {.input = vkp_view_slice(all, 0, 3),
                                     .where = "x > eye",
                                     .output = vkp_view_slice(all, 3, 3),
                                     .selected = vkp_view_slice(all, 6, 1),
                                     .fusion = {.values = {{"eye", camera_value(0)}}}}};
    check(vkp_merger_create(gpu.vkprim, NULL, &pass.merger));
    check(vkp_merger_add_select(pass.merger, &pass.keep_visible));

    vkp_adopt_desc handles = *vkp_context_handles(gpu.vkprim);
    vkGetDeviceQueue(gpu.handle, gpu.queue_family, 0, &handles.queue);
    commands c = commands_create(&handles);
    commands_begin(&c);
    frame slot = {.finished = c.fence, .ticket = record_frame(&pass, c.buffer, 2)};
    commands_end(&c);
    commands_submit(&c);
    finish_frame(&gpu, &slot, pass.merger);
    const int32_t visible[] = {4, 7};
    assert_memory_equal(words + 3, visible, sizeof visible);
    assert_int_equal(words[6], 2);

    commands_destroy(&c);
    vkp_merger_destroy(pass.merger);
    vkp_buffer_destroy(buffer);
    vkp_context_destroy(gpu.vkprim);
    vkDestroyDevice(gpu.handle, NULL);
}

static void copy_samples(void *user, VkCommandBuffer cmd, const vkp_external_place *places) {
    VkBufferCopy region = {.dstOffset = places[0].offset, .size = SAMPLES * sizeof(float)};
    vkCmdCopyBuffer(cmd, *(const VkBuffer *)user, places[0].buffer, 1, &region);
}

TEST(an_external_copy_feeds_a_reduction) {
    const float numbers[SAMPLES] = {3, 8, -1};
    vkp_buffer_desc desc = {.size = sizeof numbers, .data = numbers};
    vkp_buffer *source;
    check(vkp_buffer_create(test_context(), &desc, &source));
    VkBuffer staging = vkp_buffer_handle(source);
    vkp_view peak = array_new(VKP_F32, 1);
    vkp_merger *merger = test_merger(NULL);
    arrays_upload();

    vkp_view samples;
    check(vkp_merger_temporary(merger, VKP_F32, SAMPLES, &samples));
    vkp_external_desc copy = {.record = copy_samples,
                              .user = &staging,
                              .views = {{samples, VKP_WRITE}},
                              .stages = VK_PIPELINE_STAGE_TRANSFER_BIT};
    vkp_reduce_desc highest = {.input = samples, .op = VKP_OP_MAX, .output = peak};
    check(vkp_merger_add_external(merger, &copy));
    check(vkp_merger_add_reduce(merger, &highest));

    check(vkp_merger_run(merger));
    assert_device(peak, 8);
    vkp_buffer_destroy(source);
}

RUN_TESTS(CASE(a_frame_on_an_adopted_device), CASE(an_external_copy_feeds_a_reduction))
