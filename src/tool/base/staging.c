#include "base/staging.h"

#include "base/path.h"
#include "base/pool.h"
#include "platform/platform.h"
#include "system/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct staged {
    const char *temporary;
    const char *target;
    struct staged *next;
};

/* Held through a commit, so that an interrupt waits until every file is in place. */
static vkpi_mutex lock = VKPI_UNLOCKED_MUTEX;
static struct staged *staged_files;

static void remove_temporaries(void) {
    for (; staged_files; staged_files = staged_files->next)
        remove(staged_files->temporary);
}

/* The lock is never released, so that no file can be created after the cleanup. */
static void discard_for_good(void) {
    vkpi_lock(&lock);
    remove_temporaries();
}

bool staging_watch_signals(void) {
    atexit(staging_discard);
    return system_on_interrupt(discard_for_good) ||
           FAIL("cannot watch for interrupts: %s", strerror(errno));
}

bool staging_create(const char *target, FILE **stream) {
    char *temporary = pool_format("%s.vkprim-XXXXXX", path_directory(target));
    struct staged *file = pool_allocate(sizeof *file);

    vkpi_lock(&lock);
    *stream = system_create_temporary(temporary, target);
    int error = errno;
    if (*stream) {
        *file = (struct staged){temporary, target, staged_files};
        staged_files = file;
    }
    vkpi_unlock(&lock);
    return *stream || FAIL("%s", strerror(error));
}

bool staging_commit(void) {
    vkpi_lock(&lock);
    while (staged_files && system_replace(staged_files->temporary, staged_files->target))
        staged_files = staged_files->next;
    int error = errno;
    const struct staged *stuck = staged_files;
    vkpi_unlock(&lock);
    return !stuck || FAIL("%s: %s", stuck->target, strerror(error));
}

void staging_discard(void) {
    vkpi_lock(&lock);
    remove_temporaries();
    vkpi_unlock(&lock);
}
