/* The work of one run: a device, the arrays on it, and a merger with each line's members. */
#ifndef TOOL_PLAN_H
#define TOOL_PLAN_H

#include "engine/results.h"

#include <vkprim/reduce.h>

/* One line, and what explains a fault that the device finds in its data. */
struct step {
    const char *label; /* null on the command line */
    uint32_t first_member;
    const struct array *input;
    const struct array *indices;
    const struct array *offsets;
    bool offsets_start_at_zero; /* as they must, except in a reduction */
    bool computes_indices;      /* from the elements of input */
    uint64_t index_width;       /* how many elements each index sends, if they are rows */
    uint64_t index_limit;
    const char *indexed;  /* what the indices point into */
    struct array *filled; /* an input for which being empty is an error */
    const char *op;       /* the operator that has no result for an empty input */
    struct step *previous;
};

struct plan_options {
    const char *device;
    bool separate;
    bool use_cache;
};

struct plan {
    struct plan_options options;
    vkp_context *context;
    struct memory memory;
    struct files files;
    struct results results;
    vkp_merger *merger; /* add members here */
    vkp_merger *done;   /* the members before those, once plan_make_exact has had to run some */
    vkp_merger *checks; /* see plan_checks */
    struct step *step;  /* the current one */
    struct zeroed *zeroed, *last_zeroed, *first_not_zeroed;
    struct temporary *temporaries;        /* those of merger */
    struct demand *demands, *last_demand; /* that no run has shown to be met yet */
    bool has_kernel;
};

/* Call plan_close also after a failure. */
bool plan_open(struct plan *plan, const struct plan_options *options);
void plan_close(struct plan *plan);

/* Starts anew, but keeps what came from pipes. */
bool plan_reopen(struct plan *plan, const struct plan_options *options);

/* For positions and counts: the wide type if the device has it. */
vkp_type plan_widest(const struct plan *plan, vkp_type wide, vkp_type narrow);

/* Saves the shaders now instead of in plan_close. */
void plan_save_cache(struct plan *plan);

/* Of all lines so far, whether they have run or not. */
uint32_t plan_member_count(const struct plan *plan);

void plan_begin_step(struct plan *plan, const char *label);

/* A merger whose members are compiled for their errors alone, and never run. */
bool plan_checks(struct plan *plan, vkp_merger **checks);

/* Like array_create, for an array that holds zeros whenever a run starts. */
bool plan_create_zeroed(struct plan *plan, const struct layout *layout, struct array **array);

/* One integer that the device writes and the host may read: a count or a position. */
bool plan_create_count(struct plan *plan, vkp_type type, struct array **count);

/* For the uses of an array that cannot take a count from the device, such as the bound of a
 * gather: runs the members so far and reads back the count alone. That moves temporaries, so
 * take views of a line's arrays only after its last call. */
bool plan_make_exact(struct plan *plan, struct array *array);

/* Runs one reduction of an array at once, for a size that planning needs. It is no part of the
 * plan. Fills in desc's views; the result is a u32. Like plan_make_exact, it may move temporaries.
 */
bool plan_probe(struct plan *plan, const struct array *input, vkp_reduce_desc desc,
                uint64_t *result);

/* After the last line: leaves every member in plan->merger. */
bool plan_finish(struct plan *plan);

bool plan_run(struct plan *plan);

/* Runs count more times, and gives the median device time. The results stay those of one run. */
bool plan_time(struct plan *plan, uint32_t count, double *microseconds);

#endif
