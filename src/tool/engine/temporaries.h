/* Results that only pass between the lines of a job. They are the merger's temporaries, so one that
 * fusion makes needless is never stored. */
#ifndef TOOL_TEMPORARIES_H
#define TOOL_TEMPORARIES_H

#include "engine/plan.h"

/* Like array_create, for an array that is to be sent to a temporary file. */
bool temporaries_create(struct plan *plan, const struct file *file, const struct layout *layout,
                        struct array **array);

/* Call before the merger is cleared. Those that later lines can still read move to ordinary memory,
 * so views that were taken of them become invalid. */
bool temporaries_store(struct plan *plan);

#endif
