#include "vulkan/memory.h"

#include "base/numbers.h"
#include "vulkan/memory_types.h"
#include "vulkan/submitter.h"

#include <inttypes.h>

enum {
    /* Shaders need the base of a table or of scratch aligned for their widest loads. */
    MIN_ALIGNMENT = 16,
    /* NVIDIA maps a dedicated allocation of whole such pages with them, and random reads from it
     * are nearly twice as fast. */
    LARGE_PAGE = 2 << 20
};

static const VkExternalMemoryHandleTypeFlagBits HOST_PAGES =
    VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;

static vkp_memory_request request_for(const vkpi_device *device, vkpi_memory_use use) {
    return vkpi_memory_request_for(&device->physical, device->handles.queue != NULL, use);
}

/* Tries one type after another, as the preferred one may have a small heap. */
static vkp_result allocate_own(vkpi_device *device, const vkp_memory_request *request,
                               const void *next, VkDeviceMemory *memory) {
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .pNext = next,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .pNext = &flags,
                                 .allocationSize = request->requirements.size};
    const VkPhysicalDeviceMemoryProperties *types = &device->physical.memory;
    uint32_t candidates = request->requirements.memoryTypeBits;
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkDeviceMemory allocated = VK_NULL_HANDLE;
    if (device->allocations++ >= device->physical.max_allocations) {
        device->allocations--;
        return VKPI_FAIL(VKP_ERROR_LIMIT,
                         "the device allows only %u allocations; put more views in each buffer, "
                         "and retire old recordings",
                         device->physical.max_allocations);
    }
    for (int type; result == VK_ERROR_OUT_OF_DEVICE_MEMORY &&
                   (type = vkpi_best_memory_type(&device->physical, request, candidates)) >= 0;) {
        candidates &= ~(1U << type);
        info.memoryTypeIndex = (uint32_t)type;
        if (info.allocationSize <= types->memoryHeaps[types->memoryTypes[type].heapIndex].size)
            result = device->vk.AllocateMemory(device->handle, &info, device->host, &allocated);
    }
    if (result == VK_SUCCESS)
        *memory = allocated;
    else
        device->allocations--;
    return vkpi_check(result, "vkAllocateMemory");
}

static vkp_result import_pages(vkpi_device *device, const vkpi_memory_desc *desc,
                               vkp_memory_request *request, vkp_allocation *allocation) {
    VkMemoryHostPointerPropertiesEXT properties = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_HOST_POINTER_PROPERTIES_EXT};
    VKPI_TRY(VKPI_CALL(device->vk, GetMemoryHostPointerPropertiesEXT, device->handle, HOST_PAGES,
                       desc->import, &properties));
    VKPI_REQUIRE(request->requirements.size <= desc->size, VKP_ERROR_FEATURE,
                 "the driver needs more bytes than host_memory has");
    request->requirements.memoryTypeBits &= properties.memoryTypeBits;
    request->requirements.size = desc->size;
    VkImportMemoryHostPointerInfoEXT import = {
        .sType = VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT,
        .handleType = HOST_PAGES,
        .pHostPointer = desc->import};
    allocation->mapped = desc->import;
    return allocate_own(device, request, &import, &allocation->memory);
}

static vkp_result allocate(vkpi_device *device, const vkpi_memory_desc *desc, vkpi_memory *memory) {
    const vkp_context_options *options = &device->handles.options;
    vkp_allocation *allocation = &memory->allocation;
    vkp_memory_request request = request_for(device, desc->import ? VKPI_MEMORY_HOST : desc->use);
    device->vk.GetBufferMemoryRequirements(device->handle, memory->buffer, &request.requirements);
    request.requirements.alignment = vkpi_max(request.requirements.alignment, MIN_ALIGNMENT);
    bool mapped = (request.required_flags & VKPI_MAPPABLE) != 0;
    if (desc->import)
        return import_pages(device, desc, &request, allocation);
    if (!options->allocate_memory) {
        VkMemoryDedicatedAllocateInfo dedicated = {
            .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO, .buffer = memory->buffer};
        VKPI_TRY(allocate_own(device, &request, desc->size >= LARGE_PAGE ? &dedicated : NULL,
                              &allocation->memory));
        return mapped ? VKPI_CALL(device->vk, MapMemory, device->handle, allocation->memory, 0,
                                  VK_WHOLE_SIZE, 0, &allocation->mapped)
                      : VKP_OK;
    }
    vkp_allocation given = {0};
    VKPI_TRY(
        vkpi_check(options->allocate_memory(options->user, &request, &given), "allocate_memory"));
    *allocation = given;
    memory->from_hook = true;
    VKPI_REQUIRE(given.memory && (given.mapped || !mapped), VKP_ERROR_ARGUMENT,
                 "allocate_memory returned no memory, or did not map host-visible memory");
    return VKP_OK;
}

