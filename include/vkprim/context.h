/* A context ties vkprim to one Vulkan device. Any number of threads may use it at once. */
#ifndef VKPRIM_CONTEXT_H
#define VKPRIM_CONTEXT_H

#include <vkprim/types.h>
#include <vulkan/vulkan_core.h>

VKP_BEGIN_DECLS

typedef struct vkp_context vkp_context;

typedef enum vkp_log_level {
    VKP_LOG_INFO,    /* compilations, and caches that were ignored */
    VKP_LOG_WARNING, /* from the validation layer */
    VKP_LOG_ERROR    /* from the validation layer */
} vkp_log_level;

/* Device memory for one VkBuffer, in the terms of vmaAllocateMemory. */
typedef struct vkp_memory_request {
    VkMemoryRequirements requirements;
    VkMemoryPropertyFlags required_flags;
    VkMemoryPropertyFlags preferred_flags;
} vkp_memory_request;

typedef struct vkp_allocation {
    VkDeviceMemory memory; /* allocated with VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT */
    VkDeviceSize offset;
    void *mapped; /* the bytes at offset, if the request required host-visible memory */
    void *handle; /* the application's own, such as a VmaAllocation */
} vkp_allocation;

/* Switches that make a device take the paths that other devices take. Results stay right. */
typedef enum vkp_tuning_flag {
    VKP_TUNING_GPU_POLICY = 1,         /* a GPU's workgroups and tiles, also on a CPU */
    VKP_TUNING_SHARED_MEMORY_PATH = 2, /* no subgroup operations */
    VKP_TUNING_MINIMUM_LIMITS = 4,     /* the lowest limits that Vulkan allows */
    VKP_TUNING_FORCE_FALLBACK = 8,     /* scan and select take tiles out of order and never wait */
    VKP_TUNING_SMALL_WINDOWS = 16,     /* a GPU's three-pass gather from 2^16 records on */
    VKP_TUNING_ISOLATED_WORKGROUPS = 32, /* none reads what another wrote in the same dispatch */
    VKP_TUNING_NO_INT64 = 64,            /* as without shaderInt64, so 64-bit types are refused */
    /* At most one of these: the workgroups and tiles of that vendor's GPUs. */
    VKP_TUNING_AMD_POLICY = 128,
    VKP_TUNING_INTEL_POLICY = 256,
    VKP_TUNING_ADRENO_POLICY = 512,
    VKP_TUNING_MALI_POLICY = 1024,
    VKP_TUNING_APPLE_POLICY = 2048,
    VKP_TUNING_SHORT_DISPATCHES = 4096 /* work is split as for a watchdog, from 200 kB on */
} vkp_tuning_flag;

/* Every field is optional. Callbacks may run on any thread that calls vkprim, and must not call
 * it. They and what user points to must outlive the context. */
typedef struct vkp_context_options {
    void *user; /* the first argument of each callback below */
    void (*log)(void *user, vkp_log_level level, const char *message);
    /* Both or neither: they surround every vkQueueSubmit, for a queue that others use too. */
    void (*lock_queue)(void *user);
    void (*unlock_queue)(void *user);
    /* Both or neither: they replace vkAllocateMemory and vkFreeMemory. */
    VkResult (*allocate_memory)(void *user, const vkp_memory_request *request,
                                vkp_allocation *allocation);
    void (*free_memory)(void *user, const vkp_allocation *allocation);
    /* Copied. Used for vkprim's own host memory and passed to Vulkan; shaderc does not use it. */
    const VkAllocationCallbacks *allocation_callbacks;
    /* The application's; must outlive the context and be internally synchronized. */
    VkPipelineCache pipeline_cache;
    /* How long a blocking call waits for the device; 0 for ever. After VKP_ERROR_TIMEOUT the work
     * goes on: later builds and blocking calls wait for it first, and destructors until it ends. */
    uint64_t timeout_ns;
    /* Instead of compiling GLSL, run unfused from the cache or fail with VKP_ERROR_NOT_CACHED. */
    bool never_compile;
    uint32_t tuning; /* vkp_tuning_flag bits */
} vkp_context_options;

typedef struct vkp_context_desc {
    /* An index or part of a name, in any case. Null picks the best GPU, else a CPU driver, but
     * first among those with shaderInt64. */
    const char *device;
    /* Load the Khronos validation layer, with synchronization checks, and send its messages to
     * options.log. Fails if the layer is not installed. */
    bool validate;
    /* Null opens the system's Vulkan loader. */
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    vkp_context_options options;
} vkp_context_desc;

/* Creates an instance and a device that the context owns. desc may be null.
 * To use the application's device instead, see adopt.h. */
VKP_API vkp_result vkp_context_create(const vkp_context_desc *desc, vkp_context **context);

/* A context keeps each shader that it has made until then, so pass numbers as values, not as GLSL.
 * Destroy the context's buffers and mergers first. Null is allowed. */
VKP_API void vkp_context_destroy(vkp_context *context);

typedef struct vkp_device_info {
    char name[VK_MAX_PHYSICAL_DEVICE_NAME_SIZE];
    char driver[VK_MAX_DRIVER_INFO_SIZE];
    VkPhysicalDeviceType type;
    const char *unusable; /* null, or static text naming what vkprim needs and the device lacks */
    uint32_t types;       /* bit (1 << scalar) for each scalar type that can run */
    uint32_t subgroup_size;
    uint32_t workgroup_size;   /* of members that ask for no other */
    uint64_t memory_size;      /* bytes in the largest device-local heap */
    uint64_t max_buffer_size;  /* bytes */
    uint64_t import_alignment; /* of vkp_buffer_desc.host_memory; 0 if it cannot be used */
} vkp_device_info;

/* Describes up to capacity devices, in the order of their indices, and sets count to how many
 * there are. Of desc, which may be null, only the loader and the allocation callbacks count. */
VKP_API vkp_result vkp_list_devices(const vkp_context_desc *desc, vkp_device_info *devices,
                                    uint32_t capacity, uint32_t *count);

/* Lives as long as the context, and reflects the features that are enabled. */
VKP_API const vkp_device_info *vkp_context_device(const vkp_context *context);

typedef struct vkp_context_stats {
    uint64_t shaders_compiled; /* GLSL to SPIR-V; cache hits do not count */
    uint64_t pipelines_created;
    bool compiler_started; /* whether shaderc was ever initialized */
} vkp_context_stats;

VKP_API vkp_context_stats vkp_context_get_stats(vkp_context *context);

VKP_END_DECLS

#endif
