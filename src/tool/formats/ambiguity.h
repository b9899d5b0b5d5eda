/* What only a whole text can settle: whether a comma or a point is inside a number, and whether a
 * separator at the edge of a line is padding or an empty cell. */
#ifndef TOOL_AMBIGUITY_H
#define TOOL_AMBIGUITY_H

#include "base/span.h"

#include <stdint.h>

#define EMPTY_CELL_MESSAGE "a cell is empty; fill it or remove its separator"

/* The first of its kind. A line of 0 means that there is none. */
struct doubt {
    struct span text;
    uint64_t line;
};

/* Zeroed, it has seen nothing. */
struct ambiguity {
    const char *commas_judged_until;
    struct doubt comma, point;
    bool commas_separate, points_are_decimal, has_semicolons, has_pointless_values;

    uint64_t line, rows, values_on_line, values_on_first_line;
    uint64_t edge_tab_line, edge_delimiter_line;
    bool ragged, tabs_separate;
};

/* Call for each value. gap runs from the end of the value before to the end of this one. */
void ambiguity_weigh_row(struct ambiguity *ambiguity, uint64_t line, struct span gap);

/* Call for each value, unless the user has said what commas mean. rest is the text after it. */
void ambiguity_weigh_marks(struct ambiguity *ambiguity, uint64_t line, struct span value,
                           struct span rest);

/* rest is the text after the last value. Fails, and sets line, if a doubt remains. */
bool ambiguity_settle(struct ambiguity *ambiguity, struct span rest, uint64_t *line);

#endif
