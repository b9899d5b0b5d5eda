/* Messages for the application's log callback. */
#ifndef VKPI_BASE_LOG_H
#define VKPI_BASE_LOG_H

#include "base/error.h"

#include <vkprim/context.h>

VKPI_PRINTF(2) void vkpi_log(const vkp_context_options *options, const char *format, ...);

#endif
