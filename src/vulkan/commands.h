/* Records dispatches, and times them. */
#ifndef VKPI_VULKAN_COMMANDS_H
#define VKPI_VULKAN_COMMANDS_H

#include "glsl/layout.h"
#include "vulkan/submitter.h"

typedef struct vkpi_command {
    VkPipeline pipeline; /* null for the application's own commands */
    uint32_t waits;      /* nonzero for a barrier before it; wide, to leave no padding to hash */
    uint32_t least_microseconds; /* of its longest serial work */
    uint64_t microseconds;       /* as tuning/pace.h estimates them */
    uint64_t slowest_group;      /* the most of those that one workgroup takes, in 2^-32 */
    vkpi_push push;
} vkpi_command;

static inline void vkpi_add_time(vkpi_command *command, uint32_t microseconds,
                                 uint32_t serial_milliseconds, uint32_t groups) {
    command->least_microseconds =
        vkpi_max32(command->least_microseconds, 1000 * serial_milliseconds);
    command->microseconds += microseconds;
    if (microseconds > 0)
        command->slowest_group =
            vkpi_max(command->slowest_group, ((uint64_t)microseconds << 32) / groups);
}

/* How many calls of vkCmdDispatch the command takes, so that none runs too long. */
uint32_t vkpi_count_slices(const vkpi_command *command);

typedef struct vkpi_commands {
    const vkpi_command *items;
    size_t count;
    uint64_t table; /* completes each push */
    const char *label;
    /* For the commands without a pipeline: all their stages, and what records the one at an index.
     */
    VkPipelineStageFlags external_stages;
    void (*record_external)(const void *user, size_t index, VkCommandBuffer buffer);
    const void *user;
} vkpi_commands;

/* In an application's command buffer, the commands start with a barrier, and end with one for the
 * host if it reads faults. */
void vkpi_record_for_application(const vkpi_device *device, VkCommandBuffer buffer,
                                 const vkpi_commands *commands, bool reads_faults);

void vkpi_record_empty_dispatch(const vkpi_device *device, VkCommandBuffer buffer,
                                VkPipeline pipeline);

/* Leaves the submitter ready to run the commands. */
vkp_result vkpi_record_for_submitter(vkpi_device *device, vkpi_submitter *submitter,
                                     const vkpi_commands *commands);

typedef struct vkpi_timer {
    VkQueryPool pool;
    uint32_t capacity;
} vkpi_timer;

vkp_result vkpi_time_commands(vkpi_device *device, vkpi_submitter *submitter, vkpi_timer *timer,
                              const vkpi_commands *commands, uint32_t samples,
                              uint32_t runs_per_sample, double *microseconds);
void vkpi_timer_destroy(vkpi_device *device, vkpi_timer *timer);

#endif
