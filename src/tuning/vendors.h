/* Who made a GPU, which decides its policy. */
#ifndef VKPI_TUNING_VENDORS_H
#define VKPI_TUNING_VENDORS_H

#include "tuning/quirks.h"

#include <vkprim/context.h>

typedef enum vkpi_vendor {
    VKPI_VENDOR_UNKNOWN,
    VKPI_VENDOR_NVIDIA,
    VKPI_VENDOR_AMD,
    VKPI_VENDOR_INTEL,
    VKPI_VENDOR_ADRENO,
    VKPI_VENDOR_MALI,
    VKPI_VENDOR_APPLE,
    VKPI_VENDOR_COUNT
} vkpi_vendor;

enum {
    VKPI_VENDOR_FLAGS = VKP_TUNING_AMD_POLICY | VKP_TUNING_INTEL_POLICY | VKP_TUNING_ADRENO_POLICY |
                        VKP_TUNING_MALI_POLICY | VKP_TUNING_APPLE_POLICY,
    /* With any of these, a CPU acts like a GPU. */
    VKPI_GPU_FLAGS = VKPI_VENDOR_FLAGS | VKP_TUNING_GPU_POLICY
};

vkpi_vendor vkpi_vendor_of(const vkpi_driver *driver);

/* The vendor whose policy the device takes as a GPU. tuning is vkp_tuning_flag bits. */
vkpi_vendor vkpi_vendor_to_tune_for(const vkpi_driver *driver, uint32_t tuning);

/* Refuses flags for more than one vendor. */
vkp_result vkpi_check_vendor_flags(uint32_t tuning);

#endif
