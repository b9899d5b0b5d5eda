/* Failing with a message for vkp_last_error. */
#ifndef VKPI_BASE_ERROR_H
#define VKPI_BASE_ERROR_H

#include "platform/language.h"

#include <vkprim/result.h>

enum {
    VKPI_MESSAGE_CAPACITY = 2048
};

VKPI_PRINTF(1) void vkpi_set_error(const char *format, ...);

/* Puts text before the current message, to say where the failure happened. */
VKPI_PRINTF(1) void vkpi_prefix_error(const char *format, ...);

#define VKPI_FAIL(result, ...) (vkpi_set_error(__VA_ARGS__), (result))

#define VKPI_TRY(call)                                                                             \
    do {                                                                                           \
        vkp_result tried = (call);                                                                 \
        if (tried != VKP_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

#define VKPI_REQUIRE(condition, result, ...)                                                       \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return VKPI_FAIL(result, __VA_ARGS__);                                                 \
    } while (0)

#define VKPI_REQUIRE_GIVEN(pointer) VKPI_REQUIRE(pointer, VKP_ERROR_ARGUMENT, #pointer " is null")

#define VKPI_OUT_OF_MEMORY VKPI_FAIL(VKP_ERROR_HOST_MEMORY, "out of host memory")

#endif
