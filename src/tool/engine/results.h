/* What a run delivers. Files appear whole and together, and only then is anything printed. */
#ifndef TOOL_RESULTS_H
#define TOOL_RESULTS_H

#include "engine/files.h"

/* A zeroed struct is an empty list. */
struct results {
    struct result *first, *last;
};

/* Sends array to path, or with a null path to stdout. Later lines that read path get array,
 * and for a temporary that is all. */
bool results_add(struct results *results, struct files *files, const char *path,
                 struct array *array);

bool results_deliver(const struct results *results, struct memory *memory);

#endif
