/* The stage that reduce, a parallel accumulate and a total bit count have in common. It takes the
 * node's source, operator, segments (its settings), init, output and positions. */
#ifndef VKPI_LOWER_REDUCE_STAGE_H
#define VKPI_LOWER_REDUCE_STAGE_H

#include "lower/source.h"

/* Between these two the caller can set what its file of shaders/values/ needs. value_from names
 * that file, and is null for the map or a conversion. */
void vkpi_begin_reduce_stage(vkpi_lowering *l);
vkp_result vkpi_end_reduce_stage(vkpi_lowering *l, const char *value_from);

static inline vkp_result vkpi_lower_reduce_stage(vkpi_lowering *l, const vkpi_node *node) {
    (void)node;
    vkpi_begin_reduce_stage(l);
    return vkpi_end_reduce_stage(l, NULL);
}

#endif
