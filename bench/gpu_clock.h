/* An NVIDIA GPU lowers its clock under light Vulkan load, and a kernel then takes up to twice as
 * long. This loads the GPU before a measurement and reads the clock. It changes no setting. */
#ifndef BENCH_GPU_CLOCK_H
#define BENCH_GPU_CLOCK_H

#include "device.h"

typedef struct gpu_clock {
    vkp_buffer *ballast;
    vkp_merger *load; /* null on a CPU */
    void *nvml_device;
    int (*read_clock)(void *nvml_device, int domain, unsigned *megahertz);
    unsigned max_megahertz;
} gpu_clock;

/* Close the clock also after a failure. */
failure gpu_clock_open(gpu_clock *self, vkp_context *context);
void gpu_clock_close(gpu_clock *self);

/* Loads the GPU until its clock is up, or until that has taken too long. */
failure gpu_clock_raise(const gpu_clock *self);

/* The SM clock; 0 without NVML. */
unsigned gpu_clock_megahertz(const gpu_clock *self);

#endif
