/* The Vulkan functions in use. Each context has its own table, and there are no global ones. */
#ifndef VKPI_VULKAN_FUNCTIONS_H
#define VKPI_VULKAN_FUNCTIONS_H

#include <vkprim/adopt.h>

/* clang-format off */
#define VKPI_INSTANCE_FUNCTIONS(X) \
    X(CreateDevice) X(DestroyInstance) X(EnumerateDeviceExtensionProperties) \
    X(EnumeratePhysicalDevices) X(GetDeviceProcAddr) X(GetPhysicalDeviceFeatures2) \
    X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceProperties) \
    X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceQueueFamilyProperties)

#define VKPI_DEBUG_FUNCTIONS(X) \
    X(CmdBeginDebugUtilsLabelEXT) X(CmdEndDebugUtilsLabelEXT) X(CreateDebugUtilsMessengerEXT) \
    X(DestroyDebugUtilsMessengerEXT) X(SetDebugUtilsObjectNameEXT)

#define VKPI_DEVICE_FUNCTIONS(X) \
    X(AllocateCommandBuffers) X(AllocateMemory) X(BeginCommandBuffer) X(BindBufferMemory) \
    X(CmdBindPipeline) X(CmdCopyBuffer) X(CmdDispatch) X(CmdPipelineBarrier) X(CmdPushConstants) \
    X(CmdResetQueryPool) X(CmdWriteTimestamp) X(CreateBuffer) X(CreateCommandPool) \
    X(CreateComputePipelines) X(CreateFence) X(CreatePipelineLayout) X(CreateQueryPool) \
    X(CreateShaderModule) X(DestroyBuffer) X(DestroyCommandPool) X(DestroyDevice) \
    X(DestroyFence) X(DestroyPipeline) X(DestroyPipelineLayout) X(DestroyQueryPool) \
    X(DestroyShaderModule) X(EndCommandBuffer) X(FreeMemory) X(GetBufferDeviceAddress) \
    X(GetBufferMemoryRequirements) X(GetDeviceQueue) X(GetQueryPoolResults) X(MapMemory) \
    X(QueueSubmit) X(ResetCommandPool) X(ResetFences) X(WaitForFences)
/* clang-format on */

#define VKPI_FUNCTION_FIELD(name) PFN_vk##name name;

typedef struct vkpi_functions {
    VKPI_INSTANCE_FUNCTIONS(VKPI_FUNCTION_FIELD)
    VKPI_DEBUG_FUNCTIONS(VKPI_FUNCTION_FIELD) /* null without debug utils */
    VKPI_DEVICE_FUNCTIONS(VKPI_FUNCTION_FIELD)
    VKPI_FUNCTION_FIELD(GetMemoryHostPointerPropertiesEXT) /* null without its extension */
} vkpi_functions;

vkp_result vkpi_load_instance_functions(vkpi_functions *vk, PFN_vkGetInstanceProcAddr get,
                                        VkInstance instance, bool debug_utils);
vkp_result vkpi_load_device_functions(vkpi_functions *vk, VkDevice device, bool host_import);

/* Turns the result of the named Vulkan function into ours, with a message. */
vkp_result vkpi_check(VkResult result, const char *function);

#define VKPI_CALL(vk, name, ...) vkpi_check((vk).name(__VA_ARGS__), "vk" #name)

#endif
