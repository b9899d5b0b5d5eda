#include "memory.h"

static bool find_memory_type(const device *gpu, uint32_t allowed_types, VkMemoryPropertyFlags flags,
                             uint32_t *type) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &memory);
    for (*type = 0; *type < memory.memoryTypeCount; ++*type)
        if (allowed_types >> *type & 1 &&
            (memory.memoryTypes[*type].propertyFlags & flags) == flags)
            return true;
    return false;
}

VkResult memory_allocate(const device *gpu, const vkp_memory_request *request,
                         vkp_allocation *allocation) {
    VkMemoryAllocateFlagsInfo addressable = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                             .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .pNext = &addressable,
                                 .allocationSize = request->requirements.size};
    uint32_t types = request->requirements.memoryTypeBits;
    VkMemoryPropertyFlags required = request->required_flags;
    if (!find_memory_type(gpu, types, required | request->preferred_flags, &info.memoryTypeIndex) &&
        !find_memory_type(gpu, types, required, &info.memoryTypeIndex))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;

    *allocation = (vkp_allocation){0};
    VkResult result = vkAllocateMemory(gpu->handle, &info, NULL, &allocation->memory);
    if (result != VK_SUCCESS || !(required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT))
        return result;
    result = vkMapMemory(gpu->handle, allocation->memory, 0, VK_WHOLE_SIZE, 0, &allocation->mapped);
    if (result != VK_SUCCESS)
        memory_free(gpu, allocation);
    return result;
}

void memory_free(const device *gpu, const vkp_allocation *allocation) {
    vkFreeMemory(gpu->handle, allocation->memory, NULL);
}

buffer buffer_create(const device *gpu, VkDeviceSize size, VkBufferUsageFlags usage,
                     VkMemoryPropertyFlags flags) {
    buffer result = {.size = size};
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = size,
                               .usage = usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    check_vk(vkCreateBuffer(gpu->handle, &info, NULL, &result.handle));
    vkp_memory_request request = {.required_flags = flags};
    vkGetBufferMemoryRequirements(gpu->handle, result.handle, &request.requirements);
    check_vk(memory_allocate(gpu, &request, &result.allocation));
    check_vk(vkBindBufferMemory(gpu->handle, result.handle, result.allocation.memory, 0));
    return result;
}

void buffer_destroy(const device *gpu, const buffer *target) {
    vkDestroyBuffer(gpu->handle, target->handle, NULL);
    memory_free(gpu, &target->allocation);
}

vkp_view buffer_view(const device *gpu, const buffer *target, vkp_type type) {
    return vkp_view_of_vk_buffer(gpu->vkprim, target->handle, target->size, type);
}
