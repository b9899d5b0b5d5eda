/* vkprim inside an application that has its own device, memory and frame loop. Each frame culls
 * and sorts 20,000 sprites on the device and draws the rest indirectly, so the host never learns
 * how many are visible. Three frames are in flight, each with its own camera, and every picture is
 * compared with one painted on the host.
 *
 * device.c adopts the device, culling.c holds the merger, and this file is the frame loop.
 *
 * Usage: host_application [--validate] */
#include "culling.h"
#include "renderer.h"

#include "example.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAMES = 12,
    FRAMES_IN_FLIGHT = 3
};

typedef struct frame {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence finished;
    buffer picture;
    camera eye;
    vkp_ticket ticket;
} frame;

static frame frame_create(const device *gpu) {
    frame slot = {.picture = buffer_create(gpu, VIEW_PIXELS * sizeof(uint32_t),
                                           VK_BUFFER_USAGE_TRANSFER_DST_BIT, HOST_MEMORY)};
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = gpu->queue_family};
    check_vk(vkCreateCommandPool(gpu->handle, &pool, NULL, &slot.pool));
    VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = slot.pool,
                                            .commandBufferCount = 1};
    check_vk(vkAllocateCommandBuffers(gpu->handle, &commands, &slot.commands));
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    check_vk(vkCreateFence(gpu->handle, &fence, NULL, &slot.finished));
    return slot;
}

static void frame_destroy(const device *gpu, const frame *slot) {
    vkDestroyFence(gpu->handle, slot->finished, NULL);
    vkDestroyCommandPool(gpu->handle, slot->pool, NULL);
    buffer_destroy(gpu, &slot->picture);
}

static void frame_submit(const device *gpu, frame *slot, culling *cull, const renderer *render) {
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check_vk(vkResetCommandPool(gpu->handle, slot->pool, 0));
    check_vk(vkBeginCommandBuffer(slot->commands, &begin));
    slot->ticket = culling_record(cull, slot->commands, slot->eye);
    renderer_draw(render, slot->commands, slot->eye, cull->instances.handle, cull->draw.handle);
    renderer_copy_picture(render, slot->commands, slot->picture.handle);
    check_vk(vkEndCommandBuffer(slot->commands));

    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &slot->commands};
    check_vk(vkResetFences(gpu->handle, 1, &slot->finished));
    check_vk(vkQueueSubmit(gpu->queue, 1, &submit, slot->finished));
}

static void frame_finish(const device *gpu, const frame *slot, vkp_merger *merger) {
    check_vk(vkWaitForFences(gpu->handle, 1, &slot->finished, VK_TRUE, UINT64_MAX));
    check(vkp_merger_status(merger, slot->ticket));
    vkp_merger_retire(merger, slot->ticket);
}

static void verify(const frame *slot, const sprite *sprites) {
    uint32_t *expected = allocate(VIEW_PIXELS, sizeof *expected);
    scene_paint(sprites, slot->eye, expected);
    require(memcmp(slot->picture.allocation.mapped, expected, slot->picture.size) == 0,
            "a picture is wrong");
    free(expected);
}

/* Crosses the world. The first frame sees nothing, and the last only a corner. */
static camera camera_at(int time) {
    return (camera){.x = 115 * time - VIEW_SIZE, .y = 90 * time};
}

static void run_frames(const device *gpu, const sprite *sprites) {
    culling cull = culling_create(gpu, sprites);
    renderer render = renderer_create(gpu);
    frame slots[FRAMES_IN_FLIGHT];
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++)
        slots[i] = frame_create(gpu);
    uint64_t pipelines = vkp_context_get_stats(gpu->vkprim).pipelines_created;

    for (int time = 0; time < FRAMES + FRAMES_IN_FLIGHT; time++) {
        frame *slot = &slots[time % FRAMES_IN_FLIGHT];
        if (time >= FRAMES_IN_FLIGHT) {
            frame_finish(gpu, slot, cull.merger);
            verify(slot, sprites);
        }
        if (time < FRAMES) {
            slot->eye = camera_at(time);
            frame_submit(gpu, slot, &cull, &render);
        }
    }

    require(vkp_context_get_stats(gpu->vkprim).pipelines_created == pipelines,
            "a frame had to create a pipeline");
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++)
        frame_destroy(gpu, &slots[i]);
    renderer_destroy(gpu, &render);
    culling_destroy(gpu, &cull);
}

int main(int argc, char **argv) {
    bool validate = argc == 2 && strcmp(argv[1], "--validate") == 0;
    require(argc == 1 || validate, "usage: host_application [--validate]");
    sprite *sprites = allocate(SPRITES, sizeof *sprites);
    scene_generate(sprites);

    device gpu;
    device_create(&gpu, validate);
    run_frames(&gpu, sprites);
    printf("%s: all %d pictures are right\n", vkp_context_device(gpu.vkprim)->name, FRAMES);
    device_destroy(&gpu);
    free(sprites);
    require(gpu.validation_messages == 0, "the validation layer reported problems");
    return EXIT_SUCCESS;
}
