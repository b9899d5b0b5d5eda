#include "vulkan/instance.h"

#include "base/numbers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEVICES = 64
};

typedef struct device_list {
    VkPhysicalDevice items[MAX_DEVICES];
    uint32_t count;
} device_list;

/* Not linked, because volk defines variables with the names of the loader's functions. */
static vkp_result open_loader(vkpi_instance *instance, PFN_vkGetInstanceProcAddr *get) {
    instance->loader = vkpi_open_loader();
    if (instance->loader)
        *get = (PFN_vkGetInstanceProcAddr)vkpi_loader_function(instance->loader,
                                                               "vkGetInstanceProcAddr");
    VKPI_REQUIRE(*get, VKP_ERROR_NO_DEVICE,
                 "the Vulkan loader, " VKPI_LOADER_NAME ", is not installed");
    return VKP_OK;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL forward_message(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
    const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    (void)type;
    const vkp_context_options *options = ((const vkpi_instance *)user)->options;
    if (options->log)
        options->log(options->user,
                     severity >= VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT ? VKP_LOG_ERROR
                                                                               : VKP_LOG_WARNING,
                     data->pMessage);
    return VK_FALSE;
}

static vkp_result create_messenger(vkpi_instance *instance) {
    VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = forward_message,
        .pUserData = instance,
    };
    VkDebugUtilsMessengerEXT messenger;
    VKPI_TRY(VKPI_CALL(instance->vk, CreateDebugUtilsMessengerEXT,
                       instance->handles.physical_device.instance, &info,
                       instance->options->allocation_callbacks, &messenger));
    instance->messenger = messenger;
    return VKP_OK;
}

