/* A command line or a job line, checked as far as it can be without a file or a device. */
#ifndef TOOL_REQUEST_H
#define TOOL_REQUEST_H

#include "cli/options.h"
#include "formats/comma.h"

#include <vkprim/fusion.h>

/* NAME[:TYPE[:COUNT]][=TEXT] */
struct binding {
    enum option_id option;
    const char *name;
    vkp_type type;
    bool has_count;
    uint64_t count;
    const char *text;
    struct binding *next;
};

/* Options that were not given are 0. */
struct request {
    struct arguments arguments;
    const struct command *command;
    const char *directory; /* that relative paths start from */
    const char *label;     /* such as job.txt:4; null on the command line */

    vkp_op op;
    vkp_type type, accumulator, index_type;
    enum comma_role comma;
    int32_t axis;
    uint64_t segment, k, size, shared, workgroup_size, repeat;
    struct binding *bindings;
};

/* Finds the command that request->arguments name. */
bool request_find_command(struct request *request);

/* Checks the arguments against that command, and fills in the typed fields. */
bool request_check(struct request *request);

#define GIVEN(request, id) (((request)->arguments.given & OPT(id)) != 0)
#define TEXT(request, id) ((request)->arguments.text[OPTION_##id])

const char *op_name(vkp_op op);

#endif
