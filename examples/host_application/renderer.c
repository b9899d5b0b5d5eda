#include "renderer.h"

#include "sprite.frag.h"
#include "sprite.vert.h"

#define FORMAT VK_FORMAT_R8G8B8A8_UNORM

/* The push constants of sprite.vert. */
typedef struct view_constants {
    camera eye;
    int32_t view_size;
} view_constants;

static const VkRect2D WHOLE_PICTURE = {.extent = {VIEW_SIZE, VIEW_SIZE}};

static void create_image(const device *gpu, renderer *pass) {
    VkImageCreateInfo image = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = FORMAT,
                               .extent = {VIEW_SIZE, VIEW_SIZE, 1},
                               .mipLevels = 1,
                               .arrayLayers = 1,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    check_vk(vkCreateImage(gpu->handle, &image, NULL, &pass->image));
    vkp_memory_request request = {.required_flags = DEVICE_MEMORY};
    vkGetImageMemoryRequirements(gpu->handle, pass->image, &request.requirements);
    check_vk(memory_allocate(gpu, &request, &pass->image_memory));
    check_vk(vkBindImageMemory(gpu->handle, pass->image, pass->image_memory.memory, 0));

    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = pass->image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = FORMAT,
                                  .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    check_vk(vkCreateImageView(gpu->handle, &view, NULL, &pass->image_view));
}

static void create_render_pass(const device *gpu, renderer *pass) {
    VkAttachmentDescription attachment = {.format = FORMAT,
                                          .samples = VK_SAMPLE_COUNT_1_BIT,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                          .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                          .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                          .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                          .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &color};
    /* Drawing comes after the previous frame's copy, and before this frame's. */
    VkSubpassDependency dependencies[] = {
        {.srcSubpass = VK_SUBPASS_EXTERNAL,
         .srcStageMask = VK_PIPELINE_STAGE_TRANSFER_BIT,
         .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
         .dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
        {.dstSubpass = VK_SUBPASS_EXTERNAL,
         .srcStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
         .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
         .dstStageMask = VK_PIPELINE_STAGE_TRANSFER_BIT,
         .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT}};
    VkRenderPassCreateInfo render_pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                          .attachmentCount = 1,
                                          .pAttachments = &attachment,
                                          .subpassCount = 1,
                                          .pSubpasses = &subpass,
                                          .dependencyCount = 2,
                                          .pDependencies = dependencies};
    check_vk(vkCreateRenderPass(gpu->handle, &render_pass, NULL, &pass->render_pass));

    VkFramebufferCreateInfo framebuffer = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = pass->render_pass,
                                           .attachmentCount = 1,
                                           .pAttachments = &pass->image_view,
                                           .width = VIEW_SIZE,
                                           .height = VIEW_SIZE,
                                           .layers = 1};
    check_vk(vkCreateFramebuffer(gpu->handle, &framebuffer, NULL, &pass->framebuffer));
}

static void create_layout(const device *gpu, renderer *pass) {
    VkPushConstantRange constants = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(view_constants)};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .pushConstantRangeCount = 1,
                                         .pPushConstantRanges = &constants};
    check_vk(vkCreatePipelineLayout(gpu->handle, &layout, NULL, &pass->layout));
}

static VkPipelineShaderStageCreateInfo create_stage(const device *gpu, VkShaderStageFlagBits stage,
                                                    const uint32_t *code, size_t size) {
    VkShaderModuleCreateInfo module = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code};
    VkPipelineShaderStageCreateInfo result = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .pName = "main"};
    check_vk(vkCreateShaderModule(gpu->handle, &module, NULL, &result.module));
    return result;
}

static void create_pipeline(const device *gpu, renderer *pass) {
    VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(gpu, VK_SHADER_STAGE_VERTEX_BIT, sprite_vert, sizeof sprite_vert),
        create_stage(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, sprite_frag, sizeof sprite_frag)};
    VkVertexInputBindingDescription binding = {0, sizeof(sprite), VK_VERTEX_INPUT_RATE_INSTANCE};
    VkVertexInputAttributeDescription attributes[] = {
        {.location = 0, .format = VK_FORMAT_R32G32B32_SINT, .offset = offsetof(sprite, x)},
        {.location = 1, .format = FORMAT, .offset = offsetof(sprite, rgba)}};
    VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = 2,
        .pVertexAttributeDescriptions = attributes};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = &(VkViewport){.width = VIEW_SIZE, .height = VIEW_SIZE, .maxDepth = 1},
        .scissorCount = 1,
        .pScissors = &WHOLE_PICTURE};
    VkPipelineRasterizationStateCreateInfo rasterization = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendAttachmentState overwrite = {
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &overwrite};
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .stageCount = 2,
                                         .pStages = stages,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &rasterization,
                                         .pMultisampleState = &multisample,
                                         .pColorBlendState = &blend,
                                         .layout = pass->layout,
                                         .renderPass = pass->render_pass};
    check_vk(
        vkCreateGraphicsPipelines(gpu->handle, VK_NULL_HANDLE, 1, &info, NULL, &pass->pipeline));
    vkDestroyShaderModule(gpu->handle, stages[0].module, NULL);
    vkDestroyShaderModule(gpu->handle, stages[1].module, NULL);
}

renderer renderer_create(const device *gpu) {
    renderer pass = {0};
    create_image(gpu, &pass);
    create_render_pass(gpu, &pass);
    create_layout(gpu, &pass);
    create_pipeline(gpu, &pass);
    return pass;
}

void renderer_destroy(const device *gpu, const renderer *pass) {
    vkDestroyPipeline(gpu->handle, pass->pipeline, NULL);
    vkDestroyPipelineLayout(gpu->handle, pass->layout, NULL);
    vkDestroyFramebuffer(gpu->handle, pass->framebuffer, NULL);
    vkDestroyRenderPass(gpu->handle, pass->render_pass, NULL);
    vkDestroyImageView(gpu->handle, pass->image_view, NULL);
    vkDestroyImage(gpu->handle, pass->image, NULL);
    memory_free(gpu, &pass->image_memory);
}

void renderer_draw(const renderer *pass, VkCommandBuffer commands, camera eye, VkBuffer instances,
                   VkBuffer draw) {
    VkRenderPassBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                   .renderPass = pass->render_pass,
                                   .framebuffer = pass->framebuffer,
                                   .renderArea = WHOLE_PICTURE,
                                   .clearValueCount = 1,
                                   .pClearValues = &(VkClearValue){.color.float32 = {0}}};
    view_constants view = {eye, VIEW_SIZE};
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pass->pipeline);
    vkCmdPushConstants(commands, pass->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof view, &view);
    vkCmdBindVertexBuffers(commands, 0, 1, &instances, &(VkDeviceSize){0});
    vkCmdDrawIndirect(commands, draw, 0, 1, sizeof(VkDrawIndirectCommand));
    vkCmdEndRenderPass(commands);
}

void renderer_copy_picture(const renderer *pass, VkCommandBuffer commands, VkBuffer pixels) {
    VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent = {VIEW_SIZE, VIEW_SIZE, 1}};
    vkCmdCopyImageToBuffer(commands, pass->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, pixels, 1,
                           &region);
    VkMemoryBarrier copied = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                              .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &copied, 0, NULL, 0, NULL);
}
