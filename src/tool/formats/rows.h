/* Checks that the rows of a table are equally long. The values of a text go into one flat array, so
 * a missing cell would silently shift all later ones. A list may have lines of any length. */
#ifndef TOOL_ROWS_H
#define TOOL_ROWS_H

#include "base/span.h"

#include <stdint.h>

#define EMPTY_CELL_MESSAGE "a cell is empty; fill it or remove its separator"

/* A line that has values. */
struct row {
    uint64_t line; /* 0 if there is no such row */
    uint64_t values;
    bool ends_in_delimiter; /* a comma or a semicolon follows the last value */
    bool has_outer_tab;     /* a tab starts the line or follows the last value */
};

/* Starts zeroed, apart from named_columns. */
struct rows {
    uint64_t named_columns; /* by the last heading, or 0 without one */
    struct row first, current;
    struct row uneven; /* the earliest whose length differs from that of the first */
    bool spaces_separate, tabs_separate;
    bool any_ends_in_delimiter, any_has_outer_tab;
};

/* Call for each value. gap runs from the end of the value before to the end of this one. */
void rows_add_value(struct rows *rows, uint64_t line, struct span gap);

/* rest is the text after the last value. On failure, sets line to the row at fault. */
bool rows_check(struct rows *rows, struct span rest, uint64_t *line);

#endif
