/* Host memory. Running out of it ends the process, so nothing here returns null.
 * The pool holds small things that live as long as the run; only the main thread may use it. */
#ifndef TOOL_POOL_H
#define TOOL_POOL_H

#include "base/failure.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

static inline size_t size_at_most(uint64_t size, size_t limit) {
    return size < limit ? (size_t)size : limit;
}

_Noreturn void out_of_memory(void);

/* realloc, for large things that their owner frees. */
VKPI_NEVER_NULL void *resize(void *memory, size_t size);

/* The memory is zeroed. */
VKPI_NEVER_NULL void *pool_allocate(size_t size);
VKPI_NEVER_NULL VKPI_PRINTF(1) char *pool_format(const char *format, ...);
VKPI_VPRINTF(1) char *pool_vformat(const char *format, va_list arguments);
void pool_release(void);

#endif
