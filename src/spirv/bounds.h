/* Checks the indices of arrays, vectors and matrices. Vulkan does not, and on a CPU a wild one
 * overwrites the application's memory. */
#ifndef VKPI_SPIRV_BOUNDS_H
#define VKPI_SPIRV_BOUNDS_H

#include "spirv/module.h"

/* Passes each index that is no constant through the function vkp_checked_index(index, length).
 * vkprim's own functions are left alone: those whose name starts with vkp_, but not with prefix. */
void vkpi_check_indices(vkpi_module *module, vkp_type index_type, const char *prefix);

#endif
