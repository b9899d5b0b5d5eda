#include "tuning/pace.h"

#include "base/numbers.h"

#include <vkprim/context.h>

enum {
    TESTING_PACE = 2,
    INTEGRATED_PACE = 5000,
    LEAST_DISCRETE_PACE = 10000,
    /* A card's bandwidth grows with its memory: even a slow one reads all of it in this time. */
    MICROSECONDS_FOR_ALL_MEMORY = 200000
};

vkpi_pace vkpi_pace_of(VkPhysicalDeviceType type, uint64_t memory_size, uint32_t tuning) {
    if (tuning & VKP_TUNING_SHORT_DISPATCHES)
        return TESTING_PACE;
    if (type != VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
        return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? 0 : INTEGRATED_PACE;
    return (vkpi_pace)vkpi_clamp(memory_size / MICROSECONDS_FOR_ALL_MEMORY, LEAST_DISCRETE_PACE,
                                 UINT32_MAX);
}

uint32_t vkpi_microseconds_for(vkpi_pace pace, uint64_t bytes) {
    return pace == 0 || bytes < pace ? 0 : (uint32_t)vkpi_min(bytes / pace, UINT32_MAX);
}
