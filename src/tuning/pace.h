/* A watchdog resets a GPU whose dispatch or submission runs too long: after 500 ms on Adreno. So
 * work is cut into parts that should take no more than 100 ms on a slow GPU of the device's sort.
 */
#ifndef VKPI_TUNING_PACE_H
#define VKPI_TUNING_PACE_H

#include <stdint.h>
#include <vulkan/vulkan_core.h>

enum {
    VKPI_LONGEST_MICROSECONDS = 100000,
    /* A serial step is one thread's, and waits for the one before. Meanwhile its workgroup takes
     * the place of one that would move some bytes. */
    VKPI_SERIAL_STEPS_A_MILLISECOND = 16000,
    VKPI_BYTES_OF_A_SERIAL_STEP = 32
};

/* The bytes that such a GPU moves in a microsecond, or 0 where there is no watchdog. */
typedef uint32_t vkpi_pace;

/* tuning is vkp_tuning_flag bits. */
vkpi_pace vkpi_pace_of(VkPhysicalDeviceType type, uint64_t memory_size, uint32_t tuning);

uint32_t vkpi_microseconds_for(vkpi_pace pace, uint64_t bytes);

#endif
