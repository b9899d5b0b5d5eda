/* The tool's one pending error. Functions that can fail record the cause here and return false;
 * their callers add where it happened, and main prints it. */
#ifndef TOOL_FAILURE_H
#define TOOL_FAILURE_H

#include "platform/language.h"

#include <vkprim/result.h>

#include <stdbool.h>

enum failure_status {
    FAILURE_DATA = 1, /* also the device's failures */
    FAILURE_USAGE = 2
};

VKPI_PRINTF(2) void failure_set(enum failure_status status, const char *format, ...);
/* Puts "place: " before the pending message. */
VKPI_PRINTF(1) void failure_locate(const char *format, ...);
/* Puts "; advice" after the pending message. */
VKPI_PRINTF(1) void failure_advise(const char *format, ...);
void failure_blame_usage(void);

const char *failure_message(void);
bool failure_is_missing_feature(void);
/* Prints the pending error and returns the exit status. */
int failure_report(void);

/* Records the library's message unless result is VKP_OK. */
bool succeeded(vkp_result result);

#define FAIL(...) (failure_set(FAILURE_DATA, __VA_ARGS__), false)
#define FAIL_USAGE(...) (failure_set(FAILURE_USAGE, __VA_ARGS__), false)
#define FAIL_AT(...) (failure_locate(__VA_ARGS__), false)

#endif
