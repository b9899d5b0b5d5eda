/* Device memory for those who have no allocator of their own.
 * Threads may work on different buffers, or different bytes of one, at once. */
#ifndef VKPRIM_BUFFER_H
#define VKPRIM_BUFFER_H

#include <vkprim/context.h>

VKP_BEGIN_DECLS

typedef struct vkp_buffer vkp_buffer;

typedef struct vkp_buffer_desc {
    uint64_t size;            /* bytes; may be 0 */
    const void *data;         /* optional: size bytes to upload */
    const char *name;         /* optional: for debuggers */
    VkBufferUsageFlags usage; /* optional: beside storage, transfer and device address */
    /* Make vkp_buffer_mapping succeed, also where that memory is slower for the device. */
    bool host_visible;
    /* Optional: use these pages instead of allocating. The pointer and size must be multiples of
     * vkp_device_info.import_alignment, and the pages must outlive the buffer. */
    void *host_memory;
} vkp_buffer_desc;

VKP_API vkp_result vkp_buffer_create(vkp_context *context, const vkp_buffer_desc *desc,
                                     vkp_buffer **buffer);

/* Recorded work that uses the buffer must have finished. Null is allowed. */
VKP_API void vkp_buffer_destroy(vkp_buffer *buffer);

/* The whole buffer as packed elements; bytes that fill no element are left out. */
VKP_API vkp_view vkp_buffer_view(const vkp_buffer *buffer, vkp_type type);

/* Blocking copies, through a staging buffer where the host cannot reach the memory. They follow
 * earlier blocking calls; the application must wait for work that it submitted itself. */
VKP_API vkp_result vkp_buffer_upload(vkp_buffer *buffer, uint64_t offset, const void *data,
                                     uint64_t size);
VKP_API vkp_result vkp_buffer_download(const vkp_buffer *buffer, uint64_t offset, void *data,
                                       uint64_t size);

/* The buffer's bytes in coherent host-visible memory, or null. Valid until it is destroyed. */
VKP_API void *vkp_buffer_mapping(const vkp_buffer *buffer);

/* Owned by the buffer; exclusive to the context's queue family. */
VKP_API VkBuffer vkp_buffer_handle(const vkp_buffer *buffer);

VKP_END_DECLS

#endif
