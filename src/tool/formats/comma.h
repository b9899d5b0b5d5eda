/* What a comma between digits can mean. */
#ifndef TOOL_COMMA_H
#define TOOL_COMMA_H

#include "base/span.h"

enum comma_role {
    COMMA_UNSTATED, /* a separator, if the file shows that it can be nothing else */
    COMMA_SEPARATOR,
    COMMA_DECIMAL,
    COMMA_THOUSANDS
};

/* The role that text with commas and without blanks, such as 1,5 or 1,2,3, suggests:
 * COMMA_SEPARATOR if it can have no other, and COMMA_UNSTATED if it shows nothing. */
enum comma_role comma_suggested_role(struct span text);

/* Whether text is one number if commas have that role, which is decimal or thousands. */
bool comma_can_have_role(struct span text, enum comma_role role);

/* Rewrites a number with decimal or thousands commas as a plain one, in buffer. Text that is no
 * such number gives an empty span. */
struct span comma_normalize(struct span text, enum comma_role role, char *buffer, size_t capacity);

#endif
