#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

void vkpi_log(const vkp_context_options *options, const char *format, ...) {
    if (!options->log)
        return;
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    options->log(options->user, VKP_LOG_INFO, message);
}
