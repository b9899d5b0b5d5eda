/* What C compilers spell differently. Atomics are C11's everywhere. */
#ifndef VKPI_PLATFORM_LANGUAGE_H
#define VKPI_PLATFORM_LANGUAGE_H

#ifdef __GNUC__
#define VKPI_ATTRIBUTE(...) __attribute__((__VA_ARGS__))
#else
#define VKPI_ATTRIBUTE(...)
#endif

/* To gcc on Windows, "printf" means the system's old one, which mingw-w64 replaces. */
#if defined(__MINGW32__) && !defined(__clang__)
#define VKPI_PRINTF_DIALECT gnu_printf
#else
#define VKPI_PRINTF_DIALECT printf
#endif

#define VKPI_PRINTF(format_index)                                                                  \
    VKPI_ATTRIBUTE(format(VKPI_PRINTF_DIALECT, format_index, (format_index) + 1))
#define VKPI_VPRINTF(format_index) VKPI_ATTRIBUTE(format(VKPI_PRINTF_DIALECT, format_index, 0))
#define VKPI_NEVER_NULL VKPI_ATTRIBUTE(returns_nonnull)
#define VKPI_MAYBE_UNUSED VKPI_ATTRIBUTE(unused)

#ifdef _MSC_VER
#define VKPI_NO_RETURN __declspec(noreturn)
#define VKPI_THREAD_LOCAL __declspec(thread)
#define VKPI_MAX_ALIGNMENT 16 /* its C headers have no max_align_t */
#else
#define VKPI_NO_RETURN VKPI_ATTRIBUTE(noreturn)
#define VKPI_THREAD_LOCAL _Thread_local
#define VKPI_MAX_ALIGNMENT _Alignof(max_align_t)
#endif

#endif
