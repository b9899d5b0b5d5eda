/* The table of commands, and the function behind each. */
#ifndef TOOL_COMMANDS_H
#define TOOL_COMMANDS_H

#include "cli/request.h"
#include "engine/plan.h"

/* Adds a command's arrays, members and results to the plan. */
typedef bool command_planner(struct plan *plan, const struct request *request);

struct command {
    const char *name;
    const char *synopsis;
    const char *summary;
    const char *details; /* whole lines */
    const char *example;
    const char *operand; /* what its one file is called, or null */
    option_set options, required, one_required;
    uint32_t ops; /* a bit for each vkp_op that --op may name */
    bool in_jobs;
    command_planner *plan; /* null if it needs no device */
    /* Prints what is not a result, after the run. */
    bool (*report)(struct plan *plan);
};

/* Ends at a null name. */
extern const struct command commands[];

/* Null if there is none, or name is null. */
const struct command *command_named(const char *name);

command_planner plan_accumulate, plan_bit_count, plan_demo, plan_expand, plan_gather, plan_job,
    plan_kernel, plan_map, plan_reduce, plan_scan, plan_scatter, plan_search, plan_select,
    plan_sort, plan_top_k, plan_unique;

bool report_demo(struct plan *plan);
bool report_devices(struct plan *plan);

#endif
