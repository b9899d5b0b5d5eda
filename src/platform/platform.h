/* All that the library needs of the operating system. The build picks posix.c or windows.c. */
#ifndef VKPI_PLATFORM_PLATFORM_H
#define VKPI_PLATFORM_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
typedef struct vkpi_mutex {
    void *state; /* an SRWLOCK, so that windows.h stays out of other files */
} vkpi_mutex;
typedef void *vkpi_thread_handle;
/* clang-format off */
#define VKPI_UNLOCKED_MUTEX {NULL}
/* clang-format on */
#else
#include <pthread.h>
typedef pthread_mutex_t vkpi_mutex;
typedef pthread_t vkpi_thread_handle;
#define VKPI_UNLOCKED_MUTEX PTHREAD_MUTEX_INITIALIZER
#endif

static inline void vkpi_mutex_init(vkpi_mutex *mutex) {
    *mutex = (vkpi_mutex)VKPI_UNLOCKED_MUTEX;
}

void vkpi_mutex_destroy(vkpi_mutex *mutex);
void vkpi_lock(vkpi_mutex *mutex);
void vkpi_unlock(vkpi_mutex *mutex);

typedef struct vkpi_thread {
    void (*work)(void *argument);
    void *argument;
    vkpi_thread_handle handle;
} vkpi_thread;

/* Starts the thread's work. Compilers recurse as deeply as their input nests, so they run on such
 * a thread, whatever stack the application's has. */
bool vkpi_start_thread(vkpi_thread *thread, size_t stack_size);
void vkpi_join_thread(vkpi_thread *thread);
void vkpi_yield(void);

#if defined(_WIN32)
#define VKPI_LOADER_NAME "vulkan-1.dll"
#elif defined(__ANDROID__)
#define VKPI_LOADER_NAME "libvulkan.so"
#elif defined(__APPLE__)
#define VKPI_LOADER_NAME "libvulkan.1.dylib"
#else
#define VKPI_LOADER_NAME "libvulkan.so.1"
#endif

typedef struct vkpi_loader vkpi_loader;
typedef void vkpi_any_function(void);

/* Both give null for what is missing. */
vkpi_loader *vkpi_open_loader(void);
vkpi_any_function *vkpi_loader_function(vkpi_loader *loader, const char *name);
void vkpi_close_loader(vkpi_loader *loader);

/* A hint, which only Linux takes. */
void vkpi_advise_large_pages(void *bytes, size_t size);

#endif