/* A loader that has this extension hides MoltenVK from those who do not enable it. */
static vkp_result find_portability(PFN_vkGetInstanceProcAddr get, const vkpi_host *host,
                                   bool *found) {
    static const char name[] = "vkEnumerateInstanceExtensionProperties";
    PFN_vkEnumerateInstanceExtensionProperties list =
        (PFN_vkEnumerateInstanceExtensionProperties)get(NULL, name);
    VKPI_REQUIRE(list, VKP_ERROR_NO_DEVICE, "the Vulkan loader has no %s", name);
    uint32_t count = 0;
    VKPI_TRY(vkpi_check(list(NULL, &count, NULL), name));
    VkExtensionProperties *extensions = vkpi_allocate(host, count * sizeof *extensions);
    if (!extensions)
        return VKPI_OUT_OF_MEMORY;
    vkp_result result = vkpi_check(list(NULL, &count, extensions), name);
    *found =
        result == VKP_OK &&
        vkpi_extension_is_listed(extensions, count, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    vkpi_free(host, extensions);
    return result;
}

static vkp_result create_instance(vkpi_instance *instance, PFN_vkGetInstanceProcAddr get,
                                  bool validate) {
    static const char *const layers[] = {"VK_LAYER_KHRONOS_validation"};
    static const VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    if (!get)
        VKPI_TRY(open_loader(instance, &get));
    PFN_vkCreateInstance create = (PFN_vkCreateInstance)get(NULL, "vkCreateInstance");
    VKPI_REQUIRE(create, VKP_ERROR_NO_DEVICE, "the Vulkan loader has no vkCreateInstance");
    bool portability = false;
    VKPI_TRY(find_portability(get, instance->options->allocation_callbacks, &portability));
    const char *extensions[3];
    uint32_t extension_count = 0;
    if (portability)
        extensions[extension_count++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    if (validate) {
        extensions[extension_count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[extension_count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pEngineName = "vkprim",
                                     .apiVersion = VK_API_VERSION_1_2};
    VkValidationFeaturesEXT checks = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                      .enabledValidationFeatureCount = 1,
                                      .pEnabledValidationFeatures = &synchronization};
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &checks : NULL,
        .flags = portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &application,
        .enabledLayerCount = validate ? VKPI_LENGTH(layers) : 0,
        .ppEnabledLayerNames = layers,
        .enabledExtensionCount = extension_count,
        .ppEnabledExtensionNames = extensions,
    };
    VkInstance handle;
    VKPI_TRY(vkpi_check(create(&info, instance->options->allocation_callbacks, &handle),
                        "vkCreateInstance"));
    instance->handles.physical_device =
        (vkp_physical_device){get, handle, VK_API_VERSION_1_2, NULL};
    instance->handles.debug_utils = validate;
    VKPI_TRY(vkpi_load_instance_functions(&instance->vk, get, handle, validate));
    return validate ? create_messenger(instance) : VKP_OK;
}

static vkp_result enumerate(const vkpi_instance *instance, device_list *devices) {
    devices->count = MAX_DEVICES;
    VkResult result = instance->vk.EnumeratePhysicalDevices(
        instance->handles.physical_device.instance, &devices->count, devices->items);
    /* So the loader says that none of its drivers found a device. */
    if (result == VK_ERROR_INITIALIZATION_FAILED)
        devices->count = 0;
    return result == VK_ERROR_INITIALIZATION_FAILED
               ? VKP_OK
               : vkpi_check(result, "vkEnumeratePhysicalDevices");
}

static vkp_result describe(vkpi_instance *instance, VkPhysicalDevice device,
                           vkp_device_info *info) {
    vkpi_physical physical;
    VKPI_TRY(vkpi_describe_physical(&instance->vk, device, instance->options, NULL,
                                    &instance->requirements, &physical));
    *info = physical.info;
    return VKP_OK;
}

static bool starts_in_any_case(const char *text, const char *prefix) {
    while (*prefix && tolower((unsigned char)*text) == tolower((unsigned char)*prefix))
        text++, prefix++;
    return *prefix == '\0';
}

static bool is_wanted(const char *wanted, uint32_t index, const char *name) {
    if (wanted[strspn(wanted, "0123456789")] == '\0' && *wanted &&
        strtoull(wanted, NULL, 10) < MAX_DEVICES)
        return strtoull(wanted, NULL, 10) == index;
    while (*name && !starts_in_any_case(name, wanted))
        name++;
    return *name != '\0';
}

/* One without 64-bit integers comes after the others, since many programs need those. */
static uint32_t merit_of(const vkp_device_info *info) {
    if (info->unusable)
        return 1;
    uint32_t merit = info->types >> VKP_U64 & 1 ? 5 : 2;
    if (info->type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
        return merit + 2;
    return info->type == VK_PHYSICAL_DEVICE_TYPE_CPU ? merit : merit + 1;
}

static vkp_result pick_device(vkpi_instance *instance, const char *wanted) {
    device_list devices;
    VKPI_TRY(enumerate(instance, &devices));
    VKPI_REQUIRE(devices.count > 0, VKP_ERROR_NO_DEVICE,
                 "there is no Vulkan device; lavapipe is in the package mesa-vulkan-drivers");
    VkPhysicalDevice *best = &instance->handles.physical_device.handle;
    uint32_t best_merit = 0;
    vkp_device_info info;
    for (uint32_t i = 0; i < devices.count; i++) {
        VKPI_TRY(describe(instance, devices.items[i], &info));
        if (is_wanted(wanted, i, info.name) && merit_of(&info) > best_merit) {
            best_merit = merit_of(&info);
            *best = devices.items[i];
        }
    }
    VKPI_REQUIRE(*best, VKP_ERROR_NO_DEVICE,
                 "none of the %u Vulkan devices has the index or name \"%s\"", devices.count,
                 wanted);
    VKPI_TRY(describe(instance, *best, &info));
    return vkpi_require_usable(&info);
}

static vkp_result create_device(vkpi_instance *instance) {
    static const float priority = 1;
    vkp_adopt_desc *handles = &instance->handles;
    handles->queue_family =
        vkpi_query_queue_families(&instance->vk, handles->physical_device.handle)
            .first_with_compute;
    instance->queue_info =
        (VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                  .queueFamilyIndex = handles->queue_family,
                                  .queueCount = 1,
                                  .pQueuePriorities = &priority};
    instance->device_info = vkpi_create_info_for(&instance->requirements);
    instance->device_info.queueCreateInfoCount = 1;
    instance->device_info.pQueueCreateInfos = &instance->queue_info;
    VkDevice device;
    VKPI_TRY(VKPI_CALL(instance->vk, CreateDevice, handles->physical_device.handle,
                       &instance->device_info, instance->options->allocation_callbacks, &device));
    handles->device = device;
    handles->device_create_info = &instance->device_info;
    VKPI_TRY(vkpi_load_device_functions(&instance->vk, device, false));
    instance->vk.GetDeviceQueue(device, handles->queue_family, 0, &handles->queue);
    return VKP_OK;
}

vkp_result vkpi_instance_create(vkpi_instance *instance, const vkp_context_desc *desc,
                                const vkp_context_options *options) {
    instance->options = options;
    VKPI_TRY(create_instance(instance, desc->get_instance_proc_addr, desc->validate));
    VKPI_TRY(pick_device(instance, desc->device ? desc->device : ""));
    return create_device(instance);
}

void vkpi_instance_destroy(vkpi_instance *instance) {
    const vkpi_functions *vk = &instance->vk;
    VkInstance handle = instance->handles.physical_device.instance;
    if (instance->handles.device && vk->DestroyDevice)
        vk->DestroyDevice(instance->handles.device, instance->options->allocation_callbacks);
    if (instance->messenger)
        vk->DestroyDebugUtilsMessengerEXT(handle, instance->messenger,
                                          instance->options->allocation_callbacks);
    if (handle && vk->DestroyInstance)
        vk->DestroyInstance(handle, instance->options->allocation_callbacks);
    if (instance->loader)
        vkpi_close_loader(instance->loader);
}

static vkp_result list_devices(vkpi_instance *instance, PFN_vkGetInstanceProcAddr get,
                               vkp_device_info *infos, uint32_t capacity, uint32_t *count) {
    device_list devices;
    VKPI_TRY(create_instance(instance, get, false));
    VKPI_TRY(enumerate(instance, &devices));
    for (uint32_t i = 0; i < devices.count && i < capacity; i++)
        VKPI_TRY(describe(instance, devices.items[i], &infos[i]));
    *count = devices.count;
    return VKP_OK;
}

vkp_result vkp_list_devices(const vkp_context_desc *desc, vkp_device_info *devices,
                            uint32_t capacity, uint32_t *count) {
    VKPI_REQUIRE_GIVEN(count);
    VKPI_REQUIRE(devices || capacity == 0, VKP_ERROR_ARGUMENT, "devices is null");
    *count = 0;
    vkp_context_options options = {.allocation_callbacks =
                                       desc ? desc->options.allocation_callbacks : NULL};
    vkpi_instance instance = {.options = &options};
    vkp_result result = list_devices(&instance, desc ? desc->get_instance_proc_addr : NULL, devices,
                                     capacity, count);
    vkpi_instance_destroy(&instance);
    return result;
}
