#include "vulkan/functions.h"

#include "base/error.h"

#define NOTE_IF_MISSING(name) missing = vk->name ? missing : "vk" #name;

vkp_result vkpi_load_instance_functions(vkpi_functions *vk, PFN_vkGetInstanceProcAddr get,
                                        VkInstance instance, bool debug_utils) {
    const char *missing = NULL;
#define LOAD_FROM_INSTANCE(name)                                                                   \
    vk->name = (PFN_vk##name)get(instance, "vk" #name);                                            \
    NOTE_IF_MISSING(name)
    VKPI_INSTANCE_FUNCTIONS(LOAD_FROM_INSTANCE)
    VKPI_REQUIRE(!missing, VKP_ERROR_FEATURE, "the instance has no %s; it needs Vulkan 1.2",
                 missing);
    if (debug_utils) {
        VKPI_DEBUG_FUNCTIONS(LOAD_FROM_INSTANCE)
    }
    VKPI_REQUIRE(!missing, VKP_ERROR_FEATURE,
                 "the instance has no %s; debug_utils needs VK_EXT_debug_utils", missing);
    return VKP_OK;
}

vkp_result vkpi_load_device_functions(vkpi_functions *vk, VkDevice device, bool host_import) {
    const char *missing = NULL;
#define LOAD_FROM_DEVICE(name)                                                                     \
    vk->name = (PFN_vk##name)vk->GetDeviceProcAddr(device, "vk" #name);                            \
    NOTE_IF_MISSING(name)
    VKPI_DEVICE_FUNCTIONS(LOAD_FROM_DEVICE)
    if (host_import) {
        LOAD_FROM_DEVICE(GetMemoryHostPointerPropertiesEXT)
    }
    VKPI_REQUIRE(
        !missing, VKP_ERROR_FEATURE,
        "the device has no %s; it needs Vulkan 1.2 and the extensions that it is said to have",
        missing);
    return VKP_OK;
}

vkp_result vkpi_check(VkResult result, const char *function) {
    switch (result) {
    case VK_SUCCESS:
    case VK_INCOMPLETE:
        return VKP_OK;
    case VK_TIMEOUT:
        return VKPI_FAIL(VKP_ERROR_TIMEOUT, "the device did not finish within timeout_ns");
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return VKPI_FAIL(VKP_ERROR_HOST_MEMORY, "%s ran out of host memory", function);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return VKPI_FAIL(VKP_ERROR_DEVICE_MEMORY, "%s ran out of device memory", function);
    case VK_ERROR_DEVICE_LOST:
        return VKPI_FAIL(VKP_ERROR_DEVICE_LOST, "%s found the device lost", function);
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return VKPI_FAIL(
            VKP_ERROR_NO_DEVICE,
            "%s found no Vulkan driver; lavapipe is in the package mesa-vulkan-drivers", function);
    case VK_ERROR_LAYER_NOT_PRESENT:
        return VKPI_FAIL(VKP_ERROR_FEATURE,
                         "the layer VK_LAYER_KHRONOS_validation is not installed");
    default:
        return VKPI_FAIL(VKP_ERROR_VULKAN, "%s failed with VkResult %d", function, (int)result);
    }
}
