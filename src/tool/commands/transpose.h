/* Scan, sort and top-k work on rows. For any other axis, members of the same merger make it the
 * last one, and afterwards move it back. */
#ifndef TOOL_TRANSPOSE_H
#define TOOL_TRANSPOSE_H

#include "commands/parts.h"

bool needs_transposing(const struct parts *parts);

/* Where that is needed, points a member's two views at temporaries, and fills the first. */
bool transpose_before(struct plan *plan, const struct parts *parts, const char *name,
                      vkp_view *input, vkp_view *output);

/* Call it after adding that member, with the output that it got. */
bool transpose_after(struct plan *plan, const struct parts *parts, const char *name,
                     vkp_view output, const struct array *result);

#endif
