/* Tells comments from a spreadsheet's error cells, which also start with #. */
#ifndef TOOL_COMMENT_H
#define TOOL_COMMENT_H

#include "base/span.h"

/* Whether text starts with a comment, which runs to the end of the line. A cell such as #N/A,
 * #WERT!, #NV or #### is not one, since skipping it would lose the rest of its row. */
bool starts_comment(struct span text);

#endif
