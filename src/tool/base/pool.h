/* Host memory. Running out of it ends the process, so nothing here returns null.
 * The pool holds small things that live as long as the run; only the main thread may use it. */
#ifndef TOOL_POOL_H
#define TOOL_POOL_H

#include "base/failure.h"

#include <stdarg.h>
#include <stddef.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

_Noreturn void out_of_memory(void);

/* realloc, for large things that their owner frees. */
void *resize(void *memory, size_t size) __attribute__((returns_nonnull));

/* The memory is zeroed. */
void *pool_allocate(size_t size) __attribute__((returns_nonnull));
char *pool_format(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
char *pool_vformat(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));
void pool_release(void);

#endif
