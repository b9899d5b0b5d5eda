/* Locks, and running work on threads of vkprim's own. */
#ifndef VKPI_BASE_THREADS_H
#define VKPI_BASE_THREADS_H

#include "base/error.h"

#include <pthread.h>
#include <stddef.h>

typedef pthread_mutex_t vkpi_mutex;

void vkpi_mutex_init(vkpi_mutex *mutex);
void vkpi_mutex_destroy(vkpi_mutex *mutex);
void vkpi_lock(vkpi_mutex *mutex);
void vkpi_unlock(vkpi_mutex *mutex);

typedef struct vkpi_thread {
    void (*work)(void *argument);
    void *argument;
    pthread_t handle;
} vkpi_thread;

/* Starts the thread's work. Compilers recurse as deeply as their input nests, so they run on such
 * a thread, whatever stack the application's has. */
vkp_result vkpi_thread_start(vkpi_thread *thread, size_t stack_size);
void vkpi_thread_join(vkpi_thread *thread);

#endif
