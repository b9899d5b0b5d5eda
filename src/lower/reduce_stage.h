/* The stage that reduce, a parallel accumulate and a total bit count have in common. It takes the
 * node's source, operator, segments (its settings), init, output and positions. */
#ifndef VKPI_LOWER_REDUCE_STAGE_H
#define VKPI_LOWER_REDUCE_STAGE_H

#include "lower/pass.h"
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

/* The stage of a pass with folds. */
vkp_result vkpi_lower_fed_reduce_stage(vkpi_lowering *l);

/* The most partials that an ending can fold. */
static inline uint32_t vkpi_most_partials(const vkpi_policy *policy) {
    return policy->partials_per_thread * policy->workgroup_size;
}

/* Like vkpi_lower, for the stage that folds the partials which these folds left in a member's
 * scratch. */
vkp_result vkpi_lower_ending(vkpi_lowering *l, const vkpi_step *folds, uint32_t count,
                             uint32_t member, uint32_t partials);

#endif
