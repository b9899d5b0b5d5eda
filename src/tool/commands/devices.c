#include "base/failure.h"
#include "commands/commands.h"
#include "engine/device_choice.h"

#include <inttypes.h>

static const char *device_kind(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return "discrete GPU";
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return "integrated GPU";
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
        return "virtual GPU";
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return "CPU";
    default:
        return "other";
    }
}

static void print_device(uint32_t index, const vkp_device_info *device) {
    printf("%u: %s\n   kind: %s\n   driver: %s\n", index, device->name, device_kind(device->type),
           device->driver);
    if (device->unusable) {
        printf("   unusable: it lacks %s\n", device->unusable);
        return;
    }
    printf("   subgroup width: %u\n   memory: %" PRIu64 " MiB, at most %" PRIu64
           " MiB in one array\n   types:",
           device->subgroup_size, device->memory_size >> 20, memory_largest_array(device) >> 20);
    for (vkp_type type = VKP_I8; type <= VKP_BF16; type++)
        if ((device->types & ELEMENT_TYPES) >> type & 1U)
            printf(" %s", vkp_type_name(type));
    putchar('\n');
}

bool report_devices(struct plan *plan) {
    (void)plan;
    const vkp_device_info *devices = NULL;
    uint32_t count = 0;
    if (!devices_list(&devices, &count))
        return FAIL("%s", vkp_last_error());
    for (uint32_t i = 0; i < count; i++)
        print_device(i, &devices[i]);
    return count > 0 || FAIL("there is no Vulkan device; install a driver, such as Mesa's");
}
