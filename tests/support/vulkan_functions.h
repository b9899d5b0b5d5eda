/* The functions that the spy watches, as X(name, parameters, arguments). */
#ifndef SUPPORT_VULKAN_FUNCTIONS_H
#define SUPPORT_VULKAN_FUNCTIONS_H

#define FALLIBLE_FUNCTIONS(X)                                                                      \
    X(vkCreateInstance,                                                                            \
      (const VkInstanceCreateInfo *a, const VkAllocationCallbacks *b, VkInstance *c), (a, b, c))   \
    X(vkEnumerateInstanceVersion, (uint32_t * a), (a))                                             \
    X(vkEnumerateInstanceLayerProperties, (uint32_t * a, VkLayerProperties * b), (a, b))           \
    X(vkEnumerateInstanceExtensionProperties,                                                      \
      (const char *a, uint32_t *b, VkExtensionProperties *c), (a, b, c))                           \
    X(vkEnumeratePhysicalDevices, (VkInstance a, uint32_t * b, VkPhysicalDevice * c), (a, b, c))   \
    X(vkEnumerateDeviceExtensionProperties,                                                        \
      (VkPhysicalDevice a, const char *b, uint32_t *c, VkExtensionProperties *d), (a, b, c, d))    \
    X(vkCreateDevice,                                                                              \
      (VkPhysicalDevice a, const VkDeviceCreateInfo *b, const VkAllocationCallbacks *c,            \
       VkDevice *d),                                                                               \
      (a, b, c, d))                                                                                \
    X(vkDeviceWaitIdle, (VkDevice a), (a))                                                         \
    X(vkQueueSubmit, (VkQueue a, uint32_t b, const VkSubmitInfo *c, VkFence d), (a, b, c, d))      \
    X(vkQueueWaitIdle, (VkQueue a), (a))                                                           \
    X(vkAllocateMemory,                                                                            \
      (VkDevice a, const VkMemoryAllocateInfo *b, const VkAllocationCallbacks *c,                  \
       VkDeviceMemory *d),                                                                         \
      (a, b, c, d))                                                                                \
    X(vkMapMemory,                                                                                 \
      (VkDevice a, VkDeviceMemory b, VkDeviceSize c, VkDeviceSize d, VkMemoryMapFlags e,           \
       void **f),                                                                                  \
      (a, b, c, d, e, f))                                                                          \
    X(vkFlushMappedMemoryRanges, (VkDevice a, uint32_t b, const VkMappedMemoryRange *c),           \
      (a, b, c))                                                                                   \
    X(vkInvalidateMappedMemoryRanges, (VkDevice a, uint32_t b, const VkMappedMemoryRange *c),      \
      (a, b, c))                                                                                   \
    X(vkCreateBuffer,                                                                              \
      (VkDevice a, const VkBufferCreateInfo *b, const VkAllocationCallbacks *c, VkBuffer *d),      \
      (a, b, c, d))                                                                                \
    X(vkBindBufferMemory, (VkDevice a, VkBuffer b, VkDeviceMemory c, VkDeviceSize d),              \
      (a, b, c, d))                                                                                \
    X(vkCreateFence,                                                                               \
      (VkDevice a, const VkFenceCreateInfo *b, const VkAllocationCallbacks *c, VkFence *d),        \
      (a, b, c, d))                                                                                \
    X(vkResetFences, (VkDevice a, uint32_t b, const VkFence *c), (a, b, c))                        \
    X(vkGetFenceStatus, (VkDevice a, VkFence b), (a, b))                                           \
    X(vkWaitForFences, (VkDevice a, uint32_t b, const VkFence *c, VkBool32 d, uint64_t e),         \
      (a, b, c, d, e))                                                                             \
    X(vkCreateQueryPool,                                                                           \
      (VkDevice a, const VkQueryPoolCreateInfo *b, const VkAllocationCallbacks *c,                 \
       VkQueryPool *d),                                                                            \
      (a, b, c, d))                                                                                \
    X(vkGetQueryPoolResults,                                                                       \
      (VkDevice a, VkQueryPool b, uint32_t c, uint32_t d, size_t e, void *f, VkDeviceSize g,       \
       VkQueryResultFlags h),                                                                      \
      (a, b, c, d, e, f, g, h))                                                                    \
    X(vkCreateShaderModule,                                                                        \
      (VkDevice a, const VkShaderModuleCreateInfo *b, const VkAllocationCallbacks *c,              \
       VkShaderModule *d),                                                                         \
      (a, b, c, d))                                                                                \
    X(vkCreatePipelineLayout,                                                                      \
      (VkDevice a, const VkPipelineLayoutCreateInfo *b, const VkAllocationCallbacks *c,            \
       VkPipelineLayout *d),                                                                       \
      (a, b, c, d))                                                                                \
    X(vkCreateComputePipelines,                                                                    \
      (VkDevice a, VkPipelineCache b, uint32_t c, const VkComputePipelineCreateInfo *d,            \
       const VkAllocationCallbacks *e, VkPipeline *f),                                             \
      (a, b, c, d, e, f))                                                                          \
    X(vkCreateCommandPool,                                                                         \
      (VkDevice a, const VkCommandPoolCreateInfo *b, const VkAllocationCallbacks *c,               \
       VkCommandPool *d),                                                                          \
      (a, b, c, d))                                                                                \
    X(vkResetCommandPool, (VkDevice a, VkCommandPool b, VkCommandPoolResetFlags c), (a, b, c))     \
    X(vkAllocateCommandBuffers,                                                                    \
      (VkDevice a, const VkCommandBufferAllocateInfo *b, VkCommandBuffer *c), (a, b, c))           \
    X(vkBeginCommandBuffer, (VkCommandBuffer a, const VkCommandBufferBeginInfo *b), (a, b))        \
    X(vkEndCommandBuffer, (VkCommandBuffer a), (a))                                                \
    X(vkResetCommandBuffer, (VkCommandBuffer a, VkCommandBufferResetFlags b), (a, b))              \
    X(vkSetDebugUtilsObjectNameEXT, (VkDevice a, const VkDebugUtilsObjectNameInfoEXT *b), (a, b))  \
    X(vkCreateDebugUtilsMessengerEXT,                                                              \
      (VkInstance a, const VkDebugUtilsMessengerCreateInfoEXT *b, const VkAllocationCallbacks *c,  \
       VkDebugUtilsMessengerEXT *d),                                                               \
      (a, b, c, d))                                                                                \
    X(vkGetMemoryHostPointerPropertiesEXT,                                                         \
      (VkDevice a, VkExternalMemoryHandleTypeFlagBits b, const void *c,                            \
       VkMemoryHostPointerPropertiesEXT *d),                                                       \
      (a, b, c, d))

