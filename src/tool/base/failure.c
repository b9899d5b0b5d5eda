#include "base/failure.h"

#include "base/pool.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

static enum failure_status pending_status = FAILURE_DATA;
static const char *pending_message = "";
static bool lacks_feature;

void failure_set(enum failure_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pending_message = pool_vformat(format, arguments);
    va_end(arguments);
    pending_status = status;
    lacks_feature = false;
}

void failure_locate(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pending_message = pool_format("%s: %s", pool_vformat(format, arguments), pending_message);
    va_end(arguments);
}

void failure_advise(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pending_message = pool_format("%s; %s", pending_message, pool_vformat(format, arguments));
    va_end(arguments);
}

void failure_blame_usage(void) {
    pending_status = FAILURE_USAGE;
}

const char *failure_message(void) {
    return pending_message;
}

bool failure_is_missing_feature(void) {
    return lacks_feature;
}

int failure_report(void) {
    fprintf(stderr, "vkprim: %s\n", utf8_escape(pending_message));
    return (int)pending_status;
}

bool succeeded(vkp_result result) {
    if (result == VKP_OK)
        return true;
    bool typed_by_user = result == VKP_ERROR_ARGUMENT || result == VKP_ERROR_COMPILE;
    failure_set(typed_by_user ? FAILURE_USAGE : FAILURE_DATA, "%s", vkp_last_error());
    lacks_feature = result == VKP_ERROR_FEATURE;
    return false;
}
