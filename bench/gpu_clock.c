#include "gpu_clock.h"

#include "host.h"

#include <dlfcn.h>
#include <string.h>

#define NVML_SUCCESS 0
#define NVML_CLOCK_SM 1
#define BALLAST_SIZE (UINT64_C(1) << 28)
#define RUNS_IN_A_BURST 100
#define PATIENCE_MICROSECONDS 1e6 /* after a long compile the clock is slow to rise */
#define HIGH_CLOCK_SHARE 0.95

/* NVML comes with the driver and has no header in the CUDA packages. It stays loaded. */
static void open_nvml(gpu_clock *self, const char *device_name) {
    void *library = strstr(device_name, "NVIDIA") ? dlopen("libnvidia-ml.so.1", RTLD_NOW) : NULL;
    if (!library)
        return;
    int (*initialize)(void) = NULL;
    int (*count_devices)(unsigned *count) = NULL;
    int (*get_device)(unsigned index, void **nvml_device) = NULL;
    int (*read_max_clock)(void *nvml_device, int domain, unsigned *megahertz) = NULL;
    *(void **)&initialize = dlsym(library, "nvmlInit_v2");
    *(void **)&count_devices = dlsym(library, "nvmlDeviceGetCount_v2");
    *(void **)&get_device = dlsym(library, "nvmlDeviceGetHandleByIndex_v2");
    *(void **)&read_max_clock = dlsym(library, "nvmlDeviceGetMaxClockInfo");
    unsigned count = 0;
    /* Of several GPUs, another one's clock might be reported. */
    if (initialize && count_devices && get_device && read_max_clock &&
        initialize() == NVML_SUCCESS && count_devices(&count) == NVML_SUCCESS && count == 1 &&
        get_device(0, &self->nvml_device) == NVML_SUCCESS &&
        read_max_clock(self->nvml_device, NVML_CLOCK_SM, &self->max_megahertz) == NVML_SUCCESS)
        *(void **)&self->read_clock = dlsym(library, "nvmlDeviceGetClockInfo");
}

unsigned gpu_clock_megahertz(const gpu_clock *self) {
    unsigned megahertz = 0;
    if (self->read_clock)
        self->read_clock(self->nvml_device, NVML_CLOCK_SM, &megahertz);
    return megahertz;
}

failure gpu_clock_raise(const gpu_clock *self) {
    if (!self->load)
        return NULL;
    const double deadline = now_microseconds() + PATIENCE_MICROSECONDS;
    do {
        double unused = 0;
        TRY(library_failure(vkp_merger_time(self->load, 1, RUNS_IN_A_BURST, &unused)));
    } while (gpu_clock_megahertz(self) < HIGH_CLOCK_SHARE * self->max_megahertz &&
             now_microseconds() < deadline);
    return NULL;
}

failure gpu_clock_open(gpu_clock *self, vkp_context *context) {
    *self = (gpu_clock){0};
    const vkp_device_info *info = vkp_context_device(context);
    if (info->type == VK_PHYSICAL_DEVICE_TYPE_CPU)
        return NULL;
    open_nvml(self, info->name);
    TRY(library_failure(
        vkp_buffer_create(context, &(vkp_buffer_desc){.size = BALLAST_SIZE}, &self->ballast)));
    TRY(library_failure(vkp_merger_create(context, NULL, &self->load)));
    const vkp_view words = vkp_buffer_view(self->ballast, VKP_U32);
    const vkp_reduce_desc sum = {.input = vkp_view_slice(words, 0, words.count - 1),
                                 .output = vkp_view_slice(words, words.count - 1, 1)};
    TRY(library_failure(vkp_merger_add_reduce(self->load, &sum)));
    TRY(library_failure(vkp_merger_build(self->load)));
    return gpu_clock_raise(self);
}

void gpu_clock_close(gpu_clock *self) {
    vkp_merger_destroy(self->load);
    vkp_buffer_destroy(self->ballast);
}
