#define _POSIX_C_SOURCE 200809L

#include "watched_device.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_STATISTICS = 64,
    PATIENCE_SECONDS = 30 /* for one pipeline */
};

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define VULKAN(name) ((PFN_vk##name)get_instance_function(instance, "vk" #name))

/* As RADV, Turnip, and Mesa's drivers for Intel and Apple name them. */
static const char *const REGISTERS[] = {"VGPRs", "Max live registers", "Registers used", "GPRs"};
static const char *const INSTRUCTIONS[] = {"Instructions", "Instruction Count"};
static const char *const SPILLS[] = {"Spilled VGPRs", "STP Count", "Spills"};

static PFN_vkGetInstanceProcAddr get_instance_function;
static VkInstance instance;
static vkp_adopt_desc desc;
static pthread_mutex_t report_mutex = PTHREAD_MUTEX_INITIALIZER;
static compiler_report report;

static void require(bool holds, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "%s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

void require_ok(vkp_result result) {
    require(result == VKP_OK, vkp_last_error());
}

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool is_among(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, names[i]) == 0)
            return true;
    }
    return false;
}

/* A compute pipeline's first executable is its shader. */
static void note_statistics(VkDevice device, VkPipeline pipeline) {
    VkPipelineExecutableInfoKHR executable = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, .pipeline = pipeline};
    VkPipelineExecutableStatisticKHR statistics[MAX_STATISTICS];
    uint32_t count = MAX_STATISTICS;
    for (uint32_t i = 0; i < count; i++)
        statistics[i] = (VkPipelineExecutableStatisticKHR){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
    require(VULKAN(GetPipelineExecutableStatisticsKHR)(device, &executable, &count, statistics) ==
                VK_SUCCESS,
            "the driver gives no statistics");
    bool tells_spills = false;
    for (uint32_t i = 0; i < count; i++) {
        const char *name = statistics[i].name;
        uint64_t value = statistics[i].value.u64;
        if (is_among(name, REGISTERS, LENGTH(REGISTERS)) && value > report.registers)
            report.registers = value;
        if (is_among(name, INSTRUCTIONS, LENGTH(INSTRUCTIONS)))
            report.instructions += value;
        if (is_among(name, SPILLS, LENGTH(SPILLS))) {
            report.spills += value;
            tells_spills = true;
        }
    }
    require(tells_spills, "none of the driver's statistics is known to count spills");
}

/* One at a time, so that the alarm is for this pipeline alone. */
static VkResult VKAPI_CALL create_watched_pipeline(VkDevice device, VkPipelineCache cache,
                                                   uint32_t count,
                                                   const VkComputePipelineCreateInfo *info,
                                                   const VkAllocationCallbacks *host,
                                                   VkPipeline *pipeline) {
    require(count == 1, "vkprim made several pipelines in one call");
    VkComputePipelineCreateInfo watched = *info;
    watched.flags |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    pthread_mutex_lock(&report_mutex);
    alarm(PATIENCE_SECONDS);
    double start = thread_seconds();
    VkResult result = VULKAN(CreateComputePipelines)(device, cache, 1, &watched, host, pipeline);
    report.cpu_seconds += thread_seconds() - start;
    alarm(0);
    report.pipelines++;
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo *pinned = info->stage.pNext;
    if (pinned)
        report.pinned_subgroup_size = pinned->requiredSubgroupSize;
    if (result == VK_SUCCESS)
        note_statistics(device, *pipeline);
    pthread_mutex_unlock(&report_mutex);
    return result;
}

static PFN_vkVoidFunction VKAPI_CALL get_watched_device_function(VkDevice device,
                                                                 const char *name) {
    return strcmp(name, "vkCreateComputePipelines") == 0
               ? (PFN_vkVoidFunction)create_watched_pipeline
               : VULKAN(GetDeviceProcAddr)(device, name);
}

static PFN_vkVoidFunction VKAPI_CALL get_watched_instance_function(VkInstance asked,
                                                                   const char *name) {
    return strcmp(name, "vkGetDeviceProcAddr") == 0
               ? (PFN_vkVoidFunction)get_watched_device_function
               : get_instance_function(asked, name);
}

static vkp_physical_device find_device(void) {
    void *loader = dlopen("libvulkan.so.1", RTLD_NOW);
    require(loader, "there is no Vulkan loader");
    *(void **)&get_instance_function = dlsym(loader, "vkGetInstanceProcAddr");
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    require(VULKAN(CreateInstance)(&info, NULL, &instance) == VK_SUCCESS, "no driver loads");
    vkp_physical_device found = {get_watched_instance_function, instance, application.apiVersion,
                                 VK_NULL_HANDLE};
    uint32_t count = 1;
    require(VULKAN(EnumeratePhysicalDevices)(instance, &count, &found.handle) >= 0 && count == 1,
            "the driver finds no device");
    return found;
}

/* Each context reads what the device was created with, so all of that is static. */
void open_watched_device(void) {
    static vkp_requirements needed;
    desc.physical_device = find_device();
    require_ok(vkp_query_requirements(&desc.physical_device, &needed));
    static const char *extensions[1 + LENGTH(needed.extensions)] = {
        VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME};
    memcpy(extensions + 1, needed.extensions, sizeof needed.extensions);
    static VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .pNext = &needed.features,
        .pipelineExecutableInfo = VK_TRUE};
    static const float priority = 1;
    static VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueCount = 1,
                                            .pQueuePriorities = &priority};
    static VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .pNext = &statistics,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue,
                                      .ppEnabledExtensionNames = extensions};
    info.enabledExtensionCount = 1 + needed.extension_count;
    require(VULKAN(CreateDevice)(desc.physical_device.handle, &info, NULL, &desc.device) ==
                VK_SUCCESS,
            "the device cannot be created");
    desc.device_create_info = &info;
}

vkp_context *open_watched_context(void) {
    vkp_context *context;
    require_ok(vkp_context_adopt(&desc, &context));
    return context;
}

compiler_report take_report(void) {
    compiler_report taken = report;
    report = (compiler_report){0};
    return taken;
}
