#include "tuning/vendors.h"

#include "base/error.h"

/* Mesa's driver for Apple's GPUs gives Mesa as the vendor. Older headers lack its name. */
#define DRIVER_ID_MESA_HONEYKRISP ((VkDriverId)26)

static const struct {
    uint32_t pci_id;
    uint32_t tuning_flag; /* or 0 */
} VENDORS[VKPI_VENDOR_COUNT] = {
    [VKPI_VENDOR_NVIDIA] = {0x10DE, 0},
    [VKPI_VENDOR_AMD] = {0x1002, VKP_TUNING_AMD_POLICY},
    [VKPI_VENDOR_INTEL] = {0x8086, VKP_TUNING_INTEL_POLICY},
    [VKPI_VENDOR_ADRENO] = {0x5143, VKP_TUNING_ADRENO_POLICY},
    [VKPI_VENDOR_MALI] = {0x13B5, VKP_TUNING_MALI_POLICY},
    [VKPI_VENDOR_APPLE] = {0x106B, VKP_TUNING_APPLE_POLICY},
};

vkpi_vendor vkpi_vendor_of(const vkpi_driver *driver) {
    for (vkpi_vendor vendor = VKPI_VENDOR_NVIDIA; vendor < VKPI_VENDOR_COUNT; vendor++) {
        if (VENDORS[vendor].pci_id == driver->vendor_id)
            return vendor;
    }
    return driver->id == DRIVER_ID_MESA_HONEYKRISP ? VKPI_VENDOR_APPLE : VKPI_VENDOR_UNKNOWN;
}

vkpi_vendor vkpi_vendor_to_tune_for(const vkpi_driver *driver, uint32_t tuning) {
    for (vkpi_vendor vendor = VKPI_VENDOR_NVIDIA; vendor < VKPI_VENDOR_COUNT; vendor++) {
        if (VENDORS[vendor].tuning_flag & tuning)
            return vendor;
    }
    /* That policy takes the most paths, so a CPU tests the most with it. */
    return driver->device_type == VK_PHYSICAL_DEVICE_TYPE_CPU ? VKPI_VENDOR_NVIDIA
                                                              : vkpi_vendor_of(driver);
}

vkp_result vkpi_check_vendor_flags(uint32_t tuning) {
    uint32_t flags = tuning & VKPI_VENDOR_FLAGS;
    VKPI_REQUIRE((flags & (flags - 1)) == 0, VKP_ERROR_ARGUMENT,
                 "tuning has the policies of several vendors; give at most one");
    return VKP_OK;
}
