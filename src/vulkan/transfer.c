#include "vulkan/transfer.h"

#include "base/numbers.h"

#include <string.h>

enum {
    MIN_STAGING = 64 << 10,
    MAX_STAGING = 16 << 20
};

static vkp_result copy_staged(vkpi_device *device, vkpi_transfer *transfer,
                              const vkpi_memory *memory, uint64_t offset, uint64_t size,
                              const char *source, char *target) {
    vkpi_memory *staging = &transfer->staging;
    if (staging->size < vkpi_min(size, MAX_STAGING)) {
        vkpi_memory_destroy(device, staging);
        vkpi_memory_desc desc = {.size = size <= MIN_STAGING ? MIN_STAGING : MAX_STAGING,
                                 .use = VKPI_MEMORY_HOST,
                                 .name = "vkprim staging"};
        VKPI_TRY(vkpi_memory_create(device, &desc, staging));
    }
    for (uint64_t done = 0; done < size; done += staging->size) {
        size_t length = (size_t)vkpi_min(size - done, staging->size);
        VKPI_TRY(vkpi_submitter_begin(device, &transfer->submitter));
        VkBufferCopy region = {source ? 0 : offset + done, source ? offset + done : 0, length};
        device->vk.CmdCopyBuffer(transfer->submitter.commands,
                                 source ? staging->buffer : memory->buffer,
                                 source ? memory->buffer : staging->buffer, 1, &region);
        VKPI_TRY(vkpi_submitter_end(device, &transfer->submitter));
        if (source)
            memcpy(staging->bytes, source + done, length);
        VKPI_TRY(vkpi_submit_and_wait(device, &transfer->submitter));
        if (!source)
            memcpy(target + done, staging->bytes, length);
    }
    return VKP_OK;
}

vkp_result vkpi_transfer_copy(vkpi_device *device, vkpi_transfer *transfer,
                              const vkpi_memory *memory, uint64_t offset, uint64_t size,
                              const char *source, char *target) {
    VKPI_TRY(vkpi_await_overdue(device));
    if (memory->bytes) {
        memmove(source ? memory->bytes + offset : target, source ? source : memory->bytes + offset,
                (size_t)size);
        return VKP_OK;
    }
    vkpi_lock(&transfer->mutex);
    vkp_result result = copy_staged(device, transfer, memory, offset, size, source, target);
    vkpi_unlock(&transfer->mutex);
    return result;
}

void vkpi_transfer_destroy(vkpi_device *device, vkpi_transfer *transfer) {
    vkpi_submitter_destroy(device, &transfer->submitter);
    vkpi_memory_destroy(device, &transfer->staging);
}