static uint64_t padded_size(const vkpi_device *device, const vkpi_memory_desc *desc) {
    if (desc->size < LARGE_PAGE || desc->import)
        return vkpi_max(desc->size, 1);
    return vkpi_min(vkpi_align(desc->size, LARGE_PAGE), device->physical.info.max_buffer_size);
}

/* A CPU driver's memory is the process's own, and large pages spare its shaders TLB misses. */
static void advise_large_pages(const vkpi_memory *memory) {
    uint64_t skipped = (0 - (uintptr_t)memory->bytes) % LARGE_PAGE;
    if (memory->bytes && memory->size >= skipped + LARGE_PAGE)
        vkpi_advise_large_pages(memory->bytes + skipped,
                                (size_t)((memory->size - skipped) / LARGE_PAGE * LARGE_PAGE));
}

static vkp_result create(vkpi_device *device, const vkpi_memory_desc *desc, vkpi_memory *memory) {
    const vkp_device_info *limits = &device->physical.info;
    VKPI_REQUIRE(desc->size <= limits->max_buffer_size, VKP_ERROR_LIMIT,
                 "%s allows at most %" PRIu64 " in one buffer", limits->name,
                 limits->max_buffer_size);
    VkExternalMemoryBufferCreateInfo external = {
        .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, .handleTypes = HOST_PAGES};
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .pNext = desc->import ? &external : NULL,
        .size = padded_size(device, desc),
        .usage = desc->usage | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    VkBuffer buffer;
    VKPI_TRY(VKPI_CALL(device->vk, CreateBuffer, device->handle, &info, device->host, &buffer));
    memory->buffer = buffer;
    VKPI_TRY(allocate(device, desc, memory));
    VKPI_TRY(VKPI_CALL(device->vk, BindBufferMemory, device->handle, buffer,
                       memory->allocation.memory, memory->allocation.offset));
    memory->address = vkpi_buffer_address(device, buffer);
    memory->size = desc->size;
    /* A hook may map what was not asked for, but that need not be coherent. */
    if (desc->import || (request_for(device, desc->use).required_flags & VKPI_MAPPABLE))
        memory->bytes = memory->allocation.mapped;
    if (device->physical.profile.has_host_memory && !desc->import && !memory->from_hook)
        advise_large_pages(memory);
    vkpi_name_object(device, VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer, desc->name);
    return VKP_OK;
}

vkp_result vkpi_memory_create(vkpi_device *device, const vkpi_memory_desc *desc,
                              vkpi_memory *memory) {
    *memory = (vkpi_memory){0};
    vkp_result result = create(device, desc, memory);
    if (result != VKP_OK) {
        vkpi_prefix_error("%s of %" PRIu64 " bytes: ", desc->name, desc->size);
        vkpi_memory_destroy(device, memory);
    }
    return result;
}

void vkpi_memory_destroy(vkpi_device *device, vkpi_memory *memory) {
    if (!memory->buffer)
        return;
    vkpi_outlast_overdue(device);
    device->vk.DestroyBuffer(device->handle, memory->buffer, device->host);
    if (memory->from_hook) {
        device->handles.options.free_memory(device->handles.options.user, &memory->allocation);
    } else if (memory->allocation.memory) {
        device->vk.FreeMemory(device->handle, memory->allocation.memory, device->host);
        device->allocations--;
    }
    *memory = (vkpi_memory){0};
}

uint64_t vkpi_buffer_address(const vkpi_device *device, VkBuffer buffer) {
    VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                      .buffer = buffer};
    return device->vk.GetBufferDeviceAddress(device->handle, &info);
}
