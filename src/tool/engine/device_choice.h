/* Which device the tool turns to when one lacks a type. */
#ifndef TOOL_DEVICE_CHOICE_H
#define TOOL_DEVICE_CHOICE_H

#include <vkprim/context.h>

bool devices_list(const vkp_device_info **devices, uint32_t *count);

/* The index, as text, of a device that runs all these types and more; a GPU if possible. Null if
 * there is none. */
const char *device_with_more_types(uint32_t types);

#endif
