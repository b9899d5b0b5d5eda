/* Draws sprites into an offscreen image. Plain Vulkan, with no call to vkprim. */
#ifndef HOST_APPLICATION_RENDERER_H
#define HOST_APPLICATION_RENDERER_H

#include "memory.h"
#include "scene.h"

typedef struct renderer {
    VkImage image;
    vkp_allocation image_memory;
    VkImageView image_view;
    VkRenderPass render_pass;
    VkFramebuffer framebuffer;
    VkPipelineLayout layout;
    VkPipeline pipeline;
} renderer;

renderer renderer_create(const device *gpu);
void renderer_destroy(const device *gpu, const renderer *pass);

/* Draws as many instances as the command in draw says. There is no depth test: the last wins. */
void renderer_draw(const renderer *pass, VkCommandBuffer commands, camera eye, VkBuffer instances,
                   VkBuffer draw);

/* Copies the picture to pixels, for the host to read. */
void renderer_copy_picture(const renderer *pass, VkCommandBuffer commands, VkBuffer pixels);

#endif
