/* All that the tool needs of the operating system. The build picks posix.c or windows.c.
 * Paths are UTF-8. A function that fails gives false or null, and sets errno. */
#ifndef TOOL_SYSTEM_H
#define TOOL_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
#define SYSTEM_DIRECTORY_ENDS "/\\:"
#define SYSTEM_REPLACES_MAPPED_FILES false
#else
#define SYSTEM_DIRECTORY_ENDS "/"
#define SYSTEM_REPLACES_MAPPED_FILES true
#endif

/* Call first. From then on the standard streams pass bytes unchanged. */
void system_start(void);
bool system_is_terminal(FILE *stream);

/* Nothing waits for the thread. */
bool system_run_in_background(void (*work)(void));
void system_sleep(unsigned milliseconds);

/* Call once, before any other thread starts. An interrupt then runs clean_up on a thread of its
 * own, and ends the process. */
bool system_on_interrupt(void (*clean_up)(void));

enum file_kind {
    FILE_IS_REGULAR,
    FILE_IS_DIRECTORY,
    FILE_IS_STREAM /* a pipe or a device */
};

struct file_status {
    enum file_kind kind;
    uint64_t size;
    uint64_t volume, number; /* both 0 where the system cannot tell files apart */
};

bool system_status_at(const char *path, struct file_status *status);
bool system_status_of(FILE *stream, struct file_status *status);

static inline bool is_same_file(const struct file_status *a, const struct file_status *b) {
    return (a->volume || a->number) && a->volume == b->volume && a->number == b->number;
}

bool system_may_write(const char *path);
bool system_is_absolute(const char *path);
/* As path_canonical, and "-" is nothing special. */
const char *system_canonical_path(const char *path);

/* Creates a file that did not exist, by replacing the XXXXXX that ends its name. It has the
 * permissions that suit a replacement of target. It can be removed while it is open. */
FILE *system_create_temporary(char *name, const char *target);
bool system_replace(const char *temporary, const char *target);

/* The user's folder for caches, in the pool, or null if there is none. */
const char *system_cache_home(void);
void system_make_private_directory(const char *path);
/* Runs work once no other process does so for that directory, and not at all if it is missing. */
void system_take_turn_in(const char *directory, void (*work)(void *user), void *user);

size_t system_page_size(void);
/* The whole file, for reading. The stream may then be closed. */
void *system_map_file(FILE *stream, size_t size);
void *system_map_memory(size_t size);
/* Takes whole pages out of the process's memory. Those of a file come back when they are read. */
void system_drop_pages(void *bytes, size_t size);
void system_unmap(void *bytes, size_t size);

/* If a mapped page cannot be read, and explain has a message for its address, the process prints
 * that and exits with FAILURE_DATA. explain runs in a signal handler, on any thread. */
void system_on_lost_page(const char *(*explain)(uintptr_t address));

#endif
