#include "base/shrinkage.h"

#include "base/path.h"
#include "base/pool.h"
#include "base/utf8.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#define SHRANK "%s: the file shrank during the run"

struct watched {
    const char *path;
    struct stat status;
    _Atomic uintptr_t start; /* 0 once the file is unmapped */
    const char *message;     /* made in advance, since a signal handler cannot format one */
    struct watched *next;
};

static struct watched *_Atomic watched_files;

/* A CPU driver reads mapped inputs on its own threads, and Mesa starts those with nearly all
 * signals blocked. A fault on a thread that blocks SIGBUS kills the process without calling any
 * handler, and no thread can change another's mask. So the tool replaces this function of the C
 * library, for the driver too, with one that never blocks SIGBUS. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved. */
__attribute__((visibility("default"))) int pthread_sigmask(int how, const sigset_t *restrict set,
                                                           sigset_t *restrict old) {
    int (*original)(int, const sigset_t *, sigset_t *) = NULL;
    void *symbol = dlsym(RTLD_NEXT, "pthread_sigmask");
    memcpy(&original, &symbol, sizeof original);
    if (!set || how == SIG_UNBLOCK)
        return original(how, set, old);
    sigset_t blocked = *set;
    sigdelset(&blocked, SIGBUS);
    return original(how, &blocked, old);
}

/* Inputs are read before any output is created, so there are no temporary files to remove. */
static void report_and_exit(const struct watched *file) {
    /* Several threads may fault at once, and only the first should print. */
    static atomic_flag reporting = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&reporting))
        pause();
    ssize_t ignored = write(STDERR_FILENO, file->message, strlen(file->message));
    (void)ignored;
    _exit(FAILURE_DATA);
}

static void on_bus_error(int number, siginfo_t *info, void *context) {
    (void)context;
    for (const struct watched *file = watched_files; file; file = file->next) {
        uintptr_t start = file->start;
        if (start && (uintptr_t)info->si_addr - start < (uintptr_t)file->status.st_size)
            report_and_exit(file);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void shrinkage_watch(const char *path, const struct stat *status, const void *bytes) {
    struct watched *file = pool_allocate(sizeof *file);
    const char *wipe_progress = isatty(STDERR_FILENO) ? "\r\033[K" : "";
    file->path = path;
    file->status = *status;
    file->start = (uintptr_t)bytes;
    file->message = utf8_escape(
        pool_format("%svkprim: " SHRANK ", or its disk failed\n", wipe_progress, path_name(path)));
    file->next = watched_files;
    watched_files = file;

    struct sigaction action = {.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO};
    sigemptyset(&action.sa_mask);
    sigaction(SIGBUS, &action, NULL);
}

void shrinkage_forget_addresses(const void *bytes) {
    for (struct watched *file = watched_files; file; file = file->next)
        if (file->start == (uintptr_t)bytes)
            file->start = 0;
}

bool shrinkage_check(void) {
    for (const struct watched *file = watched_files; file; file = file->next) {
        struct stat now;
        int error =
            path_is_standard(file->path) ? fstat(STDIN_FILENO, &now) : stat(file->path, &now);
        /* A mapping keeps its bytes when the file is removed or another is renamed over it. */
        if (!error && now.st_dev == file->status.st_dev && now.st_ino == file->status.st_ino &&
            now.st_size < file->status.st_size)
            return FAIL(SHRANK, path_name(file->path));
    }
    return true;
}
