#define _GNU_SOURCE /* for RTLD_NEXT */

#include "system/system.h"

#include "base/path.h"
#include "base/pool.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

static mode_t new_file_mode;

void system_start(void) {
    mode_t mask = umask(0);
    umask(mask);
    new_file_mode = DEFFILEMODE & ~mask;
    signal(SIGXFSZ, SIG_IGN); /* a file size limit then fails the write, like a full disk */
}

bool system_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

struct task {
    void (*work)(void);
};

static void *run_task(void *argument) {
    struct task task = *(struct task *)argument;
    free(argument);
    task.work();
    return NULL;
}

bool system_run_in_background(void (*work)(void)) {
    struct task *task = resize(NULL, sizeof *task);
    task->work = work;
    pthread_t thread;
    int error = pthread_create(&thread, NULL, run_task, task);
    if (error)
        free(task);
    else
        pthread_detach(thread);
    errno = error;
    return !error;
}

void system_sleep(unsigned milliseconds) {
    nanosleep(&(struct timespec){.tv_sec = (time_t)(milliseconds / 1000),
                                 .tv_nsec = (long)(milliseconds % 1000) * 1000000},
              NULL);
}

static sigset_t interrupts;
static void (*clean_up_after_interrupt)(void);

/* A thread waits for the signals, since a handler could run while a lock is held, or on one of the
 * driver's threads. */
static void await_interrupt(void) {
    int number = 0;
    if (sigwait(&interrupts, &number) != 0)
        return;
    clean_up_after_interrupt();
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &interrupts, NULL);
    raise(number);
}

bool system_on_interrupt(void (*clean_up)(void)) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigemptyset(&interrupts);
    for (size_t i = 0; i < LENGTH(numbers); i++) {
        struct sigaction action;
        /* A signal that the parent ignores, as nohup does, stays ignored. */
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&interrupts, numbers[i]);
    }
    pthread_sigmask(SIG_BLOCK, &interrupts, NULL);
    clean_up_after_interrupt = clean_up;
    return system_run_in_background(await_interrupt);
}

static struct file_status status_from(const struct stat *found) {
    enum file_kind other = S_ISDIR(found->st_mode) ? FILE_IS_DIRECTORY : FILE_IS_STREAM;
    return (struct file_status){S_ISREG(found->st_mode) ? FILE_IS_REGULAR : other,
                                (uint64_t)found->st_size, (uint64_t)found->st_dev, found->st_ino};
}

bool system_status_at(const char *path, struct file_status *status) {
    struct stat found;
    if (stat(path, &found) != 0)
        return false;
    *status = status_from(&found);
    return true;
}

bool system_status_of(FILE *stream, struct file_status *status) {
    struct stat found;
    if (fstat(fileno(stream), &found) != 0)
        return false;
    *status = status_from(&found);
    return true;
}

bool system_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

bool system_is_absolute(const char *path) {
    return *path == '/';
}

const char *system_canonical_path(const char *path) {
    char resolved[PATH_MAX];
    /* realpath alone would fail on a link to a file that is yet to be written. */
    for (int links = 0; links < MAX_LINKS; links++) {
        ssize_t length = readlink(path, resolved, sizeof resolved);
        if (length < 0)
            break;
        path = path_from(path_directory(path), pool_format("%.*s", (int)length, resolved));
    }
    const char *directory = path_directory(path);
    if (!realpath(*directory ? directory : ".", resolved))
        return path;
    return pool_format("%s/%s", resolved[1] ? resolved : "", path + strlen(directory));
}

FILE *system_create_temporary(char *name, const char *target) {
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        return NULL;
    struct stat old;
    fchmod(descriptor, stat(target, &old) == 0 ? old.st_mode & ACCESSPERMS : new_file_mode);
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) {
        int error = errno;
        close(descriptor);
        unlink(name);
        errno = error;
    }
    return stream;
}

bool system_replace(const char *temporary, const char *target) {
    return rename(temporary, target) == 0;
}

/* The XDG specification has relative paths ignored. */
const char *system_cache_home(void) {
    const char *cache_home = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache_home && system_is_absolute(cache_home))
        return pool_format("%s", cache_home);
    return home && *home ? pool_format("%s/.cache", home) : NULL;
}

void system_make_private_directory(const char *path) {
    mkdir(path, S_IRWXU);
}

void system_take_turn_in(const char *directory, void (*work)(void *user), void *user) {
    int descriptor = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    flock(descriptor, LOCK_EX);
    work(user);
    close(descriptor);
}

size_t system_page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

void *system_map_file(FILE *stream, size_t size) {
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(stream), 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void *system_map_memory(size_t size) {
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void system_drop_pages(void *bytes, size_t size) {
    madvise(bytes, size, MADV_DONTNEED);
}

void system_unmap(void *bytes, size_t size) {
    munmap(bytes, size);
}

/* A CPU driver reads mapped inputs on its own threads, and Mesa starts those with nearly all
 * signals blocked. A fault on a thread that blocks SIGBUS kills the process without calling any
 * handler, and no thread can change another's mask. So the tool replaces this function of the C
 * library, for the driver too, with one that never blocks SIGBUS. */
VKPI_ATTRIBUTE(visibility("default"))
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved. */
int pthread_sigmask(int how, const sigset_t *restrict set, sigset_t *restrict old) {
    int (*original)(int, const sigset_t *, sigset_t *) = NULL;
    void *symbol = dlsym(RTLD_NEXT, "pthread_sigmask");
    memcpy(&original, &symbol, sizeof original);
    if (!set || how == SIG_UNBLOCK)
        return original(how, set, old);
    sigset_t blocked = *set;
    sigdelset(&blocked, SIGBUS);
    return original(how, &blocked, old);
}

static const char *(*_Atomic explain_lost_page)(uintptr_t address);

static void on_bus_error(int number, siginfo_t *info, void *context) {
    (void)context;
    const char *message = explain_lost_page((uintptr_t)info->si_addr);
    if (message) {
        /* Several threads may fault at once, and only the first should print. */
        static atomic_flag reporting = ATOMIC_FLAG_INIT;
        while (atomic_flag_test_and_set(&reporting))
            pause();
        ssize_t ignored = write(STDERR_FILENO, message, strlen(message));
        (void)ignored;
        _exit(FAILURE_DATA);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void system_on_lost_page(const char *(*explain)(uintptr_t address)) {
    explain_lost_page = explain;
    struct sigaction action = {.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO};
    sigemptyset(&action.sa_mask);
    sigaction(SIGBUS, &action, NULL);
}
