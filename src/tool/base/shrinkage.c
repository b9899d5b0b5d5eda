#include "base/shrinkage.h"

#include "base/path.h"
#include "base/pool.h"
#include "base/utf8.h"

#include <stdatomic.h>

#define SHRANK "%s: the file shrank during the run"

struct watched {
    const char *path;
    struct file_status status;
    _Atomic uintptr_t start; /* 0 once the file is unmapped */
    const char *message;     /* made in advance, since a signal handler cannot format one */
    struct watched *next;
};

static struct watched *_Atomic watched_files;

/* Inputs are read before any output is created, so there are no temporary files to remove. */
static const char *explain_lost_page(uintptr_t address) {
    for (const struct watched *file = watched_files; file; file = file->next) {
        uintptr_t start = file->start;
        if (start && address - start < file->status.size)
            return file->message;
    }
    return NULL;
}

void shrinkage_watch(const char *path, const struct file_status *status, const void *bytes) {
    struct watched *file = pool_allocate(sizeof *file);
    const char *wipe_progress = system_is_terminal(stderr) ? "\r\033[K" : "";
    file->path = path;
    file->status = *status;
    file->start = (uintptr_t)bytes;
    file->message = utf8_escape(
        pool_format("%svkprim: " SHRANK ", or its disk failed\n", wipe_progress, path_name(path)));
    file->next = watched_files;
    watched_files = file;
    if (!file->next)
        system_on_lost_page(explain_lost_page);
}

void shrinkage_forget_addresses(const void *bytes) {
    for (struct watched *file = watched_files; file; file = file->next)
        if (file->start == (uintptr_t)bytes)
            file->start = 0;
}

bool shrinkage_check(void) {
    for (const struct watched *file = watched_files; file; file = file->next) {
        struct file_status now;
        bool exists = path_is_standard(file->path) ? system_status_of(stdin, &now)
                                                   : system_status_at(file->path, &now);
        /* A mapping keeps its bytes when the file is removed or another is renamed over it. */
        if (exists && is_same_file(&now, &file->status) && now.size < file->status.size)
            return FAIL(SHRANK, path_name(file->path));
    }
    return true;
}
