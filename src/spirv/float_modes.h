/* Makes a module's float arithmetic mean what it says. */
#ifndef VKPI_SPIRV_FLOAT_MODES_H
#define VKPI_SPIRV_FLOAT_MODES_H

#include "spirv/module.h"
#include "tuning/profile.h"

/* Marks all float arithmetic NoContraction, so that it is neither fused nor reordered, and has the
 * same bits wherever it is inlined. GLSL's `precise` would miss conditions. */
void vkpi_forbid_contractions(vkpi_module *module);

/* Asks for each float mode that the device has, at each width. Without them Vulkan may assume that
 * no float is NaN or infinite, may round towards zero, and may flush subnormals. This cannot be
 * said in GLSL, because glslang keeps only one width of each mode. */
void vkpi_set_float_modes(vkpi_module *module, const vkpi_float_modes *modes);

#endif
