#define VOLK_IMPLEMENTATION
#include "device.h"

#include "example.h"
#include "memory.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_LISTED = 16
};

void check_vk(VkResult result) {
    if (result >= VK_SUCCESS)
        return;
    fprintf(stderr, "error: a Vulkan call returned %d\n", result);
    exit(EXIT_FAILURE);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT types,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *user) {
    (void)severity;
    (void)types;
    ((device *)user)->validation_messages++;
    fprintf(stderr, "%s\n", data->pMessage);
    return VK_FALSE;
}

static void create_instance(device *gpu, bool validate) {
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT validation = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                          .enabledValidationFeatureCount = 1,
                                          .pEnabledValidationFeatures = &synchronization};
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pNext = validate ? &validation : NULL,
                                 .pApplicationInfo = &application,
                                 .enabledLayerCount = validate ? 1 : 0,
                                 .ppEnabledLayerNames = &layer,
                                 .enabledExtensionCount = validate ? 2 : 1,
                                 .ppEnabledExtensionNames = extensions};
    check_vk(volkInitialize());
    VkResult result = vkCreateInstance(&info, NULL, &gpu->instance);
    require(result != VK_ERROR_LAYER_NOT_PRESENT, "the validation layer is not installed");
    check_vk(result);
    volkLoadInstance(gpu->instance);

    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message,
        .pUserData = gpu};
    check_vk(vkCreateDebugUtilsMessengerEXT(gpu->instance, &messenger, NULL, &gpu->messenger));
}

/* The first GPU, or else a CPU driver. */
static VkPhysicalDevice pick_physical_device(VkInstance instance) {
    VkPhysicalDevice candidates[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    check_vk(vkEnumeratePhysicalDevices(instance, &count, candidates));
    require(count > 0, "there is no Vulkan device");
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(candidates[i], &properties);
        if (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU)
            return candidates[i];
    }
    return candidates[0];
}

static uint32_t pick_queue_family(VkPhysicalDevice physical) {
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    uint32_t family = 0;
    while (family < count && (families[family].queueFlags & needed) != needed)
        family++;
    require(family < count, "the device has no queue for graphics and compute");
    return family;
}

static VkResult allocate_for_vkprim(void *user, const vkp_memory_request *request,
                                    vkp_allocation *allocation) {
    return memory_allocate(user, request, allocation);
}

static void free_for_vkprim(void *user, const vkp_allocation *allocation) {
    memory_free(user, allocation);
}

void device_create(device *gpu, bool validate) {
    *gpu = (device){0};
    create_instance(gpu, validate);
    gpu->physical = pick_physical_device(gpu->instance);
    gpu->queue_family = pick_queue_family(gpu->physical);
    float priority = 1;
    VkDeviceQueueCreateInfo queue_info = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                          .queueFamilyIndex = gpu->queue_family,
                                          .queueCount = 1,
                                          .pQueuePriorities = &priority};

    vkp_physical_device physical = {.get_instance_proc_addr = vkGetInstanceProcAddr,
                                    .instance = gpu->instance,
                                    .api_version = VK_API_VERSION_1_2,
                                    .handle = gpu->physical};
    vkp_requirements requirements;
    check(vkp_query_requirements(&physical, &requirements));
    VkDeviceCreateInfo device_info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .pNext = &requirements.features,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue_info,
                                      .enabledExtensionCount = requirements.extension_count,
                                      .ppEnabledExtensionNames = requirements.extensions};
    check_vk(vkCreateDevice(gpu->physical, &device_info, NULL, &gpu->handle));
    volkLoadDevice(gpu->handle);
    vkGetDeviceQueue(gpu->handle, gpu->queue_family, 0, &gpu->queue);

    /* vkprim gets no queue: this application submits everything itself. */
    vkp_adopt_desc adoption = {.physical_device = physical,
                               .device = gpu->handle,
                               .device_create_info = &device_info,
                               .queue_family = gpu->queue_family,
                               .debug_utils = true,
                               .options.user = gpu,
                               .options.allocate_memory = allocate_for_vkprim,
                               .options.free_memory = free_for_vkprim};
    check(vkp_context_adopt(&adoption, &gpu->vkprim));
}

void device_destroy(device *gpu) {
    vkp_context_destroy(gpu->vkprim);
    vkDestroyDevice(gpu->handle, NULL);
    vkDestroyDebugUtilsMessengerEXT(gpu->instance, gpu->messenger, NULL);
    vkDestroyInstance(gpu->instance, NULL);
}
