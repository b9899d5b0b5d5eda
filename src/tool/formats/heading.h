/* Tells a title or a row of column names from a row of values with a mistake in it. */
#ifndef TOOL_HEADING_H
#define TOOL_HEADING_H

#include "base/span.h"

/* A doubtful line is not a heading, so that it is read as values and its mistake is reported. */
bool is_heading(struct span line);

/* Whether the heading is column names with bare commas between them. */
bool heading_separates_by_commas(struct span line);

/* How many columns the heading names, if it is a row of names. */
size_t heading_count_columns(struct span line);

#endif
