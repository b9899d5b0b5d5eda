/* One command buffer on test_context's queue, which lives until the test ends. */
#ifndef SUPPORT_RECORDING_H
#define SUPPORT_RECORDING_H

#include <vulkan/vulkan_core.h>

/* Drops the previous recording. */
VkCommandBuffer recording_begin(void);
/* Makes what shaders wrote visible to later work and to the host. */
void recording_end(void);
/* Blocks until it has run. May be repeated. */
void recording_submit(void);
void recording_release(void);

#endif
