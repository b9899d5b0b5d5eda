#include "platform/platform.h"

#include <limits.h>
#include <process.h>
#include <windows.h>

_Static_assert(sizeof(vkpi_mutex) == sizeof(SRWLOCK), "a vkpi_mutex holds an SRWLOCK");

void vkpi_mutex_destroy(vkpi_mutex *mutex) {
    (void)mutex;
}

void vkpi_lock(vkpi_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void vkpi_unlock(vkpi_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

static unsigned __stdcall run(void *argument) {
    vkpi_thread *thread = argument;
    thread->work(thread->argument);
    return 0;
}

bool vkpi_start_thread(vkpi_thread *thread, size_t stack_size) {
    if (stack_size >= UINT_MAX)
        return false;
    thread->handle = (HANDLE)_beginthreadex(NULL, (unsigned)stack_size, run, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

void vkpi_join_thread(vkpi_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void vkpi_yield(void) {
    SwitchToThread();
}

vkpi_loader *vkpi_open_loader(void) {
    /* The flag leaves out the working directory, where anyone may have put such a file. */
    return (vkpi_loader *)LoadLibraryExA(VKPI_LOADER_NAME, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

vkpi_any_function *vkpi_loader_function(vkpi_loader *loader, const char *name) {
    return (vkpi_any_function *)GetProcAddress((HMODULE)loader, name);
}

void vkpi_close_loader(vkpi_loader *loader) {
    FreeLibrary((HMODULE)loader);
}

void vkpi_advise_large_pages(void *bytes, size_t size) {
    (void)bytes, (void)size;
}
