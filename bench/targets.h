/* The ratios and memory limits that vkprim aims for. */
#ifndef BENCH_TARGETS_H
#define BENCH_TARGETS_H

#include "cases.h"

#include <vkprim/context.h>

/* The GPU targets were set for an H100. */
typedef enum platform {
    PLATFORM_GPU,
    PLATFORM_LAVAPIPE,
    PLATFORM_LAVAPIPE_22
} platform;

platform platform_of(const vkp_device_info *info);

/* The least that the rival's time over ours should be; 0 for no target. */
double speed_target(platform where, const char *case_name, uint32_t log2, rival against);

/* The most scratch for each byte of input; 0 for no limit. */
double scratch_limit(const workload *work);

#endif
