#include "base/threads.h"

#include <stdbool.h>

void vkpi_mutex_init(vkpi_mutex *mutex) {
    *mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
}

void vkpi_mutex_destroy(vkpi_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void vkpi_lock(vkpi_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void vkpi_unlock(vkpi_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

static void *run(void *argument) {
    vkpi_thread *thread = argument;
    thread->work(thread->argument);
    return NULL;
}

vkp_result vkpi_thread_start(vkpi_thread *thread, size_t stack_size) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return VKPI_OUT_OF_MEMORY;
    bool started = pthread_attr_setstacksize(&attributes, stack_size) == 0 &&
                   pthread_create(&thread->handle, &attributes, run, thread) == 0;
    pthread_attr_destroy(&attributes);
    VKPI_REQUIRE(started, VKP_ERROR_HOST_MEMORY, "a thread for compiling could not be started");
    return VKP_OK;
}

void vkpi_thread_join(vkpi_thread *thread) {
    pthread_join(thread->handle, NULL);
}
