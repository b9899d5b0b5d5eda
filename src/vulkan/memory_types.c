#include "vulkan/memory_types.h"

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT
};

int vkpi_best_memory_type(const vkpi_physical *physical, const vkp_memory_request *request,
                          uint32_t candidates) {
    int best = -1;
    int best_score = -1;
    for (uint32_t i = 0; i < physical->memory.memoryTypeCount; i++) {
        VkMemoryPropertyFlags flags = physical->memory.memoryTypes[i].propertyFlags;
        bool ordinary = (flags & ~(VkMemoryPropertyFlags)(VKPI_MAPPABLE | LOCAL | CACHED)) == 0;
        VkMemoryPropertyFlags preferred = flags & request->preferred_flags;
        int score = ((preferred & LOCAL) != 0) + ((preferred & CACHED) != 0);
        if ((candidates >> i & 1) && ordinary && (~flags & request->required_flags) == 0 &&
            score > best_score) {
            best = (int)i;
            best_score = score;
        }
    }
    return best;
}

static bool can_map(const vkpi_physical *physical, VkMemoryPropertyFlags flags) {
    vkp_memory_request request = {.required_flags = VKPI_MAPPABLE | flags};
    return vkpi_best_memory_type(physical, &request, UINT32_MAX) >= 0;
}

vkp_memory_request vkpi_memory_request_for(const vkpi_physical *physical, bool has_queue,
                                           vkpi_memory_use use) {
    bool is_integrated = physical->profile.has_host_memory ||
                         physical->info.type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    /* The host reads uncached memory very slowly. Where the memory that is fast for the device is
     * not the cached one, as on AMD's APUs, a download does better to go through a copy. */
    bool one_type_suits_all = can_map(physical, LOCAL | CACHED) || !can_map(physical, CACHED);
    if (is_integrated && (one_type_suits_all || (use == VKPI_MEMORY_DEVICE && !has_queue)))
        return (vkp_memory_request){.required_flags = VKPI_MAPPABLE,
                                    .preferred_flags = LOCAL | CACHED};
    if (use != VKPI_MEMORY_DEVICE)
        return (vkp_memory_request){.required_flags = VKPI_MAPPABLE,
                                    .preferred_flags = use == VKPI_MEMORY_WRITTEN ? LOCAL : CACHED};
    /* An integrated GPU's local heap may be small, and the others are nearly as fast. */
    return is_integrated ? (vkp_memory_request){.preferred_flags = LOCAL}
                         : (vkp_memory_request){.required_flags = LOCAL};
}
