#include "base/staging.h"

#include "base/path.h"
#include "base/pool.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct staged {
    const char *temporary;
    const char *target;
    struct staged *next;
};

/* Held through a commit, so that an interrupt waits until every file is in place. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct staged *staged_files;
static sigset_t interrupts;
static mode_t new_file_mode;

static void remove_temporaries(void) {
    for (; staged_files; staged_files = staged_files->next)
        unlink(staged_files->temporary);
}

/* A thread waits for the signals, since a handler could run in the middle of a commit, or on one of
 * the driver's threads. */
static void *await_interrupt(void *unused) {
    int number = 0;
    if (sigwait(&interrupts, &number) != 0)
        return unused;
    /* The lock is never released, so that no file can be created after the cleanup. */
    pthread_mutex_lock(&lock);
    remove_temporaries();
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &interrupts, NULL);
    raise(number);
    return unused;
}

bool staging_watch_signals(void) {
    mode_t mask = umask(0);
    umask(mask);
    new_file_mode = DEFFILEMODE & ~mask;

    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigemptyset(&interrupts);
    for (size_t i = 0; i < LENGTH(numbers); i++) {
        struct sigaction action;
        /* A signal that the parent ignores, as nohup does, stays ignored. */
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&interrupts, numbers[i]);
    }
    signal(SIGXFSZ, SIG_IGN); /* a file size limit then fails the write, like a full disk */
    pthread_sigmask(SIG_BLOCK, &interrupts, NULL);
    atexit(staging_discard);

    pthread_t watcher;
    int error = pthread_create(&watcher, NULL, await_interrupt, NULL);
    if (error)
        return FAIL("cannot start a thread: %s", strerror(error));
    pthread_detach(watcher);
    return true;
}

bool staging_create(const char *target, FILE **stream) {
    char *temporary = pool_format("%s.vkprim-XXXXXX", path_directory(target));
    struct staged *file = pool_allocate(sizeof *file);

    pthread_mutex_lock(&lock);
    int descriptor = mkstemp(temporary);
    int error = errno;
    if (descriptor >= 0) {
        *file = (struct staged){temporary, target, staged_files};
        staged_files = file;
    }
    pthread_mutex_unlock(&lock);
    if (descriptor < 0)
        return FAIL("%s", strerror(error));

    struct stat old;
    fchmod(descriptor, stat(target, &old) == 0 ? old.st_mode & ACCESSPERMS : new_file_mode);
    *stream = fdopen(descriptor, "wb");
    if (*stream)
        return true;
    error = errno;
    close(descriptor);
    return FAIL("%s", strerror(error));
}

bool staging_commit(void) {
    pthread_mutex_lock(&lock);
    while (staged_files && rename(staged_files->temporary, staged_files->target) == 0)
        staged_files = staged_files->next;
    int error = errno;
    const struct staged *stuck = staged_files;
    pthread_mutex_unlock(&lock);
    return !stuck || FAIL("%s: %s", stuck->target, strerror(error));
}

void staging_discard(void) {
    pthread_mutex_lock(&lock);
    remove_temporaries();
    pthread_mutex_unlock(&lock);
}
