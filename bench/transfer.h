/* Copies between the host and the device. vkprim's own copies fill their staging memory on one
 * core, which would take longer than all the measurements of a large case. These use all cores. */
#ifndef BENCH_TRANSFER_H
#define BENCH_TRANSFER_H

#include "device.h"

#define STAGING_SIZE (UINT64_C(64) << 20)

/* Both copy the first size bytes of the buffer. They use the device's command buffer, and wait. */
failure transfer_upload(const device *on, const vkp_buffer *to, const void *from, uint64_t size);
failure transfer_download(const device *on, void *to, const vkp_buffer *from, uint64_t size);

#endif
