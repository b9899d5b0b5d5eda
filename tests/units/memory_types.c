/* The choice among the memory types of devices that are not here. */
#include "vulkan/memory_types.h"
#include "support/harness.h"

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    MAPPED = VKPI_MAPPABLE,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
    INCOHERENT = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT
};

/* The types end at the first 0. */
static vkpi_physical imagine(VkPhysicalDeviceType type, const VkMemoryPropertyFlags *types) {
    vkpi_physical physical = {.info.type = type};
    for (; *types != 0; types++)
        physical.memory.memoryTypes[physical.memory.memoryTypeCount++].propertyFlags = *types;
    return physical;
}

static int chosen(const vkpi_physical *physical, vkpi_memory_use use, uint32_t candidates) {
    vkp_memory_request request = vkpi_memory_request_for(physical, true, use);
    return vkpi_best_memory_type(physical, &request, candidates);
}

static void check_choices(const vkpi_physical *physical, int device, int written, int host) {
    assert_int_equal(chosen(physical, VKPI_MEMORY_DEVICE, UINT32_MAX), device);
    assert_int_equal(chosen(physical, VKPI_MEMORY_WRITTEN, UINT32_MAX), written);
    assert_int_equal(chosen(physical, VKPI_MEMORY_HOST, UINT32_MAX), host);
}

static const VkMemoryPropertyFlags LOCAL_OR_CACHED[] = {LOCAL, MAPPED, LOCAL | MAPPED,
                                                        MAPPED | CACHED, 0};

TEST(an_apu_downloads_through_cached_memory) {
    vkpi_physical apu = imagine(VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, LOCAL_OR_CACHED);
    check_choices(&apu, 0, 2, 3);
}

TEST(without_a_queue_an_apus_buffers_stay_mapped) {
    vkpi_physical apu = imagine(VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, LOCAL_OR_CACHED);
    vkp_memory_request request = vkpi_memory_request_for(&apu, false, VKPI_MEMORY_DEVICE);
    assert_int_equal(request.required_flags, MAPPED);
}

TEST(only_an_integrated_gpu_goes_past_its_local_heap) {
    const uint32_t not_local = 1U << 1 | 1U << 3;
    vkpi_physical apu = imagine(VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, LOCAL_OR_CACHED);
    vkpi_physical card = imagine(VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, LOCAL_OR_CACHED);
    check_choices(&card, 0, 2, 3);
    assert_int_equal(chosen(&apu, VKPI_MEMORY_DEVICE, not_local), 1);
    assert_int_equal(chosen(&card, VKPI_MEMORY_DEVICE, not_local), -1);
}

TEST(memory_that_is_local_and_cached_serves_every_use) {
    static const VkMemoryPropertyFlags types[] = {LOCAL, LOCAL | MAPPED, MAPPED | CACHED,
                                                  LOCAL | MAPPED | CACHED, 0};
    vkpi_physical gpu = imagine(VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, types);
    check_choices(&gpu, 3, 3, 3);
}

TEST(without_coherent_cached_memory_nothing_is_copied) {
    static const VkMemoryPropertyFlags types[] = {LOCAL, LOCAL | INCOHERENT | CACHED,
                                                  LOCAL | MAPPED, 0};
    vkpi_physical gpu = imagine(VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, types);
    check_choices(&gpu, 2, 2, 2);
}

RUN_TESTS(CASE(an_apu_downloads_through_cached_memory),
          CASE(without_a_queue_an_apus_buffers_stay_mapped),
          CASE(only_an_integrated_gpu_goes_past_its_local_heap),
          CASE(memory_that_is_local_and_cached_serves_every_use),
          CASE(without_coherent_cached_memory_nothing_is_copied))
