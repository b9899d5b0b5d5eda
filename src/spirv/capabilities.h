/* Compares what a module needs with what the device has. */
#ifndef VKPI_SPIRV_CAPABILITIES_H
#define VKPI_SPIRV_CAPABILITIES_H

#include "base/error.h"
#include "tuning/profile.h"

/* Fails if the user's GLSL made the module need something that the device lacks. */
vkp_result vkpi_check_capabilities(const uint32_t *words, size_t count,
                                   const vkpi_profile *profile);

#endif
