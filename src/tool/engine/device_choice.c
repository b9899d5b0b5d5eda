#include "engine/device_choice.h"

#include "base/pool.h"

bool devices_list(const vkp_device_info **devices, uint32_t *count) {
    uint32_t capacity = 0;
    if (vkp_list_devices(NULL, NULL, 0, &capacity) != VKP_OK)
        return false;
    vkp_device_info *found = pool_allocate(capacity * sizeof *found);
    *devices = found;
    if (vkp_list_devices(NULL, found, capacity, count) != VKP_OK)
        return false;
    *count = *count < capacity ? *count : capacity;
    return true;
}

const char *device_with_more_types(uint32_t types) {
    const vkp_device_info *devices = NULL;
    uint32_t count = 0;
    const char *best = NULL;
    if (!devices_list(&devices, &count))
        return NULL;
    for (uint32_t i = 0; i < count; i++) {
        if ((types & ~devices[i].types) != 0 || devices[i].types == types)
            continue;
        best = pool_format("%u", i);
        if (devices[i].type != VK_PHYSICAL_DEVICE_TYPE_CPU)
            break;
    }
    return best;
}
