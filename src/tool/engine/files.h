/* The files that a run names. Each is read once however its path is spelt, and one that an earlier
 * line writes is not read at all. */
#ifndef TOOL_FILES_H
#define TOOL_FILES_H

#include "engine/array.h"

struct file {
    const char *canonical_path;
    struct array *result;   /* the latest that a line has sent here */
    struct loaded *loaded;  /* one for each way that it has been read */
    struct contents stream; /* a pipe's bytes, which could not be read again */
    const char *glsl;
    bool is_temporary; /* then it is only a name for its result, and the disk is left alone */
    struct file *next;
};

/* To initialize it, zero it and set memory. */
struct files {
    struct memory *memory;
    struct spelling *by_path; /* a search tree of every spelling */
    struct file *all;
    struct loaded *unread;
    struct file job; /* apart from the others, since its lines may not read it */
};

struct reading {
    vkp_type type;      /* that the array must have, or 0 */
    vkp_type text_type; /* otherwise, for text; 0 judges by the values */
    vkp_type raw_type;  /* otherwise, for raw files */
    enum comma_role comma;
    const char *type_option; /* to name in messages */
};

void files_free(struct files *files);

/* Keeps only what came from pipes, for another try. */
void files_forget_arrays(struct files *files);

struct file *files_find(struct files *files, const char *path);

bool files_declare_temporary(struct files *files, const char *path);

/* Gives the array a place at once. A large one gets its elements in files_finish_reading, so that
 * a mistake in a later line shows quickly. */
bool files_read_array(struct files *files, const char *path, const struct reading *reading,
                      struct array **array);
bool files_finish_reading(struct files *files);

bool files_read_job(struct files *files, const char *path, struct contents *contents);
bool files_read_glsl(struct files *files, const char *path, const char **glsl);

/* "name:line" for an element of a text file, else the array's name. */
const char *files_locate(const struct array *array, uint64_t position);

#endif
