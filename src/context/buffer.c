#include "context/context.h"

#include <inttypes.h>
#include <vkprim/buffer.h>

struct vkp_buffer {
    vkp_context *context;
    vkpi_memory memory;
};

static vkp_result check_import(const vkp_context *context, const vkp_buffer_desc *desc) {
    uint64_t alignment = context->device.physical.info.import_alignment;
    VKPI_REQUIRE(alignment != 0, VKP_ERROR_FEATURE,
                 "host_memory needs " VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME);
    VKPI_REQUIRE(desc->size != 0 && ((uintptr_t)desc->host_memory | desc->size) % alignment == 0,
                 VKP_ERROR_ARGUMENT,
                 "host_memory and its size must be nonzero multiples of %" PRIu64 " bytes",
                 alignment);
    return VKP_OK;
}

vkp_result vkp_buffer_create(vkp_context *context, const vkp_buffer_desc *desc,
                             vkp_buffer **buffer) {
    VKPI_REQUIRE_GIVEN(buffer);
    *buffer = NULL;
    VKPI_REQUIRE_GIVEN(context);
    VKPI_REQUIRE_GIVEN(desc);
    if (desc->host_memory)
        VKPI_TRY(check_import(context, desc));
    vkp_buffer *created = vkpi_allocate(context->device.host, sizeof *created);
    if (!created)
        return VKPI_OUT_OF_MEMORY;
    created->context = context;
    vkpi_memory_desc memory = {
        desc->size, desc->host_visible ? VKPI_MEMORY_HOST : VKPI_MEMORY_DEVICE, desc->usage,
        desc->host_memory, desc->name ? desc->name : "vkprim buffer"};
    vkp_result result = vkpi_memory_create(&context->device, &memory, &created->memory);
    if (result == VKP_OK && desc->data)
        result = vkp_buffer_upload(created, 0, desc->data, desc->size);
    if (result == VKP_OK)
        *buffer = created;
    else
        vkp_buffer_destroy(created);
    return result;
}

void vkp_buffer_destroy(vkp_buffer *buffer) {
    if (!buffer)
        return;
    vkpi_memory_destroy(&buffer->context->device, &buffer->memory);
    vkpi_free(buffer->context->device.host, buffer);
}

static vkp_view view_of_bytes(uint64_t address, uint64_t size, vkp_type type) {
    uint32_t element_size = vkp_type_size(type);
    return (vkp_view){.base = address,
                      .size = size,
                      .count = element_size != 0 ? size / element_size : 0,
                      .type = type};
}

vkp_view vkp_buffer_view(const vkp_buffer *buffer, vkp_type type) {
    return buffer ? view_of_bytes(buffer->memory.address, buffer->memory.size, type)
                  : (vkp_view){0};
}

vkp_view vkp_view_of_vk_buffer(const vkp_context *context, VkBuffer buffer, uint64_t size,
                               vkp_type type) {
    return context && buffer
               ? view_of_bytes(vkpi_buffer_address(&context->device, buffer), size, type)
               : (vkp_view){0};
}

static vkp_result copy(const vkp_buffer *buffer, uint64_t offset, uint64_t size, const void *source,
                       void *target) {
    VKPI_REQUIRE_GIVEN(buffer);
    VKPI_REQUIRE(source || target || size == 0, VKP_ERROR_ARGUMENT, "data is null");
    VKPI_REQUIRE(offset <= buffer->memory.size && size <= buffer->memory.size - offset,
                 VKP_ERROR_VIEW,
                 "%" PRIu64 " bytes from byte %" PRIu64 " are out of range of a buffer of %" PRIu64,
                 size, offset, buffer->memory.size);
    if (size == 0)
        return VKP_OK;
    return vkpi_transfer_copy(&buffer->context->device, &buffer->context->transfer, &buffer->memory,
                              offset, size, source, target);
}

vkp_result vkp_buffer_upload(vkp_buffer *buffer, uint64_t offset, const void *data, uint64_t size) {
    return copy(buffer, offset, size, data, NULL);
}

vkp_result vkp_buffer_download(const vkp_buffer *buffer, uint64_t offset, void *data,
                               uint64_t size) {
    return copy(buffer, offset, size, NULL, data);
}

void *vkp_buffer_mapping(const vkp_buffer *buffer) {
    return buffer ? buffer->memory.bytes : NULL;
}

VkBuffer vkp_buffer_handle(const vkp_buffer *buffer) {
    return buffer ? buffer->memory.buffer : VK_NULL_HANDLE;
}
