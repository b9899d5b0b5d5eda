#define _DEFAULT_SOURCE /* for madvise */

#include "platform/platform.h"

#include <dlfcn.h>
#include <sched.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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

bool vkpi_start_thread(vkpi_thread *thread, size_t stack_size) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    /* macOS takes only whole pages. */
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    stack_size = (stack_size + page - 1) / page * page;
    bool started = pthread_attr_setstacksize(&attributes, stack_size) == 0 &&
                   pthread_create(&thread->handle, &attributes, run, thread) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void vkpi_join_thread(vkpi_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void vkpi_yield(void) {
    sched_yield();
}

vkpi_loader *vkpi_open_loader(void) {
    return dlopen(VKPI_LOADER_NAME, RTLD_NOW | RTLD_LOCAL);
}

vkpi_any_function *vkpi_loader_function(vkpi_loader *loader, const char *name) {
    void *symbol = dlsym(loader, name);
    vkpi_any_function *function;
    memcpy((void *)&function, (const void *)&symbol, sizeof function);
    return function;
}

void vkpi_close_loader(vkpi_loader *loader) {
    dlclose(loader);
}

void vkpi_advise_large_pages(void *bytes, size_t size) {
#ifdef MADV_HUGEPAGE
    (void)madvise(bytes, size, MADV_HUGEPAGE);
#else
    (void)bytes, (void)size;
#endif
}
