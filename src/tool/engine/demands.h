/* What a command needs of its data although the library does not, such as sorted keys. Members
 * gather the evidence, and it is judged after the run, before any result is used. */
#ifndef TOOL_DEMANDS_H
#define TOOL_DEMANDS_H

#include "engine/plan.h"

struct demand {
    /* Fails with a message unless the demand is met. */
    bool (*judge)(struct plan *plan, const struct demand *demand);
    const struct array *subject;
    const struct array *evidence;
    uint64_t parameter; /* for judge, and for the condition on neighbours */

    /* Set by demands_add. */
    const struct step *step;
    uint32_t member; /* the first that was added after it */
    struct demand *next;
};

/* Call it once the members that write the evidence have been added. */
void demands_add(struct plan *plan, struct demand demand);

/* Adds a demand whose evidence is the position of the subject's first pair of neighbours that is
 * bad, or else a number past its end. is_bad is GLSL in x, the following y and parameter. */
bool demands_add_on_neighbours(struct plan *plan, struct demand demand, const char *is_bad,
                               const char *name);

/* After a run: judges, in order, the demands that were added before that member. */
bool demands_check(struct plan *plan, uint32_t member);

#endif
