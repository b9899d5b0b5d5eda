/* Job lines as requests. */
#ifndef TOOL_MERGE_H
#define TOOL_MERGE_H

#include "cli/request.h"
#include "formats/job.h"

/* Leaves the request's directory and label alone. */
bool job_line_parse(const struct job_command *line, struct request *request);

#endif