#define VOID_FUNCTIONS(X)                                                                          \
    X(vkDestroyInstance, (VkInstance a, const VkAllocationCallbacks *b), (a, b))                   \
    X(vkDestroyDevice, (VkDevice a, const VkAllocationCallbacks *b), (a, b))                       \
    X(vkFreeMemory, (VkDevice a, VkDeviceMemory b, const VkAllocationCallbacks *c), (a, b, c))     \
    X(vkDestroyBuffer, (VkDevice a, VkBuffer b, const VkAllocationCallbacks *c), (a, b, c))        \
    X(vkDestroyFence, (VkDevice a, VkFence b, const VkAllocationCallbacks *c), (a, b, c))          \
    X(vkDestroyQueryPool, (VkDevice a, VkQueryPool b, const VkAllocationCallbacks *c), (a, b, c))  \
    X(vkDestroyShaderModule, (VkDevice a, VkShaderModule b, const VkAllocationCallbacks *c),       \
      (a, b, c))                                                                                   \
    X(vkDestroyPipelineLayout, (VkDevice a, VkPipelineLayout b, const VkAllocationCallbacks *c),   \
      (a, b, c))                                                                                   \
    X(vkDestroyPipeline, (VkDevice a, VkPipeline b, const VkAllocationCallbacks *c), (a, b, c))    \
    X(vkDestroyCommandPool, (VkDevice a, VkCommandPool b, const VkAllocationCallbacks *c),         \
      (a, b, c))                                                                                   \
    X(vkCmdBindPipeline, (VkCommandBuffer a, VkPipelineBindPoint b, VkPipeline c), (a, b, c))      \
    X(vkCmdPushConstants,                                                                          \
      (VkCommandBuffer a, VkPipelineLayout b, VkShaderStageFlags c, uint32_t d, uint32_t e,        \
       const void *f),                                                                             \
      (a, b, c, d, e, f))                                                                          \
    X(vkCmdDispatch, (VkCommandBuffer a, uint32_t b, uint32_t c, uint32_t d), (a, b, c, d))        \
    X(vkCmdPipelineBarrier,                                                                        \
      (VkCommandBuffer a, VkPipelineStageFlags b, VkPipelineStageFlags c, VkDependencyFlags d,     \
       uint32_t e, const VkMemoryBarrier *f, uint32_t g, const VkBufferMemoryBarrier *h,           \
       uint32_t i, const VkImageMemoryBarrier *j),                                                 \
      (a, b, c, d, e, f, g, h, i, j))                                                              \
    X(vkCmdCopyBuffer,                                                                             \
      (VkCommandBuffer a, VkBuffer b, VkBuffer c, uint32_t d, const VkBufferCopy *e),              \
      (a, b, c, d, e))                                                                             \
    X(vkCmdFillBuffer,                                                                             \
      (VkCommandBuffer a, VkBuffer b, VkDeviceSize c, VkDeviceSize d, uint32_t e),                 \
      (a, b, c, d, e))                                                                             \
    X(vkCmdUpdateBuffer,                                                                           \
      (VkCommandBuffer a, VkBuffer b, VkDeviceSize c, VkDeviceSize d, const void *e),              \
      (a, b, c, d, e))                                                                             \
    X(vkCmdBeginDebugUtilsLabelEXT, (VkCommandBuffer a, const VkDebugUtilsLabelEXT *b), (a, b))    \
    X(vkCmdEndDebugUtilsLabelEXT, (VkCommandBuffer a), (a))                                        \
    X(vkDestroyDebugUtilsMessengerEXT,                                                             \
      (VkInstance a, VkDebugUtilsMessengerEXT b, const VkAllocationCallbacks *c), (a, b, c))       \
    X(vkCmdResetQueryPool, (VkCommandBuffer a, VkQueryPool b, uint32_t c, uint32_t d),             \
      (a, b, c, d))                                                                                \
    X(vkCmdWriteTimestamp,                                                                         \
      (VkCommandBuffer a, VkPipelineStageFlagBits b, VkQueryPool c, uint32_t d), (a, b, c, d))

#endif
