#include "base/error.h"

#include "base/numbers.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static VKPI_THREAD_LOCAL char message[VKPI_MESSAGE_CAPACITY];

const char *vkp_result_text(vkp_result result) {
#define RESULT_TEXT(name, text) text,
    static const char *const texts[] = {VKP_RESULTS(RESULT_TEXT)};
    return (size_t)result < VKPI_LENGTH(texts) ? texts[result] : "unknown result";
}

const char *vkp_last_error(void) {
    return message;
}

void vkpi_set_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
}

void vkpi_prefix_error(const char *format, ...) {
    char prefix[VKPI_MESSAGE_CAPACITY / 4];
    char cause[VKPI_MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    memcpy(cause, message, sizeof cause);
    vkpi_set_error("%s%s", prefix, cause);
}
