/* Command buffers that are submitted one by one, and waited for together. */
#ifndef VKPI_VULKAN_SUBMITTER_H
#define VKPI_VULKAN_SUBMITTER_H

#include "vulkan/device.h"

/* Starts zeroed, and must not move. One thread at a time may use it. */
struct vkpi_submitter {
    VkCommandPool pool;
    VKPI_ARRAY(VkCommandBuffer) buffers;
    size_t used;
    VkCommandBuffer commands; /* the last of the used ones */
    VkFence fence;
    vkpi_submitter *next_overdue;
};

/* The commands between these follow all earlier work on the queue, and the host sees their writes.
 */
vkp_result vkpi_submitter_begin(vkpi_device *device, vkpi_submitter *submitter);
vkp_result vkpi_submitter_end(const vkpi_device *device, const vkpi_submitter *submitter);

/* Ends the submission, and begins another. Barriers reach across them. */
vkp_result vkpi_submitter_continue(const vkpi_device *device, vkpi_submitter *submitter);

/* May be repeated. If the wait fails, the work is overdue. */
vkp_result vkpi_submit_and_wait(vkpi_device *device, vkpi_submitter *submitter);

void vkpi_submitter_destroy(vkpi_device *device, vkpi_submitter *submitter);

/* Overdue work may still use any memory. The first waits for it up to the timeout, before memory is
 * reused; the second for as long as it takes, before something is destroyed. */
vkp_result vkpi_await_overdue(vkpi_device *device);
void vkpi_outlast_overdue(vkpi_device *device);

void vkpi_record_barrier(const vkpi_device *device, VkCommandBuffer commands,
                         VkPipelineStageFlags from, VkAccessFlags written, VkPipelineStageFlags to,
                         VkAccessFlags accessed);

#endif
