/* Finds a type that holds the values of several others, and converts to it on the device. */
#ifndef TOOL_CONVERSIONS_H
#define TOOL_CONVERSIONS_H

#include "engine/plan.h"

/* Whether wide has every value of type. Only types that GLSL does not reach by itself count as
 * wide: it computes narrow integers as ints anyway. */
bool widens_to(vkp_type type, vkp_type wide);

/* What the types of the data ask of a common one. Starts zeroed. */
struct needs {
    bool fractions, more_than_f32, sign, u64;
};

void needs_add_array(struct needs *needs, vkp_type type);
/* False, without a message, for u64 beside signed integers. */
bool needs_choose(const struct needs *needs, vkp_type *type);

/* Points view at a copy of the given type, which is not stored where fusion can avoid it. */
bool convert(struct plan *plan, vkp_view *view, vkp_view count, vkp_type type, const char *name);

/* Makes the plan fail if a map of integers would lose a fraction. */
bool check_fractions(struct plan *plan, const vkp_fusion *fusion, vkp_type input, vkp_type output,
                     const char *name);

#endif
