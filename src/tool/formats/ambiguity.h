/* Decides whether commas and points are inside numbers, which only the whole text can show. */
#ifndef TOOL_AMBIGUITY_H
#define TOOL_AMBIGUITY_H

#include "base/span.h"

#include <stdint.h>

/* The first place where a mark could have two meanings. A line of 0 means that there is none. */
struct doubt {
    struct span text;
    uint64_t line;
};

/* Starts zeroed, apart from commas_separate if a heading shows that. */
struct ambiguity {
    const char *commas_judged_until;
    struct doubt comma, point;
    bool commas_separate, points_are_decimal, has_semicolons, has_tabs;
    uint64_t columns_with_point, columns_without_point; /* a bit for each column, modulo 64 */
};

/* Call for each value, unless the user has said what commas mean. rest is the text after it. */
void ambiguity_weigh_marks(struct ambiguity *ambiguity, uint64_t line, uint64_t column,
                           struct span value, struct span rest);

/* Call after the last value. Fails, and sets line, if a doubt remains. */
bool ambiguity_settle(const struct ambiguity *ambiguity, uint64_t *line);

#endif
