#include "transfer.h"

#include "host.h"

static uint64_t piece_size(uint64_t remaining) {
    return remaining < STAGING_SIZE ? remaining : STAGING_SIZE;
}

static failure copy_on_device(const device *on, const vkp_buffer *to, const vkp_buffer *from,
                              VkBufferCopy region) {
    TRY(device_begin(on));
    device_barrier(on);
    on->vk.CmdCopyBuffer(on->commands, vkp_buffer_handle(from), vkp_buffer_handle(to), 1, &region);
    const VkMemoryBarrier visible = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .dstAccessMask =
                                         VK_ACCESS_HOST_READ_BIT | VK_ACCESS_SHADER_READ_BIT};
    on->vk.CmdPipelineBarrier(on->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                              VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0,
                              1, &visible, 0, NULL, 0, NULL);
    TRY(device_end(on));
    return device_submit(on);
}

failure transfer_upload(const device *on, const vkp_buffer *to, const void *from, uint64_t size) {
    for (uint64_t done = 0; done < size; done += STAGING_SIZE) {
        const VkBufferCopy region = {.dstOffset = done, .size = piece_size(size - done)};
        copy_in_parallel(vkp_buffer_mapping(on->staging), (const char *)from + done, region.size);
        TRY(copy_on_device(on, to, on->staging, region));
    }
    return NULL;
}

failure transfer_download(const device *on, void *to, const vkp_buffer *from, uint64_t size) {
    for (uint64_t done = 0; done < size; done += STAGING_SIZE) {
        const VkBufferCopy region = {.srcOffset = done, .size = piece_size(size - done)};
        TRY(copy_on_device(on, on->staging, from, region));
        copy_in_parallel((char *)to + done, vkp_buffer_mapping(on->staging), region.size);
    }
    return NULL;
}
