#include "culling.h"

#include "example.h"

#include <string.h>

enum {
    SELECT_MEMBER = 0,
    CAMERA_VALUE = 0
};

static vkp_value camera_value(camera eye) {
    return vkp_value_of(VKP_VECTOR(VKP_I32, 2), &eye);
}

static void add_members(const device *gpu, culling *pass) {
    vkp_view sprites = buffer_view(gpu, &pass->sprites, VKP_BYTES(sizeof(sprite)));
    vkp_view depths = buffer_view(gpu, &pass->depths, VKP_F32);
    vkp_view indices = buffer_view(gpu, &pass->indices, VKP_U32);
    vkp_view draw = buffer_view(gpu, &pass->draw, VKP_BYTES(sizeof(VkDrawIndirectCommand)));

    /* The count goes straight into the draw command, where sort and gather read it too. */
    vkp_view visible =
        vkp_view_field(draw, VKP_U32, offsetof(VkDrawIndirectCommand, instanceCount));
    pass->keep_visible = (vkp_select_desc){
        .input = vkp_view_field(sprites, VKP_F32, offsetof(sprite, depth)),
        .fusion.operands = {{"corner", vkp_view_field(sprites, VKP_VECTOR(VKP_I32, 2), 0)},
                            {"size", vkp_view_field(sprites, VKP_I32, offsetof(sprite, size))}},
        .fusion.values = {[CAMERA_VALUE] = {"eye", camera_value((camera){0})},
                          {"view_size", vkp_i32(VIEW_SIZE)}},
        .where = "all(greaterThan(corner + size, eye)) && all(lessThan(corner, eye + view_size))",
        .output = depths,
        .positions = indices,
        .selected = visible};
    vkp_sort_desc far_to_near = {.keys = depths,
                                 .output = depths,
                                 .values = indices,
                                 .output_values = indices,
                                 .descending = true,
                                 .count = visible};
    vkp_gather_desc fetch = {.input = sprites,
                             .indices = indices,
                             .output = buffer_view(gpu, &pass->instances, sprites.type),
                             .count = visible};
    check(vkp_merger_add_select(pass->merger, &pass->keep_visible));
    check(vkp_merger_add_sort(pass->merger, &far_to_near));
    check(vkp_merger_add_gather(pass->merger, &fetch));
}

culling culling_create(const device *gpu, const sprite sprites[SPRITES]) {
    const VkDeviceSize all_sprites = SPRITES * sizeof(sprite);
    const VkDrawIndirectCommand square = {.vertexCount = 4};
    culling pass = {.sprites = buffer_create(gpu, all_sprites, 0, HOST_MEMORY),
                    .depths = buffer_create(gpu, SPRITES * sizeof(float), 0, DEVICE_MEMORY),
                    .indices = buffer_create(gpu, SPRITES * sizeof(uint32_t), 0, DEVICE_MEMORY),
                    .instances = buffer_create(gpu, all_sprites, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                                               DEVICE_MEMORY),
                    .draw = buffer_create(gpu, sizeof square, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                                          HOST_MEMORY)};
    memcpy(pass.sprites.allocation.mapped, sprites, all_sprites);
    memcpy(pass.draw.allocation.mapped, &square, sizeof square);

    check(vkp_merger_create(gpu->vkprim, &(vkp_merger_desc){.name = "culling"}, &pass.merger));
    add_members(gpu, &pass);
    check(vkp_merger_build(pass.merger)); /* compiles now, so that no frame has to */
    return pass;
}

void culling_destroy(const device *gpu, const culling *pass) {
    vkp_merger_destroy(pass->merger);
    buffer_destroy(gpu, &pass->sprites);
    buffer_destroy(gpu, &pass->depths);
    buffer_destroy(gpu, &pass->indices);
    buffer_destroy(gpu, &pass->instances);
    buffer_destroy(gpu, &pass->draw);
}

vkp_ticket culling_record(culling *pass, VkCommandBuffer commands, camera eye) {
    /* Frames still in flight keep the camera that they were recorded with. */
    pass->keep_visible.fusion.values[CAMERA_VALUE].value = camera_value(eye);
    check(vkp_merger_set_select(pass->merger, SELECT_MEMBER, &pass->keep_visible));
    check(vkp_merger_build(pass->merger));

    /* The previous frame's draw must finish reading before its inputs are overwritten. */
    const VkPipelineStageFlags drawing =
        VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT;
    vkCmdPipelineBarrier(commands, drawing, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 0, NULL, 0,
                         NULL, 0, NULL);

    vkp_ticket ticket = 0;
    check(vkp_merger_record(pass->merger, commands, &ticket));

    VkMemoryBarrier results = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_INDIRECT_COMMAND_READ_BIT |
                                                VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, drawing, 0, 1, &results, 0,
                         NULL, 0, NULL);
    return ticket;
}
