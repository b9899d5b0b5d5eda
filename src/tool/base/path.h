/* File names. Results are in the pool. */
#ifndef TOOL_PATH_H
#define TOOL_PATH_H

#include <stdbool.h>

/* "-" stands for stdin or stdout. */
bool path_is_standard(const char *path);

/* What messages call an input. */
const char *path_name(const char *path);

/* The directory part with its final slash, or an empty string for a bare name. */
const char *path_directory(const char *path);

/* Joins a relative path to a directory from path_directory. Absolute paths and "-" are unchanged.
 */
const char *path_from(const char *directory, const char *path);

/* One spelling for each file, also for one that does not exist yet. Links are followed. */
const char *path_canonical(const char *path);

#endif
