#include "tuning/quirks.h"

#include "base/numbers.h"

#define NEVER_FIXED UINT32_MAX

/* A version counts as faulty until one is known not to be. */
static const struct {
    VkDriverId driver;
    uint32_t fixed_in;
    vkpi_quirks quirks;
} QUIRKS[] = {
    {VK_DRIVER_ID_MESA_LLVMPIPE, VKPI_VERSION(26, 2), VKPI_CAPS_LOOPS | VKPI_LOSES_LOOP_RESULTS},
    {VK_DRIVER_ID_MESA_LLVMPIPE, NEVER_FIXED, VKPI_COMPILES_WHEN_DISPATCHED},
    {VK_DRIVER_ID_GOOGLE_SWIFTSHADER, NEVER_FIXED,
     VKPI_LOSES_LOOP_RESULTS | VKPI_ROUNDS_UNSIGNED_TWICE | VKPI_CHOKES_ON_FORKS},
    {VK_DRIVER_ID_NVIDIA_PROPRIETARY, NEVER_FIXED,
     VKPI_CONFUSES_DIVISIONS | VKPI_MISCOUNTS_BITS | VKPI_CHOKES_ON_SHUFFLES},
};

/* Drivers that are tested, or whose compilers and caches are documented to honour fences between
 * workgroups. One that passes work on to another driver, as Venus does, is never among them. */
static const VkDriverId ORDERING_DRIVERS[] = {
    VK_DRIVER_ID_MESA_LLVMPIPE,          VK_DRIVER_ID_GOOGLE_SWIFTSHADER,
    VK_DRIVER_ID_NVIDIA_PROPRIETARY,     VK_DRIVER_ID_MESA_RADV,
    VK_DRIVER_ID_AMD_OPEN_SOURCE,        VK_DRIVER_ID_AMD_PROPRIETARY,
    VK_DRIVER_ID_INTEL_OPEN_SOURCE_MESA, VK_DRIVER_ID_INTEL_PROPRIETARY_WINDOWS};

vkpi_quirks vkpi_quirks_of(const vkpi_driver *driver) {
    vkpi_quirks quirks = VKPI_MAY_REORDER_WORKGROUPS;
    for (size_t i = 0; i < VKPI_LENGTH(ORDERING_DRIVERS); i++)
        quirks = ORDERING_DRIVERS[i] == driver->id ? 0 : quirks;
    for (size_t i = 0; i < VKPI_LENGTH(QUIRKS); i++) {
        if (QUIRKS[i].driver == driver->id && driver->version < QUIRKS[i].fixed_in)
            quirks |= QUIRKS[i].quirks;
    }
    return quirks;
}
